"""`--cluster`: a Dask cluster's workers fetch and parse. The frontier, the pace and the store stay here."""

from scrapers.extras import needing

with needing("cluster", "--cluster"):
    from scrapers.engine.cluster.coordinator import ClusterFetcher

__all__ = ["ClusterFetcher"]
