"""The two derivations, a line at a time, with the current numbers filled in."""

from lrviz.explain.derivations.ascent import ascent_derivation
from lrviz.explain.derivations.bayes import generative_derivation
from lrviz.explain.derivations.blocks import CANCELLED, Block, Formula, Line, Numbers, Prose, Worked, page_of
from lrviz.explain.derivations.keys import share_rule, steps_key

__all__ = [
    "CANCELLED",
    "Block",
    "Formula",
    "Line",
    "Numbers",
    "Prose",
    "Worked",
    "ascent_derivation",
    "generative_derivation",
    "page_of",
    "share_rule",
    "steps_key",
]
