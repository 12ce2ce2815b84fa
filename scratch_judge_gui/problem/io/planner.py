"""Chooses how to start, feed and read a project: as the settings say, or else by looking at its scripts."""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from scratch_judge_gui.engine import Slot, Survey, survey
from scratch_judge_gui.messages import JudgeError, Message, joined
from scratch_judge_gui.problem.io.plan import Handling, Plan, Start
from scratch_judge_gui.problem.io.scratch_run import READ_TOKEN
from scratch_judge_gui.problem.io.starting import choose_start, likeliest_start, started_scripts
from scratch_judge_gui.problem.settings.model import InputSettings, OutputSettings, Settings
from scratch_judge_gui.project import Project
from scratch_judge_gui.project.model import loosely

SPEECH = frozenset({"looks_say", "looks_sayforsecs", "looks_think", "looks_thinkforsecs"})
_DEFAULTS = Settings()

_Kind = Literal["list", "variable"]
_Role = Literal["input", "output"]

_NO_START = Message(
    "start.none", 'No script starts with "when green flag clicked", and the project has no single other way to start.'
)
_NO_QUESTIONS = Message(
    "input.unasked", "The problem gives its input as answers, but the project asks no questions."
).plainly("The assignment gives its input as answers, but the project asks no questions.")


def choose_plan(project: Project, label: str, warn: Callable[[str], None], settings: Settings = _DEFAULTS) -> Plan:
    """The plan for a project, called `label`. Raises `JudgeError` if it lacks what is needed, or a way to answer."""
    start = choose_start(project, settings.start, label)
    if settings.check.reads_answer:
        return _plan_as_teacher(project, label, warn, settings, start or likeliest_start(project))
    scripts = survey_from(project, start)
    planner = _Planner(project, label, warn, scripts)
    plan = planner.with_input(Plan("none", "say", split=settings.input.split, start=start or Start()), settings.input)
    plan = planner.with_output(plan, settings.output)
    if start is None:
        warn(_NO_START)
    elif start.guessed:
        warn(start.describe())
    if settings.conventions == "scratch-run" or (settings.conventions == "auto" and READ_TOKEN in scripts.questions):
        only_words = scripts.questions == {READ_TOKEN} and plan.input_into == "ask"
        plan = replace(plan, scratch_run=True, split="tokens" if only_words else plan.split)
    return plan


def _plan_as_teacher(
    project: Project, label: str, warn: Callable[[str], None], settings: Settings, start: Start
) -> Plan:
    """Any script may matter, since a key or a click may follow the start. The runs show where the answer is."""
    scripts = survey(project, started=started_scripts(project, start) if start.by == "stack" else ())
    planner = _Planner(project, label, warn, scripts)
    plan = planner.with_input(
        Plan("none", "say", split=settings.input.split, start=start, handling=Handling()), settings.input
    )
    is_set = settings.output.from_ in ("list", "variables")
    if is_set or (settings.output.from_ == "auto" and planner.writes_list(next(iter(settings.output.names), "output"))):
        plan = planner.with_output(plan, settings.output)
    return replace(plan, split="tokens") if scripts.questions == {READ_TOKEN} else plan


def survey_from(project: Project, start: Start | None) -> Survey:
    if start is None:
        return survey(project)
    return survey(project, unattended=True, started=started_scripts(project, start))


class _Planner:
    def __init__(self, project: Project, label: str, warn: Callable[[str], None], scripts: Survey) -> None:
        self._project = project
        self._label = label
        self._warn = warn
        self._scripts = scripts

    def with_input(self, plan: Plan, wanted: InputSettings) -> Plan:
        scripts, name = self._scripts, wanted.names[0] if wanted.names else "input"
        if wanted.into == "variables":
            slots = tuple(self._need("variable", each, scripts.variables_used, "input") for each in wanted.names)
            places = tuple((sprite, index) for sprite, index in slots)
            return replace(plan, input_into="variables", input_name=self._names(slots), input_variables=places)
        if wanted.into == "ask" and not scripts.questions:
            self._warn(_NO_QUESTIONS)
        if wanted.into == "ask" or (wanted.into == "auto" and scripts.questions):
            if wanted.into == "auto" and scripts.lists_used & set(self._named("list", name)):
                self._warn(_list_passed_over(name))
            return replace(plan, input_into="ask")
        if wanted.into == "auto" and not self._named("list", name):
            return plan
        source = self._need("list", name, scripts.lists_used, "input")
        return replace(plan, input_into="list", input_name=self._name("list", source), input_place=source)

    def writes_list(self, name: str) -> bool:
        return not self._scripts.lists_written.isdisjoint(self._named("list", name))

    def with_output(self, plan: Plan, wanted: OutputSettings) -> Plan:
        scripts, name = self._scripts, wanted.names[0] if wanted.names else "output"
        speaks = bool(SPEECH & scripts.opcodes)
        if wanted.from_ == "variables":
            slots = tuple(self._need("variable", each, scripts.variables_written, "output") for each in wanted.names)
            for slot in slots:
                if slot not in scripts.variables_written and slot not in plan.input_variables:
                    self._warn(_unchanged(self._name("variable", slot), self._owner(slot)))
            places = tuple((sprite, index) for sprite, index in slots)
            return replace(plan, output_from="variables", output_name=self._names(slots), output_variables=places)
        if wanted.from_ == "list" or (wanted.from_ == "auto" and self._named("list", name)):
            sink = self._need("list", name, scripts.lists_written, "output")
            if sink not in scripts.lists_written:
                self._warn(_unfilled(self._name("list", sink), self._owner(sink)))
            # Such a list stays empty, so reading it would fail a project that says the right answer.
            if sink in scripts.lists_written or not speaks or wanted.from_ == "list":
                return replace(plan, output_from="list", output_name=self._name("list", sink), output_place=sink)
        if not speaks:
            self._note_silence(name, wanted)
        return replace(plan, output_from="last-say" if wanted.from_ == "last-say" else "say")

    def _note_silence(self, list_name: str, wanted: OutputSettings) -> None:
        """A project that works out something is still run, so that its results can tell where the answer is."""
        if wanted.from_ != "auto":
            self._warn(Message("output.silent", "The project says nothing, so it gives no output."))
        elif self._scripts.variables_written or self._scripts.lists_written:
            self._warn(
                Message(
                    "output.silent-no-list",
                    'The project says nothing and has no list named "{name}", so it gives no output.',
                    name=list_name,
                )
            )
        else:
            raise JudgeError(
                Message(
                    "output.impossible",
                    '{file} has no way to give output. It needs a list named "{name}", or '
                    'a "say" block in a script that starts with "when green flag clicked".',
                    file=self._label,
                    name=list_name,
                )
            )

    def _need(self, kind: _Kind, name: str, active: frozenset[Slot], role: _Role) -> Slot:
        """Finds it by name. Of several: one that the scripts work with, then the stage's, then the one spelt alike."""
        if not (slots := self._named(kind, name)):
            raise JudgeError(_missing(kind, role, name, self._label))
        if kind == "variable":  # "n" and "N" may well be two things.
            slots = [slot for slot in slots if slot in active and self._name(kind, slot) == name] or slots
        best = min(slots, key=lambda slot: (slot not in active, slot.sprite != 0, self._name(kind, slot) != name))
        if len(slots) > 1:
            self._warn(
                joined((_namesakes(kind, name, len(slots)), _taken(kind, self._name(kind, best), self._owner(best))))
            )
        return best

    def _named(self, kind: _Kind, name: str) -> list[Slot]:
        return [
            Slot(sprite_number, number)
            for sprite_number, sprite in enumerate(self._project.sprites)
            for number in range(len(sprite.lists if kind == "list" else sprite.variables))
            if loosely(self._name(kind, Slot(sprite_number, number))) == loosely(name)
        ]

    def _name(self, kind: _Kind, slot: Slot) -> str:
        sprite = self._project.sprites[slot.sprite]
        return sprite.lists[slot.index].name if kind == "list" else sprite.variables[slot.index].name

    def _names(self, variables: tuple[Slot, ...]) -> str:
        return ", ".join(self._name("variable", slot) for slot in variables)

    def _owner(self, slot: Slot) -> str | None:
        """The sprite's name, or None for the stage."""
        return self._project.sprites[slot.sprite].name if slot.sprite else None


def _unchanged(name: str, sprite: str | None) -> Message:
    if sprite is None:
        return Message(
            "output.unchanged",
            'No script changes the variable "{name}" of the stage, so its saved value is the output.',
            name=name,
        )
    return Message(
        "output.unchanged",
        'No script changes the variable "{name}" of the sprite "{sprite}", so its saved value is the output.',
        name=name,
        sprite=sprite,
    )


def _unfilled(name: str, sprite: str | None) -> Message:
    if sprite is None:
        return Message("output.unfilled", 'No script adds anything to the list "{name}" of the stage.', name=name)
    return Message(
        "output.unfilled",
        'No script adds anything to the list "{name}" of the sprite "{sprite}".',
        name=name,
        sprite=sprite,
    )


def _namesakes(kind: _Kind, name: str, count: int) -> Message:
    if kind == "list":
        return Message.counted(
            "plan.namesake-lists",
            'The project has {count} list named "{name}".',
            'The project has {count} lists named "{name}".',
            count,
            name=name,
        )
    return Message.counted(
        "plan.namesake-variables",
        'The project has {count} variable named "{name}".',
        'The project has {count} variables named "{name}".',
        count,
        name=name,
    )


def _taken(kind: _Kind, name: str, sprite: str | None) -> Message:
    if kind == "list":
        if sprite is None:
            return Message("plan.taken", 'The judge takes the list "{name}" of the stage.', name=name)
        return Message(
            "plan.taken", 'The judge takes the list "{name}" of the sprite "{sprite}".', name=name, sprite=sprite
        )
    if sprite is None:
        return Message("plan.taken", 'The judge takes the variable "{name}" of the stage.', name=name)
    return Message(
        "plan.taken", 'The judge takes the variable "{name}" of the sprite "{sprite}".', name=name, sprite=sprite
    )


def _list_passed_over(name: str) -> Message:
    return Message(
        "input.not-into-list",
        'The project asks questions, so the input answers those and does not go into its list "{name}".',
        name=name,
    )


def _missing(kind: _Kind, role: _Role, name: str, file: str) -> Message:
    if (role, kind) == ("input", "list"):
        return Message(
            "input.no-list",
            'The problem puts the input into the list "{name}", but {file} has no list of that name.',
            name=name,
            file=file,
        ).plainly('The assignment puts the input into the list "{name}", but {file} has no list of that name.')
    if role == "input":
        return Message(
            "input.no-variable",
            'The problem puts the input into the variable "{name}", but {file} has no variable of that name.',
            name=name,
            file=file,
        ).plainly('The assignment puts the input into the variable "{name}", but {file} has no variable of that name.')
    if kind == "list":
        return Message(
            "output.no-list",
            'The problem reads the output from the list "{name}", but {file} has no list of that name.',
            name=name,
            file=file,
        ).plainly('The assignment reads the output from the list "{name}", but {file} has no list of that name.')
    return Message(
        "output.no-variable",
        'The problem reads the output from the variable "{name}", but {file} has no variable of that name.',
        name=name,
        file=file,
    ).plainly('The assignment reads the output from the variable "{name}", but {file} has no variable of that name.')
