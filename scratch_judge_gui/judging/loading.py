"""Gives the main process a hand-in's scripts. A worker parses the file, where its time and memory are watched."""

from contextlib import ExitStack

from scratch_judge_gui.judging import verdicts
from scratch_judge_gui.judging.pool.handle import WorkerHandle
from scratch_judge_gui.judging.pool.pool import WorkerPool
from scratch_judge_gui.judging.pool.protocol import Loaded
from scratch_judge_gui.judging.verdicts import Verdict
from scratch_judge_gui.messages import Message
from scratch_judge_gui.project import Project, ProjectError, parse_project
from scratch_judge_gui.project.errors import MEGABYTE, TOO_COSTLY, TooLarge
from scratch_judge_gui.project.light import unpack_light
from scratch_judge_gui.project.load import data_bytes
from scratch_judge_gui.workers.process import WorkerProcess

# Parsing this much takes less than starting a worker.
_SMALL_BYTES = MEGABYTE


def load_hand_in(content: bytes, name: str, pool: WorkerPool | None = None, debug: bool = False) -> Project:
    """A project to read and to show, but not to run: see `project.light`. Raises `ProjectError`.

    One of the `pool`'s workers parses it. With no pool, a worker is started for any file that is not small.
    """
    if pool is None and data_bytes(content) <= _SMALL_BYTES:
        return parse_project(content, name)
    with ExitStack() as own:
        loaded = _ask(pool or own.enter_context(WorkerPool(1)), content, name, debug)
    if isinstance(loaded, Loaded):
        if loaded.refusal:
            raise ProjectError(loaded.refusal)
        return unpack_light(loaded.packed, content, loaded.warnings)
    if loaded is verdicts.TOO_LARGE_TO_LOAD:
        raise ProjectError(TooLarge(TOO_COSTLY).about(name))
    if data_bytes(content) <= _SMALL_BYTES:  # If workers cannot run at all, each point's result will say why.
        return parse_project(content, name)
    raise ProjectError(
        Message("project.not_loaded", "{file} could not be loaded. {why}", file=name, why=loaded.details)
    )


def _ask(pool: WorkerPool, content: bytes, name: str, debug: bool) -> Loaded | Verdict:
    slot = pool.take_slot(lambda: True, is_first=True)
    assert slot
    try:
        slot.dismiss_if_spent()
        slot.worker = slot.worker or WorkerHandle(WorkerProcess("worker", show_errors=debug))
        return slot.worker.load(content, name)
    except OSError as error:
        return verdicts.own_fault(error)
    finally:
        pool.give_back(slot)
