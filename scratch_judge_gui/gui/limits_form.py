"""The fields for time, memory and turbo mode."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QGridLayout, QSpinBox

from scratch_judge_gui.gui import theme
from scratch_judge_gui.gui.plain_text import PlainLabel
from scratch_judge_gui.gui.settings import MEMORY_RANGE_MB, TIME_RANGE_MS, Limits


class LimitsForm(QFrame):
    changed = Signal()

    def __init__(self, limits: Limits) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.time = _number_field(TIME_RANGE_MS, limits.time_ms, self.tr(" ms"), step=100)
        self.time.setToolTip(self.tr("How long the project may compute for each point. 1000 ms is one second."))
        self.memory = _number_field(MEMORY_RANGE_MB, limits.memory_mb, self.tr(" MB"), step=5)
        self.memory.setToolTip(self.tr("How much the project may keep in its variables, lists and clones."))
        self.turbo = QCheckBox(self.tr("Tur&bo mode"))
        self.turbo.setChecked(limits.turbo)
        self.turbo.setToolTip(self.tr("As in Scratch: loops do not wait for the stage to be redrawn."))
        self.turbo.toggled.connect(self.changed)

        grid = QGridLayout(self)
        grid.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        grid.setHorizontalSpacing(theme.MARGIN)
        grid.setVerticalSpacing(2)
        captions = {self.time: self.tr("&Time limit"), self.memory: self.tr("&Memory limit")}
        for column, (field, caption) in enumerate(captions.items()):
            label = PlainLabel(caption, muted=True)
            label.setBuddy(field)
            field.setAccessibleName(caption.replace("&", ""))
            field.valueChanged.connect(self.changed)
            grid.addWidget(label, 0, column)
            grid.addWidget(field, 1, column)
        grid.addWidget(self.turbo, 1, 2)

    def limits(self) -> Limits:
        return Limits(self.time.value(), self.memory.value(), self.turbo.isChecked())


def _number_field(allowed: range, value: int, unit: str, step: int) -> QSpinBox:
    field = QSpinBox()
    field.setRange(allowed[0], allowed[-1])
    field.setValue(value)
    field.setSuffix(unit)
    field.setSingleStep(step)
    field.setAlignment(Qt.AlignmentFlag.AlignRight)
    return field
