"""The toolbox as a TOML file of steps that can be run again on new data. The file is data: it cannot run code."""

from analysis.steps.outcome import Outcome
from analysis.steps.reading import read_steps
from analysis.steps.step import Step

__all__ = ["Outcome", "Step", "read_steps"]
