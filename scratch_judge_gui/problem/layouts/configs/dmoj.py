"""DMOJ's init.yml."""

from pathlib import Path
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ALL_COUNT_THE_SAME, ConfigSource, Imported, ListedCases
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.layouts.zips import unpack
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask

_UNUSABLE = ("generator", "custom_judge", "interactive", "signature_grader", "pretest_test_cases")


def read(source: ConfigSource) -> Imported:
    config = _checked(read_yaml(source.path), source)
    check = _check(config.get("checker"), source)
    folder = _test_folder(config.get("archive"), source)
    listed = config.get("test_cases")
    if not isinstance(listed, list) or not listed:
        if listed or isinstance(config.get("points"), list):
            patterns = Message("dmoj.patterns", "patterns for test names, or a list of points")
            source.cannot_use(patterns, ALL_COUNT_THE_SAME)
        return source.find_points(folder), Settings(check=check)
    cases = ListedCases(folder, source.folder)
    subtasks: list[Subtask] = []
    batches: dict[float, int] = {}
    for written in listed:
        entry = config | _checked(written, source, config)
        members = [entry | _checked(case, source, config) for case in values.items(entry.get("batched"), "batched")]
        ids = [cases.add(case.get("in"), case.get("out"), None, None) for case in members or [entry]]
        required = [
            values.quantity(batch, "dependencies") for batch in values.items(entry.get("dependencies"), "dependencies")
        ]
        if not batches.keys() >= set(required):
            raise Mistake('"dependencies" can only name batches above their own.')
        requires = tuple(sorted({batches[batch] for batch in required}))
        points = values.quantity(entry.get("points", 1), "points")
        subtasks.append(Subtask(tuple(dict.fromkeys(ids)), points, requires=requires))
        if members:
            batches[len(batches) + 1] = len(subtasks)
    return cases.points(), Settings(check=check, subtasks=tuple(subtasks))


def _checked(value: object, source: ConfigSource, config: dict[Any, Any] | None = None) -> dict[Any, Any]:
    table = values.table(value, "test_cases")
    for key in table:
        if isinstance(key, str) and key.endswith("+"):
            source.cannot_use(Message("dmoj.python", '"{key}", which holds Python code', key=key))
        elif key in _UNUSABLE:
            source.cannot_use(f'"{key}"')
        elif key == "checker" and config is not None and table[key] != config.get(key):
            source.cannot_use(Message("dmoj.own_checker", "a checker for a single test"))
    return table


def _test_folder(archive: object, source: ConfigSource) -> Path:
    if archive is None:
        return source.folder
    if not isinstance(archive, str) or not (path := child(source.folder, archive)):
        raise Mistake(f"Its archive {values.title(archive) or ''} is missing. Put that zip beside it.")
    return unpack(path)


def _check(checker: object, source: ConfigSource) -> CheckSettings:
    table = checker if isinstance(checker, dict) else {"name": checker or "standard"}
    name = values.word(table.get("name"))
    if name in ("identical", "rstripped"):
        return CheckSettings()
    if name in ("floats", "floatsabs", "floatsrel"):
        precision = values.quantity(values.table(table.get("args"), "args").get("precision", 6), "precision")
        if name != "floats":
            instead = Message("dmoj.error", "A number passes if its absolute or its relative error is small.")
            source.cannot_use(Message("dmoj.floats", '"{name}" exactly', name=name), instead)
        return CheckSettings("tokens", tolerance=10**-precision)
    if name not in ("standard", "linecount"):
        source.cannot_use_checker(table.get("name"))
    return CheckSettings("tokens")
