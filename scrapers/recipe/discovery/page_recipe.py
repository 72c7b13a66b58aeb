"""A recipe that reads the list from the page itself."""

from scrapers.recipe.discovery.columns import key_of
from scrapers.recipe.discovery.controls import has_earlier_page
from scrapers.recipe.discovery.explorer import Explorer
from scrapers.recipe.discovery.numbering import Numbering
from scrapers.recipe.discovery.page_fields import page_fields, values_of
from scrapers.recipe.discovery.survey import Survey
from scrapers.recipe.discovery.trial import Finding, tried
from scrapers.recipe.format import Recipe

_FURTHEST = 1 << 14


async def page_recipe(explorer: Explorer, seen: Survey, name: str, reason: str) -> Finding:
    """`reason` says why it is no JSON recipe."""
    items = list({item.text(): item for view in seen.views for item in seen.items(view)}.values())
    fields = page_fields(items, seen.named)
    # An element's own id often only counts the rows of one page, which one page cannot show.
    lasting = {name: field for name, field in fields.items() if field.select != "::attr(id)" or len(seen.views) > 1}
    key = key_of({name: values_of(field, items) for name, field in lasting.items()})
    start, coverage = await _extent(explorer, seen)
    notes = [reason, f"This recipe reads the page itself. {coverage}"]
    if not seen.numbering and not Numbering.named_in(seen.url) and has_earlier_page(seen.views[0].page):
        notes.append(
            "The list has earlier pages, which are left out. For those, put the first page's address in start."
        )
    recipe = Recipe(name, [start], seen.item, fields, key, frame=seen.frame, paging=seen.paging)
    return await tried(explorer, recipe, seen.url, notes)


async def _extent(explorer: Explorer, seen: Survey) -> tuple[str, str]:
    if seen.paging:
        return seen.url, f"It {'follows the next control' if seen.paging.next else 'scrolls'} to the end of the list."
    if not seen.numbering:
        return seen.url, "It covers this one page: no next control, scrolling or page number brought more."
    count, first = await _count_pages(explorer, seen, seen.numbering), seen.numbering.number
    span = f"{first}..{first + (count - 1) * seen.step}" + f"..{seen.step}" * (seen.step > 1)
    extent = "though the list goes on" if count > _FURTHEST else "which is the whole list today"
    return seen.numbering.at(f"{{{span}}}"), f"It covers {count:,} pages, {extent}. For more, widen the range in start."


async def _count_pages(explorer: Explorer, seen: Survey, numbering: Numbering) -> int:
    """Doubles, then halves. Past its end a list is empty, or gives its first or its last page again."""
    pages = dict(enumerate(map(seen.texts, seen.views)))

    async def is_new(index: int) -> bool:
        pages[index] = seen.texts(await seen.peek(explorer, numbering.at(numbering.number + index * seen.step)))
        return pages[index] not in ([], pages[0])

    low, high = 1, 2
    while await is_new(high) and pages[high] != pages[low]:
        if high == _FURTHEST:
            return high + 1
        low, high = high, 2 * high
    repeated = pages[high] if pages[high] == pages[low] else None
    if repeated:
        low, high = low // 2, low
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if await is_new(middle) and pages[middle] != repeated else (low, middle)
    return high + 1 if repeated else high
