"""Finds the tests that an assignment lacks, from the pupils who passed all that it has."""

from collections import Counter

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.judging import Status
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.test_making.learning import Lesson, learn_from_class
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution


def lessons_from(runner: Runner, class_file: ClassFile, problem: str) -> list[Lesson]:
    """Slow. A lesson's failures are by pupils' names. It changes nothing in the class file."""
    passed = [
        mark.hand_in.pupil
        for mark in class_file.marks([problem])
        if not mark.waiting and {result.status for result in mark.results if result.kind == IO} == {Status.AC}
    ]
    if not passed:
        raise JudgeError(Message("lessons.nobody", "No pupil has passed every test of input and output."))
    names = Counter(pupil.name for pupil in passed)
    jobs = {
        pupil.name if names[pupil.name] == 1 else f"{pupil.name} ({pupil.key})": class_file.job(pupil.key, problem)
        for pupil in passed
    }
    return learn_from_class(Solution(runner, next(iter(jobs.values())).problem), jobs)
