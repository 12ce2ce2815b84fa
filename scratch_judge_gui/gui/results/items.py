"""A rubric's items in full: a rule with its blocks, and an item that is marked by eye with its levels."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from scratch_judge_gui.gui.results.project_blocks import ProjectBlocks, blocks_of
from scratch_judge_gui.gui.results.verdicts import KindPanel, VerdictLook, reason_in
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.icons import IconLabel
from scratch_judge_gui.gui.widgets.layout import STRETCH, column, row
from scratch_judge_gui.gui.widgets.plain_text import ElidedLabel, PlainLabel
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.judging import Point, Result
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.messages import tr

_LONGEST_EXPLANATION = 400


class LevelButtons(QWidget):
    """An item's levels, from no credit to full. Pressing the one that is given takes it back."""

    chosen = Signal(object)  # a level from 0, or None

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[QPushButton] = []
        self._given: int | None = None
        self._column = column(on=self, margins=0, spacing=2)

    def show_levels(self, levels: Sequence[str], given: int | None, *, numbered: bool = False) -> None:
        self._given = given
        while len(self.buttons) < len(levels):
            self._add_button()
        for at, button in enumerate(self.buttons):
            button.setVisible(at < len(levels))
        for at, (button, words) in enumerate(zip(self.buttons, levels, strict=False)):
            key = f"{at + 1}   " if numbered else ""
            button.setText(plain_text.menu_text(key + plain_text.shorten(words, 120) + ("  ✓" if at == given else "")))
            button.setToolTip(plain_text.tooltip(words))
            button.setChecked(at == given)

    def _add_button(self) -> None:
        level, button = len(self.buttons), QPushButton(autoDefault=True)
        button.setCheckable(True)
        button.setProperty("role", "level")
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves the keys with the game.
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.clicked.connect(lambda: self.chosen.emit(None if level == self._given else level))
        self.buttons.append(button)
        self._column.addWidget(button)


class ItemPanel(KindPanel):
    """The item's name and what was found, with `beside` to their right."""

    def __init__(self, controls: QWidget, beside: QWidget) -> None:
        super().__init__()
        self._icon = IconLabel("skipped", Tone.MUTED, 18)
        self.title = ElidedLabel(bold=True, scale=1.1)
        self.explanation = PlainLabel(wrap=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.explanation.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        heading = row(self._icon, (self.title, 1))
        words = column(heading, (self.explanation, 1), row(controls, STRETCH), margins=(4, 4, 0, 0))
        row((words, 2), (beside, 3), on=self, margins=0, spacing=theme.MARGIN)

    def _head(self, point: Point, look: VerdictLook, explanation: str) -> None:
        self._icon.set_icon(look.icon, look.tone)
        self.title.setText(point.name)
        self.explanation.setText(plain_text.shorten(explanation, _LONGEST_EXPLANATION))
        self.explanation.setToolTip(plain_text.tooltip(explanation))


class RulePanel(ItemPanel):
    def __init__(self, controls: QWidget) -> None:
        blocks = ProjectBlocks()
        super().__init__(controls, blocks)
        self.blocks = blocks

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        self._head(point, look, reason_in(result.details) if result else look.words)
        self.blocks.show_project(job.project)
        if result:
            self.blocks.point_at(blocks_of(result), failed=bool(result.facts.get("idle")))


class ByEyePanel(ItemPanel):
    """Its `levels` are only on show, until a page that can keep a mark enables them."""

    def __init__(self, controls: QWidget) -> None:
        levels, beside = LevelButtons(), QWidget()
        column(levels, STRETCH, on=beside, margins=(0, 4, 0, 0))
        super().__init__(controls, beside)
        self.levels = levels
        levels.setEnabled(False)

    def show_point(self, job: Job, point: Point, result: Result | None, look: VerdictLook) -> None:
        facts = result.facts if result else {}
        if not self.levels.isEnabled():
            words = tr("This item is marked by eye. Its level is given when you mark a class.")
        elif "level" in facts:
            words = tr("You gave “{level}”.", level=facts["levels"][facts["level"]])
        else:
            words = tr("Pending. Play the project, and give it a level.")
        self._head(point, look, words)
        self.levels.show_levels(facts.get("levels", ()), facts.get("level"))
