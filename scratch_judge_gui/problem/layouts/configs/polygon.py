"""Polygon's problem.xml, and testlib's standard checkers."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.files.text import LARGEST_SETTINGS_FILE, read_bytes
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import AS_PAIRS, ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import parse_xml
from scratch_judge_gui.problem.layouts.listing import child, files_below
from scratch_judge_gui.problem.layouts.paired import is_test_file
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask

_CHECKERS = {
    "lcmp": CheckSettings(ignore_spacing=True),
    **dict.fromkeys(("wcmp", "ncmp", "icmp", "hcmp", "caseicmp", "casencmp", "casewcmp"), CheckSettings("tokens")),
    "uncmp": CheckSettings("tokens", any_order=True),
    **dict.fromkeys(("yesno", "nyesno"), CheckSettings("tokens", ignore_case=True)),
    **{f"rcmp{digits}": CheckSettings("tokens", tolerance=float(f"1e-{digits}")) for digits in (4, 6, 9)},
    "dcmp": CheckSettings("tokens", tolerance=1e-6),
    **dict.fromkeys(("acmp", "rcmp"), CheckSettings("tokens", absolute_tolerance=1.5e-6)),
    "rncmp": CheckSettings("tokens", absolute_tolerance=1.5e-5),
}


def standard_check(name: str, source: ConfigSource) -> CheckSettings | None:
    """What the checker of that name in testlib's own collection does."""
    return source.exact_check(name) if name == "fcmp" else _CHECKERS.get(name)


def read(source: ConfigSource) -> Imported:
    problem = parse_xml(read_bytes(source.path, LARGEST_SETTINGS_FILE))
    testset = next(problem.iterfind("judging/testset[@name='tests']"), Element("testset"))
    count = int(values.quantity(testset.findtext("test-count", "0"), "test-count"))
    folder = child(source.folder, "tests") or source.folder
    # A standard package has no answers, and only the inputs that were typed by hand.
    if count and not any(map(is_test_file, files_below(folder))):
        raise _not_full(count, 0)
    if count > len(points := source.find_points(folder)):
        raise _not_full(count, len(points))
    if problem.find("assets/interactor") is not None:
        source.cannot_use(Message("polygon.interactor", "Scratch Judge cannot use the interactor."), AS_PAIRS)
    name = next(problem.iterfind("names/name"), Element("name"))
    return points, Settings(
        title=values.title(name.get("value")),
        time=values.optional_limit(testset.findtext("time-limit"), "time-limit", {"": 1}),
        memory=values.optional_limit(testset.findtext("memory-limit"), "memory-limit", {"": 1 / 1024}),
        check=_check(problem.find("assets/checker"), source),
        subtasks=_subtasks(testset, [point.id for point in points], source),
    )


def _not_full(count: int, found: int) -> Mistake:
    why = Message.counted(
        "polygon.few",
        "It has {count} test, but there are files for {found}.",
        "It has {count} tests, but there are files for {found}.",
        count,
        found=found,
    )
    return Mistake(why.advising("Download the full package."))


def _check(checker: Element | None, source: ConfigSource) -> CheckSettings:
    if checker is not None:
        if check := standard_check(checker.get("name", "").removeprefix("std::").removesuffix(".cpp"), source):
            return check
        source.cannot_use_checker(checker.get("name"))
    return CheckSettings("tokens")


def _subtasks(testset: Element, ids: list[int], source: ConfigSource) -> tuple[Subtask, ...]:
    worths: dict[str, dict[int, float]] = defaultdict(dict)
    for point, test in zip(ids, testset.iter("test"), strict=False):
        worths[test.get("group", "")][point] = values.quantity(test.get("points", "0"), "points")
    groups = {group.get("name", ""): group for group in testset.iterfind("groups/group")}
    subtasks: list[Subtask] = []
    numbers: dict[str | None, int] = {}
    for name, tests in worths.items():
        group = groups.get(name, Element("group"))
        required = {dependency.get("group") for dependency in group.iter("dependency")}
        if not numbers.keys() >= required:
            source.cannot_use(
                Message(
                    "polygon.later", "Scratch Judge cannot use that group {name} depends on a later group.", name=name
                )
            )
        requires = tuple(sorted(numbers[other] for other in required if other in numbers))
        score = sum(tests.values())
        if group.get("points-policy") == "complete-group":
            score = values.quantity(group.get("points", "0"), "points") or score
            subtasks.append(Subtask(tuple(tests), score, "all", requires))
        else:
            weights = tuple(tests.values()) if len(set(tests.values())) > 1 else ()
            subtasks.append(Subtask(tuple(tests), score, "sum", requires, weights))
        numbers[name] = len(subtasks)
    return tuple(subtasks) if any(subtask.score for subtask in subtasks) else ()
