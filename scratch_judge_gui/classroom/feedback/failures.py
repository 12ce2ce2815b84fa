"""Explains the points that one hand-in failed, with the blocks at fault. Failures that are alike are told once."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from scratch_judge_gui.classroom.feedback.blocks import draw_in_place
from scratch_judge_gui.classroom.feedback.page import Drawing, Example, Excerpt, Remark, Sentence
from scratch_judge_gui.classroom.feedback.wording import plain_words, to_pupil
from scratch_judge_gui.classroom.reviews import marked_pieces
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import find, printable, tr, tr_count
from scratch_judge_gui.problem.answers.reading import ShownText
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.project import Project
from scratch_judge_gui.project.labels import find_block, one_line
from scratch_judge_gui.replay.kinds import OpenPoint, can_replay
from scratch_judge_gui.replay.retracing import Retracer
from scratch_judge_gui.replay.view import BlockName, Fault, FaultKind
from scratch_judge_gui.test_making.smallest import Counterexample

_VARIABLE_WRITES = ("data_setvariableto", "data_changevariableby")
_MOST_LINES = 16
_LINES_BEFORE_THE_WRONG_ONE = 8
_LONGEST_LINE = 200
_MOST_LINES_IN_A_TABLE = 16
_MOST_SENTENCES = 4
_MOST_STEPS_TOLD = 6
_MOST_ROWS_OF_BLOCKS = 9
# Retracing is some ten times slower than marking, and two million steps take about a second.
_STEPS_OF_A_RUN_THAT_NEVER_ENDED = 300_000
_STEPS_FOR_ANY_HAND_IN = 1_000_000
_SHARE_OF_THE_MARKED_STEPS = 0.1


class Failed(NamedTuple):
    """`marks` and `teachers_words` go into its remark."""

    point: Point
    result: Result
    marks: str = ""
    teachers_words: str = ""


class _Culprit(NamedTuple):
    block: BlockName
    kind: FaultKind | None = None
    is_lit: bool = True


class Failures:
    """Slow to make, since runs are retraced. `blamed` are the blocks at fault, and `ran` all that took part."""

    def __init__(self, failed: Sequence[Failed], job: Job | None, retracer: Retracer) -> None:
        self._failed, self._job = failed, job
        self._culprits = {each.point.id: culprit for each in failed if (culprit := _named_culprit(each.result))}
        self._drawn: set[BlockName] = set()
        self.ran: set[BlockName] = set()
        if job:
            self._retrace(job, retracer)
        self.blamed = {culprit.block for culprit in self._culprits.values()}

    def remarks(self, shorten: Callable[[Point, Result], Counterexample | None]) -> dict[int, Remark]:
        """By the id of the first point that each is about. `shorten` may find a smaller input that fails too."""
        alike: dict[object, list[Failed]] = defaultdict(list)
        for each in self._failed:
            likeness = plain_words(each.result), each.teachers_words
            alike[likeness if each.point.kind == IO else each.point.id].append(each)
        remarks = {}
        for group in alike.values():
            point, result, *_ = group[0]
            remark = self._remark(group)
            if point.kind == IO:
                remark = _with_examples(remark, group, shorten(point, result))
            else:
                remark = replace(remark, steps=_steps(result), picture=result.picture)
            remarks[point.id] = remark
        return remarks

    def _retrace(self, job: Job, retracer: Retracer) -> None:
        """The shortest runs first, as long as that takes no longer than marking did."""
        wanted = [each for each in self._failed if can_replay(each.point) and each.point.id not in self._culprits]
        steps_left = _STEPS_FOR_ANY_HAND_IN + _SHARE_OF_THE_MARKED_STEPS * sum(each.result.steps for each in wanted)
        openings = (
            OpenPoint.of(job, each.point, each.result).cut_short(_STEPS_OF_A_RUN_THAT_NEVER_ENDED) for each in wanted
        )
        for opening in sorted(openings, key=lambda opening: opening.result.steps):
            steps_left -= opening.result.steps
            if steps_left < 0 or (retraced := retracer.retrace(opening)) is None:
                return
            self.ran.update(retraced.ran)
            if retraced.fault and (culprit := _culprit_of(retraced.fault, opening.result, job.project)):
                self._culprits[opening.point.id] = culprit

    def _remark(self, group: list[Failed]) -> Remark:
        point, result, marks, teachers_words = group[0]
        words = f"{plain_words(result)} {teachers_words}".strip()
        culprit = next(filter(None, (self._culprits.get(each.point.id) for each in group)), None)
        if len(group) > 1:
            return Remark(tr("{count} tests", count=len(group)), words, drawing=self._drawing(culprit))
        return Remark(title_of(point), words, marks, drawing=self._drawing(culprit))

    def _drawing(self, culprit: _Culprit | None) -> Drawing | None:
        """None for a block that the page has shown already."""
        if culprit is None or self._job is None or culprit.block in self._drawn:
            return None
        self._drawn.add(culprit.block)
        sprite = self._job.project.sprites[culprit.block.sprite]
        blocks = draw_in_place(sprite, culprit.block.id, _MOST_ROWS_OF_BLOCKS, lit=culprit.is_lit)
        return Drawing(_caption(culprit, one_line(sprite.name)), blocks) if blocks else None


def title_of(point: Point) -> str:
    if point.name in ("", str(point.id)):
        return tr("Test {number}", number=point.id)
    return tr("Test {number}, {name}", number=point.id, name=point.name) if point.kind == IO else point.name


def _named_culprit(result: Result) -> _Culprit | None:
    """The block that a result names itself: a game test's cause, or what a rule could not count or found too often."""
    cause = result.facts.get("cause") or {}
    if cause.get("block"):
        return _Culprit(BlockName(cause["sprite"], cause["block"]))
    has_too_many = find(result.details, "rule.at-most") or find(result.details, "rule.none")
    blocks = result.facts.get("blocks" if has_too_many else "idle")
    return _Culprit(BlockName(*blocks[0])) if blocks else None


def _culprit_of(fault: Fault, result: Result, project: Project) -> _Culprit | None:
    """In a game, the last block to run is mostly a bystander, unless it set the variable that the test looked at."""
    if fault.block is None:
        return None
    if fault.kind is not FaultKind.TEST:
        return _Culprit(fault.block, fault.kind)
    looked_at = result.recorded_input
    if looked_at is None or looked_at.sprite is None:
        return None
    if looked_at.variable is None:
        return _Culprit(fault.block, fault.kind, is_lit=False) if fault.block.sprite == looked_at.sprite else None
    block = find_block(project.sprites[fault.block.sprite], fault.block.id)
    return _Culprit(fault.block, fault.kind) if block and block.opcode in _VARIABLE_WRITES else None


def _caption(culprit: _Culprit, sprite: str) -> str:
    match culprit.kind:
        case FaultKind.WRONG_LINE | FaultKind.EXTRA_LINE | FaultKind.REJECTED:
            return tr("The answer came from here, in “{sprite}”:", sprite=sprite)
        case FaultKind.TIME | FaultKind.MEMORY:
            return tr("Your project was very busy here, in “{sprite}”:", sprite=sprite)
        case FaultKind.ERROR | FaultKind.MISSING_LINE:
            return tr("Your project stopped here, in “{sprite}”:", sprite=sprite)
        case FaultKind.TEST if not culprit.is_lit:
            return tr("“{sprite}” was running these blocks:", sprite=sprite)
    return tr("Look here, in “{sprite}”:", sprite=sprite)


def _steps(result: Result) -> tuple[str, ...]:
    """What a game test did before it failed, without what it checked."""
    before = takewhile(lambda entry: entry.kind != "fail", result.log or ())
    steps = [to_pupil(entry.message) for entry in before if entry.kind == "action"]
    return ("…", *steps[-_MOST_STEPS_TOLD:]) if len(steps) > _MOST_STEPS_TOLD else tuple(steps)


def _with_examples(remark: Remark, group: list[Failed], smallest: Counterexample | None) -> Remark:
    """As many as a child will read. The other tests are only named."""
    examples = []
    if smallest:
        given, expected = smallest.input.split("\n"), smallest.expected.split("\n")
        examples.append(_example(tr("Short"), given, expected, smallest.result))
    waiting = list(group)
    while waiting:
        point, result, *_ = waiting[0]
        example = _example(str(point.id), point.read_input(), point.read_expected(), result)
        if examples and sum(map(_height, (*examples, example))) > _MOST_LINES_IN_A_TABLE:
            break
        examples.append(example)
        del waiting[0]
    footnotes = [tr("The first row is a short input on which it goes wrong too.")] if smallest else []
    if waiting:
        numbers = ", ".join(str(each.point.id) for each in waiting)
        footnotes.append(
            tr_count(
                "Test {numbers} is not shown here.",
                "Tests {numbers} are not shown here.",
                len(waiting),
                numbers=numbers,
            )
        )
    return replace(remark, examples=tuple(examples), footnote=" ".join(footnotes))


def _height(example: Example) -> int:
    return max(
        1, len(example.given.lines), len(example.expected.lines), len(example.got.lines) + len(example.sentences)
    )


def _example(label: str, given: list[str], expected: list[str], result: Result) -> Example:
    shown = result.reading.shown if result.reading else ()
    telling = [text for text in shown if text.marks] or shown
    return Example(
        label,
        _excerpt(given, None),
        _excerpt(expected, result.line),
        _excerpt(result.output, result.line),
        tuple(_sentence(text) for text in telling[-_MOST_SENTENCES:] if text.holder or text.text not in result.output),
    )


def _sentence(shown: ShownText) -> Sentence:
    return Sentence(printable(shown.holder), [(_short(text), is_answer) for text, is_answer in marked_pieces(shown)])


def _excerpt(lines: list[str], wrong_line: int | None) -> Excerpt:
    start = wrong_line - 1 - _LINES_BEFORE_THE_WRONG_ONE if wrong_line and wrong_line > _MOST_LINES else 0
    start = min(start, len(lines))
    shown = [_short(line) for line in lines[start : start + _MOST_LINES]]
    return Excerpt(shown, start, len(lines) - start - len(shown), wrong_line - 1 - start if wrong_line else None)


def _short(line: str) -> str:
    return printable(line[:_LONGEST_LINE]) + "…" * (len(line) > _LONGEST_LINE)
