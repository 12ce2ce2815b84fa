"""Kattis's problem.yaml."""

from itertools import pairwise

from scratch_judge_gui.files import values
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import read_yaml
from scratch_judge_gui.problem.layouts.listing import child, files_below, some_names
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings

_TOLERANCES = ("float_tolerance", "float_absolute_tolerance", "float_relative_tolerance")


def read(source: ConfigSource) -> Imported:
    config = read_yaml(source.path)
    folder = child(source.folder, "data") or source.folder
    if values.word(config.get("validation")).startswith("custom") or child(source.folder, "output_validator"):
        source.cannot_use_checker(None)
    if groups := [file for file in files_below(folder) if file.name.lower() in ("testdata.yaml", "test_group.yaml")]:
        instead = Message("kattis.groups", "All tests count the same, and are compared alike.")
        source.cannot_use(some_names(groups, source.folder), instead)
    limits = values.table(config.get("limits"), "limits")
    name = config.get("name")
    return source.find_points(folder), Settings(
        title=values.title(name.get("en") if isinstance(name, dict) else name),
        time=values.optional_limit(limits.get("time_limit"), "time_limit", {"": 1000}),
        memory=values.optional_limit(limits.get("memory"), "memory", {"": 1024}),
        check=_check(values.word(config.get("validator_flags")).split()),
    )


def _check(flags: list[str]) -> CheckSettings:
    tolerances = [values.quantity(value, flag) for flag, value in pairwise(flags) if flag in _TOLERANCES]
    return CheckSettings(
        compare="lines" if "space_change_sensitive" in flags else "tokens",
        tolerance=max(tolerances, default=0.0),
        ignore_case="case_sensitive" not in flags,
    )
