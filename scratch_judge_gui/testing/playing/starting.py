"""Finds out how a game is started, as a teacher would: the flag, and then whatever else brings it to life."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import NamedTuple

from scratch_judge_gui.engine import Machine, OutOfMemory, UnknownBlock
from scratch_judge_gui.engine.text import from_units
from scratch_judge_gui.messages import Message
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing import scripts as blocks
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.record import Action, logged
from scratch_judge_gui.testing.scripts import ScriptMap, Spot
from scratch_judge_gui.testing.touches import stage_of
from scratch_judge_gui.testing.tracking import MOVES_OF_MOTION

_FLAG = Action(0, "green_flag")
_STEERING_KEYS = ("left arrow", "right arrow", "up arrow", "down arrow", "W", "A", "S", "D")
# The search is bounded by counts and never by the clock, so that it finds the same on every computer.
_MOST_REHEARSALS = 40
_MOST_STEPS = 1_500_000
_MOST_CUES = 8
_MOST_TAKEN_CLEAR = 4
LONGEST_OPENING_SECONDS = 40
# In frames.
_TO_REACT = 8
_TO_LAST = 35
_TO_WATCH = 75
_TO_GIVE_UP = 320
_AT_MOST = 600


class Opening(NamedTuple):
    """`cues` start the game, which is under way at the frame `ready`. `movers` are the sprites that then move.

    `intro_ends` is the frame in which play begins, after any greeting or countdown.
    """

    cues: tuple[Action, ...]
    ready: int
    movers: frozenset[int]
    intro_ends: int


@dataclass
class _Rehearsal:
    """What followed the last of the cues. `working` are the sites that a game in play keeps coming back to."""

    cues: tuple[Action, ...]
    sites: set[int] = field(default_factory=set)
    working: set[int] = field(default_factory=set)
    movers: set[int] = field(default_factory=set)
    first_motion: int | None = None
    first_play: int | None = None
    last_news: int = 0
    lifetime: int = _TO_WATCH
    question: str | None = None
    clicks: list[tuple[str, ...]] = field(default_factory=list)
    free_place: tuple[float, float] = (0, 0)


def find_opening(game: CompiledGame) -> Opening:
    best = _Search(game).best()
    last = best.cues[-1].frame
    intro_ends = best.first_play if best.first_play and best.first_play > last + _TO_LAST else last
    return Opening(best.cues, best.first_motion or last + 2, frozenset(best.movers), intro_ends)


def words_for(cue: Action) -> Message:
    match cue.kind:
        case "press":
            return logged(actions.Press.wording, key=actions.KEYS.get(cue.words[0], cue.words[0].lower()))
        case "click" if cue.words:
            return logged(actions.Click.wording, sprite=cue.words[0])
        case "click_at":
            return logged(actions.ClickAt.wording, x=round(cue.x), y=round(cue.y))
        case "answer":
            return logged(actions.Answer.wording, text=cue.words[0])
        case "put":
            return logged(actions.PutAt.wording, sprite=cue.words[2], x=round(cue.x), y=round(cue.y))
        case "broadcast":
            return Message("game.broadcast", "Broadcast {name}", name=cue.words[0])
    return Message("game.flag-again", "Green flag once more") if cue.frame else logged(actions.GreenFlag.wording)


class _Search:
    def __init__(self, game: CompiledGame) -> None:
        self._game, self._scripts = game, game.scripts
        self._weights = _weights(game.scripts)
        self._rehearsals = self._steps = 0

    def best(self) -> _Rehearsal:
        best = self._rehearse((_FLAG,), None)
        if best.sites and (best.lifetime < _TO_WATCH or not self._is_in_play(best) or self._idle_loops(best)):
            # What was saved may end the game at once, while the first flag is still putting it right.
            again = self._rehearse((_FLAG, _FLAG._replace(frame=2)), None)
            if again.lifetime > best.lifetime + _TO_REACT or (
                again.lifetime >= best.lifetime and self._gains(again, best)
            ):
                best = again
        best = self._taken_clear(best) if best.lifetime < _TO_LAST / 2 else best
        seen, waiting = set(best.sites), deque([best])
        while waiting:
            earlier = waiting.popleft()
            if earlier is not best and self._is_in_play(best):
                continue
            for cue in self._next_cues(earlier):
                if self._is_spent(spare=_MOST_CUES):
                    break
                later = self._rehearse((*earlier.cues, cue), earlier)
                if self._gains(later, best) or (not best.sites and later.sites and not _only_steers(cue)):
                    best = later
                    waiting.appendleft(later)
                elif later.sites - seen and not _only_steers(cue):
                    waiting.append(later)  # Perhaps a page of a menu.
                seen |= later.sites
        return best if self._is_in_play(best) else self._by_message(best)

    def _taken_clear(self, best: _Rehearsal) -> _Rehearsal:
        """For a ball that was saved where the last game ended, and that no script puts back. A player drags it away."""
        sprites = self._scripts.project.sprites
        moving = dict.fromkeys(s.sprite for s in self._scripts.spots if s.opcode in blocks.MOVES and s.repeats)
        for sprite in list(moving)[:_MOST_TAKEN_CLEAR]:
            put = Action(0, "put", (str(sprite), "0", sprites[sprite].name), 0.0, 60.0)
            if (cleared := self._rehearse((put, *best.cues), None)).lifetime > best.lifetime + _TO_REACT:
                return cleared
        return best

    def _by_message(self, best: _Rehearsal) -> _Rehearsal:
        """For a start button that no click has reached."""
        sends = (spot for spot in self._scripts.spots if spot.opcode in blocks.BROADCASTS)
        by_buttons = [spot for spot in sends if spot.head.opcode in blocks.CLICK_HATS and spot.site not in best.sites]
        earlier = best
        for message in dict.fromkeys(name for spot in by_buttons for name in spot.choices("BROADCAST_OPTION")):
            if not self._is_spent():
                later = self._rehearse((*earlier.cues, Action(earlier.last_news + 1, "broadcast", (message,))), earlier)
                best = later if self._is_in_play(later) and self._gains(later, best) else best
        return best

    def _is_spent(self, spare: int = 0) -> bool:
        return self._rehearsals >= _MOST_REHEARSALS - spare or self._steps > _MOST_STEPS

    def _is_in_play(self, rehearsal: _Rehearsal) -> bool:
        return bool(rehearsal.movers) and any(_feels(self._scripts.at_site[site]) for site in rehearsal.working)

    def _idle_loops(self, rehearsal: _Rehearsal) -> bool:
        """Whether a loop was reached and yet never went round."""
        loops = (spot for spot in self._scripts.spots if spot.opcode in blocks.LOOPS and spot.site in rehearsal.sites)
        return any(not any(each.site in rehearsal.sites for each in self._scripts.inside(loop)) for loop in loops)

    def _gains(self, later: _Rehearsal, best: _Rehearsal) -> bool:
        def life(rehearsal: _Rehearsal) -> int:
            return sum(self._weights[site] for site in rehearsal.working) + 2 * len(rehearsal.movers)

        return bool(later.working - best.sites or later.movers - best.movers) and life(later) > life(best)

    def _next_cues(self, earlier: _Rehearsal) -> Iterator[Action]:
        late = earlier.last_news + 1
        if len(earlier.cues) >= _MOST_CUES or late > 30 * LONGEST_OPENING_SECONDS - _AT_MOST:
            return
        if earlier.question is not None:
            yield from (Action(late, "answer", (text,)) for text in _answers(self._scripts, earlier.question))
            return
        early = earlier.cues[-1].frame + 2
        is_waiting = not self._is_in_play(earlier)
        starters = _start_keys(self._scripts)
        keys = [key for key in self._scripts.keys if is_waiting or key in starters or key not in _STEERING_KEYS]
        for frame in dict.fromkeys(
            (late, early) if is_waiting and earlier.movers else (late if is_waiting else early,)
        ):
            for names in earlier.clicks:
                yield Action(frame, "click", names) if names else Action(frame, "click_at", (), *earlier.free_place)
            for key in sorted(keys, key=lambda key: key in _STEERING_KEYS and key not in starters):
                yield Action(frame, "press", (key,))

    def _rehearse(self, cues: tuple[Action, ...], earlier: _Rehearsal | None) -> _Rehearsal:
        play, begin = Play(self._game), cues[-1].frame
        play.order(*cues)
        rehearsal = _Rehearsal(cues, last_news=begin + 1)
        try:
            while play.machine.frames < begin:
                play.step()
            self._watch(play, rehearsal, earlier)
        except (OutOfMemory, UnknownBlock):
            pass  # The marked run will meet it too, and say so.
        self._rehearsals += 1
        self._steps += play.observer.position
        rehearsal.sites = {site for site in play.observer.last_run if site is not None}
        if question := play.machine.questions.open:
            rehearsal.question = from_units(question.text)
        rehearsal.clicks = list(_clicks(self._scripts, play.machine))
        if () in rehearsal.clicks:
            pick = stage_of(play.machine).onlooker().pick
            grid = product((0, 100, -100, 200, -200), (0, 80, -80, 150, -150))
            rehearsal.free_place = next((place for place in grid if pick(*place) is None), (0, 0))
        return rehearsal

    def _watch(self, play: Play, rehearsal: _Rehearsal, earlier: _Rehearsal | None) -> None:
        machine, begin = play.machine, play.machine.frames
        visits, moves, known = Counter[int](), Counter(play.tracker.moves), set(play.observer.last_run)
        last_moves: dict[int, int] = {}
        first_runs = dict.fromkeys(known, begin)
        end, has_effect = begin + _TO_GIVE_UP, earlier is None
        while machine.frames < min(end, begin + _AT_MOST) and play.observer.position < _MOST_STEPS / 5:
            play.step()
            frame, ran = machine.frames, play.observer.ran
            visits.update(ran & self._weights.keys())
            if news := ran - known:
                known |= news
                first_runs |= dict.fromkeys(news, frame)
                rehearsal.last_news = frame
                has_effect = has_effect or bool(earlier and news - earlier.sites)
                if not rehearsal.movers or not news.isdisjoint(self._weights):
                    end = frame + (_TO_WATCH if rehearsal.movers else _TO_GIVE_UP)
            movers = {sprite for sprite, count in (play.tracker.moves - moves).items() if count >= MOVES_OF_MOTION}
            if movers and not rehearsal.movers:
                rehearsal.first_motion, end = frame - MOVES_OF_MOTION + 2, frame + _TO_WATCH
            rehearsal.movers = movers
            last_moves |= {target.data.index: frame for target in play.tracker.steps}
            if play.stopped_by is not None:
                rehearsal.lifetime = min(rehearsal.lifetime, frame - begin)
            is_over = not machine.scheduler.running or (machine.questions.open and not movers)
            if frame > begin + _TO_REACT and (is_over or not has_effect):
                break
        if rehearsal.first_motion:
            going_on = (
                s
                for s in self._scripts.spots
                if play.observer.last_run.get(s.site, 0) > rehearsal.first_motion + _TO_REACT
            )
            playing = [spot for spot in going_on if _feels(spot) or (spot.opcode == blocks.CHANGE and spot.repeats)]
            begun = (
                first_runs[each.site] for spot in playing for each in (spot, *spot.around()) if each.site in first_runs
            )
            rehearsal.first_play = min([rehearsal.first_motion, *begun])
        spots = self._scripts.at_site
        lasting = (*blocks.LOOPS, "control_wait_until")
        rehearsal.working = {
            site for site, count in visits.items() if count >= MOVES_OF_MOTION or spots[site].opcode in lasting
        }
        if earlier and self._is_in_play(earlier) and play.stopped_by is None:
            # A jump or a shot is soon over, and starts nothing.
            lately = machine.frames - _TO_LAST
            rehearsal.working -= {s for s in rehearsal.working - earlier.sites if play.observer.last_run[s] < lately}
            rehearsal.movers -= {s for s in rehearsal.movers - earlier.movers if last_moves.get(s, 0) < lately}


def _weights(scripts: ScriptMap) -> dict[int, int]:
    """How much each site says that a game is in play. A title screen moves too, but looks for no touches."""
    asking = {outer for spot in scripts.spots if spot.opcode == "sensing_askandwait" for outer in spot.around()}
    weights = {}
    for site, spot in scripts.at_site.items():
        if _feels(spot):
            weights[site] = 4
        elif spot.opcode in blocks.MOVES or (spot.opcode in blocks.LOOPS and spot not in asking):
            weights[site] = 1
    return weights


def _feels(spot: Spot) -> bool:
    return spot.opcode == blocks.EDGE_BOUNCE or (spot.has(blocks.TOUCHES) and "_mouse_" not in spot.named_sprites)


def _only_steers(cue: Action) -> bool:
    return cue.kind == "press" and cue.words[0] in _STEERING_KEYS


def _start_keys(scripts: ScriptMap) -> set[str]:
    """Those whose hat sets something going."""
    heads = {spot.head for spot in scripts.spots if spot.opcode in blocks.LOOPS | blocks.BROADCASTS}
    return {key.upper() if len(key) == 1 else key for head in heads for key in head.choices("KEY_OPTION")}


def _clicks(scripts: ScriptMap, machine: Machine) -> Iterator[tuple[str, ...]]:
    """The name of each button that shows, and no name for the stage. Those called "start" or "play" come first."""
    buttons = {spot.sprite for spot in scripts.spots if spot.opcode in blocks.CLICK_HATS}
    for spot in scripts.spots:
        if spot.has(("sensing_mousedown",)):
            feels_mouse = any(
                "_mouse_" in each.choices("TOUCHINGOBJECTMENU") for each in scripts.of_sprite[spot.sprite]
            )
            buttons.add(spot.sprite if feels_mouse else 0)
    shown = [machine.originals[index] for index in sorted(buttons) if any(t.visible for t in machine.families[index])]
    for target in sorted(shown, key=lambda target: not re.search("start|play", target.name, re.IGNORECASE)):
        yield () if target.is_stage else (target.name,)


def _answers(scripts: ScriptMap, question: str) -> list[str]:
    """The middle of a range that the question gives, then what the answer is compared with."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,4}", question)]
    tests = (spot for spot in scripts.spots if spot.opcode in blocks.CONDITIONALS and spot.has(("sensing_answer",)))
    compared = [text for spot in tests for text in spot.choices("TEXT") if text]
    return list(dict.fromkeys([str((min(numbers) + max(numbers)) // 2) if numbers else "5", *compared]))[:3]
