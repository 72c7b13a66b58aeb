"""What holds for every function, on any table."""

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis import toolbox
from analysis.steps import Step
from analysis.steps.catalogue import FUNCTIONS
from scrapers.errors import InputError
from tests.toolbox.every_step import CALLS, listings

pytestmark = pytest.mark.filterwarnings("error")

BACKENDS = ["numpy", "numpy_nullable", "pyarrow", "categories"]
TABLES = [listings(24, backend=backend) for backend in BACKENDS]
TABLES += [listings(0), listings(1, gaps=0), listings(3, gaps=1), listings(5, backend="pyarrow").iloc[:0]]
EVERY_CALL = pytest.mark.parametrize(("name", "options"), CALLS, ids=[name for name, _ in CALLS])


def accounted(name, options, table):
    before = table.copy()
    outcome = Step(1, FUNCTIONS[name], options).apply(table)
    assert table.equals(before)
    assert len(table) + outcome.added == len(outcome.table) + len(outcome.set_aside) + outcome.merged
    assert min(outcome.added, outcome.merged) >= 0
    assert list(outcome.set_aside.columns) == [*table.columns, "reason"]
    assert all(reason.startswith(f"step 1 ({name}): ") for reason in outcome.set_aside["reason"])
    assert outcome.table.attrs == table.attrs
    return outcome


def test_every_function_is_a_step_and_is_tried_here():
    assert set(toolbox.__all__) == set(FUNCTIONS) == {name for name, _ in CALLS}


@EVERY_CALL
def test_dtypes_gaps_and_empty_tables(name, options):
    outcomes = [accounted(name, options, table) for table in TABLES]
    assert len({outcome.table.shape for outcome in outcomes[: len(BACKENDS)]}) == 1
    again = Step(1, FUNCTIONS[name], options).apply(TABLES[0])
    pd.testing.assert_frame_equal(again.table, outcomes[0].table)
    assert again.changes == outcomes[0].changes


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.sampled_from(CALLS), st.integers(0, 12), st.sampled_from([0, 0.3, 0.8]), st.integers(0, 999))
def test_rows_balance(call, rows, gaps, seed):
    accounted(*call, listings(rows, gaps, seed))


@pytest.mark.parametrize(("name", "options"), [call for call in CALLS if "price" in str(call[1].values())])
def test_a_wrong_column_gets_a_suggestion(name, options):
    with pytest.raises(InputError, match=r"no column 'price'\. Did you mean Prices\?"):
        FUNCTIONS[name](TABLES[0].rename(columns={"price": "Prices"}), **options)
