"""All that a steps file can do. A step has its function's name, and the options of its signature."""

from collections.abc import Callable
from typing import Any

from analysis import toolbox
from analysis.steps import effects

EFFECTS: dict[Callable[..., Any], effects.Effect] = {
    toolbox.fill_constant: effects.edits,
    toolbox.fill_missing: effects.edits,
    toolbox.drop_missing: effects.selects("a value is missing"),
    toolbox.smooth: effects.edits,
    toolbox.smooth_by_regression: effects.edits,
    toolbox.outliers: effects.selects("an outlier"),
    toolbox.drop_duplicates: effects.selects("repeats an earlier row"),
    toolbox.drop_near_duplicates: effects.selects("nearly repeats an earlier row"),
    toolbox.rebalance: effects.selects("its class is larger than the smallest"),
    toolbox.match_columns: effects.measures,
    toolbox.rename_columns: effects.renames,
    toolbox.convert_type: effects.edits,
    toolbox.match_entities: effects.edits,
    toolbox.join: effects.joins,
    toolbox.append: effects.grows,
    toolbox.convert_units: effects.edits,
    toolbox.find_conflicts: effects.measures,
    toolbox.resolve_conflicts: effects.edits,
    toolbox.pearson: effects.measures,
    toolbox.chi_square: effects.measures,
    toolbox.redundancy: effects.measures,
    toolbox.scale_min_max: effects.edits,
    toolbox.scale_z_score: effects.edits,
    toolbox.scale_decimal: effects.edits,
    toolbox.construct: effects.edits,
    toolbox.generalise: effects.edits,
    toolbox.generalise_numbers: effects.edits,
    toolbox.generalise_dates: effects.edits,
    toolbox.infer_hierarchy: effects.measures,
    toolbox.melt: effects.grows,
    toolbox.explode: effects.grows,
    toolbox.pivot: effects.folds,
    toolbox.group: effects.folds,
    toolbox.cube: effects.cubes,
    toolbox.keep_rows: effects.selects("not among the values to keep"),
    toolbox.keep_columns: effects.edits,
    toolbox.rank_attributes: effects.measures,
    toolbox.select_attributes: effects.edits,
    toolbox.pca: effects.edits,
    toolbox.pca_loadings: effects.measures,
    toolbox.wavelet_approximation: effects.edits,
    toolbox.wavelet_coefficients: effects.measures,
    toolbox.regression: effects.measures,
    toolbox.log_linear: effects.measures,
    toolbox.histogram: effects.measures,
    toolbox.cluster: effects.edits,
    toolbox.cluster_centres: effects.folds,
    toolbox.sample: effects.selects("not drawn"),
    toolbox.discretise: effects.edits,
}

FUNCTIONS = {function.__name__: function for function in EFFECTS}
