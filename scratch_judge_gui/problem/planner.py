"""Chooses how to feed and read a project, by looking at its scripts."""

from collections.abc import Callable

from scratch_judge_gui.engine import Slot, survey
from scratch_judge_gui.errors import JudgeError
from scratch_judge_gui.problem.plan import Plan
from scratch_judge_gui.project import Project

_ASK = "sensing_askandwait"
_GREEN_FLAG = "event_whenflagclicked"
_SPEECH = frozenset({"looks_say", "looks_sayforsecs", "looks_think", "looks_thinkforsecs"})


def choose_plan(project: Project, label: str, warn: Callable[[str], None]) -> Plan:
    """`label` names the project in the error for one that has no way to give output."""
    scripts = survey(project, unattended=True)
    if _GREEN_FLAG not in scripts.opcodes:
        scripts = survey(project)
    asks, speaks = _ASK in scripts.opcodes, bool(_SPEECH & scripts.opcodes)
    source = None if asks else _choose_list(project, "input", scripts.lists_used, warn)
    sink = _choose_list(project, "output", scripts.lists_written, warn)

    if sink is None and not speaks:
        raise JudgeError(
            f'{label} has no way to give output. It needs a list named "output", '
            'or a "say" block in a script that starts with "when green flag clicked".'
        )
    if sink is not None and sink not in scripts.lists_written:
        warn(f"No script adds anything to {_describe(project, sink)}.")
        # Such a list stays empty, so reading it would fail a project that says the right answer.
        if speaks:
            sink = None
    if asks and scripts.lists_used & set(_lists_named(project, "input")):
        warn('The project asks questions, so the input answers those and does not go into its list "input".')
    if _GREEN_FLAG not in scripts.opcodes:
        warn('No script starts with "when green flag clicked", which is how the judge starts a project.')

    return Plan(
        input_into="ask" if asks else "none" if source is None else "list",
        output_from="say" if sink is None else "list",
        input_name=None if source is None else _name(project, source),
        output_name=None if sink is None else _name(project, sink),
        input_place=source,
        output_place=sink,
    )


def _choose_list(project: Project, name: str, active: frozenset[Slot], warn: Callable[[str], None]) -> Slot | None:
    """Of several lists: one that the scripts work with, then the stage's, then the one in lower case."""
    slots = _lists_named(project, name)
    if not slots:
        return None
    best = min(slots, key=lambda slot: (slot not in active, slot.sprite != 0, _name(project, slot) != name))
    if len(slots) > 1:
        warn(f'The project has {len(slots)} lists named "{name}". The judge takes {_describe(project, best)}.')
    return best


def _lists_named(project: Project, name: str) -> list[Slot]:
    return [
        Slot(sprite_number, list_number)
        for sprite_number, sprite in enumerate(project.sprites)
        for list_number, variable in enumerate(sprite.lists)
        if variable.name.strip().casefold() == name
    ]


def _name(project: Project, slot: Slot) -> str:
    return project.sprites[slot.sprite].lists[slot.index].name


def _describe(project: Project, slot: Slot) -> str:
    owner = "the stage" if slot.sprite == 0 else f'the sprite "{project.sprites[slot.sprite].name}"'
    return f'the list "{_name(project, slot)}" of {owner}'
