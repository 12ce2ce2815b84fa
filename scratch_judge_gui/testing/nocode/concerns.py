"""Which blocks a failed check was about, so that its cause can be found."""

from scratch_judge_gui.engine import Slot
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.causes import Concern, motion_concern, variable_concern
from scratch_judge_gui.testing.nocode.looking import Sight
from scratch_judge_gui.testing.nocode.model import HIDDEN, RUNNING, Change, Check, Motion, Relation, Subject, When
from scratch_judge_gui.testing.play import Play
from scratch_judge_gui.testing.record import filled

_TURNING = blocks.TURNS | {blocks.EDGE_BOUNCE}, Message("lack.turn", "No block turns {name}.", name="")
_DOERS: dict[object, tuple[frozenset[str], Message]] = {
    Subject.DIRECTION: _TURNING,
    Motion.TURNED: _TURNING,
    Motion.GONE: (
        frozenset({"looks_hide", "control_delete_this_clone", "motion_goto", "motion_gotoxy", "motion_sety"}),
        Message("lack.gone", "No block hides {name}, deletes it or sends it elsewhere.", name=""),
    ),
    Subject.SIZE: (
        frozenset({"looks_setsizeto", "looks_changesizeby"}),
        Message("lack.size", "No block sets the size of {name}.", name=""),
    ),
    Subject.COSTUME: (blocks.COSTUMES, Message("lack.costume", "No block changes the costume of {name}.", name="")),
    Subject.VISIBILITY: (
        frozenset({"looks_show", "looks_hide"}),
        Message("lack.visibility", "No block shows or hides {name}.", name=""),
    ),
    HIDDEN: (frozenset({"looks_hide"}), Message("lack.hide", "No block hides {name}.", name="")),
    Subject.SPEECH: (blocks.SPEECH, Message("lack.speech", "No block makes {name} say anything.", name="")),
    Subject.BACKDROP: (blocks.BACKDROPS, Message("lack.backdrop", "No block changes the backdrop.")),
}


def concern_of(play: Play, check: Check, sight: Sight, since: int) -> Concern:
    is_standing = check.when in (When.ALWAYS, When.NEVER)
    unwanted = is_standing or check.value in (Change.NOT_CHANGED, Motion.NOT_MOVED)
    concern = _concern(play, check, sight, since if check.is_relative or is_standing else 0)
    if check.subject is Subject.GAME:
        unwanted = (check.value == RUNNING) != (check.when is When.NEVER)
    return concern._replace(unwanted=unwanted)


def _concern(play: Play, check: Check, sight: Sight, since: int) -> Concern:
    scripts, sprite = play.game.scripts, sight.sprite
    if sprite is not None and sight.variable is not None:
        slot = Slot(sprite, sight.variable)
        is_ever_set = any(spot.opcode == blocks.SET for spot in scripts.writers.get(slot, ()))
        if check.relation is Relation.IS and check.value == 0 and not is_ever_set:
            lack = Message("lack.reset", 'No block sets "{name}", so it starts as it was saved.', name=sight.name)
            return Concern(lack=lack)
        rises = check.relation is Relation.WENT_UP_BY or (check.is_relative and check.value == Change.GROWN)
        falls = check.relation is Relation.WENT_DOWN_BY or (check.is_relative and check.value == Change.SHRUNK)
        return variable_concern(play, slot, since, rises - falls)
    if check.subject is Subject.GAME:
        stops = [spot for spot in scripts.spots if spot.stops_all]
        return Concern((), stops, Message("lack.stop", 'The project has no "stop all" block.'), since)
    sprites = () if sprite is None else (sprite, *sight.others)
    must_hide = check.subject is Subject.VISIBILITY and check.value == HIDDEN and check.when is not When.NEVER
    if known := _DOERS.get(check.value if check.subject is Subject.MOTION or must_hide else check.subject):
        spots = scripts.spots if sprite is None else scripts.of_sprite[sprite]
        doers = [spot for spot in spots if spot.opcode in known[0]]
        return Concern(sprites, doers, filled(known[1], name=sight.name), since, check.subject is Subject.SPEECH)
    if sprite is None or check.subject in (Subject.TOUCHING, Subject.CLONES):
        return Concern(sprites, since=since, must_show=check.subject is Subject.TOUCHING)
    return motion_concern(play, sprite, since, lasting=check.value == Motion.KEPT_MOVING)
