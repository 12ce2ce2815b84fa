"""The player: turns a test's actions into keys, clicks and answers. The same actions always give the same input."""

from collections import deque
from collections.abc import Iterator

from scratch_judge_gui.engine import Feed, Machine, Program, Slot, compile_project
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH
from scratch_judge_gui.engine.target import Target
from scratch_judge_gui.engine.text import to_units
from scratch_judge_gui.project import Project
from scratch_judge_gui.testing.names import match, sprite_named
from scratch_judge_gui.testing.record import Action

# A keyboard repeats the key that went down last, which is what keeps a "when key pressed" script going.
_TICKS_BEFORE_REPEAT = FRAMES_PER_SECOND // 2
_AIMS_ACROSS = 15


def compile_game(project: Project) -> Program:
    """A debug build, in which a test may set any variable."""
    sprites = enumerate(project.sprites)
    slots = tuple(Slot(owner, index) for owner, sprite in sprites for index in range(len(sprite.variables)))
    return compile_project(project, Feed(variables=slots), probes=True)


class InputDriver:
    """Actions wait for the start of the next frame, so that none lands in the middle of a script."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._waiting: deque[Action] = deque()
        self._answers: deque[str] = deque()
        self._taps: deque[Iterator[None]] = deque()
        self._repeating: tuple[str, int] | None = None
        self.flag_frame = -1

    def add(self, action: Action) -> None:
        self._waiting.append(action)

    def act(self) -> None:
        """For `Machine.step_frame`."""
        machine = self._machine
        for _ in range(len(self._waiting)):
            if self._waiting[0].frame >= machine.frames:
                break
            self._do(self._waiting.popleft())
        if self._answers and machine.questions.open:
            machine.questions.give_answer(self._answers.popleft())
        if self._repeating and machine.clock.tick >= self._repeating[1]:
            machine.keyboard.set_key(self._repeating[0], True)
        # The green flag's scripts get a frame in which to put things in place.
        if self._taps and machine.frames != self.flag_frame and next(self._taps[0], True):
            self._taps.popleft()

    def _do(self, action: Action) -> None:
        machine, words = self._machine, action.words
        match action.kind:
            case "green_flag":
                self.flag_frame = machine.frames
                machine.green_flag()
            case "stop":
                machine.stop_all()
            case "key_down" if words[0] not in machine.keyboard.held:
                machine.keyboard.set_key(words[0], True)
                self._repeating = words[0], machine.clock.tick + _TICKS_BEFORE_REPEAT
            case "key_up":
                self._release(words[0])
            case "mouse_to":
                machine.mouse.move(action.x, action.y)
            case "mouse_down" | "mouse_up":
                machine.mouse.set_button(action.kind == "mouse_down")
            case "answer":
                self._answers.append(words[0])
            case "press":
                self._taps.append(self._press(words[0]))
            case "click":
                self._taps.append(self._click(sprite_named(machine, words) if words else None, machine.mouse.point))
            case "aim":
                machine.mouse.move(*self._aim(sprite_named(machine, words)))
            case "click_at":
                self._taps.append(self._click(None, (action.x, action.y)))
            case "put" | "point":
                self._place(action)
            case "hold_still":
                for target in machine.families[int(words[0])]:
                    target.held_in_frame = machine.frames
            case "set":
                machine.write_variable(Slot(int(words[0]), int(words[1])), words[2])
            case "broadcast":
                messages = [(name, name) for name in machine.program.messages.values()]
                if (message := match([to_units(word) for word in words], messages)) is not None:
                    machine.start_hats("event_whenbroadcastreceived", message)

    def _place(self, action: Action) -> None:
        """`words` has the sprite's index and the clone's. For "point", `x` is the direction."""
        sprite, member = map(int, action.words[:2])
        for target in self._machine.families[sprite][member : member + 1]:
            if action.kind == "put":
                target.move_to(action.x, action.y, dragged=True)
            else:
                target.point(action.x)
            if self._machine.probes:
                self._machine.probes.acted(target)

    def _release(self, key: str) -> None:
        self._machine.keyboard.set_key(key, False)
        if self._repeating and self._repeating[0] == key:
            self._repeating = None

    def _press(self, key: str) -> Iterator[None]:
        self._machine.keyboard.set_key(key, True)
        yield
        self._release(key)

    def _click(self, sprite: Target | None, point: tuple[float, float]) -> Iterator[None]:
        mouse = self._machine.mouse
        mouse.move(*(self._aim(sprite) if sprite else point))
        mouse.set_button(True)
        yield
        mouse.set_button(False)

    def _aim(self, sprite: Target) -> tuple[float, float]:
        """A place where the sprite, or else a clone of it, shows. Its middle may be hollow or covered."""
        pixels = self._machine.pixels
        shares = sorted(((n + 0.5) / _AIMS_ACROSS for n in range(_AIMS_ACROSS)), key=lambda share: abs(share - 0.5))
        for target in self._machine.families[sprite.data.index]:
            if not target.visible:
                continue
            box = pixels.bounds(target)
            left, right = max(box.left, -STAGE_WIDTH / 2), min(box.right, STAGE_WIDTH / 2)
            bottom, top = max(box.bottom, -STAGE_HEIGHT / 2), min(box.top, STAGE_HEIGHT / 2)
            if left > right or bottom > top:
                continue
            for across in shares:
                for up in shares:
                    x, y = left + across * (right - left), bottom + up * (top - bottom)
                    if pixels.pick(x, y) is target:
                        return x, y
        return sprite.x, sprite.y
