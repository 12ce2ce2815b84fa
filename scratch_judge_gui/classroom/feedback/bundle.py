"""All that the window saves as feedback, in one folder: the pages, a PDF of them, and a platform's zips."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.exports.pages import remove_old_pages, save_feedback_zip
from scratch_judge_gui.classroom.feedback.page import Page
from scratch_judge_gui.classroom.feedback.pdf import make_pdf
from scratch_judge_gui.classroom.feedback.rendering import as_web_page
from scratch_judge_gui.classroom.feedback.writing import write_feedback
from scratch_judge_gui.files.names import distinct_stems, safe_stem
from scratch_judge_gui.files.saving import save_bytes
from scratch_judge_gui.messages import JudgeError, tr


def save_bundle(
    class_file: ClassFile,
    folder: Path,
    *,
    hints: bool,
    pdf: bool,
    zips: bool,
    on_progress: Callable[[int, int], object],
    is_cancelled: Callable[[], bool],
) -> tuple[int, list[str]]:
    """Slow. Returns how many pages were written, and warnings. Once it is cancelled, no PDF or zip is made."""
    pages: list[Page] = []
    problems = [problem.name for problem in class_file.problems()]
    written = write_feedback(
        class_file,
        folder,
        problems=problems,
        hints=hints,
        on_page=pages.append,
        on_progress=on_progress,
        is_cancelled=is_cancelled,
    )
    if is_cancelled():
        return len(written), []
    remove_old_pages(class_file, folder, written)
    warnings = _save_zips(class_file, problems, pages, folder) if zips else []
    if pdf:
        name = safe_stem(tr("All pupils"), "feedback")
        save_bytes(folder / f"{name}.pdf", make_pdf(pages, class_file.title))
    return len(written), warnings


def _save_zips(class_file: ClassFile, problems: list[str], pages: list[Page], folder: Path) -> list[str]:
    """A platform takes one for each assignment."""
    warnings = []
    for index, (problem, stem) in enumerate(zip(problems, distinct_stems(problems, "feedback"), strict=True)):
        own = (
            (
                class_file.mark(page.pupil.key, problem).hand_in,
                as_web_page(replace(page, sections=[page.sections[index]])).encode(),
            )
            for page in pages
        )
        try:
            warnings += save_feedback_zip(own, folder / f"{stem}.zip")
        except JudgeError as error:  # The other assignments may still have come from the platform.
            warnings.append(error.message)
    return warnings
