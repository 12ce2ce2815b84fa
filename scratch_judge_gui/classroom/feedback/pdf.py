"""A class's pages as one PDF. Qt sets the type, in a process of its own, so that `scj` can do it too."""

from collections.abc import Iterable
from contextlib import closing

from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.classroom.feedback.rendering import as_pdf_parts
from scratch_judge_gui.messages import JudgeError, Message, current_code, printable
from scratch_judge_gui.workers.process import WorkerProcess


def make_pdf(pages: Iterable[Page], title: str) -> bytes:
    """Slow. Each pupil starts a new sheet."""
    try:
        with closing(WorkerProcess("scratch_judge_gui.gui.feedback_pdf")) as worker:
            worker.send([printable(title), current_code()])
            for page in pages:
                worker.send([printable(page.pupil.name), as_pdf_parts(page)])
                worker.receive()
            worker.send(None)
            pdf: bytes = worker.receive()
    except (EOFError, OSError):
        why = Message("feedback.no-pdf", "The PDF could not be made on this computer.")
        raise JudgeError(why.advising("Save the feedback as pages, and print those from a browser.")) from None
    return pdf
