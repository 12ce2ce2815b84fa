"""Measures how strong a problem's tests are, by planting faults in the solution and counting those that they catch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from scratch_judge_gui.judging.pool.protocol import Briefing
from scratch_judge_gui.judging.prepare import make_job
from scratch_judge_gui.judging.result import Result, Status
from scratch_judge_gui.messages import JudgeError, Message, sentences
from scratch_judge_gui.problem.problem import BEHAVIOUR
from scratch_judge_gui.project import Project
from scratch_judge_gui.project.labels import describe
from scratch_judge_gui.test_making.faults import PlantedFault, Spot, faults_for
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.packing import pack
from scratch_judge_gui.test_making.proposing import propose_inputs
from scratch_judge_gui.test_making.protocol import SECOND, InputTrial, Played, PlayRequest, block_key
from scratch_judge_gui.test_making.searching import Prospector
from scratch_judge_gui.test_making.solution import Solution
from scratch_judge_gui.testing.record import Action, RecordedInput

_MOST_FAULTS = 150
_MOST_FAULTS_IN_A_GAME = 60
_FRAMES_OF_FREE_PLAY = 300


@dataclass(frozen=True, slots=True)
class Survivor:
    """A fault that no test catches. `witness` is an input that would, if one is known."""

    fault: PlantedFault
    witness: InputTrial | None = None


@dataclass(frozen=True, slots=True)
class Strength:
    """`harmless` faults could not be told from the solution by any input that was tried, and do not count as planted.

    `unrun` are the blocks that no test runs, without those inside or after such a block. `steps` has the solution's
    steps on each test.
    """

    project: Project
    caught: int
    survivors: list[Survivor]
    harmless: int
    unrun: list[Spot]
    steps: list[int]

    @property
    def planted(self) -> int:
        return self.caught + len(self.survivors)

    def summary(self) -> Message:
        return Message.counted(
            "strength.summary",
            "These tests catch {caught} of {count} planted mistake.",
            "These tests catch {caught} of {count} planted mistakes.",
            self.planted,
            caught=self.caught,
        )

    def to_json(self) -> dict[str, Any]:
        def place(sprite: int, block: str, message: str) -> dict[str, Any]:
            return {"sprite": self.project.sprites[sprite].name, "block": block, "message": message}

        return {
            "planted": self.planted,
            "caught": self.caught,
            "survivors": [
                place(each.fault.spot.sprite, each.fault.block_id, each.fault.message())
                | {"input": each.witness and each.witness.input}
                for each in self.survivors
            ],
            "unrun": [place(spot.sprite, spot.block.id, describe(spot.block)) for spot in self.unrun],
            "steps": self.steps,
        }


def faults_in(solution: Solution) -> list[PlantedFault]:
    is_game = not solution.is_exercise
    return faults_for(solution.spots, is_game, _MOST_FAULTS_IN_A_GAME if is_game else _MOST_FAULTS)


def catchers(solution: Solution, fault: PlantedFault, trials: Sequence[InputTrial], **how: Any) -> list[int]:
    """The indexes of the trials that catch a fault, of those that are run. `how` has fields of `JudgeRequest`."""
    try:
        judged = solution.judge(Briefing(pack(fault.planted_in(solution.project))), trials, is_planted=True, **how)
    except JudgeError:  # Without that block, the judge cannot run it at all.
        return list(range(len(trials)))
    return [index for index, each in enumerate(judged) if each.failure]


def measure_strength(solution: Solution) -> Strength:
    """Raises `JudgeError` if the solution does not pass the tests, or there are none that run it."""
    runner, game = solution.runner, _GameTests(solution)
    if not (solution.pairs or game.results):
        raise JudgeError(Message("strength.no-tests", "This assignment has no tests that run a project."))
    if solution.pairs:
        solution.refuse_chance()
    tests = solution.tests
    solution.read_with(tests)
    faults, quick_first = faults_in(solution), sorted(tests, key=lambda test: test.effort)

    def is_caught(fault: PlantedFault) -> bool:
        return bool(tests and catchers(solution, fault, quick_first)) or game.catch(fault)

    verdicts = runner.each(is_caught, faults, 0.6 if tests else 0.85)
    missed = [fault for fault, caught in zip(faults, verdicts, strict=True) if not caught]
    survivors = _told_by_inputs(solution, missed) if tests else game.told_by_play(missed)
    runs = set(game.runs)
    for test in quick_first:
        if unrun_among(solution.spots, runs):
            runs |= solution.trace([test.input], most_steps=test.steps + 1)[0].runs.keys()
    runner.reach(1.0)
    steps = [test.steps for test in tests] + [result.steps for result in game.results]
    unrun = unrun_among(solution.spots, runs)
    return Strength(solution.project, len(faults) - len(missed), survivors, len(missed) - len(survivors), unrun, steps)


def unrun_among(spots: list[Spot], runs: set[str]) -> list[Spot]:
    def has_run(sprite: int, block_id: str) -> bool:
        return block_key(sprite, block_id) in runs

    def is_first(spot: Spot) -> bool:
        if spot.at:
            before = spot.stack[spot.at - 1]
            return has_run(spot.sprite, before.id) or before.opcode == "procedures_definition"
        return spot.parent is None or has_run(spot.sprite, spot.parent.id)

    def has_begun(spot: Spot) -> bool:  # A hat has no probe of its own in every build.
        return any(has_run(spot.sprite, block.id) for block in spot.stack[spot.at : spot.at + 2])

    return [spot for spot in spots if spot.block is spot.statement and not has_begun(spot) and is_first(spot)]


def _told_by_inputs(solution: Solution, missed: list[PlantedFault]) -> list[Survivor]:
    if not missed:
        return []
    if not (parts := solution.problem.settings.inputs or propose_inputs(solution)):
        return [Survivor(fault) for fault in missed]
    pool = [prospect.trial for prospect in Prospector(solution, InputSpace(parts), 0, is_strict=False).search(0.75)]
    found = solution.runner.each(lambda fault: catchers(solution, fault, pool, most_effort=SECOND // 2), missed, 0.98)
    return [Survivor(fault, pool[each[0]]) for fault, each in zip(missed, found, strict=True) if each]


class _GameTests:
    """The problem's behaviour tests, with the solution's `results` and the blocks that they `runs`."""

    def __init__(self, solution: Solution) -> None:
        self._solution = solution
        points = tuple(point for point in solution.problem.points if point.kind == BEHAVIOUR)
        self._problem = replace(solution.problem, points=points)
        self.results = self._judged(solution.job.project_content) if points else []
        if failed := next((result for result in self.results if result.status is not Status.AC), None):
            fails = Message("solution.fails-game", "The solution does not pass the test “{name}”.", name=failed.name)
            raise JudgeError(sentences(fails, failed.details))
        self._plays = [result.recorded_input for result in self.results if result.recorded_input]
        self.runs = {key for played in self._played(solution.briefing, self._plays) for key in played.runs}

    def catch(self, fault: PlantedFault) -> bool:
        if not self.results:
            return False
        try:
            results = self._judged(pack(fault.planted_in(self._solution.project)))
        except JudgeError:
            return True
        return any(result.status is not Status.AC for result in results)

    def told_by_play(self, missed: list[PlantedFault]) -> list[Survivor]:
        """A fault is harmless if its block ran and every frame looked the same. One in a condition may need luck."""
        solution = self._solution
        plays = [*self._plays, self._free_play()]
        usual = [played.digest for played in self._played(Briefing(pack(solution.project)), plays)]
        runs = {key for played in self._played(solution.briefing, plays) for key in played.runs}

        def is_harmless(fault: PlantedFault) -> bool:
            spot = fault.spot
            is_plain = not spot.statement.opcode.startswith(("control_", "event_", "pen_"))
            if not (is_plain and fault.length == 1 and block_key(spot.sprite, spot.statement.id) in runs):
                return False
            faulty = Briefing(pack(fault.planted_in(solution.project)))
            return all(
                self._played(faulty, [play])[0].digest == digest for play, digest in zip(plays, usual, strict=False)
            )

        harmless = solution.runner.each(is_harmless, missed, 0.98)
        return [Survivor(fault) for fault, is_so in zip(missed, harmless, strict=True) if not is_so]

    def _free_play(self) -> RecordedInput:
        """Holds each key in turn, and then does it all again, which shows what the green flag does not put back."""
        fields = (spot.block.fields.get("KEY_OPTION") for spot in self._solution.spots)
        keys = list(dict.fromkeys(str(field.value) for field in fields if field)) or ["space"]
        actions, each = [], max(_FRAMES_OF_FREE_PLAY // len(keys), 2)
        for start in (0, each * len(keys)):
            actions.append(Action(start, "green_flag"))
            for at, key in enumerate(keys):
                held = ("space" if key == "any" else key,)
                actions += [
                    Action(start + at * each, "key_down", held),
                    Action(start + (at + 1) * each - 1, "key_up", held),
                ]
        return RecordedInput(False, tuple(actions), 2 * each * len(keys), 0)

    def _judged(self, content: bytes) -> list[Result]:
        return self._solution.runner.judge(
            make_job(self._problem, content, str(self._solution.file)), until_failure=True
        )

    def _played(self, project: Briefing, plays: Sequence[RecordedInput]) -> list[Played]:
        request = self._solution.request(PlayRequest, plays)
        longest = max((play.frames for play in plays), default=0)
        patient = replace(request.settings, milliseconds=10_000 + 50 * longest)
        return self._solution.runner.ask(project, replace(request, settings=patient))
