"""The stage on which a hand-in plays. The next pupils' projects are loaded behind it, each in a worker of its own."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QStackedWidget

from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.debugger.player import Player
from scratch_judge_gui.gui.debugger.session import DebugSession
from scratch_judge_gui.gui.debugger.stage import LiveStage
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, shorten
from scratch_judge_gui.messages import tr
from scratch_judge_gui.replay import Action, FlagClick
from scratch_judge_gui.replay.remote.protocol import Act, Cause, Failure, OpenPlay

# Ending and starting workers would hold up the first frames of the project that is wanted now.
_HEAD_START_MS = 250


class LoadedProject:
    """A project in its worker, with the stage that shows it."""

    def __init__(self, content: bytes, parent: QStackedWidget) -> None:
        # Not under the file's own name, which a complaint would give away while names are hidden.
        self.session = DebugSession(OpenPlay(Path(tr("This file")), content), parent)
        self.player = Player(self.session)
        self.stage = LiveStage(self.session, self.player)
        self.has_begun = False

    def close(self) -> None:
        self.player.pause()
        self.session.close()
        self.stage.deleteLater()
        self.session.deleteLater()


class Stages(QStackedWidget):
    changed = Signal()  # another project is playing, or none

    def __init__(self, session: ClassSession) -> None:
        super().__init__()
        self._session = session
        self._file: str | None = None
        self._wanted: set[str] = set()
        self._troubles: dict[str, str] = {}
        self._without_file = ""
        self._muted = False
        self._leaving: list[LoadedProject] = []
        self._to_load: list[str] = []
        self._later = QTimer(self, singleShot=True, interval=_HEAD_START_MS)
        self._later.timeout.connect(self._catch_up)
        self.loaded: dict[str, LoadedProject] = {}
        self.note = PlainLabel(muted=True, wrap=True, scale=1.1)
        self.note.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(self.note)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def playing(self) -> LoadedProject | None:
        project = self.loaded.get(self._file or "")
        return project if project and project.has_begun else None

    def play(self, file: str | None, coming: Sequence[str] = (), without_file: str = "") -> None:
        """Starts `file` from the green flag, unless it is playing already, and loads those that are `coming`."""
        stale = {self._file} if self._file and file != self._file and self.playing else set()
        self._file, self._without_file = file, without_file
        wanted = [each for each in dict.fromkeys((file, *coming)) if each]
        kept = self._wanted.intersection(wanted) - stale
        for each in self.loaded.keys() - kept:
            self._leaving.append(self.loaded.pop(each))
            self._leaving[-1].player.pause()
        self._troubles = {each: why for each, why in self._troubles.items() if each in kept}
        self._to_load = [each for each in wanted if each not in kept or each in self._to_load]
        self._wanted = set(wanted)
        self._show()
        if not self.playing:
            self._catch_up()
        elif not self._later.isActive():
            self._later.start()

    def press(self, action: Action) -> None:
        if project := self.playing:
            project.session.send(Act(action))
            project.player.play()
            self.take_keys()

    def take_keys(self) -> None:
        if project := self.playing:
            (project.stage.answer if project.stage.answer.isVisible() else project.stage).setFocus()
        else:
            self.setFocus()

    def mute(self, muted: bool) -> None:
        self._muted = muted
        if project := self.playing:
            project.session.request_view(muted=muted)

    def _catch_up(self) -> None:
        """Ends the workers that are done with, and starts those that are wanted."""
        leaving, to_load, self._leaving, self._to_load = self._leaving, self._to_load, [], []
        for project in leaving:
            self.removeWidget(project.stage)
            project.close()
        if class_file := self._session.file:
            for file in to_load:
                read = partial(class_file.content, file)
                self._session.request(read, partial(self._load, file), partial(self._fail, file))

    def _load(self, file: str, content: bytes) -> None:
        if file not in self._wanted or file in self.loaded:
            return
        self.loaded[file] = project = LoadedProject(content, self)
        self.addWidget(project.stage)
        # A first picture at the size that it will have makes the worker load the costumes.
        project.stage.resize(self.size())
        project.session.request_view(scale=project.stage.scale)
        project.session.opened.connect(self._show)
        project.session.failed.connect(partial(self._tell_of_failure, file))

    def _tell_of_failure(self, file: str, failure: Failure) -> None:
        is_plain = failure.cause is Cause.BAD_FILE
        self._fail(file, failure.detail if is_plain else tr("It stopped answering, or ran out of memory."))

    def _fail(self, file: str, why: str) -> None:
        self._troubles[file] = tr("This project cannot be played.") + "\n" + shorten(why, 400)
        self._show()

    def _show(self) -> None:
        file, had_keys = self._file, self.hasFocus() or self.isAncestorOf(self.window().focusWidget() or self.window())
        project = self.loaded.get(file or "")
        if project and project.session.is_open:
            if project.has_begun:
                return
            project.has_begun = True
            self.setCurrentWidget(project.stage)
            project.session.request_view(muted=self._muted)
            project.session.send(Act(FlagClick()))
            project.player.play()
        else:
            self.note.setText(self._troubles.get(file, tr("Opening the project…")) if file else self._without_file)
            self.setCurrentWidget(self.note)
        if had_keys:
            self.take_keys()
        self.changed.emit()
