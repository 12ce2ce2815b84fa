"""Scratch Judge: a grader for Scratch projects."""

from typing import TYPE_CHECKING

from scratch_judge_gui.lazy import lazy_exports
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.version import __version__

if TYPE_CHECKING:
    from scratch_judge_gui.classroom.api import mark
    from scratch_judge_gui.judging import Result, Run, judge
else:
    __getattr__ = lazy_exports(
        __name__, dict.fromkeys(("Result", "Run", "judge"), ".judging") | {"mark": ".classroom.api"}
    )

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = ["JudgeError", "Result", "Run", "__version__", "judge", "mark"]
