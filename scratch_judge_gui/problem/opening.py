"""Opens a problem: a folder or a zip, in any layout."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scratch_judge_gui.files.mistakes import line_of
from scratch_judge_gui.files.test_folder import POINT_FILES
from scratch_judge_gui.files.text import cannot_read, read_text
from scratch_judge_gui.files.toml import error_in_line
from scratch_judge_gui.messages import JudgeError, Message
from scratch_judge_gui.problem.layouts.configs import ConfigSource, Imported, is_config, read_config
from scratch_judge_gui.problem.layouts.discovery import NUMBERED, discover, has_own_tests
from scratch_judge_gui.problem.layouts.listing import Warn, child, entries, files_below, some_names, with_zip_names
from scratch_judge_gui.problem.layouts.paired import is_test_file
from scratch_judge_gui.problem.layouts.zips import unpack
from scratch_judge_gui.problem.problem import Point, Problem
from scratch_judge_gui.problem.settings.model import SETTINGS_FILE, Settings
from scratch_judge_gui.problem.settings.reading import read_settings

_DEEPEST_WRAPPING = 8


def open_problem(
    path: Path,
    file_name_format: str = NUMBERED,
    count: int | None = None,
    warn: Callable[[str], None] = lambda message: None,
) -> Problem:
    """Points 1 to `count`, or all. With behaviour tests, which take the next numbers, there may be fewer or none."""
    warnings: list[Message] = []
    try:
        problem = _open(problem_folder(path, file_name_format), file_name_format, count, warnings.append)
    except JudgeError as error:
        raise JudgeError(with_zip_names(error.message)) from None
    except OSError as error:
        raise cannot_read(error.filename or path, error) from None
    for warning in dict.fromkeys(warnings):
        warn(with_zip_names(warning.for_teacher()))
    return problem


def problem_folder(path: Path, file_name_format: str = NUMBERED) -> Path:
    """Where the problem's own files are: inside the zip, and inside any folder that only wraps another."""
    folder = unpack(path) if _is_zip(path) else path
    named_folder = Path(file_name_format).parts[:-1][:1]
    for _ in range(_DEEPEST_WRAPPING):
        inside = entries(folder)
        subfolders = [entry for entry in inside if entry.is_dir()]
        if len(subfolders) != 1 or any(map(defines_problem, inside)) or has_own_tests(folder):
            break
        if named_folder and (folder / named_folder[0]).exists():
            break
        folder = subfolders[0]
    return folder


def defines_problem(file: Path) -> bool:
    """Whether it has a problem's settings, ours or another judge's, or its behaviour tests."""
    return file.name.lower() in (SETTINGS_FILE, *POINT_FILES) or is_config(file)


def is_of_a_problem(file: Path) -> bool:
    return defines_problem(file) or is_test_file(file)


def holds_zipped_tests(folder: Path) -> bool:
    with suppress(JudgeError):
        return (tests := _zipped_tests(folder)) is not None and any(map(is_test_file, files_below(tests)))
    return False


def _open(folder: Path, name_format: str, count: int | None, warn: Warn) -> Problem:
    own = read_settings(folder)
    if misnamed := child(folder, f"{SETTINGS_FILE}.txt"):
        unread = Message("problem.txt", "{file} is not read.", file=misnamed)
        warn(unread.advising("Rename it to problem.toml, with no .txt at the end."))
    others_follow = any((folder / name).is_file() for name in POINT_FILES)

    def find(place: Path) -> list[Point]:
        # A format with a folder in it starts from the problem's folder.
        start = folder if len(Path(name_format).parts) > 1 else place
        return discover(start, name_format, count, warn, others_follow)

    tests = folder if others_follow or name_format != NUMBERED else _zipped_tests(folder) or folder
    if config := _config_file(tests, warn):
        points, imported = read_config(ConfigSource(config, find, warn))
        if name_format != NUMBERED:
            points, imported = _renumbered((points, imported), find(_common_folder(points) or folder))
    else:
        points, imported = find(tests), Settings()

    settings = read_settings(folder, imported)
    if count is None and not others_follow:
        _check_subtasks(settings, points, folder, warn)
        if unknown := set(settings.secret) - {point.id for point in points}:
            warn(
                Message(
                    "problem.secret",
                    "In problem.toml, secret names point {number}, but there is no such point.",
                    number=min(unknown),
                ).plainly("In problem.toml, secret names test {number}, but there is no such test.")
            )
    if count is None and len(settings.worth) > len(points):
        warn(Message("problem.worth", "In problem.toml, worth has more numbers than there are input tests."))
    if count is not None:
        if count > len(points) and not others_follow:
            raise too_few_points(folder, count, len(points))
        points = points[:count]
    # A limit in problem.toml is for every point.
    points = [
        replace(
            point,
            time=None if own.time else point.time,
            memory=None if own.memory else point.memory,
            worth=settings.worth_at(place),
        )
        for place, point in enumerate(points)
    ]
    return Problem(tuple(points), settings, folder.absolute(), imported)


def too_few_points(folder: Path, wanted: int, last: int) -> JudgeError:
    why = Message(
        "problem.few_points",
        "{folder} has no point {number}: its last is {last}.",
        folder=folder,
        number=wanted,
        last=last,
    )
    advice = Message("problem.fewer", "Ask for fewer points.").plainly("Ask for fewer tests.")
    return JudgeError(why.plainly("{folder} has no test {number}: its last is {last}.").advising(advice))


def _is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip" and path.is_file()


def _zipped_tests(folder: Path) -> Path | None:
    """Where a folder has no tests but in one zip."""
    zips = [entry for entry in entries(folder) if _is_zip(entry)]
    if len(zips) != 1 or has_own_tests(folder):
        return None
    return None if any(is_test_file(f) or is_config(f) for f in files_below(folder)) else problem_folder(zips[0])


def _config_file(folder: Path, warn: Warn) -> Path | None:
    configs = [entry for entry in entries(folder) if is_config(entry)]
    if not configs and not has_own_tests(folder):
        configs = [file for file in files_below(folder) if is_config(file)]
    if len({config.parent for config in configs}) > 1:
        names = some_names(configs, folder)
        why = Message("problem.several", "{folder} has several problems: {names}.", folder=folder, names=names).plainly(
            "{folder} has several assignments: {names}."
        )
        raise JudgeError(why.advising("Choose the folder of one."))
    if len(configs) > 1:
        read, others = configs[0].name, some_names(configs[1:])
        warn(Message("problem.configs", "Only {file} is read, and not {others}.", file=read, others=others))
    return configs[0] if configs else None


def _common_folder(points: list[Point]) -> Path | None:
    folders = {point.input_file.parent for point in points if point.input_file}
    return folders.pop() if len(folders) == 1 else None


def _renumbered(imported: Imported, chosen: list[Point]) -> Imported:
    """The file name format chooses and numbers the points. They keep their limits and their subtasks."""
    listed, settings = imported
    by_file = {point.input_file: point for point in listed}
    ids = {point.input_file: point.id for point in chosen}
    new_ids = {point.id: ids[point.input_file] for point in listed if point.input_file in ids}
    twins = [by_file.get(point.input_file, point) for point in chosen]
    points = [replace(point, time=twin.time, memory=twin.memory) for point, twin in zip(chosen, twins, strict=True)]
    return points, replace(settings, subtasks=tuple(each.renumbered(new_ids.get) for each in settings.subtasks))


def _check_subtasks(settings: Settings, points: list[Point], folder: Path, warn: Warn) -> None:
    ids = {point.id for point in points}
    for number, subtask in enumerate(settings.subtasks, 1):
        if unknown := set(subtask.points) - ids:
            path = child(folder, SETTINGS_FILE) or folder / SETTINGS_FILE
            line = line_of(read_text(path), ("subtask", number - 1, "points"))
            why = Message("problem.no_point", "There is no point {number}.", number=min(unknown)).plainly(
                "There is no test {number}."
            )
            raise error_in_line(path, line, why.advising("Add its files, or remove it here."))
    if settings.subtasks and (free := ids.difference(*(subtask.points for subtask in settings.subtasks))):
        listed = ", ".join(map(str, sorted(free)))
        warn(
            Message(
                "problem.free_points",
                "These points are in no subtask, so they earn nothing: {numbers}.",
                numbers=listed,
            ).plainly("These tests are in no subtask, so they earn nothing: {numbers}.")
        )
