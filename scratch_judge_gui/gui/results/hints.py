"""Hints on a project, each of which points at its block."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from scratch_judge_gui.analysis.hints import Hint, for_failure
from scratch_judge_gui.gui.results.project_blocks import ProjectBlocks
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import row
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, shorten
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Project
from scratch_judge_gui.replay import BlockName, Overview

_MOST_HINTS = 200


def in_order(hints: Sequence[Hint], project: Project, run: Overview | None) -> list[Hint]:
    """For a run that failed: first those in the script at fault, and then those in scripts that ran."""
    if run is None or run.fault is None:
        return list(hints)
    ran = for_failure(hints, project, [block for block, count in run.counts.items() if count])
    return for_failure(ran, project, [run.fault.block] if run.fault.block else [])


def block_of(hint: Hint) -> BlockName:
    return BlockName(hint.sprite_index, hint.block)


def hint_text(hint: Hint) -> str:
    return tr("{sprite}: {hint}", sprite=shorten(hint.sprite, 40), hint=shorten(hint.message, 400))


class HintList(QListWidget):
    chosen = Signal(object)  # a Hint

    def __init__(self, hints: Sequence[Hint]) -> None:
        super().__init__()
        self.setAccessibleName(tr("Hints"))
        self.setWordWrap(True)
        self.setMinimumHeight(40)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        # Hints in the same words are about different blocks, so they are numbered.
        texts = [hint_text(hint) for hint in hints[:_MOST_HINTS]]
        for at, text in enumerate(texts):
            number, count = texts[: at + 1].count(text), texts.count(text)
            numbered = tr("{hint} (block {number} of {count})", hint=text, number=number, count=count)
            self.addItem(numbered if count > 1 else text)
        self._hints = hints
        self.itemSelectionChanged.connect(self._choose)
        self.clicked.connect(self._choose)  # Again, after the view has moved on.

    def _choose(self) -> None:
        for index in self.selectedIndexes():
            self.chosen.emit(self._hints[index.row()])


class HintsDialog(ThemedDialog):
    def __init__(self, parent: QWidget, project: Project, hints: Sequence[Hint]) -> None:
        super().__init__(parent, tr("Hints"), tr("Close"))
        self.hints, self.blocks = HintList(hints), ProjectBlocks()
        self.cancel_button.hide()
        self.blocks.show_project(project)
        self.hints.chosen.connect(lambda hint: self.blocks.point_at([block_of(hint)]))
        self.column.addWidget(PlainLabel(tr("These are often mistakes. They never cost marks."), muted=True))
        self.column.addLayout(row((self.hints, 2), (self.blocks, 3)), 1)
        self.column.addWidget(self.buttons)
        self.resize(900, 500)
        self.hints.setCurrentRow(0)
        self.hints.setFocus()
