"""The parts of a report: plotted numbers, their figures, and the page."""
