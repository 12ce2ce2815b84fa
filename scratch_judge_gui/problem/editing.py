"""Changes a problem on disk: its tests, as the numbered files 1.in, 1.out and so on, and single settings."""

import re
import shutil
import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from scratch_judge_gui.files.saving import nothing_saved
from scratch_judge_gui.files.text import LARGEST_TEST_FILE, MEGABYTE
from scratch_judge_gui.messages import JudgeError, Message, system_reason
from scratch_judge_gui.problem.compare.suggestion import Suggestion
from scratch_judge_gui.problem.layouts.configs import is_config
from scratch_judge_gui.problem.layouts.listing import entries, files_below, same_test_twice
from scratch_judge_gui.problem.layouts.paired import is_test_file
from scratch_judge_gui.problem.lines import read_test_file, split_lines
from scratch_judge_gui.problem.opening import holds_zipped_tests, open_problem
from scratch_judge_gui.problem.places import is_protected
from scratch_judge_gui.problem.settings.reading import field_of, read_settings
from scratch_judge_gui.problem.settings.writing import write_settings

PREVIOUS_FOLDER = ".previous-tests"
_NUMBERED = re.compile(r"0*([1-9][0-9]*)(\.in|\.out)")
_SUFFIXES = (".in", ".out")


class Pair(NamedTuple):
    input: str
    expected: str


def load_pairs(path: Path) -> list[Pair]:
    """Each file's text without its last line end. A numbered file's missing partner is empty, so it can be typed in."""
    if not path.exists():
        return []
    if not can_save_pairs(path):
        return [Pair(_text(point.input_file), _text(point.output_file)) for point in open_problem(path).points]
    files = _numbered_files(path)
    numbers = sorted({number for number, _ in files})
    return [Pair(_text(files.get((number, ".in"))), _text(files.get((number, ".out")))) for number in numbers]


def pair_numbers(folder: Path) -> list[int]:
    """The numbers in the files' names, which may have gaps. `save_pairs` closes those."""
    return sorted({number for number, _ in _numbered_files(folder)})


def can_save_pairs(folder: Path) -> bool:
    """False for a zip, and for tests in another layout: numbered files would hide those, or be hidden by them."""
    if not folder.is_dir():
        return not folder.exists()
    if not _numbered_files(folder) and holds_zipped_tests(folder):
        return False
    files = entries(folder) if _numbered_files(folder) else files_below(folder)
    return not any(
        is_config(file)
        or (is_test_file(file) and (file.parent != folder or not _NUMBERED.fullmatch(file.name.lower())))
        for file in files
    )


def in_another_form(folder: Path) -> Message:
    why = Message("editing.other_form", "{folder} holds tests in another form.", folder=folder)
    return why.advising("Choose an empty folder.")


def save_pairs(folder: Path, pairs: Sequence[tuple[str, str]]) -> None:
    """Saves all, or raises JudgeError and changes nothing. What is replaced or removed goes to `PREVIOUS_FOLDER`."""
    if not can_save_pairs(folder):
        raise nothing_saved(in_another_form(folder))
    old = _numbered_files(folder) if folder.exists() else {}
    changed: dict[str, bytes] = {}
    outdated: list[Path] = []
    for number, pair in enumerate(pairs, 1):
        for suffix, text in zip(_SUFFIXES, pair, strict=True):
            file = old.pop((number, suffix), None)
            if file is None or not _holds(file, text):
                changed[f"{number}{suffix}"] = _content(text, number)
                outdated += [file] if file else []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        _exchange(folder, [*outdated, *old.values()], changed)
    except OSError as error:
        raise _unwritten(folder, error) from None


def add_pairs(folder: Path, pairs: Sequence[Pair]) -> list[int]:
    """Saves the pairs after those that are there, which are not touched, and gives their numbers."""
    if not can_save_pairs(folder):
        raise nothing_saved(in_another_form(folder))
    last, settings = max(pair_numbers(folder), default=0), read_settings(folder)
    numbers = list(range(last + 1, last + 1 + len(pairs)))
    files = {
        f"{number}{suffix}": _content(text, number)
        for number, pair in zip(numbers, pairs, strict=True)
        for suffix, text in zip(_SUFFIXES, pair, strict=True)
    }
    try:
        _exchange(folder, [], files)
    except OSError as error:
        raise _unwritten(folder, error) from None

    def new_number(old: int) -> int:  # Other kinds of point come after the pairs.
        return old if old <= last else old + len(pairs)

    subtasks = tuple(subtask.renumbered(new_number) for subtask in settings.subtasks)
    if (moved := replace(settings, subtasks=subtasks, secret=tuple(map(new_number, settings.secret)))) != settings:
        write_settings(folder, moved)
    return numbers


def _unwritten(folder: Path, error: OSError) -> JudgeError:
    file = error.filename or folder
    return nothing_saved(
        Message("editing.unwritten", "Cannot write {file}: {why}.", file=file, why=system_reason(error))
    )


def _numbered_files(folder: Path) -> dict[tuple[int, str], Path]:
    files: dict[tuple[int, str], Path] = {}
    for file in entries(folder):
        match = _NUMBERED.fullmatch(file.name.lower()) if file.is_file() else None
        if match and (twin := files.setdefault((int(match[1]), match[2]), file)) != file:
            raise same_test_twice(folder, [twin, file])
    return files


def _text(file: Path | None) -> str:
    return read_test_file(file).removesuffix("\n") if file else ""


def _holds(file: Path, text: str) -> bool:
    try:
        return _text(file) == text
    except JudgeError:
        return False


def _content(text: str, number: int) -> bytes:
    if re.search("[\0\ud800-\udfff]", text):
        why = Message("editing.not_text", "Test {number} has a character that is not text.", number=number)
        raise nothing_saved(why.advising("Type it again."))
    content = ("\n".join(split_lines(text)) + "\n" if text else "").encode("utf-8")
    if len(content) > LARGEST_TEST_FILE:
        mb = LARGEST_TEST_FILE // MEGABYTE
        raise nothing_saved(Message("editing.too_large", "Test {number} is larger than {mb} MB.", number=number, mb=mb))
    return content


def _exchange(folder: Path, outdated: list[Path], changed: dict[str, bytes]) -> None:
    """Everything is written before anything moves, and the moves are undone if one fails."""
    drafts, replaced = (folder / f".{kind}-tests-{uuid.uuid4().hex}" for kind in ("new", "old"))
    moves = [(file, replaced / file.name) for file in outdated] + [(drafts / name, folder / name) for name in changed]
    done: list[tuple[Path, Path]] = []
    try:
        drafts.mkdir()
        replaced.mkdir()
        for name, content in changed.items():
            (drafts / name).write_bytes(content)
        for origin, target in moves:
            origin.replace(target)
            done.append((origin, target))
    except BaseException:
        for origin, target in reversed(done):
            target.replace(origin)
        raise
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
        with suppress(OSError):
            replaced.rmdir()
    if outdated:
        shutil.rmtree(folder / PREVIOUS_FOLDER, ignore_errors=True)
        with suppress(OSError):
            replaced.rename(folder / PREVIOUS_FOLDER)


def save_change(path: Path, change: Suggestion) -> Suggestion:
    """Writes a change into problem.toml, and returns the change that undoes it."""
    problem = open_problem(path)  # afresh, as the file may have been edited since the run
    if is_protected(problem.folder):
        raise JudgeError(Message("editing.protected", "{file} cannot be changed.", file=path))
    write_settings(problem.folder, change.apply(problem.settings), problem.imported)
    return Suggestion((), {key: _value_of(problem.settings, key) for key in change.changes})


def _value_of(settings: object, key: str) -> object:
    for name in key.split("."):
        settings = getattr(settings, field_of(name))
    return settings
