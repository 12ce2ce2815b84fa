"""The form for a problem's settings, in plain words."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QGridLayout, QScrollArea, QWidget

from scratch_judge_gui.gui.editors.common.fields import Choice, Vocabulary
from scratch_judge_gui.gui.editors.problem.draft import ProblemDraft
from scratch_judge_gui.gui.editors.problem.rule_fields import CheckerField, DataNamesField, OptionalNumber, StartField
from scratch_judge_gui.gui.widgets import theme
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel, label_for
from scratch_judge_gui.messages import tr
from scratch_judge_gui.problem.limits import KB_IN_MB

_CAPTION_WIDTH = 130


class RulesPage(QScrollArea):
    """A field writes only its own keys, so whatever is not touched stays exactly as the file has it."""

    def __init__(self, draft: ProblemDraft) -> None:
        super().__init__(widgetResizable=True)
        self._draft = draft
        self._vocabulary = Vocabulary()
        self._showing = False
        self._cards = QWidget()
        grid = QGridLayout(self._cards)
        grid.setContentsMargins(0, theme.GAP, 0, 0)
        grid.setSpacing(theme.GAP)
        for place, card in enumerate((self._input(), self._output(), self._running(), self._checking())):
            grid.addWidget(card, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        grid.setRowStretch(2, 1)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setWidget(self._cards)
        self.setFocusProxy(self.into)
        draft.changed.connect(self._show)
        self._show()

    def use_names(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = self.start.vocabulary = vocabulary
        self._show()

    def _input(self) -> QWidget:
        ways = {
            "auto": tr("whichever way the project takes it"),
            "ask": tr("as answers to its questions"),
            "list": tr("into a list"),
            "variables": tr("into variables"),
        }
        self.into = Choice(tr("The input goes"), ways)
        self.input_names = DataNamesField(tr("Names for the input"))
        pieces = {"lines": tr("line by line"), "tokens": tr("word by word")}
        self.split = Choice(tr("It is given"), pieces)
        self._bind(self.into.currentIndexChanged, lambda: {"input.into": self.into.chosen, "input.names": ()})
        self._bind(self.input_names.changed, lambda: {"input.names": self.input_names.names})
        self._bind(self.split.currentIndexChanged, lambda: {"input.split": self.split.chosen})
        rows = {tr("It goes"): self.into, tr("Named"): self.input_names, tr("It is given"): self.split}
        return _card(tr("The input"), rows)

    def _output(self) -> QWidget:
        self.source = Choice(tr("The output is"), _sources(reads_answer=False))
        self.output_names = DataNamesField(tr("Names for the output"))
        rules = {"auto": tr("if the project asks “read_token”"), "scratch-run": tr("always"), "plain": tr("never")}
        self.conventions = Choice(tr("Rules of scratch-run"), rules)
        self.conventions.setToolTip(tr("For problems from VNOJ: “think” prints without starting a new line"))
        self._bind(self.source.currentIndexChanged, lambda: {"output.from": self.source.chosen, "output.names": ()})
        self._bind(self.output_names.changed, lambda: {"output.names": self.output_names.names})
        self._bind(self.conventions.currentIndexChanged, lambda: {"conventions": self.conventions.chosen})
        rows = {tr("It is"): self.source, tr("Named"): self.output_names, tr("Rules of scratch-run"): self.conventions}
        return _card(tr("The output"), rows)

    def _running(self) -> QWidget:
        usual = tr("the usual")
        self.start = StartField()
        self.time = OptionalNumber(tr("Time limit"), tr(" ms"), usual, 100)
        self.time.setToolTip(tr("How long the project may compute for each test. 1000 ms is one second."))
        self.steps = OptionalNumber(tr("Step limit"), tr(" blocks"), tr("none"), 1_000_000)
        self.steps.setDecimals(0)
        self.steps.setMaximum(10**12)
        self.steps.setToolTip(
            tr("How many blocks the project may run for each test. It is the same on every computer.")
        )
        self.memory = OptionalNumber(tr("Memory limit"), tr(" MB"), usual, 5)
        modes = {None: usual, True: tr("on"), False: tr("off")}
        self.turbo = Choice(tr("Turbo mode"), modes)
        self.seconds = OptionalNumber(tr("Stop it after"), tr(" seconds"), tr("no set time"), 10)
        self.seconds.setToolTip(tr("In the project’s own time. The output so far is then judged."))
        self.endless = QCheckBox(tr("Accept a right answer even if the project never ends"))
        self._bind(self.start.changed, lambda: {"start": self.start.start})
        self._bind(self.time.valueChanged, lambda: {"time": self.time.value() or None})
        self._bind(self.steps.valueChanged, lambda: {"steps": round(self.steps.value()) or None})
        self._bind(self.memory.valueChanged, lambda: {"memory": round(self.memory.value() * KB_IN_MB) or None})
        self._bind(self.turbo.currentIndexChanged, lambda: {"turbo": self.turbo.chosen})
        self._bind(self.seconds.valueChanged, lambda: {"game_seconds": self.seconds.value() or None})
        self._bind(self.endless.toggled, lambda: {"must_finish": not self.endless.isChecked()})
        rows = {
            tr("Started by"): self.start,
            tr("Step limit"): self.steps,
            tr("Time limit"): self.time,
            tr("Memory limit"): self.memory,
            tr("Turbo mode"): self.turbo,
            tr("Stop it after"): self.seconds,
        }
        return _card(tr("Running the project"), rows, self.endless)

    def _checking(self) -> QWidget:
        ways = {
            "answer": tr("as a teacher reads it"),
            "lines": tr("line by line"),
            "tokens": tr("word by word, however it is spaced"),
            "numbers": tr("only the numbers in it"),
            "contains": tr("the answer may be inside a sentence"),
        }
        self.compare = Choice(tr("Compare"), ways)
        self.tolerance = OptionalNumber(tr("Numbers may be off by"), "", tr("nothing"), 0.001)
        self.tolerance.setToolTip(tr("By this much, or by this share of the expected number"))
        self.absolute = OptionalNumber(tr("Or by this amount only"), "", tr("nothing"), 0.001)
        self.relative = OptionalNumber(tr("Or by this share only"), "", tr("nothing"), 0.001)
        self.relative.setToolTip(tr("A share of the expected number: 0.01 is one in a hundred"))
        self.any_order = QCheckBox(tr("The answers may come in any order"))
        self.ignore_case = QCheckBox(tr("Capital and small letters count as the same"))
        self.allow_extra = QCheckBox(tr("Allow extra output, such as a greeting"))
        self.checker = CheckerField()
        self._bind(self.compare.currentIndexChanged, lambda: {"check.compare": self.compare.chosen})
        self._bind(self.tolerance.valueChanged, lambda: {"check.tolerance": self.tolerance.value()})
        self._bind(self.absolute.valueChanged, lambda: {"check.absolute_tolerance": self.absolute.value()})
        self._bind(self.relative.valueChanged, lambda: {"check.relative_tolerance": self.relative.value()})
        self._bind(self.any_order.toggled, lambda: {"check.any_order": self.any_order.isChecked()})
        self._bind(self.ignore_case.toggled, lambda: {"check.ignore_case": self.ignore_case.isChecked()})
        self._bind(self.allow_extra.toggled, lambda: {"check.allow_extra": self.allow_extra.isChecked()})
        self._bind(self.checker.changed, lambda: self.checker.keys)
        rows = {
            tr("Own checker"): self.checker,
            tr("Compare"): self.compare,
            tr("Numbers may be off by"): self.tolerance,
            tr("Or by this amount only"): self.absolute,
            tr("Or by this share only"): self.relative,
        }
        return _card(tr("Checking the output"), rows, self.any_order, self.ignore_case, self.allow_extra)

    def _bind(self, signal: SignalInstance, read: Callable[[], dict[str, Any]]) -> None:
        def write() -> None:
            if not self._showing:
                changes = read()
                self._draft.change_settings(changes, typing_in=next(iter(changes)))

        signal.connect(write)

    def _show(self) -> None:
        draft = self._draft
        settings, check = draft.settings, draft.settings.check
        self._showing = True
        self._cards.setEnabled(draft.may_change_settings)
        self.into.choose(settings.input.into)
        self.split.choose(settings.input.split)
        self.source.offer(_sources(check.reads_answer))
        self.source.choose(settings.output.from_)
        self.conventions.choose(settings.conventions)
        self._show_names(self.input_names, settings.input.into, settings.input.names, "input")
        self._show_names(self.output_names, settings.output.from_, settings.output.names, "output")
        self.start.show_start(settings.start)
        self.turbo.choose(settings.turbo)
        self.endless.setChecked(not settings.must_finish)
        self.compare.choose(check.compare)
        self.ignore_case.setChecked(check.ignore_case)
        self.allow_extra.setChecked(check.allow_extra)
        self.any_order.setChecked(check.any_order)
        self.checker.folder = draft.stored.folder if draft.stored else None
        self.checker.show_files(check.checker, check.program)
        tolerances, ticks = (self.tolerance, self.absolute, self.relative), (self.ignore_case, self.allow_extra)
        for field in (self.compare, *tolerances, self.any_order, *ticks):
            field.setEnabled(check.checker is None and check.program is None)
        for key, number, value in (
            ("time", self.time, settings.time),
            ("memory", self.memory, (settings.memory or 0) / KB_IN_MB),
            ("game_seconds", self.seconds, settings.game_seconds),
            ("check.tolerance", self.tolerance, check.tolerance),
            ("check.absolute_tolerance", self.absolute, check.absolute_tolerance),
            ("check.relative_tolerance", self.relative, check.relative_tolerance),
            ("steps", self.steps, settings.steps),
        ):
            if draft.typing_in != key and number.value() != (value or 0):
                number.setValue(value or 0)
        self._showing = False

    def _show_names(self, field: DataNamesField, way: str, names: tuple[str, ...], usual_list: str) -> None:
        form = next(each for each in self.findChildren(QFormLayout) if each.indexOf(field) >= 0)
        form.setRowVisible(field, way in ("list", "variables") or (way == "auto" and bool(names)))
        if way == "variables":
            field.offer(self._vocabulary.variables, several=True, placeholder=tr("in order, such as: a, b"))
        else:
            placeholder = tr("the list “{name}”", name=usual_list)
            field.offer(self._vocabulary.lists, several=False, placeholder=placeholder)
        field.show_names(names)


def _sources(reads_answer: bool) -> dict[str, str]:
    return {
        "auto": tr("wherever this pupil shows it") if reads_answer else tr("its list “output”, or else what it says"),
        "say": tr("everything that the project says"),
        "last-say": tr("the last thing that it says"),
        "list": tr("a list"),
        "variables": tr("variables"),
    }


def _card(title: str, rows: dict[str, Any], *ticks: QCheckBox) -> QFrame:
    card = QFrame()
    card.setProperty("role", "card")
    form = QFormLayout(card)
    form.setContentsMargins(theme.MARGIN, theme.GAP, theme.MARGIN, theme.MARGIN)
    form.setHorizontalSpacing(theme.MARGIN)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    form.addRow(PlainLabel(title, bold=True, scale=1.1))
    for caption, field in rows.items():
        label = label_for(field, caption)
        label.setMinimumWidth(max(_CAPTION_WIDTH, label.sizeHint().width()))
        form.addRow(label, field)
    for tick in ticks:
        form.addRow(tick)
    return card
