"""Proposes a description of the input, from the questions that the solution asks and the tests that are there."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby, islice
from math import ceil, log10

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.answers.data_flow import ASK
from scratch_judge_gui.problem.settings.input_parts import LARGEST_NUMBER, MOST_PLACES, MOST_VALUES, check_parts
from scratch_judge_gui.problem.settings.model import InputPart
from scratch_judge_gui.project import Block
from scratch_judge_gui.test_making.faults import Spot, typed_value
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.protocol import Footprint, block_key
from scratch_judge_gui.test_making.solution import Solution, doubt_about

_Parts = tuple[InputPart, ...]
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]+)?")
_PROBE_LINES = 60
_MOST_PARTS = 12
_MOST_LAYOUTS = 200
_USUAL_MOST = 1000
_USUAL_COUNT = 100
_MOST_CHOICES = 6
_ANY = InputPart(whole=(1, _USUAL_MOST))
_NOT_FOR_NEGATIVES = ("operator_mod", "operator_mathop", "operator_letter_of")


def described_input(solution: Solution, widely: bool = True) -> _Parts:
    """The problem's own description, or else a proposed one. Raises `JudgeError` if there is neither."""
    if parts := solution.problem.settings.inputs or propose_inputs(solution, widely):
        return parts
    unknown = Message(
        "inputs.none", "The input is not described, and neither the solution nor the tests show its form."
    )
    raise JudgeError(unknown.advising("Describe it in the editor, or under [[inputs]] in problem.toml."))


def propose_inputs(solution: Solution, widely: bool = True, inputs: Sequence[str] | None = None) -> _Parts:
    """Empty if nothing fits. `widely` goes beyond the tests' own numbers, as by making those of a list negative too."""
    texts = [pair.input for pair in solution.pairs if pair.input.strip()] if inputs is None else list(inputs)
    asked = _from_questions(solution) if solution.job.plan.input_into == "ask" else ()
    layouts = [asked] * bool(asked)
    if texts:
        layouts += islice(
            _layouts([text.strip().split("\n") for text in texts], (), [{} for _ in texts]), _MOST_LAYOUTS
        )
    elif solution.job.plan.input_into == "variables":
        layouts.append(tuple(replace(_ANY, name=name) for name in solution.problem.settings.input.names))
    elif solution.job.plan.input_into == "list":
        layouts.append((replace(_ANY, name="n"), replace(_ANY, times="n")))
    may_be_negative = widely and not any(spot.block.opcode in _NOT_FOR_NEGATIVES for spot in solution.spots)
    for layout in layouts:
        space = InputSpace(layout)
        splits = [found for text in texts if (found := space.split(text)) is not None]
        if len(splits) == len(texts):
            parts = tuple(
                _fitted(part, [found[index] for found in splits], index in space.counters, widely, may_be_negative)
                for index, part in enumerate(layout)
            )
            try:
                check_parts(parts)
            except Mistake:
                continue
            return _within_reach(solution, parts, texts) if widely else parts
    return ()


def _from_questions(solution: Solution) -> _Parts:
    """Answers every question with 3, and sees which answers change how many questions follow."""

    def asked(lines: list[str]) -> Footprint:
        padded = [*lines, *["3"] * _PROBE_LINES][:_PROBE_LINES]
        return solution.trace(["\n".join(chosen.get(at, line) for at, line in enumerate(padded))])[0]

    questions, parts, at = _Questions(solution), list[InputPart](), 0
    chosen: dict[int, str] = {}
    usual = asked([])
    # What is asked after a choice may depend on it, and 3 is none.
    for place in range(_MOST_PARTS):
        if place < len(usual.questions) and (choices := questions.part(usual.questions[place], []).choices):
            is_repeated = usual.questions.count(usual.questions[place]) > 1
            if not is_repeated:
                chosen[place] = choices[0]
                usual = asked([])
    keys = usual.questions[: usual.answered]
    if usual.answered == _PROBE_LINES:
        ends = dict.fromkeys(["0", *(f"{each:.15g}" for each in solution.constants.numbers), *solution.constants.texts])
        for end in list(ends)[:_MOST_PARTS]:
            if asked(["3"] * _MOST_PARTS + [end]).answered == _MOST_PARTS + 1:
                before = [key for key, run in groupby(keys[:_MOST_PARTS]) if key != keys[-1]]
                # The first of the values is often asked for before the loop.
                before = before[: -1 if before and questions.are_alike(before[-1], keys[-1]) else None]
                last = replace(questions.part(keys[-1], [], besides=end), times=(1, _USUAL_COUNT), until=end, name="")
                return (*(questions.part(key, []) for key in before), last)
        keys = keys[: keys.index(keys[0], 1)] if keys[0] in keys[1:] else keys  # It starts again for ever.
    counted: list[tuple[str, int]] = []
    by_words = solution.job.plan.split == "tokens"  # Otherwise n pairs can only be described as two lists.
    while at < len(keys) and len(parts) < _MOST_PARTS:
        repeats = len(list(next(groupby(keys[at:]))[1]))
        # The first of the values may be asked for before a loop that runs once less.
        leads_loop = at + 1 < len(keys) and keys.count(keys[at + 1]) == 2
        if counted and (keys.count(keys[at]) > 1 or leads_loop):
            name, width = counted.pop(0)
            is_table = width > 1 and repeats == 1 and keys.count(keys[at]) > 1
            for column in range(width if is_table else 1):
                parts.append(
                    replace(
                        questions.part(keys[at + column], parts), name="", times=name, same_line=column > 0 and by_words
                    )
                )
            at += 3 * (width if is_table else 1)
            counted[:0] = [(name, width - 1)] * (width > 1 and not is_table)
            continue
        part = questions.part(keys[at], parts)
        more = asked(["3"] * at + ["4"]).answered - usual.answered if repeats == 1 else 0
        if more > 0:
            part = InputPart(part.name or f"n{len(parts) or ''}", whole=(1, _USUAL_COUNT))
            counted.append((part.name, more))
        parts.append(replace(part, times=repeats) if repeats > 1 else part)
        at += repeats
    return tuple(parts) if at >= len(keys) else ()


class _Questions:
    """Tells from the blocks what kind of answer each question wants."""

    def __init__(self, solution: Solution) -> None:
        self._spots, self._constants = solution.spots, solution.constants
        self._asks = {block_key(spot.sprite, spot.block.id): spot for spot in self._spots if spot.block.opcode == ASK}

    def are_alike(self, key: str, other: str) -> bool:
        return self._keeper(key)[0] == self._keeper(other)[0]

    def part(self, key: str, earlier: Sequence[InputPart], besides: str = "") -> InputPart:
        name, uses = self._keeper(key)
        name = "" if any(part.name == name for part in earlier) or not name.strip() else name
        parents = [spot.parent for spot in uses if spot.parent]
        typed = [typed_value(inner[0]) for parent in parents for inner in parent.inputs.values() if inner]
        compared = [
            value
            for parent in parents
            if parent.opcode in ("operator_equals", "operator_contains")
            for value in (typed_value(inner[0]) for inner in parent.inputs.values() if inner)
            if isinstance(value, str) and value.strip() and value.isprintable() and value != besides
            if parent.opcode == "operator_equals" or value in "+-*/"
        ]
        is_sum = any(spot.slot.startswith("NUM") or spot.slot == "TIMES" for spot in uses)
        is_spelt = any(
            spot.slot in ("STRING", "STRING1") and spot.parent and spot.parent.opcode != "operator_join"
            for spot in uses
        )
        if compared and not is_sum:
            return InputPart(name, choices=tuple(dict.fromkeys(compared)))
        if is_spelt and not is_sum and not self._adds_letters():
            return InputPart(name, words=(1, 20))
        # Bounds lie a little beyond the numbers that the answer is compared with.
        largest = max((abs(value) for value in typed if isinstance(value, float)), default=0)
        is_graded = any(parent.opcode in ("operator_lt", "operator_gt") for parent in parents)
        most = _round_up(largest + 1) if is_graded and largest > 2 else max(_USUAL_MOST, _round_up(4 * largest))
        has_signs = is_graded and 0 in typed
        return InputPart(name, whole=(-most if has_signs else 0 if is_graded and largest > 2 else 1, most))

    def _keeper(self, key: str) -> tuple[str, list[Spot]]:
        """The name of the variable that takes the answer, and the places where the answer is used."""
        if (ask := self._asks.get(key)) is None:
            return "", []
        uses: list[Spot] = []
        for spot in self._spots[next(n for n, each in enumerate(self._spots) if each is ask) + 1 :]:
            if spot.block.opcode == ASK:
                break
            uses += [spot] * (spot.block.opcode == "sensing_answer")
        setters = (spot.parent for spot in uses if spot.parent and spot.parent.opcode == "data_setvariableto")
        if (setter := next(setters, None)) is None or (variable := setter.fields.get("VARIABLE")) is None:
            return "", uses
        reads = [
            spot
            for spot in self._spots
            if spot.block.opcode == "data_variable" and spot.block.fields.get("VARIABLE") == variable
        ]
        return str(variable.value), uses + reads

    def _adds_letters(self) -> bool:
        """Then they are digits."""
        return any(_is_digit(spot.block, spot) for spot in self._spots)


def _is_digit(block: Block, spot: Spot) -> bool:
    is_added = spot.slot.startswith("NUM") or (
        spot.parent is not None and spot.parent.opcode == "data_changevariableby"
    )
    return block.opcode == "operator_letter_of" and is_added


def _layouts(tests: list[list[str]], parts: _Parts, counts: list[dict[str, int]]) -> Iterator[_Parts]:
    """The layouts that these remaining lines of the tests may have, the likeliest first."""
    if not any(tests):
        yield parts
        return
    if len(parts) >= _MOST_PARTS:
        return
    widths = [len(lines[0].split()) if lines else 0 for lines in tests]
    is_text = any(not _NUMBER.fullmatch(word) for lines in tests for line in lines[:1] for word in line.split())
    used = {part.times for part in parts}
    for name in sorted(counts[0], key=lambda name: name in used):
        wanted = [each[name] for each in counts]
        if wanted == widths and max(widths) > 1:
            yield from _layouts(
                [lines[1:] for lines in tests], (*parts, replace(_ANY, times=name, one_line=True)), counts
            )
        if all(count <= len(lines) for count, lines in zip(wanted, tests, strict=True)) and max(wanted) > 1:
            columns = [replace(_ANY, times=name, same_line=n > 0) for n in range(1 if is_text else max(widths))]
            rest = [lines[count:] for count, lines in zip(wanted, tests, strict=True)]
            yield from _layouts(rest, (*parts, *columns), counts)
    if all(tests) and len(set(widths)) == 1 and 0 < widths[0] <= _MOST_CHOICES:
        names = ["nmkabcdefghijlopqrstuvwxyz"[len(parts) + n] for n in range(widths[0])]
        known = [dict(each) for each in counts]
        for column, name in enumerate(names):
            if all(re.fullmatch("[0-9]{1,6}", lines[0].split()[column]) for lines in tests):
                for each, lines in zip(known, tests, strict=True):
                    each[name] = int(lines[0].split()[column])
        row = [replace(_ANY, name=name, same_line=n > 0) for n, name in enumerate(names)]
        yield from _layouts([lines[1:] for lines in tests], (*parts, *row), known)
    elif all(tests):
        line = _ANY if is_text else replace(_ANY, times=(1, _USUAL_COUNT), one_line=True)
        yield from _layouts([lines[1:] for lines in tests], (*parts, line), counts)
    if not parts:
        ends = {lines[-1].strip() for lines in tests}
        yield (replace(_ANY, times=(1, _USUAL_COUNT), until=ends.pop() if len(ends) == 1 < len(tests) else None),)


def _fitted(part: InputPart, seen: list[list[str]], is_counter: bool, widely: bool, may_be_negative: bool) -> InputPart:
    """The part with the kind and the bounds that its values in the tests suggest."""
    texts = [text for each in seen for text in each]
    if isinstance(part.times, tuple) and seen:
        longest = min(max(_round_up(max(map(len, seen))), part.times[1] * widely), MOST_VALUES)
        part = replace(part, times=(min(1, *map(len, seen)), longest))
    goes_below = may_be_negative and part.times is not None and part.until is None
    if not texts:
        return replace(part, whole=(-part.whole[1], part.whole[1])) if goes_below and part.whole else part  # type: ignore[operator]
    blank = replace(part, whole=(), words=(), choices=())
    if part.choices:
        return replace(part, choices=tuple(dict.fromkeys([*part.choices, *filter(None, texts)])))
    if not all(map(_NUMBER.fullmatch, texts)):
        kinds = tuple(dict.fromkeys(filter(None, texts)))
        if len(kinds) <= _MOST_CHOICES and (2 * len(kinds) <= len(texts) or not any(map(str.isalnum, "".join(kinds)))):
            return replace(blank, choices=kinds)
        return replace(
            blank, words=(1, max(_round_up(max(map(len, texts))), 20 * widely)), letters=_letters("".join(texts))
        )
    numbers = list(map(float, texts))
    usual = float(part.whole[1]) if part.whole and widely else 1
    most = max(_round_up(max(map(abs, numbers))), round(usual)) if widely else max(ceil(max(map(abs, numbers))), 1)
    least = -most if min(numbers) < 0 or goes_below else 0 if min(numbers) < 1 else 1
    if is_counter:
        return replace(
            blank,
            whole=(max(least, 0), min(most if not widely else max(_round_up(max(numbers)), _USUAL_COUNT), MOST_VALUES)),
        )
    if widely and part.whole and float(part.whole[0]) < 1:
        least = min(least, -most if float(part.whole[0]) < 0 else 0)
    long = [list(map(float, each)) for each in seen if len(set(each)) > 3]
    blank = replace(blank, sorted=len(long) > 1 and all(each == sorted(each) for each in long) and not widely)
    if places := max(len(text.partition(".")[2]) for text in texts):
        return replace(blank, decimals=(least, most), places=min(places, MOST_PLACES))
    return replace(blank, whole=(least, most))


def _within_reach(solution: Solution, parts: _Parts, texts: list[str]) -> _Parts:
    """Lowers the bound of a lone number until the solution's answer is exact and comes soon, as for a factorial."""
    if len(parts) != 1 or not parts[0].whole or parts[0].times is not None:
        return parts
    (least, most), seen = map(int, parts[0].whole), max((abs(int(text)) for text in texts), default=1)
    tried = [each for each in (most, 1000, 100, 75, 50, 30, 18, 12) if seen <= each <= most]
    for bound in dict.fromkeys(tried):
        (solved,) = solution.solve([str(bound)])
        if not (solved.failure or doubt_about(str(bound), solved.text)):
            return (replace(parts[0], whole=(max(least, -bound), bound)),)
    return parts


def _round_up(number: float) -> int:
    return int(min(10 ** ceil(log10(max(number, 10))), LARGEST_NUMBER))


def _letters(text: str) -> str:
    runs = [run for run in ("a-z", "A-Z", "0-9") if re.search(f"[{run}]", text)]
    others = sorted(set(re.sub("[a-zA-Z0-9-]", "", text)))
    return "".join([*runs, *filter(str.isprintable, others), "-" * ("-" in text)])
