"""What the forms for an action and for a check have in common."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from scratch_judge_gui.gui.editors.common.vocabulary import Vocabulary
from scratch_judge_gui.gui.editors.game.wording import Wording
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.testing.nocode.model import Step


class StepForm(QWidget):
    changed = Signal()

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary, self.wording = vocabulary, Wording(self)
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setHorizontalSpacing(theme.MARGIN)
        self.rows.setVerticalSpacing(theme.GAP)
        self.rows.setLabelAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def step(self) -> Step:
        """As filled in, which may not be a valid one yet."""
        raise NotImplementedError

    def explanation(self) -> str:
        """What a teacher may not guess about the present choices."""
        raise NotImplementedError
