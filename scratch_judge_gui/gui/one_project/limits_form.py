"""The fields for time, memory and turbo mode. They show the limits that the next run will have."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QFrame, QGridLayout

from scratch_judge_gui.gui.one_project.session import ProjectSession
from scratch_judge_gui.gui.settings import MEMORY_RANGE_MB, TIME_RANGE_MS
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import KB_IN_MB


class LimitsForm(QFrame):
    def __init__(self, session: ProjectSession) -> None:
        super().__init__()
        self._session = session
        self._showing = False
        self.setProperty("role", "card")
        self.time = _LimitField(TIME_RANGE_MS, tr(" ms"), step=100)
        self.time.setToolTip(tr("How long the project may compute for each test. 1000 ms is one second."))
        self.memory = _LimitField(MEMORY_RANGE_MB, tr(" MB"), step=5)
        self.memory.setToolTip(tr("How much the project may keep in its variables, lists and clones."))
        self.turbo = QCheckBox(tr("Tur&bo mode"))
        self.turbo.setToolTip(tr("As in Scratch: loops do not wait for the stage to be redrawn."))
        self.captions = {name: PlainLabel(muted=True) for name in ("time", "memory", "turbo")}

        grid = QGridLayout(self)
        grid.setContentsMargins(theme.MARGIN, 6, theme.MARGIN, theme.GAP)
        grid.setHorizontalSpacing(theme.MARGIN)
        grid.setVerticalSpacing(2)
        self.time.setAccessibleName(tr("Time limit"))
        self.memory.setAccessibleName(tr("Memory limit"))
        fields = self.time, self.memory, self.turbo
        for column, (caption, field) in enumerate(zip(self.captions.values(), fields, strict=True)):
            caption.setBuddy(field)
            grid.addWidget(caption, 0, column)
            grid.addWidget(field, 1, column)

        self._show()
        self.time.valueChanged.connect(lambda value: self._change("time", value))
        self.memory.valueChanged.connect(lambda value: self._change("memory", value * KB_IN_MB))
        self.turbo.toggled.connect(lambda value: self._change("turbo", value))
        session.changed.connect(self._show)

    def _change(self, name: str, value: float) -> None:
        if not self._showing:
            self._session.set_limit(name, value)

    def _show(self) -> None:
        session = self._session
        limits = session.limits_in_force
        self._showing = True
        self.time.show_limit(limits.time)
        self.memory.show_limit(limits.memory / KB_IN_MB)
        self.turbo.setChecked(limits.turbo)
        self._showing = False
        words = {
            "time": (tr("&Time limit"), tr("Assignment’s &time")),
            "memory": (tr("&Memory limit"), tr("Assignment’s &memory")),
            "turbo": ("", tr("Assignment’s choice")),
        }
        for name, (plain, problems) in words.items():
            stated, changed = getattr(session.problem_limits, name), getattr(session.changed_limits, name)
            self.captions[name].setText(problems if stated is not None and changed is None else plain)


class _LimitField(QDoubleSpinBox):
    """Whole numbers in `allowed`, unless a problem has another limit."""

    def __init__(self, allowed: range, unit: str, step: int) -> None:
        super().__init__(suffix=unit, singleStep=step, decimals=0)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self._allowed = allowed
        self.setRange(allowed[0], allowed[-1])

    def show_limit(self, value: float) -> None:
        if value != self.value():
            self.setDecimals(0 if value == int(value) else 2)
            self.setRange(min(value, self._allowed[0]), max(value, self._allowed[-1]))
            self.setValue(value)
