"""Applies a rubric's rules to a project, and says what was found in words that a child can read."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from scratch_judge_gui.analysis.features import BLOCK_PREFIX, Specimen, specimens_of
from scratch_judge_gui.analysis.reach import Idle, Placed, Reach
from scratch_judge_gui.analysis.starter import Inheritance, Shapes
from scratch_judge_gui.analysis.thinking import SKILLS, TOP_LEVEL, level_in
from scratch_judge_gui.messages import Message, joined, sentences
from scratch_judge_gui.project import Block, Project
from scratch_judge_gui.project.block_messages import block_message
from scratch_judge_gui.project.labels import one_line
from scratch_judge_gui.rubric.model import Has, Keeps, Thinking

_MOST_BLOCKS = 50
_MOST_NAMED = 3


@dataclass(frozen=True, slots=True)
class Ruling:
    """A rule's credit from 0 to 1, why, and the `facts` of its result.

    Among those, "blocks" are the ones that were counted and "idle" the ones that were not, each as a sprite's index
    and a block's id.
    """

    credit: float
    why: Message
    facts: dict[str, Any] = field(default_factory=dict)


class Inspection:
    """One project, looked through once for any number of rules. `sprite` limits a rule to the sprite of that index."""

    def __init__(self, project: Project, starter: Shapes | None) -> None:
        self._reach, self._starter = Reach(project), starter
        self.inheritance = Inheritance(starter, self._reach) if starter else None

    def apply(self, rule: Has | Keeps | Thinking, sprite: int | None = None) -> Ruling:
        match rule:
            case Has():
                return self._count(rule, sprite)
            case Thinking():
                return self._add_levels(rule, sprite)
            case Keeps():
                return self._compare_scripts(sprite)

    def _count(self, rule: Has, sprite: int | None) -> Ruling:
        found = [each for each in specimens_of(rule.feature, self._reach) if sprite is None or each.concerns(sprite)]
        is_starters = self.inheritance.holds(rule.feature) if self.inheritance else lambda specimen: False
        own = [each for each in found if not is_starters(each)]
        counted, idle = [each for each in own if each.idle is None], [each for each in own if each.idle]
        blocks = (placed for each in counted for placed in each.blocks if sprite in (None, placed.sprite))
        facts = {"count": len(counted), "blocks": _named(blocks)}
        has = _uses(self._name(sprite), _amount(rule.feature, len(counted)))
        if rule.at_most is not None and len(counted) > rule.at_most:
            most = Message("rule.at-most", "It may have {most} at most.", most=rule.at_most)
            return Ruling(0, sentences(has, most if rule.at_most else Message("rule.none", "It may have none.")), facts)
        if len(counted) >= rule.least:
            return Ruling(1, has, facts)
        # One that blocks were made for says more than one that came with the empty project.
        idle.sort(key=lambda each: not each.blocks)
        parts = [has, _why_idle(rule.feature, idle[0])] if idle else [has]
        if len(own) < len(found):
            parts.append(Message("rule.starters", "What came with the starter does not count."))
        if counted or rule.least > 1:
            parts.append(Message("rule.at-least", "It needs {least}.", least=rule.least))
        return Ruling(0, sentences(*parts), facts | {"idle": _named(placed for each in idle for placed in each.blocks)})

    def _name(self, sprite: int | None) -> str | None:
        return None if sprite is None else one_line(self._reach.project.sprites[sprite].name)

    def _add_levels(self, rule: Thinking, sprite: int | None) -> Ruling:
        blocks = [placed for placed in self._reach.blocks if placed.idle is None and sprite in (None, placed.sprite)]
        if self.inheritance:
            blocks = [placed for placed in blocks if not self.inheritance.is_inherited(placed)]
        levels = {skill: level_in(skill, blocks) for skill in rule.skills}
        total, wanted = sum(each.level for each in levels.values()), rule.at_least or TOP_LEVEL * len(levels)
        each_skill = (
            Message("rule.skill", "{skill} {level}", skill=SKILLS[skill].name, level=each.level)
            for skill, each in levels.items()
        )
        in_detail = Message(
            "rule.levels", "Its levels, out of {top}: {levels}.", top=TOP_LEVEL, levels=joined(each_skill, ", ")
        )
        why = sentences(_reaches(self._name(sprite), total, wanted), in_detail)
        facts = {
            "skills": {skill: each.level for skill, each in levels.items()},
            "blocks": _named(placed for each in levels.values() for placed in each.blocks[:2]),
        }
        return Ruling(min(total / wanted, 1), why, facts)

    def _compare_scripts(self, sprite: int | None) -> Ruling:
        assert self.inheritance and self._starter
        pairs = self.inheritance.scripts()
        if sprite is not None:
            origin = self.inheritance.origin_of(sprite)
            if origin is None:
                return Ruling(
                    0, Message("rule.foreign", '"{sprite}" is not from the starter.', sprite=self._name(sprite))
                )
            pairs = [(hat, copy) for hat, copy in pairs if hat.sprite == origin]
        facts = {"blocks": _named(copy for _, copy in pairs if copy)}
        if not (changed := [hat for hat, copy in pairs if copy is None]):
            return Ruling(1, Message("rule.kept", "The starter's scripts are all still there."), facts)
        parts = [
            Message(
                "rule.changed",
                'The starter\'s script "{hat}" in {sprite} was changed or deleted.',
                hat=block_message(hat.block),
                sprite=one_line(self._starter.reach.project.sprites[hat.sprite].name),
            )
            for hat in changed[:_MOST_NAMED]
        ]
        if more := len(changed) - len(parts):
            parts.append(
                Message.counted(
                    "rule.more-changed",
                    "{count} more script was changed or deleted.",
                    "{count} more scripts were changed or deleted.",
                    more,
                )
            )
        return Ruling(0, sentences(*parts), facts)


def _uses(sprite: str | None, amount: Message) -> Message:
    if sprite is None:
        return Message("rule.has", "The project uses {amount}.", amount=amount).to_pupil("Your project uses {amount}.")
    return Message("rule.has", '"{sprite}" uses {amount}.', sprite=sprite, amount=amount)


def _reaches(sprite: str | None, total: int, wanted: int) -> Message:
    levels = {"total": total, "wanted": wanted}
    if sprite is None:
        reached = Message("rule.total", "The project reaches {total}, and {wanted} earns full marks.", **levels)
        return reached.to_pupil("Your project reaches {total}, and {wanted} earns full marks.")
    return Message("rule.total", '"{sprite}" reaches {total}, and {wanted} earns full marks.', sprite=sprite, **levels)


def _named(blocks: Iterable[Placed]) -> list[list[int | str]]:
    return [[placed.sprite, placed.block.id] for placed in list(dict.fromkeys(blocks))[:_MOST_BLOCKS]]


def _amount(feature: str, count: int) -> Message:
    if feature.startswith(BLOCK_PREFIX):
        block = block_message(Block("", feature.removeprefix(BLOCK_PREFIX)))
        return Message.counted(
            "amount.block", '{count} "{block}" block', '{count} "{block}" blocks', count, block=block
        )
    one = _AMOUNTS[feature]
    return Message(one.code, one.wording, count=count)


def _why_idle(feature: str, specimen: Specimen) -> Message:
    assert specimen.idle
    if specimen.idle is Idle.UNUSED:
        return Message(
            "idle.unused", 'There is "{name}", but no script that runs uses it.', name=one_line(specimen.name)
        )
    why = _WHY_IDLE[specimen.idle]
    return Message(why.code, why.wording, amount=_amount(feature, 1))


_AMOUNTS = {
    # Translators: These are the {amount} of "The project uses {amount}." and "There is {amount}, but…".
    "sprites": Message.counted("amount.sprites", "{count} sprite", "{count} sprites", 1),
    "scripts": Message.counted("amount.scripts", "{count} script", "{count} scripts", 1),
    "loops": Message.counted("amount.loops", "{count} loop", "{count} loops", 1),
    "conditions": Message.counted("amount.conditions", '{count} "if" block', '{count} "if" blocks', 1),
    "variables": Message.counted("amount.variables", "{count} variable", "{count} variables", 1),
    "lists": Message.counted("amount.lists", "{count} list", "{count} lists", 1),
    "custom blocks": Message.counted("amount.custom", "{count} custom block", "{count} custom blocks", 1),
    "custom blocks with inputs": Message.counted(
        "amount.custom-inputs", "{count} custom block with inputs", "{count} custom blocks with inputs", 1
    ),
    "messages": Message.counted("amount.messages", "{count} message", "{count} messages", 1),
    "clones": Message.counted("amount.clones", '{count} "create clone" block', '{count} "create clone" blocks', 1),
    "costumes": Message.counted("amount.costumes", "{count} costume in turn", "{count} costumes in turn", 1),
    "backdrops": Message.counted("amount.backdrops", "{count} backdrop in turn", "{count} backdrops in turn", 1),
    "sounds": Message.counted("amount.sounds", "{count} sound", "{count} sounds", 1),
}
_WHY_IDLE = {
    Idle.LOOSE: Message("idle.loose", "There is {amount}, but it is not under a hat.", amount="").to_pupil(
        'There is {amount}, but it is not under a hat block such as "when green flag clicked".'
    ),
    Idle.NOT_CALLED: Message("idle.not-called", 'There is {amount}, but nothing calls its "define" script.', amount=""),
    Idle.NO_MESSAGE: Message(
        "idle.no-message", "There is {amount}, but the message for its script is never sent.", amount=""
    ),
    Idle.NO_BACKDROP: Message(
        "idle.no-backdrop", "There is {amount}, but the backdrop for its script never comes.", amount=""
    ),
    Idle.NO_CLONE: Message(
        "idle.no-clone", "There is {amount}, but its script is for clones, and none is made.", amount=""
    ),
    Idle.NOT_REACHED: Message("idle.not-reached", "There is {amount}, but its script never gets that far.", amount=""),
    Idle.EMPTY: Message("idle.empty", "There is {amount}, but it has no blocks to run.", amount=""),
    Idle.NO_CONDITION: Message(
        "idle.no-condition", "There is {amount}, but the gap for its condition is empty.", amount=""
    ),
    Idle.NOT_RECEIVED: Message("idle.not-received", "There is {amount}, but no script receives it.", amount=""),
}
