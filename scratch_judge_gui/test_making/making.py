"""Makes tests from the solution: those of many inputs that catch planted faults, reach blocks and lie on edges."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from scratch_judge_gui.messages import JudgeError, Message, sentences
from scratch_judge_gui.problem.editing import Pair
from scratch_judge_gui.problem.settings.model import Subtask
from scratch_judge_gui.test_making.edges import MUST
from scratch_judge_gui.test_making.faults import PlantedFault
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.proposing import described_input
from scratch_judge_gui.test_making.protocol import SECOND
from scratch_judge_gui.test_making.searching import Prospect, Prospector, best_cover
from scratch_judge_gui.test_making.solution import Solution, shown_input
from scratch_judge_gui.test_making.strength import catchers, faults_in

USUAL_COUNT = 20
MOST_TESTS = 200
# A fault that so many of the first inputs catch is easy: any set of tests will catch it.
_EASY, _FIRST = 6, 20
_MOST_CATCHERS = 40
_WEIGHT_OF_A_FAULT = 25
_SCORES = {1: (100,), 2: (50, 50), 3: (30, 30, 40)}


@dataclass(frozen=True, slots=True)
class MadeTests:
    """The new tests, from small to large, and the solution's steps on each."""

    pairs: list[Pair]
    steps: list[int]
    warnings: list[str]


def make_tests(solution: Solution, count: int = USUAL_COUNT, seed: int = 1) -> MadeTests:
    """The same seed gives the same tests. Raises `JudgeError` if the solution cannot be trusted with them."""
    solution.refuse_chance()
    own = solution.tests
    prospector = Prospector(solution, InputSpace(described_input(solution)), seed, is_strict=True)
    pool = prospector.search(0.35, at_least=count)
    first = best_cover([each for each in pool if each.trial.effort < SECOND // 400], _FIRST)
    solution.read_with([*own, *(each.trial for each in first)])
    first += [each for each in pool if each not in first][: _FIRST - len(first)]
    # A fault that only a slow input shows must be met before the effort is spent on many that are alike.
    others = [each for each in pool if each not in first]
    telling = sorted(best_cover([each for each in others if each.trial.effort < SECOND // 100], _FIRST), key=pool.index)
    ordered = first + telling + [each for each in others if each not in telling]
    trials = [each.trial for each in ordered]

    def hunt(fault: PlantedFault) -> tuple[list[int], bool]:
        found = catchers(solution, fault, trials[:_FIRST], enough=_EASY)
        if len(found) >= _EASY:
            return found, True
        later = catchers(solution, fault, trials[_FIRST:], enough=_MOST_CATCHERS, most_effort=SECOND // 6)
        return found + [_FIRST + index for index in later], False

    faults = faults_in(solution)
    for found, is_easy in solution.runner.each(hunt, faults, 0.95):
        # Faults that the same inputs catch are one goal, or a block with many would outweigh all else.
        for index in found:
            ordered[index].goals["fault", *found] = 2 if is_easy else _WEIGHT_OF_A_FAULT
    _mark_extremes(pool)
    chosen = sorted(best_cover(sorted(pool, key=lambda each: each.size), count), key=lambda each: each.size)
    _confirm(solution, chosen)
    warnings = list(prospector.warnings)
    if len(chosen) < count:
        warnings.append(
            Message.counted(
                "making.few",
                "Only {count} new input was found that fits.",
                "Only {count} new inputs were found that fit.",
                len(chosen),
            )
        )
    if len(chosen) > 2 and len({each.trial.expected for each in chosen}) == 1:
        same = Message("making.same", "The solution gives the same output for every input.")
        warnings.append(same.advising("Check the description of the input."))
    solution.runner.reach(1.0)
    return MadeTests(
        [Pair(each.text, each.trial.expected) for each in chosen], [each.trial.steps for each in chosen], warnings
    )


def _mark_extremes(pool: list[Prospect]) -> None:
    for name, extreme in (("smallest", min), ("largest", max)):
        wanted = extreme((each.size[0] for each in pool), default=0)
        for prospect in pool:
            prospect.goals |= {(name,): MUST} if prospect.size[0] == wanted else {}
    if pool:
        max(pool, key=lambda each: each.trial.steps).goals["slowest",] = _WEIGHT_OF_A_FAULT


def _confirm(solution: Solution, chosen: list[Prospect]) -> None:
    """The solution must pass its own tests as the judge compares them, checker and all."""
    for prospect, judged in zip(
        chosen, solution.judge(solution.briefing, [each.trial for each in chosen]), strict=False
    ):
        if judged.failure:
            fails = Message(
                "making.unconfirmed",
                "The solution does not pass its own test with the input {input}.",
                input=shown_input(prospect.text),
            )
            raise JudgeError(sentences(fails, judged.failure.details))


def subtasks_by_size(inputs: Sequence[str]) -> tuple[Subtask, ...]:
    """Up to three subtasks of the tests with these inputs, numbered from 1: the small, the middling and the large."""

    def size(number: int) -> tuple[int, int, float]:
        words = inputs[number - 1].split()
        is_number = [word.lstrip("-").replace(".", "", 1).isdecimal() for word in words]
        letters = sum(len(word) for word, is_so in zip(words, is_number, strict=True) if not is_so)
        return (
            len(words),
            letters,
            sum(abs(float(word.lstrip("-"))) for word, is_so in zip(words, is_number, strict=True) if is_so),
        )

    numbers = sorted(range(1, len(inputs) + 1), key=size)
    ends = sorted({0, len(numbers) // 2, len(numbers) * 4 // 5, len(numbers)})
    groups = [tuple(sorted(numbers[start:end])) for start, end in pairwise(ends)]
    return tuple(map(Subtask, groups, _SCORES.get(len(groups), ())))
