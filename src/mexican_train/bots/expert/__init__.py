"""The expert: it plays its choices out on deals that agree with all it has seen.

Importing this loads Numba.
"""

from .bot import ExpertBot, warm_up
from .estimates import Estimate, evaluate

__all__ = ["Estimate", "ExpertBot", "evaluate", "warm_up"]
