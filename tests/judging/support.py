"""A project that misbehaves on request, and ways to watch the processes that judge it."""

import json
import time
import zipfile
from contextlib import suppress

import psutil

from scratch_judge_gui.judging.pool.watchdog import cpu_seconds_of

# The first line of the input chooses what happens. Any other word is echoed.
MOODY = """
(list input) (list output) (list heap) (var mood "") (var text "x") (var n 0)
(sprite Cat
  (define (crawl) :warp (forever (change n (index-of heap n))))
  (define (fill) :warp (repeat 150000 (add heap "filler")))
  (script (flag)
    (set mood (item input 1))
    (add output mood)
    (if (= mood "spin") (forever (change n 1)))
    (if (= mood "double") (repeat 28 (set text (join text text))))
    (if (= mood "crawl") (fill) (wait 0.1) (crawl))
    (if (= mood "nap") (wait 3600))
    (if (= mood "unknown") (next-costume))))
"""

LONG = 600_000


def write_tests(folder, *pairs):
    """Each pair is the input and the expected output. A single text is both."""
    folder.mkdir(parents=True, exist_ok=True)
    for number, pair in enumerate(pairs, 1):
        given, expected = (pair, pair) if isinstance(pair, str) else pair
        (folder / f"{number}.in").write_text(given, encoding="utf-8")
        (folder / f"{number}.out").write_text(expected, encoding="utf-8")
    return folder


def build_moody(build_project):
    path = build_project(MOODY, "moody")
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files["project.json"] = json.dumps(json.loads(files["project.json"])).replace("looks_nextcostume", "magic_wand")
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def eventually(condition, seconds=60):
    """The first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def spinning_worker(parent_pid=None):
    """Waits until a worker has used, from now on, more CPU time than starting takes. Idle ones may be older."""
    at_first = {}

    def busy():
        for child in psutil.Process(parent_pid).children(recursive=True):
            with suppress(psutil.NoSuchProcess):
                used = cpu_seconds_of(child)
                if used - at_first.setdefault(child, used) > 0.8:
                    return child
        return None

    return eventually(busy)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
