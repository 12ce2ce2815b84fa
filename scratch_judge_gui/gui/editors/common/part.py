"""One part of an assignment: the widget for one kind of test or item, which knows nothing of the frame around it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any, TypeAlias

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QPushButton, QWidget

from scratch_judge_gui.gui.editors.common.draft import BaseDraft
from scratch_judge_gui.gui.editors.common.fields import Vocabulary
from scratch_judge_gui.gui.editors.common.saving import BaseSaving
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import centred, column
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.problem.limits import NO_LIMITS, Limits

Menus: TypeAlias = dict[str, list[list[QAction]]]


class OpenProject(QObject):
    """What the editor knows of the main window: the project that it has open, and the teacher's usual limits.

    `hand_ins` reads each project of the open class, by its pupil's name. That is slow.
    """

    changed = Signal()
    project: Path | None = None
    limits: Limits = NO_LIMITS
    hand_ins: Mapping[str, Callable[[], bytes]] = MappingProxyType({})


class Invitation(QFrame):
    """What stands in a part while it is empty: what it is for, and the way to begin."""

    def __init__(self, icon: str, purpose: str, button: QPushButton, *others: QPushButton) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.button = button
        words = PlainLabel(purpose, scale=1.15, wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        lines = centred(IconLabel(icon, Tone.ACCENT, 48)), words, centred(button, *others)
        column((None, 2), *lines, (None, 3), on=self, spacing=2 * theme.GAP)


class EditorPart(QWidget):
    """The parts share the editor's solution, folder and undo. Each has its own files."""

    solution_wanted = Signal(object)  # what to call with it, once the teacher has chosen one
    title: str  # on its tab
    manual_page: str
    draft: BaseDraft[Any, Any]
    saving: BaseSaving[Any]

    @property
    def has_next_step(self) -> bool:
        """Whether one of its own buttons is the obvious one to press. If not, that is Save."""
        return True

    def menus(self) -> Menus:
        """They are in the menu bar while the part is on show."""
        return {}

    def with_solution(self, then: Callable[[Path], object]) -> None:
        if self.draft.solution:
            then(self.draft.solution)
        else:
            self.solution_wanted.emit(then)

    def use_names(self, vocabulary: Vocabulary) -> None:
        """Takes the names in the solution, whenever that has been read."""

    def await_folder(self) -> None:
        """A folder is being read, which would undo any change. The draft's next change ends that."""

    def finish_typing(self) -> None:
        """For text that is on show, but not yet in the draft."""

    def shut_down(self) -> None:
        """Returns when its work in the background is over."""
