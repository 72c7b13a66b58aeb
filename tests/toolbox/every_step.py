"""A table, and options for every function that suit it."""

import numpy as np
import pandas as pd
import pyarrow as pa

OTHER = pd.DataFrame(
    {"city": ["北京", "上海", "上海", "拉萨", None], "area": [50, 60, 70, 80, 90], "tier": [1, 1, 2, 3, 4]}
)
NUMBERS = ["area", "price"]
CALLS = [
    ("fill_constant", {"columns": ["area", "price"], "value": 0.5}),
    ("fill_missing", {"columns": NUMBERS, "by": "tags"}),
    ("fill_missing", {"columns": ["city", "tags", "area"], "method": "mode", "by": "sold"}),
    ("drop_missing", {}),
    ("smooth", {"columns": NUMBERS, "method": "boundary"}),
    ("smooth", {"columns": "flat", "depth": 2}),
    ("smooth_by_regression", {"column": "price", "on": ["area", "flat"]}),
    ("outliers", {"columns": NUMBERS, "drop": True, "threshold": 0.1}),
    ("outliers", {"columns": ["area", "flat"], "method": "z_score", "by": "city"}),
    ("outliers", {"columns": NUMBERS, "method": "cluster"}),
    ("drop_duplicates", {"columns": ["city", "tags"]}),
    ("drop_near_duplicates", {"column": "tags", "within": "sold"}),
    ("rebalance", {"column": "city"}),
    ("rebalance", {"column": "tags", "method": "under"}),
    ("match_columns", {"other": OTHER}),
    ("rename_columns", {"names": {"area": "面积"}}),
    ("convert_type", {"columns": ["area", "day"], "to": "text"}),
    ("convert_type", {"columns": "area", "to": "number"}),
    ("convert_type", {"columns": "day", "to": "date"}),
    ("match_entities", {"other": OTHER, "column": "city", "within": "area"}),
    ("join", {"other": OTHER, "on": "city"}),
    ("join", {"other": OTHER, "on": ["city", "area"], "how": "inner"}),
    ("join", {"other": OTHER, "on": "city", "how": "outer"}),
    ("append", {"other": OTHER}),
    ("convert_units", {"column": "price", "unit": "万", "to": "元"}),
    ("find_conflicts", {"other": OTHER, "on": "city"}),
    ("find_conflicts", {"other": OTHER, "on": "area"}),
    ("resolve_conflicts", {"columns": NUMBERS}),
    ("resolve_conflicts", {"columns": NUMBERS, "method": "max"}),
    ("pearson", {"columns": [*NUMBERS, "flat"]}),
    ("chi_square", {"first": "city", "second": "tags"}),
    ("redundancy", {"threshold": 0}),
    ("scale_min_max", {"columns": ["area", "flat"]}),
    ("scale_z_score", {"columns": ["price", "flat"]}),
    ("scale_decimal", {"columns": NUMBERS}),
    ("construct", {"name": "unit", "formula": "price / area"}),
    ("generalise", {"column": "city", "concepts": {"北": ["北京"]}, "into": "region"}),
    ("generalise_numbers", {"column": "area", "cuts": [60], "labels": ["小", "大"], "into": "size"}),
    ("generalise_dates", {"column": "day", "level": "quarter"}),
    ("infer_hierarchy", {"columns": ["city", "tags"]}),
    ("melt", {"columns": NUMBERS}),
    ("explode", {"column": "tags"}),
    ("pivot", {"by": "tags", "names_from": "city", "column": "price"}),
    ("group", {"by": ["city", "tags"], "columns": NUMBERS}),
    ("cube", {"by": ["city", "sold"], "columns": "price"}),
    ("keep_rows", {"column": "city", "values": ["北京"]}),
    ("keep_rows", {"column": "area", "between": [50, 60]}),
    ("keep_columns", {"columns": NUMBERS}),
    ("rank_attributes", {"target": "sold"}),
    ("select_attributes", {"target": "sold", "count": 1, "columns": ["area", "tags"], "method": "forward"}),
    ("pca", {"columns": [*NUMBERS, "flat"]}),
    ("pca_loadings", {"columns": NUMBERS}),
    ("wavelet_approximation", {"columns": NUMBERS, "keep": 2, "wavelet": "db2"}),
    ("wavelet_coefficients", {"column": "price"}),
    ("regression", {"column": "price", "on": "area"}),
    ("log_linear", {"columns": ["city", "sold", "tags"], "interactions": [["city", "sold"]]}),
    ("histogram", {"column": "price"}),
    ("cluster", {"columns": NUMBERS}),
    ("cluster_centres", {"columns": NUMBERS}),
    ("sample", {"size": 5, "replace": True}),
    ("sample", {"share": 0.5, "method": "stratified", "by": "city"}),
    ("sample", {"share": 0.5, "method": "cluster", "by": "tags"}),
    ("discretise", {"column": "flat", "method": "depth"}),
    ("discretise", {"column": "price", "method": "entropy", "target": "city"}),
]


def listings(rows, gaps=0.2, seed=0, backend="numpy"):
    random = np.random.default_rng(seed)
    table = pd.DataFrame(
        {
            "city": pd.Series(random.choice(["北京", "上海", "杭州"], rows), dtype=str),
            "area": random.integers(4, 9, rows) * 10,
            "price": random.normal(500, 100, rows),
            "flat": np.full(rows, 0.1),
            "sold": pd.Series(random.random(rows) < 0.5, dtype="boolean"),
            "day": pd.Timestamp("2024-01-01") + pd.to_timedelta(random.integers(0, 400, rows), unit="D"),
            "tags": pd.Series([["地铁", "南北"][:size] for size in random.integers(0, 3, rows)], dtype=object),
        }
    )
    table = table.mask(random.random(table.shape) < gaps)
    if backend == "categories":
        table = table.astype({"city": "category", "price": object})
    elif backend != "numpy":
        table = table.convert_dtypes(dtype_backend=backend)
    if backend == "pyarrow":
        table["tags"] = pd.arrays.ArrowExtensionArray(pa.array(table["tags"], pa.list_(pa.string()), from_pandas=True))
    table.index = [f"row {at // 2}" for at in range(rows)]
    table.attrs = {"name": "listings"}
    return table
