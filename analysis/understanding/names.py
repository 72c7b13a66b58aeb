"""How well a column's name fits a meaning."""

import difflib
import re
import unicodedata
from functools import lru_cache

from analysis.kinds.kind import Field
from analysis.understanding.plan import OWN_NAME, SIMILAR_NAME, SYNONYM

_UNIT = re.compile(r"[(\[].*[)\]]|/[万元平㎡m].*")
_MISSPELT = 0.84


def is_ruled_out(name: str, field: Field) -> bool:
    """Whether it is a look-alike's name, as 小区均价 is for a listing's unit price."""
    has_other_unit = field.never_in and re.search(field.never_in, unicodedata.normalize("NFKC", name))
    return bool(has_other_unit or (field.never and re.search(field.never, _bare(name))))


@lru_cache(maxsize=4096)
def name_weight(name: str, meaning: str, field: Field) -> float:
    """Most for the scrapers' own name, then for a synonym, then for a name that holds or resembles one. Else 0."""
    if name == meaning:
        return OWN_NAME
    bare, synonyms = _bare(name), [_bare(one) for one in (meaning, *field.names.split())]
    if bare == synonyms[0]:
        return SYNONYM + 1
    if is_ruled_out(name, field) or not field.names:
        return 0
    if bare in synonyms:
        return SYNONYM + 0.9 * (1 - synonyms.index(bare) / len(synonyms))
    words = re.findall("[a-z]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    held = [one for one in synonyms if _holds(bare, words, one)]
    if not held and len(bare) > 4:
        held = difflib.get_close_matches(bare, synonyms, n=1, cutoff=_MISSPELT)
    return SIMILAR_NAME + min(max(map(len, held)) / len(bare), 0.9) if held else 0


def _holds(bare: str, words: list[str], synonym: str) -> bool:
    """The last word of a name says what it is: a house_price is a price, and a price_trend is none."""
    if synonym.isascii():
        return len(synonym) > 3 and (words[-1:] == [synonym] or (len(synonym) > 4 and bare.endswith(synonym)))
    return len(synonym) > 1 and re.sub("(?:信息|情况|名称|名字|名)$", "", bare).endswith(synonym.removesuffix("名"))


@lru_cache(maxsize=4096)
def _bare(name: str) -> str:
    """totalprice, from Total_Price (万)."""
    return re.sub(r"[\W_]+", "", _UNIT.sub("", unicodedata.normalize("NFKC", name).lower()))
