"""One pupil's project playing, beside its scripts and the rubric."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeySequence
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from scratch_judge_gui.analysis.hints import Hint
from scratch_judge_gui.analysis.reach import chosen
from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.by_eye.rubric_card import Findings, ItemsByEye
from scratch_judge_gui.gui.by_eye.stages import LoadedProject, Stages
from scratch_judge_gui.gui.classroom.comments import CommentField
from scratch_judge_gui.gui.classroom.scores import mark_text
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.results.hints import block_of, hint_text
from scratch_judge_gui.gui.results.project_blocks import ProjectBlocks, blocks_of
from scratch_judge_gui.gui.results.verdicts import reason_in
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.buttons import ActionButton, ActionSet, ToolButton
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row, split
from scratch_judge_gui.gui.widgets.notice import Notice
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Result
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Project
from scratch_judge_gui.replay import FlagClick, StopClick

# Two, so that one is ready even for a teacher who passes over a pupil at a glance.
_LOADED_AHEAD = 2
_CARD_WIDTH = 300
_NUMBERS = "123456789"


class Turn(NamedTuple):
    pupil: str  # the key
    name: str


class MarkingKeys(ActionSet):
    """Scratch hears none of these keys but the numbers, which are left to a project that uses them."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.next = self._add(tr("Next"), tr("Go to the next pupil"), "PgDown", "Ctrl+Return")
        self.previous = self._add(tr("Previous"), tr("Go to the pupil before"), "PgUp", "Ctrl+Shift+Return")
        self.green_flag = self._add(tr("Green flag (F6)"), tr("Start the project again"))
        self.stop_sign = self._add(tr("Stop sign"), tr("Stop all of the project’s scripts"))
        self.mute = self._add(tr("Mute"), tr("Turn the sound off or on"))
        self.mute.setCheckable(True)
        self.earlier = self._add(tr("Earlier Comments"), tr("Add a comment that you have given before"), "Ctrl+K")
        self.numbers = [self._add(number, "") for number in _NUMBERS]
        self.share_with(None)
        for action in self.findChildren(QAction):
            action.setAutoRepeat(False)

    def share_with(self, project: Project | None) -> None:
        """A number that is meant for the project must never become a mark, even if it is typed too soon."""
        self.needs_ctrl = project is not None and _takes_numbers(project)
        for number, action in zip(_NUMBERS, self.numbers, strict=True):
            keys = [f"Ctrl+{number}"] if self.needs_ctrl else [f"Ctrl+{number}", number]
            action.setShortcuts([QKeySequence(key) for key in keys])


def _takes_numbers(project: Project) -> bool:
    blocks = (block for sprite in project.sprites for script in sprite.scripts for block in script.walk())
    return any(block.opcode == "sensing_askandwait" or chosen(block, "KEY_OPTION") in set(_NUMBERS) for block in blocks)


class MarkingScreen(QWidget):
    finished = Signal()  # the teacher has gone on from the last pupil

    def __init__(self, session: ClassSession) -> None:
        super().__init__()
        self._session = session
        self._turns: Sequence[Turn] = ()
        self._shown: LoadedProject | None = None
        self.place: CellAddress | None = None
        self.keys = MarkingKeys(self)
        self.stages = Stages(session)
        self.state = ElidedLabel(muted=True)
        self.blocks = ProjectBlocks()
        self.reason = PlainLabel(wrap=True)
        self.name = ElidedLabel(bold=True, scale=1.2)
        self.score = PlainLabel(bold=True)
        self.position = PlainLabel(muted=True)
        self.stale = Notice("changed", tr("&Keep My Marks"), button_below=True)
        self.items = ItemsByEye()
        self.findings = Findings()
        self.comment = CommentField(session)
        self._mute_button = ToolButton(self.keys.mute, "sound", role="flat")
        self._lay_out()
        self._connect()

    def begin(self, problem: str, turns: Sequence[Turn], pupil: str | None) -> None:
        """The order stays as it is now, however the marks change."""
        self._turns = turns
        keys = [turn.pupil for turn in turns]
        self._go(CellAddress(pupil if pupil and pupil in keys else keys[0], problem) if keys else None)

    def leave(self) -> None:
        self._turns = ()
        self._go(None)

    def refresh(self, *, is_other: bool = False) -> None:
        snapshot, at = self._session.snapshot, self._at()
        mark = snapshot.mark_at(self.place)
        problem = snapshot.problems[mark.hand_in.problem] if mark else None
        self.name.setText(self._turns[at].name if mark else "")
        self.position.setText(tr("{done} of {total}", done=at + 1, total=len(self._turns)) if mark else "")
        self.score.setText(mark_text(problem, mark) if problem and mark else "")
        self.stale.set_text(tr("Changed since you marked it.") if mark and mark.stale else "")
        self.keys.previous.setEnabled(at > 0)
        self.comment.show_place(self.place)
        # Until an edit is saved, the snapshot is behind the keys.
        if is_other or not self._session.unsaved_edits:
            self.items.show_mark(snapshot.items_by_eye[problem.name] if problem else (), mark, is_other=is_other)
        coming = [file for turn in self._turns[at + 1 :] if (file := self._file_of(turn))][:_LOADED_AHEAD]
        without_file = tr("Nothing was handed in.") if mark else tr("No pupil fits the filter.")
        self.stages.play(mark.hand_in.file if mark else None, coming, without_file)
        self._show_project()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.stages.take_keys()

    def _lay_out(self) -> None:
        keys, playing, scripts, card = self.keys, QWidget(), QWidget(), QFrame()
        flag = ToolButton(keys.green_flag, "flag", tone=Tone.GOOD, role="flat")
        stop = ToolButton(keys.stop_sign, "stop-sign", tone=Tone.BAD, role="flat")
        heading = row(flag, stop, 4, (self.state, 1), self._mute_button, spacing=4)
        column(heading, (self.stages, 1), on=playing, margins=0, spacing=4)
        self.reason.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column((self.blocks, 1), self.reason, on=scripts, margins=0, spacing=4)
        card.setProperty("role", "card")
        card.setFixedWidth(_CARD_WIDTH)
        self.comment.setFixedHeight(2 * self.fontMetrics().height() + 20)
        moving = ActionButton(keys.previous), ActionButton(keys.next, primary=True)
        for button in (*moving, self.comment.earlier_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        column(
            row((self.name, 1), self.score),
            self.stale,
            (self.items, 100),
            (self.findings, 1),
            self.comment,
            row(STRETCH, self.comment.earlier_button),
            row(moving[0], STRETCH, self.position, STRETCH, moving[1]),
            on=card,
            margins=theme.GAP + 2,
            spacing=4,
        )
        row((split({playing: 670, scripts: 350}), 1), card, on=self, margins=(0, 0, 0, 4), spacing=theme.GAP)

    def _connect(self) -> None:
        keys = self.keys
        self.addActions([keys.next, keys.previous, keys.earlier, *keys.numbers])
        effects: dict[QAction, Callable[[], object]] = {
            keys.next: lambda: self._step(1),
            keys.previous: lambda: self._step(-1),
            keys.green_flag: lambda: self.stages.press(FlagClick()),
            keys.stop_sign: lambda: self.stages.press(StopClick()),
            keys.earlier: self.comment.offer_earlier,
        }
        for action, effect in effects.items():
            action.triggered.connect(lambda _=False, effect=effect: effect())
        for number, action in enumerate(keys.numbers, 1):
            action.triggered.connect(lambda _=False, number=number: self.items.press_number(number))
        keys.mute.toggled.connect(self._mute)
        self.stages.changed.connect(self._show_project)
        self.items.given.connect(self._give)
        self.findings.chosen.connect(self._point_out)
        self.stale.button.clicked.connect(self._confirm)
        self._session.not_saved.connect(self.refresh)

    def _at(self) -> int:
        return next((at for at, turn in enumerate(self._turns) if self.place and turn.pupil == self.place.pupil), 0)

    def _file_of(self, turn: Turn) -> str | None:
        mark = self._session.snapshot.mark_at(self.place and self.place._replace(pupil=turn.pupil))
        return mark.hand_in.file if mark else None

    def _step(self, by: int) -> None:
        if self.place and 0 <= (at := self._at() + by) < len(self._turns):
            self._go(self.place._replace(pupil=self._turns[at].pupil))
            self.stages.take_keys()
        elif by > 0:
            self.finished.emit()

    def _go(self, place: CellAddress | None) -> None:
        is_other, self.place = place != self.place, place
        self.refresh(is_other=is_other)

    def _mark(self) -> Mark | None:
        return self._session.snapshot.mark_at(self.place)

    def _show_project(self) -> None:
        playing = self.stages.playing
        if playing is not self._shown:
            self._shown, project = playing, playing.session.names.project if playing else None
            self.keys.share_with(project)
            self.blocks.show_project(project)
            self.findings.clearSelection()
            self.reason.setText("")
            if playing:
                playing.session.changed.connect(self._show_state)
        self.reason.setVisible(bool(self.reason.text()))
        self.findings.show_mark(self._mark(), playing.session.hints if playing else ())
        self._show_state()

    def _show_state(self) -> None:
        playing = self.stages.playing
        if playing and playing.session.fault:
            state = tr("The project cannot go on. Press Page Down for the next pupil.")
        elif not self.items.has_items:
            state = tr("Play the project. Press Page Down for the next pupil.")
        elif self.keys.needs_ctrl:
            state = tr("This project takes the number keys. Hold Ctrl to give a level.")
        else:
            state = tr("Press a number to give a level, and Page Down for the next pupil.")
        if state != self.state.text():
            self.state.setText(state)

    def _point_out(self, found: Result | Hint) -> None:
        place, class_file = self.place, self._session.file

        def show(result: Result | None) -> None:
            if result and place == self.place and self.stages.playing:
                self._explain(reason_in(result.details))
                self.blocks.point_at(blocks_of(result), failed=bool(result.facts.get("idle")))

        if isinstance(found, Hint):
            self._explain(hint_text(found))
            self.blocks.point_at([block_of(found)])
        elif place and class_file:
            self._session.request(lambda: class_file.result(*place[:2], found.id), show, self._explain)

    def _explain(self, words: str) -> None:
        self.reason.setText(plain_text.shorten(words, 300))
        self.reason.show()

    def _give(self, point: int, credit: float | None) -> None:
        if place := self.place:
            self._session.edit_mark(place, ClassFile.set_cell, point, credit)

    def _confirm(self) -> None:
        if place := self.place:
            self._session.edit_mark(place, ClassFile.confirm)

    def _mute(self, muted: bool) -> None:
        self.stages.mute(muted)
        self._mute_button.show_icon("muted" if muted else "sound")
