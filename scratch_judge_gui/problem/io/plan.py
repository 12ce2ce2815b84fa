"""How a project is started and given its input, and where its output is read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from scratch_judge_gui.messages import Message, joined

# The number of a sprite, and of one of its lists, variables or scripts.
Place: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Start:
    """What sets a project going. `name` is the key, message, backdrop or sprite.

    `guessed` means that the project has no green-flag script, and this is the only way to start it.
    """

    by: Literal["flag", "key", "click", "broadcast", "backdrop", "stack"] = "flag"
    name: str = ""
    scripts: tuple[Place, ...] = ()
    guessed: bool = False

    def describe(self) -> Message:
        return self._as_guessed() if self.guessed and self.by != "flag" else self._as_set()

    def _as_set(self) -> Message:
        name = self.name
        return {
            "flag": Message("start.set", "The project is started by the green flag."),
            "key": Message("start.set", 'The project is started by pressing the key "{key}".', key=name),
            "click": Message("start.set", 'The project is started by clicking "{sprite}".', sprite=name),
            "broadcast": Message("start.set", 'The project is started by broadcasting "{message}".', message=name),
            "backdrop": Message(
                "start.set",
                'The project is started by running its scripts for the backdrop "{backdrop}".',
                backdrop=name,
            ),
            "stack": Message(
                "start.set", 'The project is started by running its only stack of blocks, in "{sprite}".', sprite=name
            ),
        }[self.by]

    def _as_guessed(self) -> Message:
        name = self.name
        return {
            "key": Message(
                "start.guessed",
                'The project has no green-flag script, so it was started by pressing the key "{key}".',
                key=name,
            ),
            "click": Message(
                "start.guessed",
                'The project has no green-flag script, so it was started by clicking "{sprite}".',
                sprite=name,
            ),
            "broadcast": Message(
                "start.guessed",
                'The project has no green-flag script, so it was started by broadcasting "{message}".',
                message=name,
            ),
            "backdrop": Message(
                "start.guessed",
                "The project has no green-flag script, so it was started by "
                'running its scripts for the backdrop "{backdrop}".',
                backdrop=name,
            ),
            "stack": Message(
                "start.guessed",
                "The project has no green-flag script, so it was started by "
                'running its only stack of blocks, in "{sprite}".',
                sprite=name,
            ),
        }[self.by]


@dataclass(frozen=True, slots=True)
class Handling:
    """How a teacher would work one project, beyond typing each line of the input in turn.

    `then` is a key or a click after the green flag, written like the setting `start`. With `stock_answers`, questions
    that are no part of the task take no input. `order` says which line answers each question, from 0.
    `choice` is the question of a menu, and what is typed there.
    """

    then: str = ""
    stock_answers: bool = False
    split_words: bool = False
    empty_line: bool = False
    order: tuple[int, ...] = ()
    choice: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Plan:
    """How one project is run on a point of input and output.

    Names are as the project spells them; those of several variables are joined by commas.
    `input_place` and `output_place` are those of lists. With `scratch_run`, that runner's conventions hold.
    There is a `handling` if the answer is read as a teacher would. Then speech stands for any place that is not set.
    """

    input_into: Literal["ask", "list", "variables", "none"]
    output_from: Literal["list", "say", "last-say", "variables"]
    input_name: str | None = None
    output_name: str | None = None
    input_place: Place | None = None
    output_place: Place | None = None
    input_variables: tuple[Place, ...] = ()
    output_variables: tuple[Place, ...] = ()
    split: Literal["lines", "tokens"] = "lines"
    scratch_run: bool = False
    start: Start = Start()
    handling: Handling | None = None

    def describe(self) -> Message:
        conventions = Message("plan.scratch-run", "The conventions of scratch-run hold.") if self.scratch_run else ""
        start = "" if self.start.by == "flag" else self.start.describe()
        return joined([self._feeding(), self._reading(), conventions, start])

    def _feeding(self) -> Message:
        name, by_words = self.input_name, self.split == "tokens"
        if self.input_into == "none":
            return Message("plan.no-input", "The project takes no input.")
        if self.input_into == "ask" and by_words:
            feeding = Message("plan.words-answer", "The input's words answer the project's questions.")
            return feeding.plainly("Each word of the input answers one of the project’s questions.")
        if self.input_into == "ask":
            feeding = Message("plan.lines-answer", "The input's lines answer the project's questions.")
            return feeding.plainly("Each line of the input answers one of the project’s questions.")
        if self.input_into == "list":
            feeding = Message("plan.into-list", 'The input goes into the list "{name}".', name=name)
        elif len(self.input_variables) > 1:
            feeding = Message("plan.into-variables", 'The input goes into the variables "{names}".', names=name)
        else:
            feeding = Message("plan.into-variable", 'The input goes into the variable "{name}".', name=name)
        return feeding.plainly("{sentence} It goes in word by word.", sentence=feeding) if by_words else feeding

    def _reading(self) -> Message:
        name = self.output_name
        if self.handling and self.output_from == "say":
            return Message("plan.as-teacher", "The answer is read as a teacher would read it.")
        if len(self.output_variables) > 1:
            return Message("plan.from-variables", 'The output is read from the variables "{names}".', names=name)
        return {
            "list": Message("plan.from-list", 'The output is read from the list "{name}".', name=name),
            "say": Message("plan.from-speech", "The output is what the project says."),
            "last-say": Message("plan.from-last-speech", "The output is the last thing that the project says."),
            "variables": Message("plan.from-variable", 'The output is read from the variable "{name}".', name=name),
        }[self.output_from]
