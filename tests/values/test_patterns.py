import re

import pyarrow.compute as pc
import pytest

from scrapers.values import dates, housing, numbers, text

PATTERNS = {
    name: value
    for module in (dates, housing, numbers, text)
    for name, value in vars(module).items()
    if name.isupper() and isinstance(value, str)
}
SAMPLES = ["", "暂无数据", "8**万", "1,234", "2024年5月23日 9:30", "2室1厅 | 88㎡ | 南 北 | 精装 | 顶层(共6层)", "车位"]


@pytest.mark.parametrize("name", PATTERNS)
def test_arrow_matches_what_python_matches(name):
    pattern = PATTERNS[name]
    expected = [bool(re.search(pattern, sample)) for sample in SAMPLES]
    assert pc.match_substring_regex(SAMPLES, pattern).to_pylist() == expected
