"""What is found out once about a project, by rehearsals, and then holds for all its tests."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cached_property

from scratch_judge_gui.engine import OutOfMemory, UnknownBlock
from scratch_judge_gui.messages import Message, joined, sentences
from scratch_judge_gui.testing.causes import Failed, cause
from scratch_judge_gui.testing.play import CompiledGame, Play
from scratch_judge_gui.testing.playing.player import Player, Playing
from scratch_judge_gui.testing.playing.starting import Opening, find_opening, words_for
from scratch_judge_gui.testing.playing.steering import Controls, control_words, find_controls


class Study:
    """Rehearsals run inside `untimed`, since they are no part of the test that happens to need them first."""

    def __init__(self, game: CompiledGame, untimed: Callable[[], AbstractContextManager[None]] = nullcontext) -> None:
        self.game, self._untimed = game, untimed

    @cached_property
    def opening(self) -> Opening:
        with self._untimed():
            return find_opening(self.game)

    @cached_property
    def under_way(self) -> Player:
        """A game that has just been started. It is only looked at, and forked."""
        player = Player(Play(self.game))
        player.play.order(*self.opening.cues)
        with self._untimed(), suppress(OutOfMemory, UnknownBlock):
            while player.machine.frames < self.opening.ready:
                player.play.step()
        return player

    @cached_property
    def controls(self) -> Controls:
        with self._untimed(), suppress(OutOfMemory, UnknownBlock):
            return find_controls(self.under_way)
        return Controls({}, frozenset(), 0, [])

    def start(self, player: Player, *, as_saved: bool = False) -> Playing[None]:
        """Ends with the frame in which the last cue is given. With `as_saved`, no sprite is taken clear first."""
        begin = player.machine.frames
        for cue in (cue for cue in self.opening.cues if not (as_saved and cue.kind == "put")):
            while player.machine.frames < begin + cue.frame:
                yield
            player.note(words_for(cue))
            player.play.order(cue._replace(frame=player.machine.frames))
        yield

    def steer(self, player: Player, sprite: int, other: int, *, follows: bool) -> None:
        """Raises `Failed` if nothing moves that sprite."""
        if not (pushes := [push for push in self.controls.pushes.get(sprite, ()) if any(push.way)]):
            failure = Message("trial.not-steered", "{sprite} could not be steered.", sprite=player.name(sprite))
            raise Failed(
                failure, cause(Message("cause.no-controls", "No key moves it, nor does the mouse.")), (sprite,)
            )
        player.steer(sprite, other, pushes, follows=follows)

    def description(self) -> str:
        """Of as much as has been needed so far."""
        parts = []
        if "opening" in vars(self) and len(self.opening.cues) == 1:
            parts.append(Message("study.flag", "The green flag starts the game."))
        elif "opening" in vars(self):
            steps = joined(map(words_for, self.opening.cues), ", ")
            parts.append(Message("study.start", "The game is started like this: {steps}.", steps=steps))
        for sprite in sorted(self.controls.steered) if "controls" in vars(self) else ():
            name = self.game.program.project.sprites[sprite].name
            by = control_words([push.control for push in self.controls.pushes[sprite]])
            parts.append(Message("study.steered", "{sprite} is steered by {controls}.", sprite=name, controls=by))
        return sentences(*parts)
