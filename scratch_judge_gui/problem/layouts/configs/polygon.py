"""Polygon's problem.xml."""

from xml.etree.ElementTree import Element

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.files.text import LARGEST_SETTINGS_FILE, read_bytes
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import parse_xml
from scratch_judge_gui.problem.layouts.listing import child
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings

_CHECKERS = {
    "fcmp": CheckSettings(),
    **dict.fromkeys(("wcmp", "lcmp", "ncmp", "icmp", "hcmp"), CheckSettings("tokens")),
    **dict.fromkeys(("yesno", "nyesno"), CheckSettings("tokens", ignore_case=True)),
    **{f"rcmp{digits}": CheckSettings("tokens", tolerance=10**-digits) for digits in (4, 6, 9)},
}


def read(source: ConfigSource) -> Imported:
    problem = parse_xml(read_bytes(source.path, LARGEST_SETTINGS_FILE))
    testset = next(problem.iterfind("judging/testset[@name='tests']"), Element("testset"))
    points = source.find_points(child(source.folder, "tests") or source.folder)
    if (count := values.quantity(testset.findtext("test-count", "0"), "test-count")) > len(points):
        raise Mistake(f"It has {count:.0f} tests, but there are files for {len(points)}. Download the full package.")
    if any(test.get("points") or test.get("group") for test in testset.iter("test")):
        instead = Message("polygon.all_the_same", "All tests count the same, unless problem.toml has subtasks.")
        source.cannot_use(Message("polygon.groups", "the tests' points and groups"), instead)
    name = next(problem.iterfind("names/name"), Element("name"))
    return points, Settings(
        title=values.title(name.get("value")),
        time=values.optional_limit(testset.findtext("time-limit"), "time-limit", {"": 1}),
        memory=values.optional_limit(testset.findtext("memory-limit"), "memory-limit", {"": 1 / 1024}),
        check=_check(problem.find("assets/checker"), source),
    )


def _check(checker: Element | None, source: ConfigSource) -> CheckSettings:
    if checker is not None:
        if check := _CHECKERS.get(checker.get("name", "").removeprefix("std::").removesuffix(".cpp")):
            return check
        source.cannot_use_checker(checker.get("name"))
    return CheckSettings("tokens")
