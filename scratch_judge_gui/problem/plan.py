"""How a project is given its input, and where its output is read."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Plan:
    """A list has a name as the project spells it, and a place: the numbers of its sprite and of the list there."""

    input_into: Literal["ask", "list", "none"]
    output_from: Literal["list", "say"]
    input_name: str | None = None
    output_name: str | None = None
    input_place: tuple[int, int] | None = None
    output_place: tuple[int, int] | None = None

    def describe(self) -> str:
        feeding = {
            "ask": "The input's lines answer the project's questions.",
            "list": f'The input goes into the list "{self.input_name}".',
            "none": "The project takes no input.",
        }
        reading = {
            "list": f'The output is read from the list "{self.output_name}".',
            "say": "The output is what the project says.",
        }
        return f"{feeding[self.input_into]} {reading[self.output_from]}"
