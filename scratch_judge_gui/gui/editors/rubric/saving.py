"""Saving a rubric, after a look for unfinished items and for marks that would be lost."""

from PySide6.QtWidgets import QWidget

from scratch_judge_gui.gui.editors.common.saving import BaseSaving, Next
from scratch_judge_gui.gui.editors.rubric.draft import RubricDraft, RubricOnDisk, read_stored
from scratch_judge_gui.gui.widgets.plain_text import shorten
from scratch_judge_gui.messages import tr, tr_count


class RubricSaving(BaseSaving[RubricOnDisk]):
    def __init__(self, draft: RubricDraft, window: QWidget) -> None:
        super().__init__(draft, read_stored, window)
        self._draft = draft

    def _review(self, go_on: Next) -> None:
        draft = self._draft
        for place, item in enumerate(draft.items):
            if fault := draft.fault_in(item):
                draft.select(place)
                self._complain(tr("The item “{name}” is not finished. {fault}", name=item.name, fault=fault))
                return
        if dropped := draft.dropped_by_eye:
            text = tr_count(
                "Marks by eye go by an item’s name, and this one was renamed or taken out:\n{names}\n\n"
                "Marks that you gave for it will stop counting. They come back if the name does.",
                "Marks by eye go by an item’s name, and these {count} were renamed or taken out:\n{names}\n\n"
                "Marks that you gave for them will stop counting. They come back if the names do.",
                len(dropped),
                names="\n".join(f"•  {shorten(name, 80)}" for name in dropped),
            )
            self._ask(text, {tr("&Save Anyway"): go_on})
        else:
            go_on()

    def _share_with(self, found: RubricOnDisk, then: Next) -> None:
        def join() -> None:
            self._draft.join(found)
            self._write(found, then)

        self._ask(tr("This folder has a rubric already. Add your items to it?"), {tr("&Add Mine"): join})
