"""The program of a debugger's worker: open one replay, then answer requests until the debugger hangs up."""

import os
import traceback
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import NoReturn

from scratch_judge_gui.languages import speak_in_worker
from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.project import parse_project, read_project_file
from scratch_judge_gui.replay.free_play import Action, FreePlay
from scratch_judge_gui.replay.pictures import ReplayPicture
from scratch_judge_gui.replay.remote.protocol import (
    PAGE_ROWS,
    Act,
    Cause,
    Command,
    Failure,
    GoToBreakpoint,
    GoToListChange,
    GoToOutputLine,
    GoToVariableChange,
    ListName,
    Load,
    Moment,
    Move,
    Opened,
    Opening,
    OpenPlay,
    Page,
    Progress,
    ReplayRequest,
    Seek,
    SetBreakpoints,
    Step,
    StepOut,
    StepOver,
    StepUnit,
    ViewRequest,
)
from scratch_judge_gui.replay.replay import Replay
from scratch_judge_gui.replay.view import Fault, Overview, View
from scratch_judge_gui.stage.audio import Speaker
from scratch_judge_gui.workers.process import Parent, parents_language

_SECONDS_FOR_A_HURRIED_STEP = 0.04
_SECONDS_BETWEEN_OVERVIEWS = 0.5
_MOST_OWNERS_IN_EVERY_VIEW = 40


class Host:
    """Carries out a debugger's requests on a replay."""

    def __init__(self, replay: Replay) -> None:
        self._speaker = Speaker()
        self._begin(replay)

    def _begin(self, replay: Replay) -> None:
        self._replay = replay
        self._play = replay if isinstance(replay, FreePlay) else None
        self._actions: list[Action] = []
        self._played: dict[int, tuple[Action, ...]] = {}
        self._pictured: tuple[int, float] | None = None
        self._surveyed: tuple[int, Fault | None] | None = None
        self._surveyed_at = self._listed_at = 0.0
        self._listed: set[int] = set()

    def answer(self, request: ReplayRequest) -> Moment:
        in_vain = None
        for command in request.commands:
            in_vain = self._obey(command)
        replay, view_request = self._replay, request.view_request
        if self._play:
            live = view_request.playing and replay.position == replay.length and not replay.at_breakpoint
            self._speaker.follow(self._play.machine.sounds.playing, paused=not live, muted=view_request.muted)
        view = self._thinned(replay.view(view_request.inspected), view_request)
        pages = {page: self._rows(page) for page in {*view_request.pages, *_pages_of_note(view)}}
        picture, overview = self._new_picture(view_request.scale), self._new_overview(view_request)
        frames = self._play.machine.frames if self._play else 0
        played, self._played = self._played, {}
        return Moment(request.serial, view, frames, replay.at_breakpoint, pages, picture, overview, in_vain, played)

    def _obey(self, command: Command) -> Move | None:
        """Returns the command if it found nowhere to go."""
        replay = self._replay
        match command:
            case Seek(position):
                replay.seek(replay.length if position is None else position)
            case Step():
                self._step(command)
            case StepOver() | StepOut() if replay.position == replay.length:
                self._step(Step(StepUnit.BLOCK, 1))
            case StepOver():
                replay.step_over()
            case StepOut():
                replay.step_out()
            case GoToBreakpoint(backwards):
                before = replay.position
                replay.run_to_breakpoint(backwards)
                if not replay.at_breakpoint or replay.position == before:
                    replay.seek(before)
                    return command
            case GoToVariableChange(owner, number):
                return None if self._lives(owner) and replay.go_to_variable_change(owner, number) else command
            case GoToListChange(owner, number, item):
                return None if self._lives(owner) and replay.go_to_list_change(owner, number, item) else command
            case GoToOutputLine(line):
                return None if self._go_to_output_line(line) else command
            case SetBreakpoints(blocks):
                replay.set_breakpoints(blocks)
            case Act(action):
                self._actions.append(action)
            case Load(content):
                self._begin(FreePlay(content))
        return None

    def _lives(self, owner: int) -> bool:
        return any(each.owner == owner for each in self._replay.view().owners)

    def _go_to_output_line(self, line: int) -> bool:
        """Also to one that is yet to be written."""
        replay, before = self._replay, self._replay.position
        if replay.go_to_output_line(line):
            return True
        replay.seek(replay.length)
        found = replay.go_to_output_line(line)
        if not found:
            replay.seek(before)
        return found

    def _step(self, step: Step) -> None:
        replay = self._replay
        move = replay.step_block if step.unit is StepUnit.BLOCK else replay.step_frame
        if step.count < 0:
            move(step.count)
            return
        deadline = monotonic() + _SECONDS_FOR_A_HURRIED_STEP
        for _ in range(step.count):
            before = replay.position
            if before < replay.length:
                move(1)
            elif self._play and not replay.fault:
                actions, self._actions = self._actions, []
                if actions:
                    self._played[self._play.machine.frames + 1] = tuple(actions)
                self._play.play_frame(actions)
                if step.unit is StepUnit.BLOCK:
                    replay.seek(before)
                    move(1)
            if replay.position == before or replay.at_breakpoint or (step.hurried and monotonic() > deadline):
                return

    def _rows(self, page: Page) -> list[str]:
        if page.source is None:
            return self._replay.output_lines(page.number * PAGE_ROWS, PAGE_ROWS)
        return self._replay.list_items(*page.source, page.number * PAGE_ROWS, PAGE_ROWS)

    def _thinned(self, view: View, view_request: ViewRequest) -> View:
        """Hundreds of clones take longer to list than to play, and nobody can read such a list as it goes by."""
        is_crowded = len(view.owners) > _MOST_OWNERS_IN_EVERY_VIEW
        if view_request.playing and is_crowded and monotonic() < self._listed_at + _SECONDS_BETWEEN_OVERVIEWS:
            if view.at_frame_end and view.owner not in self._listed:
                view = replace(view, owner=None)
            if self._listed.issuperset((view.owner or 0, view.inspected)):
                return replace(view, owners=(), scripts=())
        self._listed, self._listed_at = {each.owner for each in view.owners}, monotonic()
        return view

    def _new_picture(self, scale: float | None) -> ReplayPicture | None:
        if scale is None or self._pictured == (self._replay.position, scale):
            return None
        self._pictured = self._replay.position, scale
        return self._replay.picture(scale)

    def _new_overview(self, view_request: ViewRequest) -> Overview | None:
        """It grows with every frame of free play, and is too large to send that often."""
        replay = self._replay
        if self._surveyed and self._surveyed[1] == replay.fault:
            too_soon = view_request.playing and monotonic() < self._surveyed_at + _SECONDS_BETWEEN_OVERVIEWS
            if too_soon or self._surveyed[0] == replay.length:
                return None
        self._surveyed, self._surveyed_at = (replay.length, replay.fault), monotonic()
        return replay.overview()


def _pages_of_note(view: View) -> list[Page]:
    """Those that the debugger is about to scroll to."""
    written = [
        Page(ListName(each.owner, each.number), each.changed_item // PAGE_ROWS)
        for each in view.lists
        if each.changed_item is not None
    ]
    return [Page(None, max(0, view.output_lines - 1) // PAGE_ROWS), *written]


_SECONDS_BETWEEN_REPORTS = 0.1


def serve_replay(readings_address: str) -> NoReturn:
    parent = Parent(readings_address)
    speak_in_worker(parents_language())
    outbox = _Outbox(parent)
    try:
        replay, opened = _open(parent.receive(), outbox.report)
        outbox.send(opened)
        host = Host(replay)
        while True:
            outbox.send(host.answer(parent.receive()))
    except JudgeError as error:
        outbox.send(Failure(Cause.BAD_FILE, error.message))
    except Exception as error:
        outbox.send(Failure(Cause.OWN_FAULT, "".join(traceback.format_exception(error, limit=-3))))
    os._exit(1)


def _open(opening: Opening, on_progress: Callable[[float], None]) -> tuple[Replay, Opened]:
    if isinstance(opening, OpenPlay):
        content = read_project_file(opening.project_file) if opening.content is None else opening.content
        parse_project(content, str(opening.project_file))  # So that a complaint names the file.
        return FreePlay(content, on_progress=on_progress), Opened(content)
    replay = opening.record(on_progress)
    return replay, Opened(opening.project_content, replay.input, replay.expected)


class _Outbox:
    def __init__(self, parent: Parent) -> None:
        self._parent = parent
        self._sent_at = 0.0

    def send(self, message: object) -> None:
        self._parent.send(message)
        self._sent_at = monotonic()

    def report(self, share: float) -> None:
        if monotonic() > self._sent_at + _SECONDS_BETWEEN_REPORTS:
            self.send(Progress(share))
