"""The window that lists the groups of similar hand-ins, and shows one pair at a time."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QTreeWidget, QTreeWidgetItem, QWidget

from scratch_judge_gui.classroom.class_file import SUFFIX, classes_folder
from scratch_judge_gui.classroom.copies import TOO_SMALL, CopyPair
from scratch_judge_gui.gui.copies.pair_pane import PairPane
from scratch_judge_gui.gui.copies.session import CopiesSession
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.file_dialogs import ask_for_file, ask_for_project
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row, split, stack
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr, tr_count, translated

_SIZE = (1280, 700)
_MOST_NOTES = 3
_ALL_PAIRS_UP_TO = 6


class CopiesWindow(QDialog):
    def __init__(self, parent: QWidget, session: CopiesSession) -> None:
        super().__init__(parent)
        self._session = session
        self._pairs: dict[QTreeWidgetItem, CopyPair] = {}
        self._listed: object = None
        self.groups = QTreeWidget()
        self.groups.setHeaderHidden(True)
        self.groups.setAccessibleName(tr("Groups of similar hand-ins"))
        self.notes = PlainLabel(muted=True, wrap=True)
        self.pane = PairPane()
        self._nothing = PlainLabel(muted=True, wrap=True)
        self._nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.starter_button = QPushButton(tr("Leave Out a &Starter…"), autoDefault=False)
        self.earlier_button = QPushButton(tr("Add an &Earlier Class…"), autoDefault=False)
        self.dismiss_button = QPushButton(autoDefault=False)
        self.close_button = QPushButton(tr("Close"), autoDefault=False)
        self.private = QCheckBox(tr("&Hide the other pupils’ names"))
        self._lay_out()
        self.setWindowTitle(tr("Similar Work"))
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        room = self.screen().availableSize()
        self.resize(min(_SIZE[0], room.width() - 40), min(_SIZE[1], room.height() - 60))

        self.groups.currentItemChanged.connect(self._show_chosen)
        self.private.toggled.connect(self._side.setHidden)
        self.dismiss_button.clicked.connect(self._dismiss)
        self.starter_button.clicked.connect(self._ask_for_starter)
        self.earlier_button.clicked.connect(self._ask_for_earlier)
        self.close_button.clicked.connect(self.close)
        session.changed.connect(self._refresh)
        self._refresh()
        self.groups.setFocus()

    def shut_down(self) -> None:
        self.pane.shut_down()
        self.close()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self._body.setStyleSheet(theme.style_sheet())

    def _lay_out(self) -> None:
        self._body, self._side, self._pages = QWidget(), QWidget(), stack(self._nothing, self.pane)
        column((self.groups, 1), self.notes, self.starter_button, self.earlier_button, on=self._side, margins=0)
        column(
            (split({self._side: 21, self._pages: 79}, gap=theme.MARGIN), 1),
            row(self.private, STRETCH, self.dismiss_button, self.close_button),
            on=self._body,
            margins=theme.MARGIN,
            spacing=theme.GAP,
        )
        column(self._body, on=self, margins=0)
        self._body.setStyleSheet(theme.style_sheet())

    def _refresh(self) -> None:
        session = self._session
        if session.file is None:
            self.close()
        if session.findings is not self._listed:
            self._listed = session.findings
            self._list_groups()
        self._nothing.setText(tr("Comparing the hand-ins…") if session.is_busy else tr("There is no pair to look at."))
        self._show_notes()

    def _list_groups(self) -> None:
        shown, findings = self.pane.pair, self._session.findings
        self.groups.blockSignals(True)
        self._pairs.clear()
        self.groups.clear()
        for each in findings:
            for group in each.groups:
                title = tr_count("{count} pupil", "{count} pupils", len(group.authors))
                if len(findings) > 1:
                    title = tr("{problem}: {pupils}", problem=each.problem, pupils=title)
                self._add_group(title, _links(group.pairs)).setExpanded(True)
        reported = list(self._pairs)
        if dismissed := [pair for each in findings for pair in each.dismissed]:
            self._add_group(tr("Dismissed"), dismissed)
        # With the pupils watching, the next pair must not come up by itself.
        choices = self._pairs if self.private.isChecked() else reported
        same = [
            item
            for item in choices
            if shown and (self._pairs[item].problem, self._pairs[item].keys) == (shown.problem, shown.keys)
        ]
        if chosen := same or ([] if self.private.isChecked() else reported):
            self.groups.setCurrentItem(chosen[0])
        self.groups.blockSignals(False)
        self._show_chosen()

    def _add_group(self, title: str, pairs: list[CopyPair]) -> QTreeWidgetItem:
        heading = QTreeWidgetItem(self.groups, [title])
        font = heading.font(0)
        font.setBold(True)
        heading.setFont(0, font)
        for pair in pairs:
            one, other = (plain_text.shorten(author.name, 80) for author in pair.authors)
            item = QTreeWidgetItem(heading, [tr("{one} and {other}", one=one, other=other)])
            item.setToolTip(0, plain_text.tooltip(item.text(0)))
            self._pairs[item] = pair
        return heading

    def _show_chosen(self) -> None:
        item = self.groups.currentItem()
        pair = self._pairs.get(item.child(0) if item.childCount() else item) if item else None
        self.pane.show_pair(pair)
        self._pages.setCurrentWidget(self.pane if pair else self._nothing)
        self.dismiss_button.setEnabled(pair is not None)
        self.dismiss_button.setText(tr("&Bring Back") if self._is_dismissed(pair) else tr("&Dismiss This Pair"))

    def _show_notes(self) -> None:
        session = self._session
        notes = [session.failure] if session.failure else []
        if session.is_busy:
            notes.append(tr("Comparing the hand-ins…"))
        concerned: dict[str, list[str]] = {}
        for each in session.findings:
            for note in (*[TOO_SMALL] * each.is_too_small, *each.warnings):
                concerned.setdefault(translated(note), []).append(each.problem)
        for note, problems in concerned.items():
            named = tr("{problem}: {note}", problem=", ".join(problems), note=note)
            notes.append(named if len(session.findings) > 1 else note)
        notes += [tr("Left out: {file}", file=path.name) for path in session.finder.starters]
        notes += [tr("Also compared: {file}", file=path.stem) for path in session.finder.earlier]
        self.notes.setText(
            "\n".join(
                [plain_text.shorten(note, 240) for note in notes[:_MOST_NOTES]] + ["…"] * (len(notes) > _MOST_NOTES)
            )
        )
        self.notes.setToolTip(plain_text.tooltip("\n".join(map(translated, notes))))
        self.notes.setVisible(bool(notes))

    def _is_dismissed(self, pair: CopyPair | None) -> bool:
        return pair is not None and any(
            each.problem == pair.problem and pair.keys in each.let_pass for each in self._session.findings
        )

    def _dismiss(self) -> None:
        if pair := self.pane.pair:
            self._session.dismiss(pair, not self._is_dismissed(pair))

    def _ask_for_starter(self) -> None:
        ask_for_project(self, tr("Choose the Project That the Class Was Given"), None, self._session.add_starter)

    def _ask_for_earlier(self) -> None:
        kind = tr("Classes and zips of hand-ins (*{suffix} *.zip)", suffix=SUFFIX)
        beside = (self._session.file and self._session.file.path) or classes_folder() / SUFFIX
        ask_for_file(self, tr("Choose an Earlier Class"), kind, beside, self._session.add_earlier)


def _links(pairs: tuple[CopyPair, ...]) -> list[CopyPair]:
    """All pairs of a small group. Of a larger one, the likeliest pair that brings in each pupil."""
    if len(pairs) <= _ALL_PAIRS_UP_TO:
        return list(pairs)
    seen: set[str] = set()
    links = []
    for pair in pairs:
        if not pair.keys <= seen:
            links.append(pair)
            seen |= pair.keys
    return links
