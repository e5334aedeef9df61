"""The expert: it plays its choices out on deals that agree with all it has seen.

Importing this loads Numba.
"""

from .bot import Evaluation, ExpertBot, evaluate, warm_up

__all__ = ["Evaluation", "ExpertBot", "evaluate", "warm_up"]
