"""Pairs input files with expected files by their names, in the layouts of other judges."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.layouts.listing import CHOOSE_ONE_PROBLEM, Warn, natural_key, same_test_twice, some_names
from scratch_judge_gui.problem.problem import Point

_INPUT_FOLDERS = ("input", "inputs", "in")
_OUTPUT_FOLDERS = ("output", "outputs", "out")
# The first pattern that fits tells a file's side. Files with the same groups are partners.
_NAMES = [
    (is_input, re.compile(pattern, re.IGNORECASE))
    for is_input, pattern in (
        (True, r"input([-_.]?[0-9]*)\.(?:txt|inp?)"),
        (False, r"output([-_.]?[0-9]*)\.(?:txt|out)"),
        (True, r"(.+)\.inp?"),
        (False, r"(.+)\.(?:out|ans)"),
        (True, r"(.+\.)in\.?([0-9]+)"),
        (False, r"(.+\.)(?:out?|ans)\.?([0-9]+)"),
        (False, r"([0-9]+)\.a"),
    )
]
_GROUP_FOLDER = re.compile(r"samples?|secret|examples?|(?:sub|subtask|group|batch)[-_ ]?[0-9]+")


@dataclass(frozen=True, slots=True)
class _TestFile:
    path: Path
    is_input: bool
    folders: tuple[str, ...]
    stem: str


def is_test_file(path: Path) -> bool:
    return any(pattern.fullmatch(path.name) for _, pattern in _NAMES)


def pair_files(folder: Path, files: list[Path], warn: Warn) -> list[Point]:
    """The points among `files`, which lie below `folder`, numbered in natural order."""
    tests = _test_files(folder, files)
    _refuse_several_problems(folder, tests)
    partners = defaultdict(list)
    for test in tests:
        partners[*test.folders, test.stem].append(test)
    in_order = sorted(partners, key=lambda key: [natural_key(part) for part in key])
    pairs = [_pair(folder, partners[key], warn) for key in in_order]
    names = point_names([input_file for input_file, _ in pairs])
    return [
        Point(number, name, input_file.absolute(), output_file.absolute())
        for number, (name, (input_file, output_file)) in enumerate(zip(names, pairs, strict=True), 1)
    ]


def point_names(inputs: list[Path]) -> list[str]:
    """The files' stems, with as many of their folders as tell them apart."""
    stems = [file.name if file.suffix[-1:].isdigit() else file.stem for file in inputs]
    for depth in range(4):
        names = ["/".join((*file.parts[-1 - depth : -1], stem)) for file, stem in zip(inputs, stems, strict=True)]
        if len(set(names)) == len(set(inputs)):
            return names
    return stems


def _test_files(folder: Path, files: list[Path]) -> list[_TestFile]:
    polygon_folders = {file.parent for file in files if file.suffix.lower() == ".a" and is_test_file(file)}
    names = {(file.parent, file.name.casefold()) for file in files}
    tests = []
    for file in files:
        side = file.parent.name.casefold()
        folders = tuple(part.casefold() for part in file.parent.relative_to(folder).parts)
        if side in _INPUT_FOLDERS + _OUTPUT_FOLDERS:
            folders = folders[:-1]
        if file.name.isascii() and file.name.isdigit() and (file.parent in polygon_folders or side == "tests"):
            tests.append(_TestFile(file, True, folders, _plain_stem(file.name)))
        elif found := _side_and_stem(file, names):
            tests.append(_TestFile(file, found[0], folders, _plain_stem(found[1])))
        elif side in _INPUT_FOLDERS + _OUTPUT_FOLDERS and re.fullmatch(r".*[0-9](\.txt)?", file.name.lower()):
            tests.append(_TestFile(file, side in _INPUT_FOLDERS, folders, _plain_stem(file.stem)))
    return tests


def _side_and_stem(file: Path, names: set[tuple[Path, str]]) -> tuple[bool, str] | None:
    # The partner of input1.in is input1.out if there is one, and else output1.out.
    has_twin = any((file.parent, file.stem.casefold() + suffix) in names for suffix in _twin_suffixes(file))
    for is_input, pattern in _NAMES[2:] if has_twin else _NAMES:
        if match := pattern.fullmatch(file.name):
            return is_input, "".join(match.groups())
    return None


def _twin_suffixes(file: Path) -> tuple[str, ...]:
    return {".in": (".out", ".ans"), ".inp": (".out",), ".out": (".in", ".inp")}.get(file.suffix.lower(), ())


def _plain_stem(stem: str) -> str:
    return re.sub("(?<![0-9])0+(?=[0-9])", "", stem.casefold())


def _refuse_several_problems(folder: Path, tests: list[_TestFile]) -> None:
    """Several folders are one problem's if they are its groups, or hold one test each under the same name."""
    homes = {_above_groups(test.folders): test.path.parent for test in tests}
    one_each = len({test.stem for test in tests}) == 1 and len({home[:-1] for home in homes}) == 1
    if len(homes) > 1 and not one_each:
        names = some_names(list(homes.values()), folder)
        why = Message("tests.scattered", "{folder} has tests in several folders: {names}.", folder=folder, names=names)
        raise JudgeError(why.advising(CHOOSE_ONE_PROBLEM))


def _above_groups(folders: tuple[str, ...]) -> tuple[str, ...]:
    return next((folders[:at] for at, name in enumerate(folders) if _GROUP_FOLDER.fullmatch(name)), folders)


def missing_input(file: Path) -> JudgeError:
    why = Message("tests.no_input", "{file} has no partner: the file with its input is missing.", file=file)
    return JudgeError(why.advising("Add it."))


def missing_output(file: Path) -> JudgeError:
    why = Message("tests.no_output", "{file} has no partner: the file with its expected output is missing.", file=file)
    return JudgeError(why.advising("Add it."))


def _pair(folder: Path, partners: list[_TestFile], warn: Warn) -> tuple[Path, Path]:
    inputs = [test.path for test in partners if test.is_input]
    outputs = [test.path for test in partners if not test.is_input]
    if not inputs:
        raise missing_input(outputs[0])
    if not outputs:
        raise missing_output(inputs[0])
    # Where both are, .ans is the jury's answer and .out is what some solution printed.
    if len(outputs) == 2 and len(answers := [file for file in outputs if file.suffix.lower() == ".ans"]) == 1:
        found = {"folder": folder, "files": some_names(outputs, folder), "used": answers[0].name}
        warn(Message("tests.two_outputs", "{folder} has {files}. The expected output is taken from {used}.", **found))
        outputs = answers
    for same in (inputs, outputs):
        if len(same) > 1:
            raise same_test_twice(folder, same)
    return inputs[0], outputs[0]
