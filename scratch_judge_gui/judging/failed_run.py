"""What a worker can tell of a run that failed: the settings under which it might pass."""

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.judging.rules import RunSettings
from scratch_judge_gui.judging.trial import IoRun
from scratch_judge_gui.problem import KEPT_CHARACTERS
from scratch_judge_gui.problem.near_misses import FailedRun, guess_at
from scratch_judge_gui.problem.planner import SPEECH, survey_from
from scratch_judge_gui.problem.suggestion import Suggestion
from scratch_judge_gui.project import Project


def guess(
    trial: IoRun, rules: RunSettings, lines: list[str], expected: list[str], finished: bool
) -> tuple[Suggestion, ...]:
    machine = trial.machine
    project = machine.program.project
    scripts = survey_from(project, rules.plan.start)
    shown = {monitor.id for monitor in project.monitors if monitor.visible}

    def likeliest_first(slot: Slot) -> tuple[bool, int, int]:
        return project.sprites[slot.sprite].variables[slot.index].id not in shown, slot.sprite, -slot.index

    variables = {
        project.sprites[slot.sprite].variables[slot.index].name: machine.read_variable(slot)[:KEPT_CHARACTERS]
        for slot in sorted(scripts.variables_written, key=likeliest_first)
    }
    lists = {
        project.sprites[slot.sprite].lists[slot.index].name: machine.read_list(slot)
        for slot in sorted(scripts.lists_written)
        if len(machine.originals[slot.sprite].lists[slot.index]) <= len(expected) + _saved_length(project, slot)
    }
    speaks = bool(SPEECH & scripts.opcodes)
    run = FailedRun(rules.plan, rules.check, finished, speaks, lines, expected, trial.output.lines, variables, lists)
    return tuple(guess_at(run))


def _saved_length(project: Project, slot: Slot) -> int:
    return len(project.sprites[slot.sprite].lists[slot.index].items)
