"""Makes a class's pages, and writes them into a folder."""

from collections.abc import Callable, Collection, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.classroom.feedback.rendering import as_web_page
from scratch_judge_gui.classroom.feedback.section import make_section
from scratch_judge_gui.classroom.feedback.smallest import SmallestInputs
from scratch_judge_gui.classroom.model import Pupil, namesakes
from scratch_judge_gui.files.names import distinct_stems
from scratch_judge_gui.files.saving import make_folder, save_text
from scratch_judge_gui.judging.pool.pool import workers_wanted
from scratch_judge_gui.messages import current_language, speaking
from scratch_judge_gui.replay.retracing import Retracer

# A worker that retraces may take a few hundred megabytes.
_MOST_AT_ONCE = 4
# On Windows, Ctrl-C does not interrupt a wait on a lock, so no wait is longer than this.
_WAIT_SECONDS = 0.1


def feedback_pages(
    class_file: ClassFile,
    *,
    problems: Collection[str] | None = None,
    pupils: Collection[str] | None = None,
    hints: bool = True,
    threads_limit: int = 0,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> Generator[Page, None, None]:
    """Slow. The pages in the pupils' order, each whole, until it is cancelled.

    `problems` and `pupils` (keys) are all by default. The two functions are called on the calling thread.
    """
    chosen = [problem for problem in class_file.problems() if problems is None or problem.name in problems]
    language = current_language()

    def make(pupil: Pupil) -> Page:
        with speaking(language):
            sections = [
                make_section(class_file, class_file.mark(pupil.key, problem.name), problem, retracer, smallest, hints)
                for problem in chosen
            ]
        return Page(pupil, class_file.title, sections)

    at_once = workers_wanted(threads_limit)
    threads = ThreadPoolExecutor(at_once if threads_limit > 0 else min(at_once, _MOST_AT_ONCE), "feedback")
    with closing(Retracer()) as retracer, closing(SmallestInputs()) as smallest:
        try:
            pages = [threads.submit(make, each) for each in class_file.pupils() if pupils is None or each.key in pupils]
            for done, page in enumerate(pages, 1):
                while not is_cancelled() and wait([page], _WAIT_SECONDS).not_done:
                    pass
                if is_cancelled():
                    return
                yield page.result()
                on_progress(done, len(pages))
        finally:
            retracer.cancel()
            smallest.cancel()
            threads.shutdown(cancel_futures=True)


def write_feedback(
    class_file: ClassFile,
    folder: Path,
    *,
    problems: Collection[str] | None = None,
    pupils: Collection[str] | None = None,
    hints: bool = True,
    threads_limit: int = 0,
    on_page: Callable[[Page], object] = lambda page: None,
    on_progress: Callable[[int, int], object] = lambda done, total: None,
    is_cancelled: Callable[[], bool] = lambda: False,
) -> list[Path]:
    """Saves `feedback_pages` as web pages, each named after its pupil, and returns those that were written."""
    everyone = class_file.pupils()
    # With the platform's number, the teacher can tell whose page is whose.
    numbered = {pupil for pupil in namesakes(everyone) if pupil.platform_id}
    names = (f"{pupil.name} ({pupil.platform_id})" if pupil in numbered else pupil.name for pupil in everyone)
    stems = dict(zip((pupil.key for pupil in everyone), distinct_stems(names, "pupil"), strict=True))
    make_folder(folder)
    pages = feedback_pages(
        class_file,
        problems=problems,
        pupils=[key for key in stems if pupils is None or key in pupils],
        hints=hints,
        threads_limit=threads_limit,
        on_progress=on_progress,
        is_cancelled=is_cancelled,
    )
    written = []
    with closing(pages):
        for page in pages:
            save_text(path := folder / f"{stems[page.pupil.key]}.html", as_web_page(page))
            written.append(path)
            on_page(page)
    return written
