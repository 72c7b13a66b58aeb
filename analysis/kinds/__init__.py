"""The kinds of table that cleaning understands, one module a case. Their word lists are model-labelled."""

from analysis.kinds import douban, housing, stock
from analysis.kinds.kind import Kind

GENERAL = Kind("general", "general")
KINDS = (*douban.KINDS, *stock.KINDS, *housing.KINDS)
CASES = (*dict.fromkeys(kind.case for kind in KINDS), GENERAL.case)
