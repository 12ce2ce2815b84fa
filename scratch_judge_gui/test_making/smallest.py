"""Finds a smallest input on which a pupil's project and the solution differ."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from scratch_judge_gui.files.temporary import temporary_folder
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.pool.protocol import Briefing
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem import Point
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.test_making.drawing import Drawer
from scratch_judge_gui.test_making.inputs import Atom, InputSpace, Sample
from scratch_judge_gui.test_making.proposing import propose_inputs
from scratch_judge_gui.test_making.protocol import SECOND, InputTrial
from scratch_judge_gui.test_making.runner import Runner
from scratch_judge_gui.test_making.solution import Solution, doubt_about

_MOST_EFFORT = 6 * SECOND
_SMALL_ONES = 300
_SHORT = 40
_MOST_CUTS = 8


@dataclass(frozen=True, slots=True)
class Counterexample:
    """An input, the solution's output, and the pupil's `result`, which is a failure."""

    input: str
    expected: str
    result: Result

    @property
    def actual(self) -> str:
        return "\n".join(self.result.output)

    def to_json(self) -> dict[str, str]:
        return {
            "input": self.input,
            "expected": self.expected,
            "actual": self.actual,
        }


class SavedCounterexample:
    """A counterexample as one more point of the pupil's job, for the debugger. Its files last as long as it does."""

    def __init__(self, job: Job, found: Counterexample) -> None:
        self._folder: TemporaryDirectory[str] = temporary_folder()
        files = Path(self._folder.name, "smallest.in"), Path(self._folder.name, "smallest.out")
        for file, text in zip(files, (found.input, found.expected), strict=True):
            file.write_bytes(f"{text}\n".encode(errors="replace"))
        number = max(point.id for point in job.problem.points) + 1
        self.point = Point(number, str(number), *files)
        self.result = replace(found.result, id=number, name=self.point.name)
        problem = replace(job.problem, points=(*job.problem.points, self.point))
        self.job = replace(job, problem=problem, points=(self.point,))

    def close(self) -> None:
        self._folder.cleanup()


def find_smallest(runner: Runner, job: Job, point: Point, solution_file: Path | None = None) -> Counterexample | None:
    """Starts from a point that the job's project fails. None means that it does not differ from the solution there.

    Raises `JudgeError` if the problem has no solution that can be used.
    """
    solution = Solution(runner, job.problem, solution_file)
    solution.refuse_chance()
    text = "\n".join(point.read_input())
    space = InputSpace(job.problem.settings.inputs)
    if not space.parts or space.parse(text) is None:
        space = InputSpace(
            propose_inputs(solution, widely=False) or propose_inputs(solution, False, [text]) or space.parts
        )
    shrinker = Shrinker(solution, job, space)
    shrinker.start_from(text)
    shrinker.try_small_ones()
    shrinker.shrink()
    found = shrinker.confirmed()
    runner.reach(1.0)
    return found


def smallest_for_pupil(runner: Runner, job: Job, point: Point, secret: Collection[int]) -> Counterexample | None:
    """What a feedback page may show, if anything: none for a `secret` point, nor an input that is such a point's."""
    if point.kind != IO or point.id in secret:
        return None
    try:
        found = find_smallest(runner, job, point)
    except JudgeError:  # Most problems have no solution, and the page is whole without this.
        return None
    if found is None:
        return None
    hidden = (each.read_input() for each in job.problem.points if each.id in secret and each.kind == IO)
    return None if any(" ".join(lines).split() == found.input.split() for lines in hidden) else found


class Shrinker:
    """Makes an input on which one pupil fails ever smaller, within the description and a fixed effort."""

    def __init__(self, solution: Solution, job: Job, space: InputSpace, shows_progress: bool = True) -> None:
        self._shows_progress = shows_progress
        self._solution, self._job, self._space = solution, job, space
        self._pupil = Briefing(job.project_content)
        self._found: list[Counterexample] = []
        self._best: Sample | None = None
        self._tried: set[Sample] = set()
        self._effort = 0

    def start_from(self, text: str) -> None:
        if self._first_failure([text]) is not None and self._space.parts:
            self._best = self._space.parse(text)
        self._effort = 0

    def try_small_ones(self) -> None:
        """The same fault often shows on a tiny input that is nothing like the large one."""
        if not (self._found and self._space.parts):
            return
        drawer = Drawer(self._space, 0, self._solution.constants)
        drawn = (drawer.pointed(reach) for reach in (0, 0.5, 1) for _ in range(_SMALL_ONES // 3))
        small = filter(None, [drawer.extreme(False, False), *drawer.lowest(_SMALL_ONES), *drawn])
        self._take_first(sorted(small, key=self._space.size), _MOST_EFFORT // 5)

    def shrink(self) -> None:
        before = None
        while self._best not in (None, before) and self._effort < _MOST_EFFORT:
            before = self._best
            for index in range(len(self._space.parts)):
                self._shorten(index)
            while self._take_first(self._simpler()):
                pass

    def confirmed(self) -> Counterexample | None:
        """The smallest that the judge itself fails, under one reading for it and all of the problem's points."""
        if not self._job.problem.settings.check.reads_answer:
            return self._found[-1] if self._found else None
        for found in self._found[1:][::-1][:3] + self._found[:1]:
            saved = SavedCounterexample(self._job, found)
            try:
                points = tuple(point for point in saved.job.problem.points if point.kind == IO)
                result = self._solution.runner.judge(replace(saved.job, points=points))[-1]
            finally:
                saved.close()
            if result.status is not Status.AC:
                return replace(found, result=result)
        return None

    def _shorten(self, index: int) -> None:
        """Cuts out ever shorter stretches of a list. While it is long, short ones are cut only at its ends."""
        assert self._best is not None
        width = len(self._best[index]) if self._space.parts[index].times is not None else 0
        while width := width // 2 if width > 1 else 0:
            while True:
                count = len(self._best[index])
                starts: Sequence[int] = range(0, count, width)
                if count > _SHORT and len(starts) > _MOST_CUTS:
                    starts = (count - width, 0)
                if not self._take_first(self._cut(index, start, width) for start in starts):
                    break

    def _cut(self, index: int, start: int, width: int) -> Sample | None:
        assert self._best is not None
        space, values = self._space, list(self._best)
        for other, part in enumerate(space.parts):
            if other == index or (part.times == space.parts[index].times and not isinstance(part.times, int)):
                values[other] = values[other][:start] + values[other][start + width :]
        if (counter := space.counter_of(index)) is not None:
            values[counter] = (len(values[index]),)
        return space.mend(values)

    def _simpler(self) -> Iterator[Sample | None]:
        """Inputs with simpler values: all at once, then all that are equal, and then one at a time."""
        assert self._best is not None
        space, best = self._space, self._best
        free = [index for index in range(len(best)) if index not in space.counters]

        def mapped(change: dict[Atom, Atom], indexes: Iterable[int]) -> Sample | None:
            values = list(best)
            for index in indexes:
                values[index] = tuple(change.get(atom, atom) for atom in best[index])
            return space.mend(values)

        numeric = [index for index in free if not (space.parts[index].words or space.parts[index].choices)]
        numbers = sorted({atom for index in numeric for atom in best[index]} | {0})
        yield mapped(dict.fromkeys(numbers, 0), numeric)
        yield mapped({number: rank - numbers.index(0) for rank, number in enumerate(numbers[:5000])}, numeric)
        yield from (mapped({number: int(number / by) for number in numbers}, numeric) for by in (10, 2))
        if sum(map(len, best)) > _SHORT:
            for index in numeric:
                for half in (slice(len(best[index]) // 2), slice(len(best[index]) // 2, None)):
                    atoms = list(best[index])
                    atoms[half] = [0] * len(atoms[half])
                    yield space.mend([*best[:index], atoms, *best[index + 1 :]])
            return
        for index in free:
            for at, atom in enumerate(best[index]):
                for other in self._simpler_atoms(index, atom):
                    yield mapped({atom: other}, numeric if index in numeric else [index])
                    yield space.mend(
                        [*best[:index], (*best[index][:at], other, *best[index][at + 1 :]), *best[index + 1 :]]
                    )

    def _simpler_atoms(self, index: int, atom: Atom) -> Iterator[Atom]:
        if isinstance(atom, str):
            plain, width = self._space.letters[index].strip()[:2], len(atom)
            while width := width // 2:
                for start in islice(range(0, len(atom), width), _SHORT):
                    yield atom[:start] + atom[start + width :]
                yield atom[width:-width]
            yield from (atom.replace(letter, other) for letter in dict.fromkeys(atom) for other in plain)
            return
        sign, size, digits = (1 if atom > 0 else -1), abs(atom), str(abs(atom))
        yield from (0, 1, size, sign, 2 * sign, 3 * sign)
        yield from (sign * int(digits[:at] + digits[at + 1 :] or 0) for at in range(len(digits)))
        yield from (sign * (size - (size >> shift)) for shift in range(1, size.bit_length()))
        yield from (sign * (size - 10**place) for place in range(len(digits) - 1, -1, -1))

    def _take_first(self, samples: Iterable[Sample | None], most_effort: int = _MOST_EFFORT) -> bool:
        """Whether one of them is smaller than the best so far, and fails too. It then is the best."""
        space, limit = self._space, min(self._effort + most_effort, _MOST_EFFORT)
        size = space.size(self._best) if self._best else (len(self._found[-1].input.split()), 0)
        waiting = (each for each in samples if each and each not in self._tried and space.size(each) < size)
        while self._effort < limit and (
            batch := list(dict.fromkeys(islice(waiting, 1 if size[0] > _SHORT * 5 else 12)))
        ):
            first = self._first_failure([space.text(sample) for sample in batch])
            self._tried.update(batch if first is None else batch[: first + 1])
            if first is not None:
                self._best = batch[first]
                return True
        return False

    def _first_failure(self, texts: list[str]) -> int | None:
        solution, trials = self._solution, {}
        for index, solved in enumerate(solution.solve(texts, _MOST_EFFORT // 6, goes_on=True)):
            trial = InputTrial(texts[index], solved.text, solved.steps)
            self._effort += SECOND if solved.failure else trial.effort
            if solved.text.strip() and not (solved.failure or doubt_about(trial.input, solved.text)):
                trials[index] = trial
        judged = solution.judge(self._pupil, list(trials.values()), corrections=self._job.corrections)
        self._effort += sum(each.effort for each in judged)
        solution.runner.reach(min(self._effort / _MOST_EFFORT, 0.95) * self._shows_progress)
        for (index, trial), each in zip(trials.items(), judged, strict=False):
            if each.failure:
                self._found.append(Counterexample(trial.input, trial.expected, each.failure))
                return index
        return None
