"""The course's preprocessing methods, as functions of a DataFrame: `shisui.toolbox.smooth(table, "price")`."""

from analysis.toolbox import *  # noqa: F403
from analysis.toolbox import __all__ as __all__
