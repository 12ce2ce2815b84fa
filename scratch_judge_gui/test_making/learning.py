"""Runs the pupils who passed every test on further inputs, to find tests that the problem lacks."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.pool.protocol import Briefing
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.proposing import described_input
from scratch_judge_gui.test_making.protocol import SECOND, InputTrial
from scratch_judge_gui.test_making.searching import Prospector
from scratch_judge_gui.test_making.smallest import Counterexample, Shrinker
from scratch_judge_gui.test_making.solution import Solution


@dataclass(frozen=True, slots=True)
class Lesson:
    """A test that the problem could have, and what each of the pupils who would fail it gives."""

    input: str
    expected: str
    failures: dict[str, Counterexample]


def learn_from_class(solution: Solution, pupils: Mapping[str, Job]) -> list[Lesson]:
    """As few tests as catch every pupil who differs from the solution. Nothing is saved, and no mark changes."""
    solution.refuse_chance()
    solution.read_with(solution.tests)
    space = InputSpace(described_input(solution))
    pool = [prospect.trial for prospect in Prospector(solution, space, 0, is_strict=False).search(0.2)]

    def first_failed(job: Job) -> InputTrial | None:
        judged = solution.judge(
            Briefing(job.project_content), pool, corrections=job.corrections, most_effort=2 * SECOND
        )
        return next((trial for trial, each in zip(pool, judged, strict=False) if each.failure), None)

    def confirmed(job: Job, text: str, shrinks: bool = False) -> Counterexample | None:
        shrinker = Shrinker(solution, job, space, shows_progress=False)
        shrinker.start_from(text)
        if shrinks:
            shrinker.shrink()
        return shrinker.confirmed()

    failed = zip(pupils, solution.runner.each(first_failed, list(pupils.values()), 0.7), strict=True)
    differing = {name: trial for name, trial in failed if trial}
    lessons: list[Lesson] = []
    for done, (name, trial) in enumerate(differing.items(), 1):
        is_caught = any(name in lesson.failures for lesson in lessons)
        if not is_caught and (found := confirmed(pupils[name], trial.input, shrinks=True)):
            others = solution.runner.each(partial(confirmed, text=found.input), [pupils[each] for each in differing])
            failures = {other: each for other, each in zip(differing, others, strict=True) if each}
            lessons.append(Lesson(found.input, found.expected, failures | {name: found}))
        solution.runner.reach(0.7 + 0.3 * done / len(differing))
    return sorted(lessons, key=lambda lesson: -len(lesson.failures))
