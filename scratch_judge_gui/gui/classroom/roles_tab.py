"""The class's view of who plays each role. Its tab is there while the problem on show has game tests."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from scratch_judge_gui.gui.classroom.grid_model import GridModel
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.gui.classroom.views import Views
from scratch_judge_gui.gui.roles.view import RolesView
from scratch_judge_gui.problem.problem import BEHAVIOUR


class RolesTab(QObject):
    """It lists the pupils that the grid does."""

    def __init__(self, session: ClassSession, grid: GridModel, views: Views, action: QAction) -> None:
        super().__init__(views)
        self._session, self._grid, self._views, self._action = session, grid, views, action
        self.view = RolesView()
        views.add(action, self.view)
        self.view.edit_requested.connect(session.edit)
        views.changed.connect(self.refresh)

    def go_to(self, place: CellAddress, role: str | None) -> None:
        self._views.show(self.view)
        self.view.go_to(place.pupil, role)

    def refresh(self) -> None:
        snapshot, views, name = self._session.snapshot, self._views, self._grid.problem or ""
        problem = snapshot.problems.get(name)
        is_game = bool(problem and any(point.kind == BEHAVIOUR for point in problem.points))
        self._action.setEnabled(is_game)
        views.offer(self.view, is_game)
        if views.current is self.view and (class_file := self._session.file):
            self.view.show_marks(class_file, [snapshot.marks[pupil.key, name] for pupil in self._grid.pupils])
