"""Points in, results out: workers, limits, verdicts and events."""

from typing import TYPE_CHECKING

from scratch_judge_gui.lazy import lazy_exports

if TYPE_CHECKING:
    from scratch_judge_gui.judging.options import Options
    from scratch_judge_gui.judging.result import Result, RunError, Status
    from scratch_judge_gui.judging.run import Run, judge
    from scratch_judge_gui.problem import Plan, Point
else:
    __getattr__ = lazy_exports(
        __name__,
        {"Options": ".options", "Run": ".run", "judge": ".run"}
        | dict.fromkeys(("Result", "RunError", "Status"), ".result")
        | dict.fromkeys(("Plan", "Point"), "..problem"),
    )

__all__ = ["Options", "Plan", "Point", "Result", "Run", "RunError", "Status", "judge"]
