"""The debugger's side of its worker."""

import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Any, Self, TypeAlias

from scratch_judge_gui.analysis.hints import Hint, find_hints
from scratch_judge_gui.engine import Event
from scratch_judge_gui.engine.clock import FRAMES_PER_SECOND
from scratch_judge_gui.judging.loading import load_hand_in
from scratch_judge_gui.project import Project
from scratch_judge_gui.replay.free_play import FlagClick
from scratch_judge_gui.replay.pictures import ReplayPicture
from scratch_judge_gui.replay.remote.protocol import (
    Act,
    Cause,
    Command,
    Failure,
    Load,
    Moment,
    Opening,
    OpenPlay,
    Progress,
    ReplayRequest,
    Seek,
    SetBreakpoints,
    Step,
    StepUnit,
    ViewRequest,
)
from scratch_judge_gui.workers.process import WorkerProcess


def with_command(waiting: list[Command], command: Command) -> list[Command]:
    """The commands that wait while the worker is busy, kept as few as will do."""
    match waiting[-1:], command:
        case _, Seek():
            # Where the earlier moves would have led no longer matters.
            return [*(each for each in waiting if isinstance(each, SetBreakpoints | Act)), command]
        case [Step() as last], Step(unit, count) if last.unit is unit and last.count * count > 0:
            return [*waiting[:-1], replace(command, count=last.count + count)]
        case [Act(Event(key=None, down=None))], Act(Event(key=None)):
            return [*waiting[:-1], command]
    return [*waiting, command]


# Well beyond the longest frame that free play allows.
PATIENCE_SECONDS = 45.0
_LOOK_EVERY_SECONDS = 0.25
_CANCEL_WITHIN_SECONDS = 0.05


@dataclass(frozen=True, slots=True)
class Ready:
    project: Project
    input: list[str] | None
    expected: list[str] | None
    hints: list[Hint]


News: TypeAlias = Progress | Ready | Moment | Failure


class RemoteReplay:
    """No method waits for the worker's answer. `tell` is called from another thread, and never after `close`.

    It is told Ready, a first Moment, and then one whenever the worker has caught up. A Failure is the last news.
    """

    def __init__(self, opening: Opening, tell: Callable[[News], None], patience: float = PATIENCE_SECONDS) -> None:
        self._tell, self._patience = tell, patience
        self._news = threading.Condition()
        self._waiting: list[Command] = []
        self._view_request = ViewRequest()
        self.serial = 0
        self._closed = False
        self._over = threading.Event()
        self._silent_since: float | None = None
        self._hung = False
        self._child: WorkerProcess | None = None
        self._talker = threading.Thread(target=self._run, args=(opening,), name="replay", daemon=True)
        self._talker.start()

    @property
    def pid(self) -> int | None:
        return self._child.pid if self._child else None

    def command(self, *commands: Command) -> None:
        with self._news:
            for command in commands:
                self._waiting = with_command(self._waiting, command)
            self.serial += 1
            self._news.notify()

    def request_view(self, view_request: ViewRequest) -> None:
        with self._news:
            if view_request != self._view_request:
                self._view_request = view_request
                self.serial += 1
                self._news.notify()

    def close(self) -> None:
        """Returns when the process is gone."""
        with self._news:
            self._closed = True
            self._news.notify()
        self._kill()

    def _run(self, opening: Opening) -> None:
        try:
            with self._news:
                if self._closed:
                    return
                child = self._child = WorkerProcess("replay-worker", speaks=True)
        except OSError as error:
            self._pass_on(Failure(Cause.DIED, str(error)))
            return
        threading.Thread(target=self._watch, name="replay watchdog", daemon=True).start()
        try:
            failure = self._talk(child, opening)
        except (EOFError, OSError):
            failure = Failure(Cause.HUNG if self._hung else Cause.DIED)
        except Exception as error:  # Otherwise the debugger would wait for ever.
            failure = Failure(Cause.OWN_FAULT, repr(error))
        self._over.set()
        child.close()
        if failure:
            self._pass_on(failure)

    def _talk(self, child: WorkerProcess, opening: Opening) -> Failure | None:
        def ask(message: object) -> Any:
            self._silent_since = monotonic()
            child.send(message)
            while isinstance(answer := child.receive(), Progress):
                self._silent_since = monotonic()
                self._pass_on(answer)
            self._silent_since = None
            return answer

        if isinstance(opened := ask(opening), Failure):
            return opened
        project = load_hand_in(opened.project_content, "")
        self._pass_on(Ready(project, opened.input, opened.expected, find_hints(project)))
        answered = -1
        while request := self._next_request(answered):
            if isinstance(moment := ask(request), Failure):
                return moment
            self._pass_on(moment)
            answered = request.serial
        return None

    def _next_request(self, answered: int) -> ReplayRequest | None:
        with self._news:
            while not self._news.wait_for(lambda: self._closed or self.serial != answered, _LOOK_EVERY_SECONDS):
                if self._child and self._child.exit_status is not None:
                    raise EOFError
            commands, self._waiting = tuple(self._waiting), []
            return None if self._closed else ReplayRequest(self.serial, commands, self._view_request)

    def _pass_on(self, news: News) -> None:
        with self._news:
            if not self._closed:
                self._tell(news)

    def _watch(self) -> None:
        """Counts looks, since the clock also runs while a laptop sleeps."""
        since, looks = None, 0
        while not self._over.wait(_LOOK_EVERY_SECONDS):
            looks = looks + 1 if since is not None and since == self._silent_since else 0
            since = self._silent_since
            if looks * _LOOK_EVERY_SECONDS > self._patience:
                self._hung = True
                self._kill()

    def _kill(self) -> None:
        if self._child is not None:
            self._child.kill()


def look_once(opening: Opening, is_cancelled: Callable[[], bool], *, at_final_stage: bool = False) -> Moment | None:
    """Retraces a run in a worker, where a runaway project can do no harm. None if that fails or is cancelled.

    The moment has the run's overview or, `at_final_stage`, a picture of how it ended.
    """
    news: SimpleQueue[News] = SimpleQueue()
    with closing(RemoteReplay(opening, news.put)) as remote:
        if at_final_stage:
            remote.command(Seek(None))
            remote.request_view(ViewRequest(scale=1))
        return _caught_up(remote, news, is_cancelled)


class Photographer:
    """Draws one project after another, a second after the green flag. It keeps its worker until one fails."""

    _PATIENCE_SECONDS = 15.0

    def __init__(self, is_cancelled: Callable[[], bool]) -> None:
        self._is_cancelled = is_cancelled
        self._remote: RemoteReplay | None = None
        self._news: SimpleQueue[News] = SimpleQueue()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._let_go()

    def picture_of(self, project_content: bytes) -> ReplayPicture | None:
        """None if that fails or is cancelled."""
        commands: list[Command] = [Act(FlagClick()), Step(StepUnit.FRAME, FRAMES_PER_SECOND)]
        if self._remote:
            commands.insert(0, Load(project_content))
        else:
            self._news = SimpleQueue()
            self._remote = RemoteReplay(OpenPlay(Path(), project_content), self._news.put, self._PATIENCE_SECONDS)
            self._remote.request_view(ViewRequest(scale=1, muted=True))
        self._remote.command(*commands)
        if moment := _caught_up(self._remote, self._news, self._is_cancelled):
            return moment.picture
        self._let_go()
        return None

    def _let_go(self) -> None:
        if self._remote:
            self._remote.close()
            self._remote = None


def _caught_up(remote: RemoteReplay, news: SimpleQueue[News], is_cancelled: Callable[[], bool]) -> Moment | None:
    while not is_cancelled():
        with suppress(Empty):
            match news.get(timeout=_CANCEL_WITHIN_SECONDS):
                case Moment() as moment if moment.serial == remote.serial:
                    return moment
                case Failure():
                    break
    return None
