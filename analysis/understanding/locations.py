"""The columns of a housing table that name places, which are told apart by their values."""

from analysis.cleaning.packed import word_at
from analysis.kinds import places
from analysis.understanding.plan import BY_VALUES, GUESSED, SYNONYM, Claim, Plan
from analysis.understanding.sample import Sample

_PLACES = ("district", "area_name", "community")
_MOST_DISTRICTS = 30


def infer(plan: Plan) -> None:
    """Correct and complete what the names have given."""
    _split_places(plan)
    _name_places(plan)
    _guess_places(plan)
    _settle_title(plan)


def _split_places(plan: Plan) -> None:
    """江宁 九龙湖 holds two places, and the words that the facts of a packed column leave over are often places too."""
    for sample in plan.open_columns():
        claims = plan.claims_on(sample.name)
        is_packed = any(claim.how == "part" for claim in claims.values())
        named = [meaning for meaning in claims if meaning in _PLACES]
        if sample.is_prose or not sample.is_chinese or (claims and not is_packed and not named):
            continue
        if any(plan.is_settled(meaning) for meaning in named if meaning != "district"):
            continue
        packed = plan.packed(sample.name)
        rest = packed.rest(packed.facts if is_packed else ())
        words: list[Sample] = []
        while len(words) < 3 and _is_place(word := Sample("", word_at(rest, len(words))), len(sample.texts)):
            words.append(word)
        is_clear = any(_is_district(word) or _is_community(word) for word in words)
        has_short_word = any(word.length < 4.5 for word in words)
        if is_packed:  # its other words may as well be labels or praise
            is_likely = words and (is_clear or named or words[0].length > 4.5 or sample.share(r"- ?\p{Han}") > 0.7)
        else:
            is_likely = len(words) > 1 and has_short_word and (named or is_clear)
        if not is_likely or (named and named[0] not in _order_of(words) and plan.is_settled(named[0])):
            continue
        weight = SYNONYM if named else BY_VALUES
        for meaning in named:
            del plan.claims[meaning]
        for position, meaning in enumerate(_order_of(words)):
            if meaning and (meaning not in plan.claims or plan.claims[meaning].weight <= weight - 1):
                plan.claims[meaning] = Claim(sample.name, weight, position)


def _order_of(words: list[Sample]) -> list[str]:
    first, *others = words
    if not _is_district(first) and (_is_community(first) or first.length > 4.5):
        has_district = len(others) > 1 or (others and _is_district(others[0]))
        return ["community", *(_PLACES[:2] if has_district else ["area_name"])][: len(words)]
    if not others:
        return ["district" if _is_district(first) else "area_name"]
    if _is_community(others[0]) and others[0].length > 4:
        return ["district" if _is_district(first) else "area_name", "community"]
    return [*_PLACES[:2], *("community" for word in others[1:] if word.share("[路街道号弄]") < 0.5)]


def _name_places(plan: Plan) -> None:
    """Names such as area and region are used for every sort of place, so clear values overrule them."""
    for meaning in ("district", "area_name"):
        claim = plan.claims.get(meaning)
        if claim and claim.how == "whole" and not plan.is_settled(meaning):
            sample = plan.samples[claim.column]
            if _is_district(sample):
                better = "district"
            elif _is_community(sample) and sample.length > 4.5:
                better = "community"
            else:
                better = "area_name" if sample.distinct > _MOST_DISTRICTS else meaning
            if better not in plan.claims:
                plan.claims[better] = plan.claims.pop(meaning)


def _guess_places(plan: Plan) -> None:
    free = [one for one in plan.free_columns() if one.name.isascii() and _is_place(one, len(one.values))]
    for sample in sorted(free, key=lambda one: -one.share_like(places.COMMUNITY)):
        is_varied = sample.is_nameless and sample.distinct > _MOST_DISTRICTS and sample.length > 4.5
        if (_is_community(sample) and sample.length > 4) or is_varied:
            plan.claims.setdefault("community", Claim(sample.name, GUESSED))
        elif sample.is_nameless and sample.length < 4.5:
            plan.claims.setdefault("area_name", Claim(sample.name, GUESSED))


def _settle_title(plan: Plan) -> None:
    """A column called name holds advertising, or the community, or the community followed by layout and area."""
    titles = [one for one in plan.free_columns() if one.is_nameless and one.share(r"\p{Han}") > 0.8]
    titles = [one for one in titles if 8 <= one.length <= 45 and one.share(r"^[\[{]|发布|^距") < 0.5]
    if titles and "title" not in plan.claims:
        plan.claims["title"] = Claim(max(titles, key=lambda sample: sample.distinct).name, GUESSED)
    if "title" not in plan.claims or "community" in plan.claims:
        return
    title = plan.samples[plan.claims["title"].column]
    packed = plan.packed(title.name)
    if "rooms" in packed.facts and packed.has("rooms").mean() > 0.85:
        if _is_place(Sample("", word_at(packed.rest(packed.facts), 0)), len(title.texts)):
            plan.claims["community"] = Claim(title.name, GUESSED, "copy")
    elif not plan.is_settled("title") and title.length < 9 and _is_community(title):
        plan.claims["community"] = plan.claims.pop("title")


def _is_place(sample: Sample, rows: int) -> bool:
    is_name = sample.share(r"^[^0-9].*\p{Han}|^\p{Han}") > 0.8 and sample.length < 12
    return len(sample.texts) >= max(0.7 * rows, 1) and is_name and sample.share(places.NOT_A_PLACE) < 0.3


def _is_district(sample: Sample) -> bool:
    return sample.share_like(places.DISTRICT) >= 0.6


def _is_community(sample: Sample) -> bool:
    return sample.share_like(places.COMMUNITY) >= 0.35
