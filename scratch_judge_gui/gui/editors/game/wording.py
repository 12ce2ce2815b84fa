"""Steps and their parts in plain words."""

from PySide6.QtCore import QObject

from scratch_judge_gui.gui.widgets.plain_text import number_text
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.nocode.model import Action, Change, Check, Relation, Step, Subject, ValueKind, When

EDGE, MOUSE_POINTER = "edge", "mouse pointer"


class Wording(QObject):
    def step(self, step: Step) -> str:
        return self._check(step) if isinstance(step, Check) else self._action(step)

    def word(self, word: str) -> str:
        """For one of the file's own words. Any other is a name, and stays as it is."""
        words: dict[str, str] = {
            "space": self.tr("space"),
            "enter": self.tr("enter"),
            "left arrow": self.tr("left arrow"),
            "right arrow": self.tr("right arrow"),
            "up arrow": self.tr("up arrow"),
            "down arrow": self.tr("down arrow"),
            EDGE: self.tr("the edge"),
            MOUSE_POINTER: self.tr("the mouse pointer"),
            model.ANY_SPRITE: self.tr("any sprite"),
            model.SHOWN: self.tr("shown"),
            model.HIDDEN: self.tr("hidden"),
            "solution": self.tr("my solution’s"),
            Change.GROWN: self.tr("grown"),
            Change.SHRUNK: self.tr("shrunk"),
            Change.CHANGED: self.tr("changed"),
            Change.NOT_CHANGED: self.tr("not changed"),
        }
        return words.get(word, word)

    def relation(self, relation: Relation) -> str:
        return {
            Relation.IS: self.tr("is"),
            Relation.IS_NOT: self.tr("is not"),
            Relation.ABOVE: self.tr("is above"),
            Relation.BELOW: self.tr("is below"),
            Relation.AT_LEAST: self.tr("is at least"),
            Relation.AT_MOST: self.tr("is at most"),
            Relation.BETWEEN: self.tr("is between"),
            Relation.CONTAINS: self.tr("contains"),
            Relation.HAS: self.tr("has"),
            Relation.WENT_UP_BY: self.tr("went up by"),
            Relation.WENT_DOWN_BY: self.tr("went down by"),
            Relation.TOUCHES: self.tr("touches"),
            Relation.DOES_NOT_TOUCH: self.tr("does not touch"),
            Relation.SAME_AS: self.tr("is the same as"),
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
                detail = self.tr("1 frame") if frames == 1 else self.tr("{count} frames").format(count=frames)
            case _:
                detail = ""
        sentences: dict[type, str] = {
            model.GreenFlag: self.tr("Click the green flag"),
            model.StopSign: self.tr("Click the stop sign"),
            model.Hold: self.tr("Hold down the {} key"),
            model.Release: self.tr("Let go of the {} key"),
            model.Press: self.tr("Press the {} key"),
            model.Click: self.tr("Click {}"),
            model.ClickAt: self.tr("Click at {}"),
            model.MoveMouse: self.tr("Move the mouse to {}"),
            model.MouseDown: self.tr("Hold down the mouse button"),
            model.MouseUp: self.tr("Let go of the mouse button"),
            model.Answer: self.tr("Answer “{}”"),
            model.Wait: self.tr("Wait {}"),
            model.WaitFrames: self.tr("Wait {}"),
            model.WaitUntilFinished: self.tr("Wait until the project has finished"),
            model.Remember: self.tr("Remember how things are now"),
        }
        return sentences[type(action)].format(detail)

    def _check(self, check: Check) -> str:
        subject = {
            Subject.X: self.tr("the x position of {}"),
            Subject.Y: self.tr("the y position of {}"),
            Subject.DIRECTION: self.tr("the direction of {}"),
            Subject.SIZE: self.tr("the size of {}"),
            Subject.COSTUME: self.tr("the costume of {}"),
            Subject.VISIBILITY: self.tr("the visibility of {}") if check.is_relative else "{}",
            Subject.SPEECH: self.tr("what {} says"),
            Subject.CLONES: self.tr("the number of clones of {}"),
            Subject.TOUCHING: "{}",
            Subject.VARIABLE: self.tr("the variable {}"),
            Subject.LIST: self.tr("the list {}"),
            Subject.LENGTH: self.tr("the length of the list {}"),
            Subject.BACKDROP: self.tr("the backdrop"),
            Subject.DRAWING: self.tr("the drawing"),
        }[check.subject].format(self._names(check.names))
        sentence = self.tr("{when}: {subject} {relation} {value}").format(
            when=self._when(check), subject=subject, relation=self.relation(check.relation), value=self._value(check)
        )
        if check.tolerance:
            return self.tr("{check}, give or take {amount}").format(check=sentence, amount=number_text(check.tolerance))
        return sentence

    def _when(self, check: Check) -> str:
        timed = check.seconds is not None
        return {
            When.NOW: self.tr("Check now"),
            When.WITHIN: self.tr("Check within {}"),
            When.ALWAYS: self.tr("Always, for {}") if timed else self.tr("Always, from here on"),
            When.NEVER: self.tr("Never, for {}") if timed else self.tr("Never, from here on"),
            When.AT_END: self.tr("Check at the end"),
        }[check.when].format(self._seconds(check.seconds or 0))

    def _value(self, check: Check) -> str:
        value, kind = check.value, model.value_kind(check.subject, check.relation)
        if isinstance(value, str):
            return self.word(value) if kind is ValueKind.CHOICE else f"“{value}”" if value else self.tr("nothing")
        if not isinstance(value, tuple):
            return number_text(value)
        parts = [part if isinstance(part, str) else number_text(part) for part in value]
        if kind is ValueKind.RANGE:
            return self.tr("{} and {}").format(*parts)
        if kind is ValueKind.NAMES:
            return self._names(tuple(parts))
        return ", ".join(f"“{part}”" for part in parts) or self.tr("empty")

    def _names(self, names: model.Names) -> str:
        shown = [self.word(name) if name in (EDGE, MOUSE_POINTER, model.ANY_SPRITE) else name for name in names]
        if len(shown) > 1:
            return self.tr("{name} (or {others})").format(name=shown[0], others=", ".join(shown[1:]))
        return "".join(shown) or "…"

    def _seconds(self, seconds: float) -> str:
        return self.tr("1 second") if seconds == 1 else self.tr("{count} seconds").format(count=number_text(seconds))
