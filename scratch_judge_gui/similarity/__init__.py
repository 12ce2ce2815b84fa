"""Finds the hand-ins of a class that may have been copied, and says why. It knows nothing of marks."""

from scratch_judge_gui.similarity.pairs import AlikePair, ClassLikeness, MatchedScripts, find_alike
from scratch_judge_gui.similarity.traits import ScriptPlace, Traits, traits_of

__all__ = ["AlikePair", "ClassLikeness", "MatchedScripts", "ScriptPlace", "Traits", "find_alike", "traits_of"]
