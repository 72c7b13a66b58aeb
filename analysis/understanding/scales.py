"""The 万 or 亿 that a header states for the numbers below it."""

import re
import unicodedata

import pandas as pd

from analysis.cleaning import columns
from analysis.kinds.kind import Field
from analysis.understanding.sample import Sample

_SCALE = re.compile(r"[(\[/](?:单位:? ?)?([万亿])")
_SCALES: dict[columns.Reader, str] = {columns.number: "万亿", columns.integer: "万亿", columns.wan: "亿"}


def with_stated_scale(values: pd.Series, sample: Sample, field: Field) -> pd.Series:
    """3.5 under 单价(万元/㎡) is 3.5万. A column whose numbers are of the usual size as they stand is left alone."""
    stated = _SCALE.search(unicodedata.normalize("NFKC", sample.name))
    is_usual = field.usual and field.read is not columns.wan and sample.median >= field.usual[0]
    if not stated or stated[1] not in _SCALES.get(field.read, "") or is_usual:
        return values
    return columns.identifier(values).str.replace(r"^(-?[0-9.,]+)$", rf"\1{stated[1]}", regex=True).rename(sample.name)
