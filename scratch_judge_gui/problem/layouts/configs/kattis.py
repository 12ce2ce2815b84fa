"""Kattis's problem.yaml, with the groups of tests in its data folder."""

from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ALL_COUNT_THE_SAME, AS_PAIRS, ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.listing import child, files_below, natural_key
from scratch_judge_gui.problem.layouts.paired import missing_input, missing_output, point_names
from scratch_judge_gui.problem.problem import Point
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask, SubtaskRule

Table = dict[Any, Any]

_TOLERANCES = {
    "float_tolerance": "tolerance",
    "float_absolute_tolerance": "absolute_tolerance",
    "float_relative_tolerance": "relative_tolerance",
}
_GROUP_FILES = ("testdata.yaml", "test_group.yaml")
_ONLY_SHOWN = (("sample", "statement"), ("sample", "download"))
_OTHER_TYPES = ("interactive", "multi-pass", "submit-answer")


def read(source: ConfigSource) -> Imported:
    config = read_yaml(source.path)
    data = _Data((child(source.folder, "data") or source.folder).absolute())
    types = _words(config.get("type")) + _words(config.get("validation"))
    for name in _OTHER_TYPES:
        if name in types:
            source.cannot_use(
                Message("kattis.type", 'Scratch Judge cannot use the type "{name}".', name=name), AS_PAIRS
            )
    if "custom" in types or child(source.folder, "output_validator"):
        source.cannot_use_checker(None)
    points = data.points() or source.find_points(data.folder)
    inputs = {point.input_file: point.id for point in points if point.input_file}
    flags = _words(config.get("validator_flags"))
    subtasks: tuple[Subtask, ...] = ()
    if "scoring" in types:
        is_legacy = str(config.get("problem_format_version", "legacy")).startswith("legacy")
        subtasks = (_legacy_subtasks if is_legacy else _subtasks)(data, inputs, source)
    limits, title = values.table(config.get("limits"), "limits"), config.get("name")
    return points, Settings(
        title=values.title(title.get("en") if isinstance(title, dict) else title),
        time=values.optional_limit(limits.get("time_limit"), "time_limit", {"": 1000}),
        memory=values.optional_limit(limits.get("memory"), "memory", {"": 1024}),
        check=source.commonest(
            [_check(flags + data.flags_of(file), source) for file in inputs] or [_check(flags, source)]
        ),
        subtasks=subtasks,
    )


class _Data:
    """The data folder. Only sample and secret hold tests, and a name counts as it is spelt: 01.in is not 1.in."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._files = set(files_below(folder))
        self._in_any_case = {str(file).casefold(): file for file in sorted(self._files)}
        self._tables = {file.parent: read_yaml(file) for file in sorted(self._files) if file.name in _GROUP_FILES}

    def points(self) -> list[Point]:
        tests = sorted(filter(self._is_in_a_group, self._files), key=self._order)
        inputs = [file for file in tests if file.suffix.lower() == ".in"]
        stems = {str(file.with_suffix("")).casefold() for file in inputs}
        for file in tests:
            if inputs and file.suffix.lower() == ".ans" and str(file.with_suffix("")).casefold() not in stems:
                raise missing_input(file)
        return [
            Point(number, name, file, self._answer_to(file))
            for number, (name, file) in enumerate(zip(point_names(inputs), inputs, strict=True), 1)
        ]

    def name_of(self, group: Path) -> str:
        return group.relative_to(self.folder).as_posix()

    def own(self, group: Path) -> Table:
        return self._tables.get(group, {})

    def inherited(self, group: Path) -> Table:
        above = self.inherited(group.parent) if self.folder in group.parents else {}
        return above | self.own(group)

    def flags_of(self, input_file: Path) -> list[str]:
        own = input_file.with_suffix(".yaml")
        table = self.inherited(input_file.parent) | (read_yaml(own) if own in self._files else {})
        flags = table.get("output_validator_args") or table.get("output_validator_flags")
        return _words(flags.get("flags") if isinstance(flags, dict) else flags)

    def _is_in_a_group(self, file: Path) -> bool:
        folders = tuple(part.lower() for part in file.relative_to(self.folder).parts[:-1])
        return (
            folders[:1] in (("sample",), ("secret",))
            and folders[:2] not in _ONLY_SHOWN
            and not any(name.endswith(".files") for name in folders)
        )

    def _order(self, file: Path) -> list[tuple[list[str | int], str]]:
        return [natural_key(part) for part in file.with_suffix("").relative_to(self.folder).parts]

    def _answer_to(self, file: Path) -> Path:
        for answer in (file.with_suffix(".ans"), file.with_suffix(".out")):
            if found := answer if answer in self._files else self._in_any_case.get(str(answer).casefold()):
                return found
        raise missing_output(file)


def _words(value: object) -> list[str]:
    return " ".join(str(part) for part in values.one_or_more(value) if isinstance(part, str | int | float)).split()


def _check(flags: list[str], source: ConfigSource) -> CheckSettings:
    is_exact = "space_change_sensitive" in flags
    tolerances: dict[str, Any] = {
        _TOLERANCES[flag]: values.quantity(value, flag) for flag, value in pairwise(flags) if flag in _TOLERANCES
    }
    check = source.exact_check("space_change_sensitive") if is_exact else CheckSettings("tokens")
    return replace(check, ignore_case="case_sensitive" not in flags, **tolerances)


def _subtasks(data: _Data, inputs: dict[Path, int], source: ConfigSource) -> tuple[Subtask, ...]:
    """Since 2023, the samples earn nothing, and the groups are the folders in secret that have settings."""
    secret = data.folder / "secret"
    groups: dict[Path, list[int]] = {}
    for file, point in sorted(inputs.items()):
        top, *below = file.relative_to(data.folder).parts
        inner = data.folder.joinpath(top, *below[:1])
        groups.setdefault(inner if inner.parent == secret and data.own(inner) else data.folder / top, []).append(point)

    def setting(group: Path, key: str, draft_key: str) -> Any:
        return data.own(group).get(key, values.table(data.own(group).get("scoring"), "scoring").get(draft_key))

    subtasks: list[Subtask] = []
    numbers: dict[str, int] = {}
    for group, points in groups.items():
        worth = setting(group, "max_score", "score")
        if worth is None and secret not in group.parents:
            worth = 100 if group == secret else 0
        if not values.is_number(worth):
            unbounded = Message(
                "kattis.unbounded",
                "Scratch Judge cannot use {group}, which has no highest score.",
                group=data.name_of(group),
            )
            source.cannot_use(unbounded, ALL_COUNT_THE_SAME)
            return ()
        way = setting(group, "score_aggregation", "aggregation") or ("sum" if group == secret else "pass-fail")
        names = _words(setting(group, "require_pass", "require_pass"))
        names += _words(setting(secret, "require_pass", "require_pass"))
        required = {numbers.get(name) or numbers.get(f"secret/{name}") for name in names}
        rule: SubtaskRule = "sum" if way == "sum" else "all"
        subtasks.append(Subtask(tuple(points), values.amount(worth), rule, tuple(sorted(filter(None, required)))))
        numbers[data.name_of(group)] = len(subtasks)
    if secret not in groups and setting(secret, "score_aggregation", "aggregation") not in (None, "sum"):
        _cannot_combine("secret", source)
    return tuple(subtasks)


def _legacy_subtasks(data: _Data, inputs: dict[Path, int], source: ConfigSource) -> tuple[Subtask, ...]:
    """Each folder of tests is a subtask. That is Kattis's score wherever the folders above only add up."""
    groups: dict[Path, list[int]] = {}
    for file, point in sorted(inputs.items()):
        groups.setdefault(file.parent, []).append(point)
    ignores_samples = "ignore_sample" in _words(data.own(data.folder).get("grader_flags"))
    subtasks = []
    for group, points in groups.items():
        subtask = _legacy_subtask(data, group, tuple(points), source)
        is_ignored = ignores_samples and data.name_of(group).partition("/")[0] == "sample"
        subtasks.append(replace(subtask, score=0) if is_ignored else subtask)
    for group in sorted({parent for each in groups for parent in each.parents if parent.is_relative_to(data.folder)}):
        parts = {each.relative_to(group).parts[:1] for each in groups if each.is_relative_to(group)}
        if len(parts) > 1 and not (group == data.folder and ignores_samples):
            table = data.inherited(group)
            if _legacy_way(table) != "sum" or not _forgives(table) or table.get("on_reject") != "continue":
                _cannot_combine(group.name, source)
    return tuple(subtasks)


def _legacy_subtask(data: _Data, group: Path, points: tuple[int, ...], source: ConfigSource) -> Subtask:
    table = data.inherited(group)
    way, worth = _legacy_way(table), values.quantity(table.get("accept_score", 1), "accept_score")
    rule: SubtaskRule = "all" if way == "min" or not _forgives(table) else "max" if way == "max" else "sum"
    stops_early = rule != "all" and len(points) > 1 and table.get("on_reject") != "continue"
    if stops_early or table.get("grading") == "custom" or table.get("reject_score") not in (None, 0, "0"):
        what = Message(
            "kattis.grading",
            'Scratch Judge cannot use the "on_reject", "reject_score" or grader of {group}.',
            group=group.name,
        )
        source.cannot_use(what, Message("kattis.all_run", "All its tests are run, and a failed one earns nothing."))
    return Subtask(points, worth * len(points) if way == "sum" else worth, rule)


def _legacy_way(table: Table) -> str:
    ways = [flag for flag in _words(table.get("grader_flags")) if flag in ("sum", "avg", "min", "max")]
    return ways[-1] if ways else "sum"


def _forgives(table: Table) -> bool:
    """Whether a group keeps its score when a part of it fails."""
    return not {"always_accept", "accept_if_any_accepted"}.isdisjoint(_words(table.get("grader_flags")))


def _cannot_combine(group: str, source: ConfigSource) -> None:
    instead = Message("kattis.added", "The scores of its groups are added up, even if one of them fails.")
    source.cannot_use(
        Message("kattis.combining", "Scratch Judge cannot use the way in which {group} is scored.", group=group),
        instead,
    )
