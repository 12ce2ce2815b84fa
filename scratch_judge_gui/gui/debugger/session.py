"""What is known of the run in the worker. The debugger's parts listen to this, and ask through it."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot

from scratch_judge_gui.analysis.hints import Hint
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Block, Project, labels
from scratch_judge_gui.replay import Action, BlockName, Fault, FaultKind, Overview, View
from scratch_judge_gui.replay.blame import NO_BLOCK_RAN, blame
from scratch_judge_gui.replay.kinds import OpenPoint
from scratch_judge_gui.replay.remote.client import News, Ready, RemoteReplay
from scratch_judge_gui.replay.remote.protocol import (
    PAGE_ROWS,
    Command,
    Failure,
    ListName,
    Moment,
    Move,
    Opening,
    OpenPlay,
    Page,
    Progress,
    ViewRequest,
)
from scratch_judge_gui.replay.view import OwnerView


class Names:
    """Words for a project's sprites, clones and blocks."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self._blocks: dict[int, dict[str, Block]] = {}
        self._described: dict[BlockName, str] = {}

    def owner(self, owner: OwnerView) -> str:
        sprite = self.project.sprites[owner.sprite]
        if sprite.is_stage:
            return tr("Stage")
        name = labels.one_line(sprite.name, 40)
        return tr("{sprite}, clone {number}", sprite=name, number=owner.clone) if owner.clone else name

    def block(self, name: BlockName) -> str:
        if name not in self._described:
            block = self._find(name)
            self._described[name] = labels.describe(block) if block else ""
        return self._described[name]

    def call(self, definition: BlockName, arguments: tuple[str, ...]) -> str:
        """The custom block with the values that it was given, such as `check (n = 49)`."""
        hat = self._find(definition)
        prototypes = (block for stack in hat.inputs.values() for block in stack) if hat else ()
        signature = next((block.signature for block in (hat, *prototypes) if block and block.signature), None)
        if signature is None:
            return self.block(definition)
        given = iter(zip(signature.argument_names, arguments, strict=False))
        words = []
        for word in signature.code.split():
            pair = next(given, None) if word in ("%s", "%n", "%b") else None
            words.append(f"({pair[0]} = {labels.one_line(pair[1], 40) or '“”'})" if pair else word)
        return labels.one_line(" ".join(words), 300)

    def _find(self, name: BlockName) -> Block | None:
        if name.sprite not in self._blocks:
            scripts = self.project.sprites[name.sprite].scripts
            self._blocks[name.sprite] = {block.id: block for script in scripts for block in script.walk()}
        return self._blocks[name.sprite].get(name.id)


class DebugSession(QObject):
    """One run in the debugger. `view` and `overview` exist once `opened` is emitted, just before `changed`."""

    progressed = Signal(float)
    opened = Signal()
    surveyed = Signal()  # there is a new overview
    changed = Signal()
    pictured = Signal(object)  # a ReplayPicture
    steered = Signal()  # the teacher asked for a move
    in_vain = Signal(object)  # a Move that found nowhere to go
    failed = Signal(object)  # a Failure
    _heard = Signal(object)

    view: View
    overview: Overview

    def __init__(self, opening: Opening, parent: QObject) -> None:
        super().__init__(parent)
        self.is_free_play = isinstance(opening, OpenPlay)
        self.log = opening.result.log if isinstance(opening, OpenPoint) else None
        self.is_open = False
        self.names = Names(Project([]))
        self.input: list[str] | None = None
        self.expected: list[str] | None = None
        self.hints: list[Hint] = []
        self.at_breakpoint = False
        self.answered = -1
        self.frames = 0
        self.played: dict[int, tuple[Action, ...]] = {}
        self.view_request = ViewRequest()
        self._pages: dict[Page, list[str]] = {}
        self._pages_shown: dict[object, tuple[Page, ...]] = {}
        self._closed = False
        self._heard.connect(self._hear, Qt.ConnectionType.QueuedConnection)
        self.remote = RemoteReplay(opening, self._heard.emit)

    @property
    def is_settled(self) -> bool:
        """Whether everything asked for is on show."""
        return self.answered == self.remote.serial

    @property
    def fault(self) -> Fault | None:
        return self.overview.fault if self.is_open else None

    @property
    def at_fault(self) -> bool:
        return self.fault is not None and self.view.position == self.fault.position

    @property
    def at_end(self) -> bool:
        return self.is_open and self.view.position == self.view.length

    @property
    def in_newest_frame(self) -> bool:
        """Played block by block, the view is nearly always a little short of the end."""
        return self.at_end or (self.is_open and self.view.frame >= self.frames)

    @property
    def can_grow(self) -> bool:
        return self.is_free_play and self.fault is None

    @property
    def blame(self) -> str:
        """What part the lit block had in the fault, for as long as the view is at the fault."""
        if not (self.fault and self.at_fault) or self.fault.kind is FaultKind.CHECKER:
            return ""
        block = self.fault.block
        return blame(self.fault, self.names.project.sprites[block.sprite].name) if block else NO_BLOCK_RAN

    def steer(self, move: Move) -> None:
        self.steered.emit()
        self.remote.command(move)

    def send(self, *commands: Command) -> int:
        """Returns what `answered` reaches when they are done."""
        self.remote.command(*commands)
        return self.remote.serial

    def request_view(self, **changes: Any) -> None:
        self.view_request = replace(self.view_request, **changes)
        self.remote.request_view(self.view_request)

    def show_rows(self, viewer: object, source: ListName | None, rows: range) -> None:
        """Keeps these rows at hand from now on, with enough on either side to scroll into."""
        numbers = range(max(0, rows.start // PAGE_ROWS - 1), rows.stop // PAGE_ROWS + 2)
        self._pages_shown[viewer] = tuple(Page(source, number) for number in numbers)
        self.request_view(pages=tuple(page for pages in self._pages_shown.values() for page in pages))

    def row(self, source: ListName | None, number: int) -> str | None:
        """None until it has come."""
        rows = self._pages.get(Page(source, number // PAGE_ROWS), [])
        return rows[number % PAGE_ROWS] if number % PAGE_ROWS < len(rows) else None

    def close(self) -> None:
        self._closed, self.is_open = True, False
        self.remote.close()

    @Slot(object)
    def _hear(self, news: News) -> None:
        if self._closed:
            return
        match news:
            case Progress(share):
                self.progressed.emit(share)
            case Ready():
                self.names, self.input, self.expected = Names(news.project), news.input, news.expected
                self.hints = news.hints
            case Moment():
                self._receive(news)
            case Failure():
                self.is_open = False
                self.failed.emit(news)

    def _receive(self, moment: Moment) -> None:
        view = moment.view
        if not view.owners:
            view = replace(view, owners=self.view.owners, scripts=self.view.scripts)
        self.view, self.at_breakpoint, self._pages = view, moment.at_breakpoint, moment.pages
        self.answered, self.overview = moment.serial, moment.overview or self.overview
        self.frames = moment.frames
        self.played |= moment.played
        if not self.is_open:
            self.is_open = True
            self.opened.emit()
        if moment.overview:
            self.surveyed.emit()
        if moment.picture:
            self.pictured.emit(moment.picture)
        self.changed.emit()
        if moment.in_vain:
            self.in_vain.emit(moment.in_vain)
