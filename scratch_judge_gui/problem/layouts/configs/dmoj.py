"""DMOJ's init.yml."""

import re
from collections import defaultdict
from itertools import chain, repeat
from pathlib import Path
from typing import Any

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import (
    ALL_COUNT_THE_SAME,
    AS_PAIRS,
    WORDS_IN_LINES,
    ConfigSource,
    Imported,
    ListedCases,
    unless_even,
)
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.listing import child, files_below
from scratch_judge_gui.problem.layouts.zips import unpack
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask

Table = dict[Any, Any]

_OTHER_GRADERS = ("custom_judge", "interactive", "signature_grader")
# A file's last number is its case. The one before is its batch, unless it is part of a word.
_BATCH_AND_CASE = re.compile(r"(?:(?<!\w)([0-9]+)[^0-9\s]+)?(?<![0-9])([0-9]+)[^0-9\s]*$")
_TOLERANCE_KEYS = {"default": "tolerance", "absolute": "absolute_tolerance", "relative": "relative_tolerance"}


def read(source: ConfigSource) -> Imported:
    config = _checked(read_yaml(source.path), source)
    folder = _test_folder(config.get("archive"), source)
    written = config.get("test_cases")
    listed = written if isinstance(written, list) and written else _guessed(config, folder, source)
    if not listed:
        return source.find_points(folder), Settings(check=_check(config.get("checker"), source))
    # Pretests come first and earn nothing.
    pretests = values.items(config.get("pretest_test_cases"), "pretest_test_cases")
    entries = [config | _checked(entry, source) | {"points": 0} for entry in pretests]
    entries += [config | _checked(entry, source) for entry in listed]
    members = [
        [entry | _checked(case, source) for case in values.items(entry.get("batched"), "batched")] or [entry]
        for entry in entries
    ]
    cases = ListedCases(folder, source.folder)
    subtasks = _subtasks(entries, members, cases, source)
    check = source.commonest([_check(case.get("checker"), source) for case in chain(*members)])
    if check.line_credit and any(len(batch) > 1 for batch in members):
        instead = Message("dmoj.lowest", "A batch earns the share of its worst test. DMOJ mostly gives it nothing.")
        source.cannot_use(
            Message("dmoj.linecount", 'Scratch Judge cannot use "linecount" in a batch exactly.'), instead
        )
    return cases.points(), Settings(check=check, subtasks=subtasks if listed is written else unless_even(subtasks))


def _subtasks(
    entries: list[Table], members: list[list[Table]], cases: ListedCases, source: ConfigSource
) -> tuple[Subtask, ...]:
    subtasks: list[Subtask] = []
    batches: dict[float, int] = {}
    # DMOJ judges nothing after a failed case of 0 points. Each such case requires the one before, so one is enough.
    gate: set[int] = set()
    for number, (entry, batch) in enumerate(zip(entries, members, strict=True), 1):
        ids = dict.fromkeys(_add(case, cases) for case in batch)
        required = [
            values.quantity(other, "dependencies") for other in values.items(entry.get("dependencies"), "dependencies")
        ]
        if not batches.keys() >= set(required):
            raise Mistake(Message("dmoj.dependencies", '"dependencies" can only name batches above their own.'))
        worths = {values.quantity(case.get("points", 1), "points") for case in batch}
        if len(worths) > 1:
            instead = Message("dmoj.highest", "The batch is worth the highest of them.")
            source.cannot_use(
                Message("dmoj.uneven", "Scratch Judge cannot use different points for the tests of one batch.").plainly(
                    "Scratch Judge cannot use different scores for the tests of one batch."
                ),
                instead,
            )
        requires = gate | {batches[other] for other in required}
        subtasks.append(Subtask(tuple(ids), max(worths), requires=tuple(sorted(requires))))
        if entry.get("batched"):
            batches[len(batches) + 1] = number
        if 0 in worths:
            gate = {number}
    return tuple(subtasks)


def _add(case: Table, cases: ListedCases) -> int:
    if (generator := case.get("generator")) and not (case.get("in") and case.get("out")):
        name = generator.get("source") if isinstance(generator, dict) else generator
        why = Message(
            "dmoj.generator",
            "Its tests are made by the generator {name}, which Scratch Judge does not run.",
            name=", ".join(map(str, values.one_or_more(name))),
        )
        raise Mistake(why.advising('Run it yourself, and name the files of each test with "in" and "out".'))
    return cases.add(case.get("in"), case.get("out"), None, None)


def _guessed(config: Table, folder: Path, source: ConfigSource) -> list[Table]:
    """The list of cases that DMOJ makes from the names in the archive, or none where that cannot be followed."""
    wishes = values.table(config.get("test_cases") or None, "test_cases")
    if wishes.get("input_format") or wishes.get("output_format") or isinstance(config.get("points"), list):
        source.cannot_use(
            Message("dmoj.patterns", "Scratch Judge cannot use patterns for test names, or a list of points.").plainly(
                "Scratch Judge cannot use patterns for test names, or a list of scores."
            ),
            ALL_COUNT_THE_SAME,
        )
        return []
    groups: dict[int, dict[int, Table]] = defaultdict(lambda: defaultdict(dict))
    batched = set()
    for name in (file.relative_to(folder).as_posix() for file in files_below(folder)):
        sides = [side for side in ("in", "out") if name.lower().startswith(side) or f".{side}" in name.lower()]
        if not sides or not (found := _BATCH_AND_CASE.search(name)):
            continue
        group = int(found[1] or found[2])
        if found[1]:
            batched.add(group)
        # "input.1.out" fits both sides.
        if groups[group][int(found[2])].setdefault(sides[-1], name) != name:
            clash = Message(
                "dmoj.clash",
                "Scratch Judge cannot use test names that DMOJ takes for one test, such as {name}.",
                name=name,
            )
            source.cannot_use(clash, ALL_COUNT_THE_SAME)
            return []
    if any(len(case) < 2 for group in groups.values() for case in group.values()):
        return []
    worths = chain(values.items(wishes.get("case_points"), "case_points"), repeat(config.get("points", 1)))
    return [
        ({"batched": [group[case] for case in sorted(group)]} if number in batched else group[number])
        | {"points": worth}
        for (number, group), worth in zip(sorted(groups.items()), worths, strict=False)
    ]


def _checked(value: object, source: ConfigSource) -> Table:
    table = values.table(value, "test_cases")
    for key in table:
        if isinstance(key, str) and key.endswith("+"):
            source.cannot_use(
                Message("dmoj.python", 'Scratch Judge cannot use "{key}", which holds Python code.', key=key)
            )
        elif key in _OTHER_GRADERS:
            source.cannot_use_key(key, AS_PAIRS)
    return table


def _test_folder(archive: object, source: ConfigSource) -> Path:
    if archive is None:
        return source.folder
    if not isinstance(archive, str) or not (path := child(source.folder, archive)):
        why = Message("dmoj.archive", "Its archive {name} is missing.", name=values.title(archive) or "")
        raise Mistake(why.advising("Put that zip beside it."))
    return unpack(path)


def _check(checker: object, source: ConfigSource) -> CheckSettings:
    table = checker if isinstance(checker, dict) else {"name": checker or "standard"}
    arguments = values.table(table.get("args"), "args")
    match name := values.word(table.get("name")):
        case "identical":
            return source.exact_check(name)
        case "rstripped":
            return CheckSettings(ignore_empty_lines=bool(arguments.get("filter_new_line")))
        case "linecount":
            return CheckSettings(line_credit=True, ignore_empty_lines=True)
        case "sorted" | "unordered" if name == "unordered" or arguments.get("split_on") == "whitespace":
            return CheckSettings("tokens", any_order=True)
        case "sorted":
            return CheckSettings(ignore_spacing=True, ignore_empty_lines=True, any_order=True)
        case "floats" | "floatsabs" | "floatsrel":
            mode = {"floatsabs": "absolute", "floatsrel": "relative"}.get(name) or arguments.get("error_mode")
            if (key := _TOLERANCE_KEYS.get(values.word(mode or "default"))) is None:
                raise Mistake(Message("dmoj.error_mode", '"error_mode" must be default, absolute or relative.'))
            digits = int(values.quantity(arguments.get("precision", 6), "precision"))
            tolerance: dict[str, Any] = {key: float(f"1e-{digits}")}
            return CheckSettings(ignore_spacing=True, ignore_empty_lines=True, **tolerance)
        case "standard":
            return WORDS_IN_LINES
    source.cannot_use_checker(table.get("name"))
    return CheckSettings("tokens")
