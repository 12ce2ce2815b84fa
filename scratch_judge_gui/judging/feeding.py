"""A point's input, in the pieces that the project takes."""

from scratch_judge_gui.problem import Plan
from scratch_judge_gui.problem.scratch_run import WORD, Reader


def pieces_of(plan: Plan, lines: list[str]) -> list[str]:
    """Lines or words. Each variable to be fed gets one, even if it is empty."""
    pieces = WORD.findall("\n".join(lines)) if plan.split == "tokens" else lines
    return pieces + [""] * (len(plan.input_variables) - len(pieces))


class Answers:
    """Answers the project's questions. `used` counts the pieces that have been taken or begun."""

    def __init__(self, plan: Plan, pieces: list[str]) -> None:
        self.used = 0
        self._pieces = pieces
        self._reader = Reader(self._next_line) if plan.scratch_run and plan.split == "lines" else None

    def give(self, question: str) -> str | None:
        return self._reader.answer(question) if self._reader else self._next_piece()

    def _next_piece(self) -> str | None:
        if self.used == len(self._pieces):
            return None
        self.used += 1
        return self._pieces[self.used - 1]

    def _next_line(self) -> str:
        piece = self._next_piece()
        return "" if piece is None else f"{piece}\n"
