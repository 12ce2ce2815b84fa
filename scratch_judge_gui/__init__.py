"""Scratch Judge: a grader for Scratch projects."""

from typing import TYPE_CHECKING

from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.version import __version__

if TYPE_CHECKING:
    from scratch_judge_gui.judging import Result, Run, judge
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that `scj run` and the engine do not pay for the judge.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from scratch_judge_gui import judging

        return getattr(judging, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = ["JudgeError", "Result", "Run", "__version__", "judge"]
