"""Monte Carlo strategy analysis for five Chinese games."""

from paiju._serve import Request, serve

__all__ = ["Request", "serve"]
