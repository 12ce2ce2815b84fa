"""Adds the gallery and the marking screen to a class's page, and keeps all three on the same pupil."""

from hashlib import sha256

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QCheckBox, QWidget

from scratch_judge_gui.gui.actions import ClassActions
from scratch_judge_gui.gui.by_eye.gallery import Exhibit, Gallery
from scratch_judge_gui.gui.by_eye.screen import MarkingScreen, Turn
from scratch_judge_gui.gui.classroom.page import ClassPage
from scratch_judge_gui.gui.classroom.scores import mark_text
from scratch_judge_gui.gui.classroom.session import ClassSession
from scratch_judge_gui.gui.classroom.snapshot import CellAddress
from scratch_judge_gui.messages import tr


class ByEyeViews(QObject):
    """Both show the pupils that the grid shows, in its order. Hidden names get an order that gives nobody away."""

    def __init__(self, page: ClassPage, session: ClassSession, actions: ClassActions) -> None:
        super().__init__(page)
        self._page, self._session, self._actions = page, session, actions
        self._view: QWidget = page.marks_view
        self._was_empty = False
        self.gallery, self.screen = Gallery(), MarkingScreen(session)
        self.hide_names = QCheckBox(tr("Hide na&mes"))
        self.hide_names.setToolTip(tr("Shows numbers for names, in another order"))
        self.hide_names.hide()
        page.filters.add_option(self.hide_names)
        page.views.add(actions.show_gallery, self.gallery)
        page.views.add(actions.show_by_eye, self.screen)

        page.views.changed.connect(self._switch)
        page.filters.changed.connect(self._rearrange)
        page.saving.connect(self.screen.comment.save)
        page.pending_wanted.connect(self._go_to_pending)
        self.hide_names.toggled.connect(self._rearrange)
        self.hide_names.clicked.connect(lambda: self._view.setFocus())
        self.gallery.opened.connect(lambda: page.views.show(self.screen))
        self.screen.finished.connect(lambda: page.views.show(page.marks_view))
        actions.play.triggered.connect(self._play)
        actions.comment.triggered.connect(self.screen.comment.setFocus)
        session.opened.connect(self._open)
        session.changed.connect(self._refresh)

    def shut_down(self) -> None:
        self.screen.leave()
        self.gallery.shut_down()

    @property
    def _problem(self) -> str:
        return self._page.problem or next(iter(self._session.snapshot.problems), "")

    def _turns(self) -> list[Turn]:
        grid = self._page.grid
        if not self.hide_names.isChecked():
            return [Turn(pupil.key, grid.names[pupil.key]) for pupil in grid.pupils]
        shuffled = sorted(grid.names, key=lambda key: sha256(ascii((self._problem, key)).encode()).digest())
        shown = {pupil.key for pupil in grid.pupils}
        return [Turn(key, tr("Pupil {number}", number=at)) for at, key in enumerate(shuffled, 1) if key in shown]

    def _open(self) -> None:
        views = self._page.views
        views.show(self.gallery if self._has_nothing_to_mark_by() else self._page.marks_view)

    def _has_nothing_to_mark_by(self) -> bool:
        problems = self._session.snapshot.problems
        return bool(problems) and not any(problem.points for problem in problems.values())

    def _refresh(self) -> None:
        page, was_empty, self._was_empty = self._page, self._was_empty, self._has_nothing_to_mark_by()
        if self._session.file is None:
            page.views.show(page.marks_view)
            self.gallery.show_class(None, ())
        elif was_empty and not self._was_empty and self._view is self.gallery:
            page.views.show(page.marks_view)  # The first marks are about to come in.
            page.table.clearSelection()  # So that the first failure is then selected.
        elif self._view is self.gallery:
            self._fill_gallery()
        elif self._view is self.screen:
            self.screen.refresh()

    def _switch(self) -> None:
        page, left, self._view = self._page, self._view, self._page.views.current
        if left is self.gallery:
            pupil = self.gallery.pupil
            self.gallery.rest()
        else:
            place = self.screen.place if left is self.screen else page.table.place
            pupil = place.pupil if place else None
        self.hide_names.setVisible(self._view in (self.gallery, self.screen))
        self.screen.leave()
        if self._view is self.screen:
            self.screen.begin(self._problem, self._turns(), pupil)
        elif self._view is self.gallery:
            self._fill_gallery()
            self.gallery.go_to(pupil)
        elif pupil and self._session.file:
            page.table.go_to(CellAddress(pupil, self._problem, page.table.place and page.table.place.point))

    def _rearrange(self) -> None:
        if self._view is self.gallery:
            self._fill_gallery()
        elif self._view is self.screen:
            self.screen.begin(self._problem, self._turns(), self._first_pending() or self._pupil_on_screen())

    def _pupil_on_screen(self) -> str | None:
        return self.screen.place.pupil if self.screen.place else None

    def _first_pending(self) -> str | None:
        snapshot, problem = self._session.snapshot, self._problem
        changed = {pupil for pupil, name in snapshot.changed_since_seen if name == problem}
        pupils = (turn.pupil for turn in self._turns())
        return next((each for each in pupils if each in changed or snapshot.marks[each, problem].is_pending), None)

    def _fill_gallery(self) -> None:
        snapshot, name = self._session.snapshot, self._problem
        exhibits = []
        for turn in self._turns():
            mark, problem = snapshot.marks[turn.pupil, name], snapshot.problems[name]
            score = mark_text(problem, mark) if problem.points or mark.score is not None else ""
            exhibits.append(Exhibit(*turn, score, mark.hand_in.file))
        self.gallery.show_class(self._session.file, exhibits)

    def _play(self) -> None:
        if self._view is self.screen:
            self.screen.keys.green_flag.trigger()
        else:
            self._page.views.show(self.screen)

    def _go_to_pending(self) -> None:
        page, snapshot = self._page, self._session.snapshot
        problems = [problem for _, problem in snapshot.to_mark_by_eye]
        if not problems:
            return
        page.show_everyone(self._problem if self._problem in problems else problems[0])
        if pupil := self._first_pending():
            page.views.show(page.marks_view)
            page.table.go_to(CellAddress(pupil, self._problem))
            page.views.show(self.screen)
