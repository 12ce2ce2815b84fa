"""Finds a pool of inputs that are unlike each other, in their edges and in what the solution does with them."""

import heapq
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from scratch_judge_gui.messages import JudgeError, Message, sentences
from scratch_judge_gui.test_making.drawing import Drawer
from scratch_judge_gui.test_making.edges import MUST, Goals, edges_of
from scratch_judge_gui.test_making.inputs import InputSpace, Sample, Size
from scratch_judge_gui.test_making.protocol import SECOND, Footprint, InputTrial, effort_of
from scratch_judge_gui.test_making.solution import Solution, doubt_about, shown_input, warnings_about_reading

_DRAWN = ((0.3, 150), (0.55, 200), (0.8, 200), (1.0, 350))  # each reach, with its number of inputs
_SIMPLEST = 520
_SIZES = (0.5, 0.5, 0.5, 0.67, 0.67, 0.67, 0.83, 0.83, 1.0, 1.0, 1.0, 1.0, 1.0, 1.0)
_ROUNDS_OF_NUDGING = 3
_POOL = 220
_QUICK, _SLOW = SECOND // 600, SECOND // 30
_FEW_OUTPUTS = 10
_MOST_GOALS_OF_A_KIND = 300
# A goal that is met once is worth this share the next time.
_AGAIN = 0.2


@dataclass(eq=False, slots=True)
class Prospect:
    """An input that may become a test. It has a `trial` once it is solved."""

    sample: Sample
    text: str
    size: Size
    footprint: Footprint
    goals: Goals = field(default_factory=dict)
    trial: InputTrial = InputTrial("")  # noqa: RUF009


def best_cover(prospects: Sequence[Prospect], count: int, again: float = _AGAIN) -> list[Prospect]:
    """Takes the one that meets the most weight of goals, again and again. Of equals, it takes the earlier."""
    met = Counter[object]()

    def gain(prospect: Prospect) -> float:
        goals = prospect.goals.items()
        return sum((min(weight, 20) * again ** met[goal] if met[goal] else weight) for goal, weight in goals)

    # A gain only falls, so one that is still the best when it is worked out again is the best of all.
    waiting = [(-gain(prospect), number) for number, prospect in enumerate(prospects)]
    heapq.heapify(waiting)
    chosen: list[Prospect] = []
    while waiting and len(chosen) < count:
        number = heapq.heappop(waiting)[1]
        if waiting and (now := (-gain(prospects[number]), number)) > waiting[0]:
            heapq.heappush(waiting, now)
        else:
            chosen.append(prospects[number])
            met.update(prospects[number].goals.keys())
    return chosen


class Prospector:
    """Searches one space. With `is_strict`, an input on which the solution fails is an error, and not passed over."""

    def __init__(self, solution: Solution, space: InputSpace, seed: int, is_strict: bool) -> None:
        self._solution, self._space, self._is_strict = solution, space, is_strict
        self._drawer = Drawer(space, seed, solution.constants)
        self._seen = {space.text(sample) for pair in solution.pairs if (sample := space.parse(pair.input))}
        self._found: list[Prospect] = []
        self.warnings: list[str] = []

    def search(self, until: float, at_least: int = 0) -> list[Prospect]:
        """The pool, with the quickest first. It has no input of the problem's own tests."""
        drawer, runner = self._drawer, self._solution.runner
        self._try([drawer.extreme(False, high) for high in (False, True)], SECOND, with_care=True)
        self._try(drawer.lowest(_SIMPLEST), SECOND // 2)
        for step, (reach, count) in enumerate(_DRAWN, 1):
            self._try([drawer.pointed(reach) for _ in range(count + at_least)], SECOND // 2, at_least)
            runner.reach(until * step / (len(_DRAWN) + 3))
        for _ in range(_ROUNDS_OF_NUDGING):
            self._try(self._nudged(), SECOND // 5)
        small = best_cover(self._found, max(_POOL, 2 * at_least), again=0.6)
        self._found = []
        self._try([drawer.pointed(size=1.0), drawer.plain(), drawer.extreme(True, True)], 3 * SECOND, with_care=True)
        self._try([drawer.extreme(True, False), *(drawer.pointed(size=size) for size in _SIZES)], 3 * SECOND)
        runner.reach(until * (len(_DRAWN) + 1) / (len(_DRAWN) + 3))
        pool = self._solved(sorted(small + self._found, key=_effort), at_least)
        runner.reach(until)
        return pool

    def _try(self, samples: Iterable[Sample | None], effort: int, at_least: int = 0, with_care: bool = False) -> None:
        """Traces the new ones. `with_care` makes sure of the solution first, since to trace an endless run is slow."""
        new = {text: sample for sample in samples if sample and (text := self._space.text(sample)) not in self._seen}
        # The judge passes over empty lines at either end of an input.
        texts = [text for text in new if text and text == text.strip()]
        if with_care and self._is_strict:
            for text, solved in zip(texts, self._solution.solve(texts), strict=False):
                self._refuse_failure(text, solved.failure)
        footprints = self._solution.trace(texts, most_effort=effort)
        footprints += self._solution.trace(texts[len(footprints) : at_least // len(_DRAWN) + 1])
        for text, footprint in zip(texts, footprints, strict=False):
            self._seen.add(text)
            goals = edges_of(self._space, new[text], self._solution.constants) | _goals_of_run(footprint)
            self._found.append(Prospect(new[text], text, self._space.size(new[text]), footprint, goals))

    def _nudged(self) -> Iterable[Sample]:
        """Inputs beside those that came nearest to an equality that is rare."""
        nearest: dict[int, list[tuple[float, int]]] = {}
        for number, prospect in enumerate(self._found):
            for comparison, gap in prospect.footprint.gaps.items():
                nearest.setdefault(comparison, []).append((gap, number))
        for gaps in nearest.values():
            if sum(not gap for gap, _ in gaps) < 10:
                for gap, number in heapq.nsmallest(4, (each for each in gaps if each[0])):
                    yield from self._drawer.near(self._found[number].sample, gap)

    def _solved(self, prospects: list[Prospect], at_least: int) -> list[Prospect]:
        prospects = _affordable(prospects, at_least)
        texts = [prospect.text for prospect in prospects]
        usable, doubts = [], []
        for prospect, solved in zip(prospects, self._solution.solve(texts, goes_on=not self._is_strict), strict=False):
            if self._is_strict:
                self._refuse_failure(prospect.text, solved.failure)
            if doubt := doubt_about(prospect.text, solved.text):
                doubts.append(doubt)
            elif solved.text.strip() and not solved.failure:
                prospect.trial = InputTrial(prospect.text, solved.text, solved.steps)
                usable.append(prospect)
        self.warnings += warnings_about_reading(texts, [prospect.footprint for prospect in prospects])
        if doubts:
            left_out = Message("making.left-out", "No test is made of such an input.").advising("Narrow the bounds.")
            self.warnings.append(sentences(doubts[0], left_out))
        if prospects and not usable and self._is_strict:
            silent = Message("making.silent", "The solution gives no answer for any input that was tried.")
            raise JudgeError(sentences(silent, *self.warnings))
        _add_goals_of_outputs(usable)
        return usable

    @staticmethod
    def _refuse_failure(text: str, failure: str) -> None:
        if failure:
            fails = Message(
                "making.solution-fails",
                "The solution fails or does not end on the input {input}.",
                input=shown_input(text),
            )
            advice = Message("making.mend", "Mend it, narrow the input's bounds, or raise the limits.")
            raise JudgeError(sentences(fails, failure, advice))


def _effort(prospect: Prospect) -> tuple[int, Size]:
    """A run that was cut short may take the whole time limit."""
    steps = prospect.footprint.steps if prospect.footprint.has_ended else SECOND // 2
    return effort_of(prospect.text, steps), prospect.size


def _affordable(prospects: list[Prospect], at_least: int) -> list[Prospect]:
    """All quick runs, and of the slower ones those that add the most."""
    kept = [each for each in prospects if _effort(each)[0] < _QUICK]
    for least, most, effort in ((_QUICK, _SLOW, SECOND // 2), (_SLOW, float("inf"), 3 * SECOND // 2)):
        alike = [each for each in prospects if least <= _effort(each)[0] < most]
        for prospect in best_cover(alike, len(alike)):
            if effort <= 0 and len(kept) >= at_least:
                break
            kept.append(prospect)
            effort -= _effort(prospect)[0]
    return sorted(kept, key=_effort)


def _goals_of_run(footprint: Footprint) -> Goals:
    goals: Goals = {}
    for key, count in list(footprint.runs.items())[:_MOST_GOALS_OF_A_KIND]:
        goals["block", key] = 30
        goals["passes", key, min(count, 3)] = 0.5
    for comparison, signs in list(footprint.outcomes.items())[:_MOST_GOALS_OF_A_KIND]:
        goals |= {("compared", comparison, sign): 3 if sign == "=" else 1 for sign in signs}
        goals["compared in turn", comparison, signs[0], signs[-1]] = 0.3
    rough = {"+": ">", "-": "<"}
    path = sorted((number, rough.get(sign, sign)) for number, signs in footprint.outcomes.items() for sign in signs)
    goals["path", *dict.fromkeys(path)] = 3
    goals["ends", footprint.has_ended] = 0.1 if footprint.has_ended else 30
    return goals


def _add_goals_of_outputs(pool: list[Prospect]) -> None:
    """With few different answers, each should come up often, and at each edge. Otherwise no two should be the same."""
    are_few = len({prospect.trial.expected for prospect in pool}) <= _FEW_OUTPUTS
    for prospect in pool:
        output, goals = prospect.trial.expected, prospect.goals
        if are_few:
            edges = [(goal, weight) for goal, weight in goals.items() if goal[0] == "edge" and weight < MUST]
            goals |= {(*goal, output): min(weight, 6) / 2 for goal, weight in edges}
        goals["output", output] = 40 if are_few else 3
        goals["kind of output", output == "0", output.startswith("-"), "." in output, min(output.count("\n"), 2)] = 6
