"""Feedback pages once they are written: packed for a platform, and cleared away when they are outdated."""

import io
import json
import os
import zipfile
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.intake.kinds import HEAD_BYTES, FileKind, kind_of
from scratch_judge_gui.classroom.intake.platforms import canvas_name, moodle_name
from scratch_judge_gui.classroom.intake.words import listing
from scratch_judge_gui.classroom.model import HandIn
from scratch_judge_gui.files.names import safe_stem
from scratch_judge_gui.files.saving import save_bytes
from scratch_judge_gui.messages import JudgeError, Message


def save_feedback_zip(pages: Iterable[tuple[HandIn, bytes]], path: Path, suffix: str = ".html") -> list[str]:
    """Saves one assignment's pages as the zip that Moodle or Canvas takes in bulk, and returns warnings.

    Both find the pupil by the numbers that they put in the hand-in's name.
    """
    named, left_out = {}, []
    for hand_in, page in pages:
        if prefix := next(filter(None, map(_prefix, hand_in.files)), None):
            named[f"{prefix}_feedback{suffix}"] = page
        else:
            left_out.append(hand_in.pupil.name)
    if not named:
        why = Message(
            "feedback-zip.no-platform",
            "{path} was not saved: no hand-in has Moodle's or Canvas's numbers in its name.",
            path=path,
        )
        raise JudgeError(why.advising("Save the feedback as pages instead."))
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, page in named.items():
            archive.writestr(name, page)
    save_bytes(path, content.getvalue())
    warning = Message(
        "feedback-zip.left-out",
        "Not in the zip, as they have no hand-in from the platform: {pupils}.",
        pupils=listing(left_out),
    )
    return [warning] if left_out else []


def _prefix(file: str) -> str | None:
    """Both cut a name at its underscores, and Canvas takes the first two numbers that it finds."""
    if in_moodle := moodle_name(file):
        return f"{_plain(in_moodle.name)}_{in_moodle.number}_assignsubmission_file"
    if (in_canvas := canvas_name(file)) and in_canvas.number and in_canvas.upload:
        return f"{_plain(in_canvas.name)}_{in_canvas.number}_{in_canvas.upload}"
    return None


def _plain(name: str) -> str:
    plain = safe_stem(name, "pupil").replace("_", " ").lstrip("~ ")
    return plain if plain and not plain.isdecimal() else "pupil"


def remove_old_pages(class_file: ClassFile, folder: Path, pages: Collection[Path]) -> None:
    """Call it with all of a class's pages, once they are written. Those of renamed, merged and removed pupils go.

    Only a page that this class wrote there the last time is deleted.
    """
    fact, names = f"pages in {os.path.realpath(folder)}", sorted(page.name for page in pages)
    with class_file.database.decoding():
        earlier = {Path(name).name for name in json.loads(class_file.database.fact(fact) or "[]")}
    for name in earlier.difference(names):
        with suppress(OSError):
            with (old := folder / name).open("rb") as page:
                is_ours = kind_of(name, page.read(HEAD_BYTES)) is FileKind.OUR_OWN
            # Where letter case does not count, the old name may be a new page's.
            if is_ours and not any(map(old.samefile, pages)):
                old.unlink()
    class_file.database.set_fact(fact, json.dumps(names))
