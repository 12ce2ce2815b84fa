"""Steps and their parts in plain words."""

from PySide6.QtCore import QObject

from scratch_judge_gui.gui.widgets.plain_text import number_text
from scratch_judge_gui.messages import tr
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.model import Action, Change, Check, Relation, Step, Subject, ValueKind, When

EDGE, MOUSE_POINTER = "edge", "mouse pointer"


class Wording(QObject):
    def step(self, step: Step) -> str:
        return self._check(step) if isinstance(step, Check) else self._action(step)

    def word(self, word: str) -> str:
        """For one of the file's own words. Any other is a name, and stays as it is."""
        words: dict[str, str] = {
            "space": tr("space"),
            "enter": tr("enter"),
            "left arrow": tr("left arrow"),
            "right arrow": tr("right arrow"),
            "up arrow": tr("up arrow"),
            "down arrow": tr("down arrow"),
            EDGE: tr("the edge"),
            MOUSE_POINTER: tr("the mouse pointer"),
            model.ANY_SPRITE: tr("any sprite"),
            model.SHOWN: tr("shown"),
            model.HIDDEN: tr("hidden"),
            "solution": tr("my solution’s"),
            Change.GROWN: tr("grown"),
            Change.SHRUNK: tr("shrunk"),
            Change.CHANGED: tr("changed"),
            Change.NOT_CHANGED: tr("not changed"),
        }
        return words.get(word, word)

    def relation(self, relation: Relation) -> str:
        return {
            Relation.IS: tr("is"),
            Relation.IS_NOT: tr("is not"),
            Relation.ABOVE: tr("is above"),
            Relation.BELOW: tr("is below"),
            Relation.AT_LEAST: tr("is at least"),
            Relation.AT_MOST: tr("is at most"),
            Relation.BETWEEN: tr("is between"),
            Relation.CONTAINS: tr("contains"),
            Relation.HAS: tr("has"),
            Relation.WENT_UP_BY: tr("went up by"),
            Relation.WENT_DOWN_BY: tr("went down by"),
            Relation.TOUCHES: tr("touches"),
            Relation.DOES_NOT_TOUCH: tr("does not touch"),
            Relation.SAME_AS: tr("is the same as"),
        }[relation]

    def _action(self, action: Action) -> str:
        match action:
            case model.Hold(key) | model.Release(key) | model.Press(key):
                detail = self.word(key)
            case model.Click(names):
                detail = self._names(names)
            case model.ClickAt(x, y) | model.MoveMouse(x, y):
                detail = f"x: {number_text(round(x, 1))}  y: {number_text(round(y, 1))}"
            case model.Answer(text):
                detail = text
            case model.Wait(seconds):
                detail = self._seconds(seconds)
            case model.WaitFrames(frames):
                detail = tr("1 frame") if frames == 1 else tr("{count} frames", count=frames)
            case _:
                detail = ""
        sentences: dict[type, str] = {
            model.GreenFlag: tr("Click the green flag"),
            model.StopSign: tr("Click the stop sign"),
            model.Hold: tr("Hold down the {} key"),
            model.Release: tr("Let go of the {} key"),
            model.Press: tr("Press the {} key"),
            model.Click: tr("Click {}"),
            model.ClickAt: tr("Click at {}"),
            model.MoveMouse: tr("Move the mouse to {}"),
            model.MouseDown: tr("Hold down the mouse button"),
            model.MouseUp: tr("Let go of the mouse button"),
            model.Answer: tr("Answer “{}”"),
            model.Wait: tr("Wait {}"),
            model.WaitFrames: tr("Wait {}"),
            model.WaitUntilFinished: tr("Wait until the project has finished"),
            model.Remember: tr("Remember how things are now"),
        }
        return sentences[type(action)].format(detail)

    def _check(self, check: Check) -> str:
        subject = {
            Subject.X: tr("the x position of {}"),
            Subject.Y: tr("the y position of {}"),
            Subject.DIRECTION: tr("the direction of {}"),
            Subject.SIZE: tr("the size of {}"),
            Subject.COSTUME: tr("the costume of {}"),
            Subject.VISIBILITY: tr("the visibility of {}") if check.is_relative else "{}",
            Subject.SPEECH: tr("what {} says"),
            Subject.CLONES: tr("the number of clones of {}"),
            Subject.TOUCHING: "{}",
            Subject.VARIABLE: tr("the variable {}"),
            Subject.LIST: tr("the list {}"),
            Subject.LENGTH: tr("the length of the list {}"),
            Subject.BACKDROP: tr("the backdrop"),
            Subject.DRAWING: tr("the drawing"),
        }[check.subject].format(self._names(check.names))
        sentence = tr(
            "{when}: {subject} {relation} {value}",
            when=self._when(check),
            subject=subject,
            relation=self.relation(check.relation),
            value=self._value(check),
        )
        if check.tolerance:
            return tr("{check}, give or take {amount}", check=sentence, amount=number_text(check.tolerance))
        return sentence

    def _when(self, check: Check) -> str:
        timed = check.seconds is not None
        return {
            When.NOW: tr("Check now"),
            When.WITHIN: tr("Check within {}"),
            When.ALWAYS: tr("Always, for {}") if timed else tr("Always, from here on"),
            When.NEVER: tr("Never, for {}") if timed else tr("Never, from here on"),
            When.AT_END: tr("Check at the end"),
        }[check.when].format(self._seconds(check.seconds or 0))

    def _value(self, check: Check) -> str:
        value, kind = check.value, model.value_kind(check.subject, check.relation)
        if isinstance(value, str):
            return self.word(value) if kind is ValueKind.CHOICE else f"“{value}”" if value else tr("nothing")
        if not isinstance(value, tuple):
            return number_text(value)
        parts = [part if isinstance(part, str) else number_text(part) for part in value]
        if kind is ValueKind.RANGE:
            return tr("{} and {}").format(*parts)
        if kind is ValueKind.NAMES:
            return self._names(tuple(parts))
        return ", ".join(f"“{part}”" for part in parts) or tr("empty")

    def _names(self, names: model.Names) -> str:
        shown = [self.word(name) if name in (EDGE, MOUSE_POINTER, model.ANY_SPRITE) else name for name in names]
        if len(shown) > 1:
            return tr("{name} (or {others})", name=shown[0], others=", ".join(shown[1:]))
        return "".join(shown) or "…"

    def _seconds(self, seconds: float) -> str:
        return tr("1 second") if seconds == 1 else tr("{count} seconds", count=number_text(seconds))
