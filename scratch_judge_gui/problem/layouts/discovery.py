"""Finds the points of a folder by the names of its files: 1.in and 1.out, or else another judge's layout."""

import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path

from scratch_judge_gui.messages import JudgeError, Message, sentences
from scratch_judge_gui.problem.layouts.listing import Warn, entries, files_below, some_names
from scratch_judge_gui.problem.layouts.paired import is_test_file, pair_files
from scratch_judge_gui.problem.problem import Point

NUMBERED = "#{n}"
_SUFFIXES = (".in", ".out")
_STANDING_FOR = {".inp": ".in", ".ans": ".out"}


def discover(folder: Path, name_format: str, count: int | None, warn: Warn, others_follow: bool) -> list[Point]:
    """There may be more than `count`. With `others_follow`, there may be none."""
    if name_format != NUMBERED:
        return find_points(folder, name_format, count, warn, others_follow)
    own = [entry for entry in entries(folder) if not entry.is_dir()]
    if has_own_tests(folder):
        _mention_deeper_tests(folder, warn)
        if is_numbered(own):
            return find_points(folder, name_format, count, warn, others_follow)
        points = pair_files(folder, own, warn)
    else:
        points = pair_files(folder, files_below(folder), warn)
    if not points:
        # It explains what a test folder needs.
        return find_points(folder, name_format, count, warn, others_follow)
    if misnamed := [file for file in own if file.suffix.lower() == ".txt" and is_test_file(Path(file.stem))]:
        warn(Message("tests.txt", "Not judged, because their names end in .txt: {files}.", files=some_names(misnamed)))
    return points


def has_own_tests(folder: Path) -> bool:
    return any(is_test_file(entry) and not entry.is_dir() for entry in entries(folder))


def is_numbered(files: list[Path]) -> bool:
    """Whether the tests are 1.in, 1.out and so on, where a file's number is its point's."""
    suffixes = {file.suffix.lower() for file in files if re.fullmatch("0*[1-9][0-9]*", file.stem)}
    return ".in" in suffixes and ".ans" not in suffixes


def _mention_deeper_tests(folder: Path, warn: Warn) -> None:
    # What else the folder holds must not stop the judging.
    with suppress(JudgeError):
        if deeper := [entry for entry in entries(folder) if entry.is_dir() and has_own_tests(entry)]:
            at = {"folder": folder, "names": some_names(deeper)}
            warn(
                Message(
                    "tests.deeper", "Not judged, because {folder} has tests of its own: the tests in {names}.", **at
                )
            )


def find_points(
    folder: Path, name_format: str, count: int | None, warn: Warn, others_follow: bool = False
) -> list[Point]:
    """Points 1 to `count`, or all that there are. Letter case and zeros before a number do not matter.

    With `others_follow`, behaviour tests take the numbers after the last pair, so there may be too few pairs or none.
    """
    pattern = folder / (name_format + ".in")
    folder, name_format = pattern.parent, pattern.name.removesuffix(".in")
    files = _test_files(folder)
    numbered = _by_number(files, name_format)
    if not numbered and others_follow:
        if files:
            warn(_misnamed(name_format, files))
        return []
    if not numbered:
        raise JudgeError(_nothing_found(folder, name_format, files))
    found = sorted({number for number, _ in numbered})
    if count is not None and others_follow:
        count = min(count, found[-1])

    def file_of(number: int, suffix: str) -> Path:
        name = name_format.replace(NUMBERED, str(number)) + suffix
        match numbered.get((number, suffix), []):
            case []:
                raise JudgeError(_missing(folder / name, has_partner=number in found))
            case [only]:
                return only
            case several:
                at = {"folder": folder, "files": some_names(several), "name": name}
                why = Message("tests.rivals", "{folder} has {files}, and each could be {name}.", **at)
                raise JudgeError(why.advising("Keep one of them."))

    points = []
    for number in found if count is None else range(1, count + 1):
        input_file, output_file = file_of(number, ".in"), file_of(number, ".out")
        points.append(Point(number, input_file.stem, input_file.absolute(), output_file.absolute()))

    if count is None:
        if (gap := next((n for n, number in enumerate(found, 1) if n != number), None)) is not None:
            at = {"folder": folder, "gap": gap, "last": found[-1]}
            warn(
                Message(
                    "tests.gap", "{folder} has no files for point {gap}, although it has some for point {last}.", **at
                ).plainly("{folder} has no files for test {gap}, although it has some for test {last}.")
            )
        judged = {file for same in numbered.values() for file in same}
        if others := [file for file in files if file not in judged]:
            warn(_misnamed(name_format, others))
    return points


def _test_files(folder: Path) -> list[Path]:
    # Notepad may add .txt, which Explorer then hides.
    return [
        entry
        for entry in entries(folder)
        if entry.name.lower().removesuffix(".txt").endswith(_SUFFIXES) or is_test_file(entry)
    ]


def _by_number(files: list[Path], name_format: str) -> dict[tuple[int, str], list[Path]]:
    before, *after = map(re.escape, name_format.split(NUMBERED))
    stem = re.compile(before + "0*(?P<n>[1-9][0-9]*)" + "0*(?P=n)".join(after), re.IGNORECASE)
    numbered = defaultdict(list)
    for file in files:
        suffix = _STANDING_FOR.get(file.suffix.lower(), file.suffix.lower())
        if after and suffix in _SUFFIXES and (match := stem.fullmatch(file.stem)):
            numbered[int(match["n"]), suffix].append(file)
    return numbered


def _nothing_found(folder: Path, name_format: str, files: list[Path]) -> Message:
    none = Message("tests.none", "There are no tests in {folder}.", folder=folder)
    none = none.advising("It needs pairs of files named like {input} and {output}.", **_example(name_format))
    if not files:
        return none
    others = Message("tests.other_files", "It has {files}.", files=some_names(files))
    if files[0].suffix.lower() in _SUFFIXES and (parts := re.fullmatch(r"(.*?)[0-9]+([^0-9]*)", files[0].stem)):
        fitting = parts[1] + NUMBERED + parts[2]
        return sentences(none, others.advising('Rename them, or set the file name format to "{name}".', name=fitting))
    return sentences(none, others.advising("Rename them."))


def _missing(file: Path, *, has_partner: bool) -> Message:
    why = Message("tests.missing", "{file} is missing.", file=file)
    if has_partner:
        return why.advising(
            Message(
                "tests.both_files", "Each point needs both a .in and a .out file: add it, or remove its partner."
            ).plainly("Each test needs both a .in and a .out file: add it, or remove its partner.")
        )
    return why.advising(
        Message("tests.add_files", "Add the files of that point, or ask for fewer points.").plainly(
            "Add the files of that test, or ask for fewer tests."
        )
    )


def _misnamed(name_format: str, files: list[Path]) -> Message:
    names = _example(name_format) | {"files": some_names(files)}
    return Message(
        "tests.misnamed", "Not judged, because test files are named like {input} and {output}: {files}.", **names
    )


def _example(name_format: str) -> dict[str, str]:
    stem = name_format.replace(NUMBERED, "1")
    return {"input": f"{stem}.in", "output": f"{stem}.out"}
