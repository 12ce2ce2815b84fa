"""Steps on the screen, each as a sentence: their list, and the dialog in which one is added or changed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFormLayout, QFrame, QWidget

from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.gui.editors.common.fields import Vocabulary, as_they_are
from scratch_judge_gui.gui.widgets import plain_text, theme
from scratch_judge_gui.gui.widgets.dialogs import ThemedDialog
from scratch_judge_gui.gui.widgets.layout import STRETCH, column
from scratch_judge_gui.gui.widgets.plain_text import PlainLabel
from scratch_judge_gui.gui.widgets.rows import RowCell, Rows
from scratch_judge_gui.gui.widgets.theme import Tone
from scratch_judge_gui.messages import tr, translated
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.errors import words_of
from scratch_judge_gui.testing.nocode import wording
from scratch_judge_gui.testing.nocode.model import OF_THE_STAGE, Check, Step, Subject, ValueKind, value_kind
from scratch_judge_gui.testing.nocode.steps import parse_step, spell_step

_WIDTH = 580
_LONGEST_SENTENCE = 150


class StepRows(Rows):
    def __init__(self, title: str) -> None:
        super().__init__(title, ["", title], self._cell, numbered=True)
        self.steps: Sequence[Step] = ()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.refresh(0)

    def show_steps(self, steps: Sequence[Step]) -> None:
        self.steps = steps
        self.refresh(len(steps))

    def _cell(self, place: int, section: int) -> RowCell:
        if place >= len(self.steps):
            return RowCell()
        step = self.steps[place]
        if section == 0:
            return RowCell(str(place + 1), muted=True)
        if isinstance(step, Check | actions.Trial):
            hint = step.hint if isinstance(step, Check) else translated(step.explanation)
            return RowCell(_sentence(step), icon="inspect", meaning=hint, icon_tone=Tone.ACCENT)
        return RowCell(_sentence(step), icon="run")


class StepForm(QWidget):
    changed = Signal()

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary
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


class StepDialog(ThemedDialog):
    made = Signal(object)  # the Step

    def __init__(self, parent: QWidget, title: str, form: StepForm, has_solution: bool) -> None:
        super().__init__(parent, title, tr("OK"))
        self.form, self._has_solution = form, has_solution
        self.sentence = PlainLabel(bold=True, wrap=True)
        self.advice = PlainLabel(muted=True, wrap=True)
        card = QFrame()
        card.setProperty("role", "card")
        card.setMinimumHeight(self.fontMetrics().height() * 4 + 2 * theme.GAP)
        column(self.sentence, self.advice, STRETCH, on=card, spacing=2)
        self.column.addLayout(column(form, STRETCH, card, self.buttons))
        # With a row to spare, so that the buttons stay put as rows come and go.
        self.resize(_WIDTH, self.sizeHint().height() + self.fontMetrics().height())
        self.setMinimumWidth(_WIDTH)
        self.accept_button.setDefault(True)
        form.changed.connect(self._refresh)
        self.accepted.connect(lambda: self.made.emit(parse_step(spell_step(form.step()))))
        self._refresh()

    def _refresh(self) -> None:
        step = self.form.step()
        objection = self._objection(step)
        self.sentence.setText(plain_text.shorten(_sentence(step), _LONGEST_SENTENCE))
        self.advice.setText(plain_text.shorten(objection or self.form.explanation(), plain_text.MAX_TOOLTIP))
        self.accept_button.setEnabled(not objection)

    def _objection(self, step: Step) -> str:
        if isinstance(step, Check) and step.subject is Subject.DRAWING:
            if not self._has_solution:
                return tr("Choose your solution first, at the top of the editor.")
        elif _lacks_a_name(step):
            if self._has_solution:
                return tr("Pick a name from the list, or type one.")
            return tr("Type a name. To pick from a list, choose your solution at the top of the editor.")
        return refusal_of(step)


def refusal_of(*steps: Step) -> str:
    """Why the file would not take them, if so."""
    try:
        for step in steps:
            parse_step(spell_step(step))
    except Mistake as mistake:
        return words_of(mistake)
    return ""


def things_to_touch(vocabulary: Vocabulary, stand_ins: Sequence[str], *, colours: bool) -> dict[str, str]:
    """The words for each."""
    worded = {name: translated(wording.stand_in(name)) for name in stand_ins}
    return as_they_are(vocabulary.sprites) | worded | as_they_are(vocabulary.colours if colours else ())


def _sentence(step: Step) -> str:
    return translated(wording.sentence(step, plain_text.number_text))


def _lacks_a_name(step: Step) -> bool:
    if not isinstance(step, Check):
        return () in vars(step).values()
    lacks_value = value_kind(step.subject, step.relation) is ValueKind.NAMES and not step.value
    return lacks_value or (not step.names and step.subject not in OF_THE_STAGE)
