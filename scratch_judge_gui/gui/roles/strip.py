"""One pupil's roles in a line, for beside a test's log. Each opens a menu of who else could play it."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPixmap
from PySide6.QtWidgets import QMenu, QSizePolicy, QToolButton, QWidget

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.model import Mark
from scratch_judge_gui.gui.roles.pupil_roles import PupilRoles, player_text, read_pupil_roles, standing_of
from scratch_judge_gui.gui.widgets.buttons import link_button
from scratch_judge_gui.gui.widgets.layout import STRETCH, row
from scratch_judge_gui.gui.widgets.plain_text import menu_text, shorten, tooltip
from scratch_judge_gui.gui.widgets.tasks import LatestTask
from scratch_judge_gui.messages import joined, tr
from scratch_judge_gui.testing.facts import Role

_MOST_ROLES = 4
_LETTERS_FOR_NAMES = 48


class RoleStrip(QWidget):
    """It is hidden where the tests have no roles. With many, it shows the doubtful ones first."""

    edit_requested = Signal(object)  # a function that changes a ClassFile
    class_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.shown: PupilRoles | None = None
        self._wanted: object = None
        self._background = LatestTask(self)
        self.buttons = [self._new_button() for _ in range(_MOST_ROLES)]
        self.class_button = link_button(tr("All Roles…"), self.class_requested.emit)
        row(*self.buttons, STRETCH, self.class_button, on=self, margins=0, spacing=4)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_mark(self, class_file: ClassFile | None, mark: Mark | None) -> None:
        wanted = class_file, mark and (mark.hand_in, mark.results, mark.corrections, mark.waiting)
        if wanted == self._wanted:
            return
        self._wanted = wanted
        if class_file is None or mark is None:
            self._background.cancel()
            self._show(None)
            return
        before = self.shown if self.shown and self.shown.mark.hand_in == mark.hand_in else None
        self.setEnabled(before is not None)  # No click may reach the last pupil.
        self._background.request(
            lambda: read_pupil_roles(class_file, mark, before), self._show, lambda _: self._show(None)
        )

    def shut_down(self) -> None:
        self._background.shut_down()

    def _new_button(self) -> QToolButton:
        button = QToolButton()
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        button.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)
        button.setIconSize(QSize(24, 18))
        button.setMenu(QMenu(button))
        return button

    def _show(self, pupil: PupilRoles | None) -> None:
        self.shown = pupil
        roles = list(pupil.roles if pupil else ())
        if len(roles) > _MOST_ROLES:
            roles.sort(key=lambda role: not (role.doubtful or role.corrected))
        for place, button in enumerate(self.buttons):
            button.setVisible(place < len(roles))
            if pupil and place < len(roles):
                self._fill(button, pupil, roles[place], _LETTERS_FOR_NAMES // min(len(roles), _MOST_ROLES))
        self.setEnabled(True)
        self.setVisible(bool(roles))

    def _fill(self, button: QToolButton, pupil: PupilRoles, role: Role, longest_name: int) -> None:
        names = {
            "role": shorten(player_text(role.name), longest_name),
            "name": shorten(player_text(role.played_by), longest_name),
        }
        words = tr("{role}: {name}?", **names) if role.doubtful else tr("{role}: {name}", **names)
        if role.played_by == role.name and not role.doubtful:
            words = names["name"]
        font = self.font()
        font.setBold(role.doubtful)
        button.setFont(font)
        button.setText(menu_text(f"{words}  "))
        button.setIcon(icon_of(pupil.picture(role, role.played_by)))
        button.setAccessibleDescription(standing_of(role))
        button.setToolTip(
            tooltip(joined((tr("Choose who plays {role}", role=player_text(role.name)), pupil.manner), "\n"))
        )
        menu = button.menu()
        menu.clear()
        for name in pupil.candidates(role):
            action = menu.addAction(icon_of(pupil.picture(role, name)), menu_text(shorten(player_text(name), 60)))
            action.triggered.connect(partial(self._choose, pupil, role, name))
            if name == role.played_by:
                menu.setDefaultAction(action)

    def _choose(self, pupil: PupilRoles, role: Role, name: str | None, _checked: bool = False) -> None:
        self.edit_requested.emit(pupil.choice(role, name).save)


def icon_of(picture: QImage | None) -> QIcon:
    return QIcon(QPixmap.fromImage(picture)) if picture else QIcon()
