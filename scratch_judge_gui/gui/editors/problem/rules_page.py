"""The form for a problem's settings, in plain words."""

from collections.abc import Callable
from functools import partial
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
        self.show_all = QCheckBox(tr("Show the settings for &contests too"))
        self.show_all.toggled.connect(self._show)
        grid.addWidget(self.show_all, 2, 0, 1, 2)
        grid.setRowStretch(3, 1)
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
        self.into = Choice(tr("Where the input goes"), ways)
        self.input_names = DataNamesField(tr("Names for the input"))
        pieces = {"lines": tr("line by line"), "tokens": tr("word by word")}
        self.split = Choice(tr("How the input is split"), pieces)
        self._bind(self.into.currentIndexChanged, lambda: {"input.into": self.into.chosen, "input.names": ()})
        self._bind(self.input_names.changed, lambda: {"input.names": self.input_names.names})
        self._bind(self.split.currentIndexChanged, lambda: {"input.split": self.split.chosen})
        rows = {tr("Where it goes"): self.into, tr("Name"): self.input_names, tr("How it is split"): self.split}
        return _card(tr("The input"), rows)

    def _output(self) -> QWidget:
        self.source = Choice(tr("Where the output is"), _sources(reads_answer=False))
        self.output_names = DataNamesField(tr("Names for the output"))
        rules = {"auto": tr("if the project asks “read_token”"), "scratch-run": tr("always"), "plain": tr("never")}
        self.conventions = Choice(tr("Rules of scratch-run"), rules)
        self.conventions.setToolTip(tr("For tasks from VNOJ: “think” prints without starting a new line"))
        self._bind(self.source.currentIndexChanged, lambda: {"output.from": self.source.chosen, "output.names": ()})
        self._bind(self.output_names.changed, lambda: {"output.names": self.output_names.names})
        self._bind(self.conventions.currentIndexChanged, lambda: {"conventions": self.conventions.chosen})
        rows = {
            tr("Where it is"): self.source,
            tr("Name"): self.output_names,
            tr("Rules of scratch-run"): self.conventions,
        }
        return _card(tr("The output"), rows)

    def _running(self) -> QWidget:
        # Translators: The value of a limit that the assignment leaves to the main window.
        usual = tr("as usual")
        self.start = StartField()
        self.time = OptionalNumber(tr("Time limit"), tr(" ms"), usual, 100)
        self.time.setToolTip(tr("How long the project may compute for each test. 1000 ms is one second."))
        self.steps = OptionalNumber(tr("Step limit"), tr(" blocks"), tr("no limit"), 1_000_000)
        self.steps.setDecimals(0)
        self.steps.setGroupSeparatorShown(True)
        self.steps.setMaximum(10**12)
        self.steps.setToolTip(
            tr("How many blocks the project may run for each test. It is the same on every computer.")
        )
        self.memory = OptionalNumber(tr("Memory limit"), tr(" MB"), usual, 5)
        modes = {None: usual, True: tr("turbo mode on"), False: tr("turbo mode off")}
        self.turbo = Choice(tr("Turbo mode"), modes)
        self.seconds = OptionalNumber(tr("Stop it after"), tr(" seconds"), tr("no limit"), 10)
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
            "lines": tr("line by line"),
            "tokens": tr("word by word, however it is spaced"),
            "numbers": tr("only the numbers in it"),
            "contains": tr("the answer may be inside a sentence"),
        }
        self.compare = Choice(tr("Comparison"), ways)
        self.tolerance = OptionalNumber(tr("Numbers may be off by"), "", tr("no difference"), 0.001)
        self.tolerance.setToolTip(tr("By this much, or by this share of the expected number"))
        self.absolute = OptionalNumber(tr("Absolute error only"), "", tr("no difference"), 0.001)
        self.relative = OptionalNumber(tr("Relative error only"), "", tr("no difference"), 0.001)
        self.relative.setToolTip(tr("A share of the expected number: 0.01 is one in a hundred"))
        self.any_order = QCheckBox(tr("The answers may come in any order"))
        self.ignore_case = QCheckBox(tr("Capital and small letters count as the same"))
        self.allow_extra = QCheckBox(tr("Allow extra output, such as a greeting"))
        self.ignore_spacing = QCheckBox(tr("Extra spaces do not count"))
        self.ignore_empty_lines = QCheckBox(tr("Empty lines do not count"))
        self.line_credit = QCheckBox(tr("Each right line earns its share"))
        self._ticks = {
            "any_order": self.any_order,
            "ignore_case": self.ignore_case,
            "allow_extra": self.allow_extra,
            "ignore_spacing": self.ignore_spacing,
            "ignore_empty_lines": self.ignore_empty_lines,
            "line_credit": self.line_credit,
        }
        self.checker = CheckerField()
        self._bind(self.compare.currentIndexChanged, lambda: {"check.compare": self.compare.chosen})
        self._bind(self.tolerance.valueChanged, lambda: {"check.tolerance": self.tolerance.value()})
        self._bind(self.absolute.valueChanged, lambda: {"check.absolute_tolerance": self.absolute.value()})
        self._bind(self.relative.valueChanged, lambda: {"check.relative_tolerance": self.relative.value()})
        for key, tick in self._ticks.items():
            self._bind(tick.toggled, partial(self._read_tick, key))
        self._bind(self.checker.changed, lambda: self.checker.keys)
        rows = {
            tr("Comparison"): self.compare,
            tr("Numbers may be off by"): self.tolerance,
            tr("Absolute error only"): self.absolute,
            tr("Relative error only"): self.relative,
            tr("Own checker"): self.checker,
        }
        return _card(tr("Checking the output"), rows, *self._ticks.values())

    def _read_tick(self, key: str) -> dict[str, Any]:
        return {f"check.{key}": self._ticks[key].isChecked()}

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
        self.time.setSpecialValueText(tr("automatic") if settings.steps else tr("as usual"))
        self.turbo.choose(settings.turbo)
        self.endless.setChecked(not settings.must_finish)
        self.compare.choose(check.compare)
        for key, tick in self._ticks.items():
            tick.setChecked(getattr(check, key))
        self.checker.folder = draft.stored.folder if draft.stored else None
        self.checker.show_files(check.checker, check.program)
        for field in (self.compare, self.tolerance, self.absolute, self.relative, *self._ticks.values()):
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
        self._show_what_applies()
        self._showing = False

    def _show_what_applies(self) -> None:
        """A setting that is in use is always on show, and one that is being changed stays."""
        settings, wants_all = self._draft.settings, self.show_all.isChecked()
        check, by_lines = settings.check, settings.check.compare == "lines"
        shown: dict[QWidget, object] = {
            self.compare: check.compare != "answer",
            self.split: wants_all or settings.input.split != "lines",
            self.conventions: wants_all or settings.conventions != "auto",
            self.memory: wants_all or settings.memory,
            self.turbo: wants_all or settings.turbo is not None,
            self.seconds: wants_all or settings.game_seconds,
            self.absolute: wants_all or check.absolute_tolerance,
            self.relative: wants_all or check.relative_tolerance,
            self.checker: wants_all or self.checker.kind.chosen,
            self.ignore_spacing: by_lines or check.ignore_spacing,
            self.ignore_empty_lines: by_lines or check.ignore_empty_lines,
            self.line_credit: (by_lines and wants_all) or check.line_credit,
        }
        for field, is_shown in shown.items():
            self._show_row(field, bool(is_shown) or field.hasFocus())

    def _show_row(self, field: QWidget, is_shown: bool) -> None:
        next(each for each in self.findChildren(QFormLayout) if each.indexOf(field) >= 0).setRowVisible(field, is_shown)

    def _show_names(self, field: DataNamesField, way: str, names: tuple[str, ...], usual_list: str) -> None:
        self._show_row(field, way in ("list", "variables") or (way == "auto" and bool(names)))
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
    form.setRowWrapPolicy(QFormLayout.RowWrapPolicy.WrapLongRows)
    form.addRow(PlainLabel(title, bold=True, scale=1.1))
    for caption, field in rows.items():
        label = label_for(field, caption)
        label.setMinimumWidth(max(_CAPTION_WIDTH, label.sizeHint().width()))
        form.addRow(label, field)
    for tick in ticks:
        form.addRow(tick)
    return card
