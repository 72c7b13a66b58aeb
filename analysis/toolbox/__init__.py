"""The course's preprocessing methods, as Han and Kamber define them. No function changes the table it is given."""

from analysis.toolbox.anomalies import outliers
from analysis.toolbox.arranging import convert_type, keep_columns, keep_rows, rename_columns
from analysis.toolbox.attributes import rank_attributes, select_attributes
from analysis.toolbox.bins import discretise, histogram, smooth
from analysis.toolbox.clusters import cluster, cluster_centres
from analysis.toolbox.conflicts import convert_units, find_conflicts, resolve_conflicts
from analysis.toolbox.dependence import chi_square, pearson, redundancy
from analysis.toolbox.formulas import construct
from analysis.toolbox.gaps import drop_missing, fill_constant, fill_missing
from analysis.toolbox.hierarchies import generalise, generalise_dates, generalise_numbers, infer_hierarchy
from analysis.toolbox.joins import append, join
from analysis.toolbox.likeness import drop_duplicates, drop_near_duplicates, match_columns, match_entities
from analysis.toolbox.models import log_linear, regression, smooth_by_regression
from analysis.toolbox.projections import pca, pca_loadings, wavelet_approximation, wavelet_coefficients
from analysis.toolbox.reshaping import cube, explode, group, melt, pivot
from analysis.toolbox.sampling import rebalance, sample
from analysis.toolbox.scaling import scale_decimal, scale_min_max, scale_z_score

__all__ = [
    "append", "chi_square", "cluster", "cluster_centres", "construct", "convert_type", "convert_units", "cube",
    "discretise", "drop_duplicates", "drop_missing", "drop_near_duplicates", "explode", "fill_constant",
    "fill_missing", "find_conflicts", "generalise", "generalise_dates", "generalise_numbers", "group", "histogram",
    "infer_hierarchy", "join", "keep_columns", "keep_rows", "log_linear", "match_columns", "match_entities", "melt",
    "outliers", "pca", "pca_loadings", "pearson", "pivot", "rank_attributes", "rebalance", "redundancy", "regression",
    "rename_columns", "resolve_conflicts", "sample", "scale_decimal", "scale_min_max", "scale_z_score",
    "select_attributes", "smooth", "smooth_by_regression", "wavelet_approximation", "wavelet_coefficients",
]  # fmt: skip
