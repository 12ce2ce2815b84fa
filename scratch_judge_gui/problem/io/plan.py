"""How a project is started and given its input, and where its output is read."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

# The number of a sprite, and of one of its lists, variables or scripts.
Place: TypeAlias = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Start:
    """`name` is the key, the message, the backdrop, or the sprite that is clicked or has the script.

    `guessed` means that the project has no green-flag script, and this is the only way to start it.
    """

    by: Literal["flag", "key", "click", "broadcast", "backdrop", "stack"] = "flag"
    name: str = ""
    scripts: tuple[Place, ...] = ()
    guessed: bool = False

    def describe(self) -> str:
        action = {
            "flag": "the green flag",
            "key": f'pressing the key "{self.name}"',
            "click": f'clicking "{self.name}"',
            "broadcast": f'broadcasting "{self.name}"',
            "backdrop": f'running its scripts for the backdrop "{self.name}"',
            "stack": f'running its only stack of blocks, in "{self.name}"',
        }[self.by]
        if self.guessed:
            return f"The project has no green-flag script, so it was started by {action}."
        return f"The project is started by {action}."


@dataclass(frozen=True, slots=True)
class Plan:
    """Names are as the project spells them; those of several variables are joined by commas.

    `input_place` and `output_place` are those of lists. With `scratch_run`, that runner's conventions hold.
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

    def describe(self) -> str:
        feeding = {
            "ask": f"The input's {'words' if self.split == 'tokens' else 'lines'} answer the project's questions.",
            "list": f'The input goes into the list "{self.input_name}".',
            "variables": f'The input goes into the variable{_plural(self.input_variables)} "{self.input_name}".',
            "none": "The project takes no input.",
        }
        reading = {
            "list": f'The output is read from the list "{self.output_name}".',
            "say": "The output is what the project says.",
            "last-say": "The output is the last thing that the project says.",
            "variables": f'The output is read from the variable{_plural(self.output_variables)} "{self.output_name}".',
        }
        sentences = [feeding[self.input_into], reading[self.output_from]]
        if self.scratch_run:
            sentences.append("The conventions of scratch-run hold.")
        if self.start.by != "flag":
            sentences.append(self.start.describe())
        return " ".join(sentences)


def _plural(places: tuple[Place, ...]) -> str:
    return "s" if len(places) > 1 else ""
