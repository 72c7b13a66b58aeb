"""Measures where a figure's text lands."""

from itertools import combinations

from matplotlib.backends.backend_agg import RendererAgg

from analysis.reporting import figures


def _texts(figure):
    texts = list(figure.texts)
    for axes in (one for outer in figure.axes for one in (outer, *outer.child_axes)):
        texts += axes.texts
        if axes.axison:
            texts += [axes.xaxis.label, axes.yaxis.label, *axes.get_xticklabels(), *axes.get_yticklabels()]
        if axes.get_legend():
            texts += axes.get_legend().get_texts()
    return [text for text in texts if text.get_text().strip()]


def _ink(box):
    """A text's box holds some space above and below its letters."""
    spare = min(box.width, box.height) * 0.06
    return box.padded(-spare)


def faults(figure):
    """The labels that leave the figure or overlap another, once it has been drawn."""
    figures.png(figure)
    renderer = RendererAgg(*figure.bbox.size, figure.dpi)
    boxes = [(text, _ink(text.get_window_extent(renderer))) for text in _texts(figure)]
    clipped = [text.get_text() for text, box in boxes if not all(figure.bbox.contains(*at) for at in box.corners())]
    return clipped + [
        (one.get_text(), other.get_text())
        for (one, box), (other, other_box) in combinations(boxes, 2)
        # The upright boxes of slanted neighbours overlap where their letters do not.
        if box.overlaps(other_box) and not (one.get_rotation() % 90 and other.get_rotation() % 90)
    ]
