"""Monte Carlo strategy analysis for Chinese games."""

import importlib
from typing import TYPE_CHECKING

from paiju._errors import BadInputError, PaijuError, PaijuWarning
from paiju._serve import Request, serve

__all__ = [
    "BadInputError",
    "Bot",
    "Layout",
    "PaijuError",
    "PaijuWarning",
    "Policy",
    "Recording",
    "Request",
    "Results",
    "Review",
    "Solution",
    "Step",
    "Tuning",
    "VectorEnv",
    "compare",
    "layout",
    "load",
    "pettingzoo",
    "record",
    "review",
    "run",
    "serve",
    "solve",
    "sweep",
    "tune",
]

if TYPE_CHECKING:
    from paiju._api import compare, review, run, solve, sweep, tune
    from paiju._bots import Bot, Policy
    from paiju._learning import Layout, Recording, Step, VectorEnv, layout, pettingzoo, record
    from paiju._results import Results, Review, Solution, Tuning, load
else:
    # The command and a bot's program must not wait for NumPy and pandas to load.
    def __getattr__(name):
        if name in __all__:
            for home in ("_bots", "_learning", "_results", "_api"):
                module = importlib.import_module(f"paiju.{home}")
                if hasattr(module, name):
                    return getattr(module, name)
        raise AttributeError(f"module 'paiju' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})
