"""What a pupil's page shows. A secret point's data never reaches the template."""

import base64
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from time import monotonic

import jinja2
from markupsafe import Markup, escape

from scratch_judge_gui.classroom.class_file import ClassFile, ClassFileError
from scratch_judge_gui.classroom.feedback.blocks import Piece, draw
from scratch_judge_gui.classroom.model import ClassProblem, Mark, Pupil
from scratch_judge_gui.classroom.reviews import marked_pieces, open_reviews
from scratch_judge_gui.judging import Point, Result, Status
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import JudgeError, Reader, printable, tr, tr_count, translated
from scratch_judge_gui.problem.answers.reading import ShownText
from scratch_judge_gui.project.labels import find_block, one_line
from scratch_judge_gui.replay.blame import blame
from scratch_judge_gui.replay.kinds import OpenPoint, can_replay, has_lines
from scratch_judge_gui.replay.remote.client import look_once
from scratch_judge_gui.resources import ASSETS
from scratch_judge_gui.testing.record import LogEntry

_MOST_LINES = 20
_LINES_BEFORE_THE_WRONG_ONE = 12
_LONGEST_LINE = 300
_MOST_LOG_ENTRIES = 8
_MOST_SECONDS_TO_RETRACE = 60.0
# A class has many runs that are too slow. So many steps take about a second to retrace.
_MOST_STEPS_OF_A_SLOW_RUN = 2_000_000


@dataclass(frozen=True, slots=True)
class Excerpt:
    """`lines` are numbered from `first`. `more` follow them."""

    first: int
    lines: list[str]
    more: int


@dataclass(frozen=True, slots=True)
class Culprit:
    heading: str
    block: Piece


@dataclass(frozen=True, slots=True)
class Sentence:
    """What the project said, or what its variable or list `holder` held. Each piece says if it is the answer."""

    holder: str
    pieces: list[tuple[str, bool]]


@dataclass(frozen=True, slots=True)
class FailedPoint:
    """With `secret`, nothing but the number and the status is filled in."""

    id: int
    status: Status
    secret: bool = False
    name: str = ""
    details: str = ""
    line: int | None = None
    given: Excerpt | None = None
    expected: Excerpt | None = None
    got: Excerpt | None = None
    log: tuple[LogEntry, ...] = ()
    picture: str = ""
    culprit: Culprit | None = None
    sentences: tuple[Sentence, ...] = ()


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    score: float | None
    is_overridden: bool
    comment: str
    file: str
    note: str
    statuses: dict[int, Status]
    failures: list[FailedPoint]
    undecided: set[int]


def render_page(
    class_file: ClassFile, pupil: Pupil, problems: list[ClassProblem], is_cancelled: Callable[[], bool]
) -> str:
    sections = [_section(class_file, class_file.mark(pupil.key, each.name), each, is_cancelled) for each in problems]
    page = _template().render(pupil=pupil.name, title=class_file.title, sections=sections)
    return page.encode(errors="replace").decode()  # A project's text may hold half a character.


@cache
def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(ASSETS / "feedback"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    # The template's placeholders are in braces, as everywhere else in the catalogue.
    environment.globals.update(gettext=_as_html, ngettext=tr_count)
    return environment.get_template("page.html")


def _as_html(template: str, /, **values: object) -> Markup:
    """Like `tr`, but a value may be the page's own markup. Everything else is escaped."""
    return escape(tr(template)).format(**values)


def _to_pupil(text: str) -> str:
    return translated(text, Reader.PUPIL)


def _section(class_file: ClassFile, mark: Mark, problem: ClassProblem, is_cancelled: Callable[[], bool]) -> Section:
    hand_in = mark.hand_in
    points = {point.id: point for point in problem.points}
    undecided = {result.id for result in open_reviews(mark)}
    undecided |= {result.id for result in mark.results if result.status is Status.PENDING}

    @cache
    def job() -> Job | None:
        try:
            return class_file.job(hand_in.pupil.key, problem.name)
        except ClassFileError:
            raise
        except JudgeError:
            return None

    def failure(brief: Result) -> FailedPoint:
        if brief.id in problem.secret:
            return FailedPoint(brief.id, brief.status, secret=True)
        result = class_file.result(hand_in.pupil.key, problem.name, brief.id) or brief
        point = points.get(brief.id) or Point(brief.id, brief.name, kind=result.kind)
        return _failure(point, result, _culprit(job(), point, result, is_cancelled))

    return Section(
        problem.title or problem.name,
        0 if mark.score is None and hand_in.file is None else mark.score,
        mark.override is not None,
        mark.comment,
        (hand_in.file or "").rpartition("/")[2],
        "" if mark.results else _to_pupil(hand_in.note),
        {result.id: result.status for result in mark.results},
        [failure(result) for result in mark.results if result.status is not Status.AC and result.id not in undecided],
        undecided,
    )


def _failure(point: Point, result: Result, culprit: Culprit | None) -> FailedPoint:
    details = _to_pupil(result.details)
    given = expected = got = None
    if has_lines(point):
        given = _excerpt(point.read_input(), None)
        expected, got = _excerpt(point.read_expected(), result.line), _excerpt(result.output, result.line)
    return FailedPoint(
        result.id,
        result.status,
        name="" if result.name == str(result.id) else result.name,
        details=details if not details or details.endswith((".", "。")) else f"{details}.",
        line=result.line,
        given=given,
        expected=expected,
        got=got,
        log=_up_to_the_failure(result.log or []),
        picture=base64.b64encode(result.picture or b"").decode(),
        culprit=culprit,
        sentences=tuple(map(_sentence, result.reading.shown[-_MOST_LINES:] if result.reading else ())),
    )


def _sentence(shown: ShownText) -> Sentence:
    return Sentence(printable(shown.holder), [(printable(text), is_answer) for text, is_answer in marked_pieces(shown)])


def _up_to_the_failure(log: list[LogEntry]) -> tuple[LogEntry, ...]:
    end = next((count for count, entry in enumerate(log, 1) if entry.kind == "fail"), len(log))
    return tuple(entry._replace(message=_to_pupil(entry.message)) for entry in log[:end][-_MOST_LOG_ENTRIES:])


def _excerpt(lines: list[str], wrong_line: int | None) -> Excerpt:
    start = wrong_line - 1 - _LINES_BEFORE_THE_WRONG_ONE if wrong_line and wrong_line > _MOST_LINES else 0
    shown = [
        printable(line[:_LONGEST_LINE]) + "…" * (len(line) > _LONGEST_LINE)
        for line in lines[start : start + _MOST_LINES]
    ]
    return Excerpt(start + 1, shown, max(0, len(lines) - start - len(shown)))


def _culprit(job: Job | None, point: Point, result: Result, is_cancelled: Callable[[], bool]) -> Culprit | None:
    """The block at fault. The page does without it if the run cannot be retraced in time."""
    if job is None or not can_replay(point) or is_cancelled():
        return None
    whole = OpenPoint.of(job, point, result)
    opening = whole.cut_short(_MOST_STEPS_OF_A_SLOW_RUN) if result.status is Status.TLE else whole
    deadline = monotonic() + _MOST_SECONDS_TO_RETRACE
    moment = look_once(opening, lambda: is_cancelled() or monotonic() > deadline)
    if not (moment and moment.overview and (fault := moment.overview.fault) and fault.block):
        return None
    sprite = job.project.sprites[fault.block.sprite]
    block = find_block(sprite, fault.block.id)
    heading = blame(fault, one_line(sprite.name), is_cut_short=opening is not whole)
    return Culprit(_to_pupil(heading), draw(block)) if block else None
