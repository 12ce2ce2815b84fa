"""Everything that is checked and decided before the first point runs."""

import sys
from contextlib import suppress
from dataclasses import dataclass

from scratch_judge_gui.judging.messages import Rules
from scratch_judge_gui.judging.options import Options
from scratch_judge_gui.problem import Plan, Point, choose_plan, find_points, printable
from scratch_judge_gui.project import parse_project, read_project_file


@dataclass(frozen=True, slots=True)
class Job:
    options: Options
    project_content: bytes
    points: tuple[Point, ...]
    plan: Plan
    warnings: tuple[str, ...]

    @property
    def rules(self) -> Rules:
        return Rules(
            plan=self.plan,
            milliseconds=self.options.time,
            memory_bytes=int(self.options.memory_limit * 1024),
            count_saved=self.options.trace_full_memory,
            turbo=self.options.turbo,
        )

    def debug(self, message: str) -> None:
        # A windowed program has no standard error, and a closed one must not cost a verdict.
        if self.options.debug and sys.stderr is not None:
            with suppress(OSError, ValueError):
                sys.stderr.write(f"debug: {printable(message)}\n")


def prepare_job(options: Options) -> Job:
    """Raises `JudgeError` for whatever is wrong with the project or the tests."""
    content = read_project_file(options.project_file)
    project = parse_project(content, str(options.project_file))
    warnings = list(project.warnings)
    points = find_points(options.test_folder, options.file_name_format, options.test_points, warnings.append)
    plan = choose_plan(project, str(options.project_file), warnings.append)

    has_input = False
    for point in points:
        # Read now so that a bad file is named before anything runs. The workers read their own copies.
        has_input |= bool(point.read_input())
        if not point.read_expected():
            warnings.append(f"{point.output_file.name} is empty, so only a project that gives no output passes it.")
    if has_input and plan.input_into == "none":
        warnings.append('The tests have input, but the project neither asks questions nor has a list named "input".')
    return Job(options, content, tuple(points), plan, tuple(warnings))
