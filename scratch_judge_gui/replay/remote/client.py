"""The debugger's side of its worker."""

import subprocess
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import IO, Any, TypeAlias

import psutil

from scratch_judge_gui.project import Project, parse_project
from scratch_judge_gui.replay.remote.backlog import with_command
from scratch_judge_gui.replay.remote.protocol import (
    Cause,
    Command,
    Failure,
    Moment,
    Opening,
    Progress,
    Request,
    ViewRequest,
)
from scratch_judge_gui.workers.codec import decode, encode
from scratch_judge_gui.workers.process import await_greeting, launch, receive, send

# Well beyond the longest frame that free play allows.
PATIENCE_SECONDS = 45.0
_LOOK_EVERY_SECONDS = 0.25


@dataclass(frozen=True, slots=True)
class Ready:
    project: Project
    input: list[str] | None
    expected: list[str] | None


News: TypeAlias = Progress | Ready | Moment | Failure


class RemoteReplay:
    """No method waits for the worker's answer. `tell` is called from another thread, and never after `close`.

    It is told Ready, a first Moment, and then one whenever the worker has caught up. A Failure is the last news.
    """

    def __init__(self, opening: Opening, tell: Callable[[News], None], patience: float = PATIENCE_SECONDS) -> None:
        self._tell, self._patience = tell, patience
        self._news = threading.Condition()
        self._waiting: list[Command] = []
        self._wishes = ViewRequest()
        self.serial = 0
        self._closed = False
        self._over = threading.Event()
        self._silent_since: float | None = None
        self._hung = False
        self._child: subprocess.Popen[bytes] | None = None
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

    def wish(self, wishes: ViewRequest) -> None:
        with self._news:
            if wishes != self._wishes:
                self._wishes = wishes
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
                child = self._child = launch(["replay-worker"], show_errors=False)
        except OSError as error:
            self._pass_on(Failure(Cause.DIED, str(error)))
            return
        assert child.stdin and child.stdout
        # Pipes have no timeout on Windows. So this thread blocks, and the other frees it by killing the worker.
        threading.Thread(target=self._watch, name="replay watchdog", daemon=True).start()
        try:
            failure = self._talk(child.stdin, child.stdout, opening)
        except (EOFError, OSError):
            failure = Failure(Cause.HUNG if self._hung else Cause.DIED)
        except Exception as error:  # Otherwise the debugger would wait for ever.
            failure = Failure(Cause.OWN_FAULT, repr(error))
        self._over.set()
        self._kill()
        for pipe in (child.stdin, child.stdout):
            with suppress(OSError):
                pipe.close()
        if failure:
            self._pass_on(failure)

    def _talk(self, requests: IO[bytes], replies: IO[bytes], opening: Opening) -> Failure | None:
        def ask(message: object) -> Any:
            self._silent_since = monotonic()
            send(requests, encode(message))
            while isinstance(answer := decode(receive(replies)), Progress):
                self._silent_since = monotonic()
                self._pass_on(answer)
            self._silent_since = None
            return answer

        self._silent_since = monotonic()
        await_greeting(replies)
        if isinstance(opened := ask(opening), Failure):
            return opened
        self._pass_on(Ready(parse_project(opened.project_content), opened.input, opened.expected))
        answered = -1
        while request := self._next_request(answered):
            if isinstance(moment := ask(request), Failure):
                return moment
            self._pass_on(moment)
            answered = request.serial
        return None

    def _next_request(self, answered: int) -> Request | None:
        with self._news:
            while not self._news.wait_for(lambda: self._closed or self.serial != answered, _LOOK_EVERY_SECONDS):
                if self._child and self._child.poll() is not None:
                    raise EOFError
            commands, self._waiting = tuple(self._waiting), []
            return None if self._closed else Request(self.serial, commands, self._wishes)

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
        if (child := self._child) is None or child.poll() is not None:
            return
        # On Windows, a virtual environment's python.exe only launches the real one.
        behind: list[psutil.Process] = []
        with suppress(psutil.Error):
            behind = psutil.Process(child.pid).children(recursive=True)
            for process in behind:
                process.kill()
        child.kill()
        child.wait()
        psutil.wait_procs(behind, timeout=5)
