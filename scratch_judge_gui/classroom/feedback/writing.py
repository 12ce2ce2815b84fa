"""Writes a class's pages into a folder."""

import threading
from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.feedback.page import render_page
from scratch_judge_gui.classroom.model import Pupil, namesakes
from scratch_judge_gui.files.names import distinct_stems
from scratch_judge_gui.files.saving import make_folder, save_text
from scratch_judge_gui.judging.pool.pool import workers_wanted

# A debugger's worker may take a few hundred megabytes.
_MOST_AT_ONCE = 4
# On Windows, Ctrl-C does not interrupt a wait on a lock, so no wait is longer than this.
_WAIT_SECONDS = 0.1


def write_feedback(
    class_file: ClassFile,
    folder: Path,
    *,
    problems: Collection[str] | None = None,
    pupils: Collection[str] | None = None,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> list[Path]:
    """Slow, since each failure is retraced. Returns the pages that were written, each whole and named after its pupil.

    `problems` and `pupils` (keys) are all by default. The two functions are called on the calling thread.
    """
    chosen = [problem for problem in class_file.problems() if problems is None or problem.name in problems]
    everyone = class_file.pupils()
    # With the platform's number, the teacher can tell whose page is whose.
    numbered = {pupil for pupil in namesakes(everyone) if pupil.platform_id}
    names = (f"{pupil.name} ({pupil.platform_id})" if pupil in numbered else pupil.name for pupil in everyone)
    stems = dict(zip(everyone, distinct_stems(names, "pupil"), strict=True))
    make_folder(folder)
    stopped = threading.Event()

    def write(pupil: Pupil) -> Path | None:
        page = None if stopped.is_set() else render_page(class_file, pupil, chosen, stopped.is_set)
        if page is None or stopped.is_set():
            return None
        save_text(path := folder / f"{stems[pupil]}.html", page)
        return path

    with ThreadPoolExecutor(min(workers_wanted(), _MOST_AT_ONCE), "feedback") as pool:
        try:
            pages = [pool.submit(write, pupil) for pupil in everyone if pupils is None or pupil.key in pupils]
            for done, page in enumerate(pages, 1):
                while not is_cancelled() and wait([page], _WAIT_SECONDS).not_done:
                    pass
                if not page.done():
                    break
                page.result()
                on_progress(done, len(pages))
        finally:
            stopped.set()
    return [path for page in pages if (path := page.result())]
