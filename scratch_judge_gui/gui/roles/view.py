"""Who plays each role in the whole class. Below the table are all who could play the selected one: a click chooses."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QToolButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import HandIn, Mark
from scratch_judge_gui.gui.roles.pupil_roles import PupilRoles, RoleChoice, player_text, read_pupil_roles
from scratch_judge_gui.gui.roles.strip import icon_of
from scratch_judge_gui.gui.roles.table import RolesModel, RolesTable
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.layout import column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel, menu_text, shorten, tooltip
from scratch_judge_gui.gui.widgets.tasks import TasksInOrder
from scratch_judge_gui.messages import tr, tr_count
from scratch_judge_gui.testing.facts import Role

_PICTURE = QSize(64, 48)
_DIGITS = range(1, 10)


class RoleChooser(QFrame):
    """A button for each sprite or variable that could play one role. The first nine have a digit, and nothing has 0."""

    chosen = Signal(object)  # a RoleChoice

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._shown: object = None
        self.buttons: list[QToolButton] = []
        self.question = ElidedLabel(bold=True)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setFixedHeight(_PICTURE.height() + self.fontMetrics().height() + 34)
        self._scroll.viewport().setAutoFillBackground(False)
        advice = PlainLabel(tr("Click one, or press its number."), muted=True)
        column(
            row((self.question, 1), advice),
            self._scroll,
            on=self,
            margins=(theme.MARGIN, theme.GAP, theme.MARGIN, 2),
            spacing=4,
        )

    def show_role(self, pupil: PupilRoles | None, role: Role | None) -> None:
        if (shown := (pupil and pupil.mark.hand_in, role)) == self._shown:
            return
        self._shown, self.buttons = shown, []
        if pupil and role:
            name = pupil.mark.hand_in.pupil.name
            self.question.setText(
                tr("Who plays {role} in the game of {pupil}?", role=player_text(role.name), pupil=name)
            )
            self.buttons = [self._button(pupil, role, *each) for each in enumerate(pupil.candidates(role), 1)]
        else:
            self.question.setText(tr("Select a role to see who else could play it."))
        holder = QWidget()
        row(*self.buttons, (None, 1), on=holder, margins=(0, 0, 0, 6), spacing=6)
        if old := self._scroll.takeWidget():
            old.deleteLater()  # One of its buttons may be in the middle of its click.
        self._scroll.setWidget(holder)
        holder.setAutoFillBackground(False)

    def press(self, digit: int) -> None:
        if self.buttons and digit < len(self.buttons):
            self.buttons[digit - 1].click()

    def focus_on_player(self) -> None:
        for button in self.buttons:
            if button.isChecked():
                button.setFocus()

    def _button(self, pupil: PupilRoles, role: Role, place: int, name: str | None) -> QToolButton:
        digit = "0" if name is None else str(place) if place in _DIGITS else ""
        is_player, picture = name == role.played_by, pupil.picture(role, name)
        button = QToolButton()
        button.setCheckable(True)
        button.setChecked(is_player)
        button.setText(menu_text(f"{digit}  {shorten(player_text(name), 20)}{'  ✓' * is_player}".strip()))
        button.setAccessibleName(player_text(name))
        button.setToolTip(tooltip(player_text(name)))
        button.setIcon(icon_of(picture))
        button.setIconSize(_PICTURE)
        styles = Qt.ToolButtonStyle
        button.setToolButtonStyle(styles.ToolButtonTextUnderIcon if picture else styles.ToolButtonTextOnly)
        button.setMinimumSize(_PICTURE.width() + 30, _PICTURE.height() + self.fontMetrics().height() + 16)

        def choose() -> None:
            button.setChecked(is_player)  # It follows the class file.
            self.chosen.emit(pupil.choice(role, name))

        button.clicked.connect(choose)
        return button


class RolesView(QWidget):
    """Call `show_marks` whenever the class has changed, and do what `edit_requested` asks."""

    edit_requested = Signal(object)  # a function that changes a ClassFile

    def __init__(self) -> None:
        super().__init__()
        self._class_file: ClassFile | None = None
        self._marks: Sequence[Mark] = ()
        self._known: dict[HandIn, PupilRoles] = {}
        self._wanted: tuple[str, str | None] | None = None
        self._background = TasksInOrder(self)
        self.roles = RolesModel(self)
        self.table = RolesTable(self.roles)
        self.chooser = RoleChooser()
        self.summary = ElidedLabel(bold=True)
        self.next_button = QPushButton(tr("Next &Unsure Role"), autoDefault=True)
        self.next_button.setToolTip(tr("Go to the next role that the judge is unsure of"))
        heading = row((self.summary, 1), self.next_button)
        column(heading, (self.table, 1), self.chooser, on=self, margins=0, spacing=theme.GAP)
        self.setFocusProxy(self.table)

        self.table.selectionModel().currentChanged.connect(self._show_choices)
        self.table.opened.connect(self.chooser.focus_on_player)
        self.next_button.clicked.connect(self.go_to_next_doubt)
        self.chooser.chosen.connect(self._choose)
        for digit in (0, *_DIGITS):
            shortcut = QShortcut(QKeySequence(str(digit)), self)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            shortcut.activated.connect(partial(self.chooser.press, digit))

    @property
    def is_reading(self) -> bool:
        return self._background.is_busy

    def show_marks(self, class_file: ClassFile, marks: Sequence[Mark]) -> None:
        """The marks are those of one problem."""
        if class_file is not self._class_file:
            self._background.cancel()
            self._known = {}
        self._class_file, self._marks = class_file, marks
        self._read_next()

    def go_to(self, pupil: str, role: str | None = None) -> None:
        """To that role of the pupil with that key, or else a doubtful one, as soon as the roles have been read."""
        self._wanted = pupil, role
        self._refresh()

    def go_to_next_doubt(self) -> None:
        current, doubts = self.table.currentIndex(), self.roles.doubts()
        later = [cell for cell in doubts if (cell.row(), cell.column()) > (current.row(), current.column())]
        if doubts:
            self.table.setCurrentIndex((later or doubts)[0])
            self.table.setFocus()

    def shut_down(self) -> None:
        self._background.shut_down()

    def _read_next(self) -> None:
        """One pupil at a time, so that the first are seen at once and closing waits for no more than one."""
        known, class_file = self._known, self._class_file
        stale = (mark for mark in self._marks if mark.hand_in not in known or not known[mark.hand_in].is_current(mark))

        def take(pupil: PupilRoles) -> None:
            known[pupil.mark.hand_in] = pupil
            self._read_next()

        if class_file and not self.is_reading and (mark := next(stale, None)):
            read = partial(read_pupil_roles, class_file, mark, known.get(mark.hand_in))
            self._background.request(read, take, lambda _: take(PupilRoles(mark)))
        self._refresh()

    def _refresh(self) -> None:
        pupils = [self._known.get(mark.hand_in) or PupilRoles(mark) for mark in self._marks]
        self.roles.show(pupils)
        doubts = self.roles.doubts()
        if not self.is_reading and (self._wanted or not self.table.selectionModel().hasSelection()):
            self._select_wanted()
        if doubts:
            summary = tr_count(
                "The judge is unsure of {count} role.", "The judge is unsure of {count} roles.", len(doubts)
            )
        elif self.is_reading:
            summary = tr("Reading the roles…")
        else:
            summary = tr("No role is in doubt.") if self.roles.role_names else tr("These tests have no roles.")
        self.summary.setText(summary)
        self.next_button.setEnabled(bool(doubts))
        self._show_choices()

    def _select_wanted(self) -> None:
        (pupil, role), self._wanted = self._wanted or (None, None), None
        keys, names = [mark.hand_in.pupil.key for mark in self._marks], self.roles.role_names
        place = keys.index(pupil) if pupil in keys else None
        doubts = [cell for cell in self.roles.doubts() if place in (None, cell.row()) and role not in names]
        otherwise = self.roles.index(place or 0, 1 + (names.index(role) if role in names else 0))
        self.table.setCurrentIndex(doubts[0] if doubts else otherwise)

    def _show_choices(self) -> None:
        cell = self.table.currentIndex()
        self.chooser.show_role(self.roles.pupils[cell.row()] if cell.isValid() else None, self.roles.role_at(cell))
        self.table.viewport().update()

    def _choose(self, choice: RoleChoice) -> None:
        self.table.setFocus()
        self.edit_requested.emit(choice.save)
