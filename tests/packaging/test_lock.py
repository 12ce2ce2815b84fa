"""The files in requirements/. `python bootstrap.py lock` renews them."""

import re
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).resolve().parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
WANTED = {"run": PYPROJECT["project"]["dependencies"], "dev": PYPROJECT["dependency-groups"]["dev"]}
PYTHONS = ["3.11", "3.12", "3.13", "3.14"]
ENTRY = re.compile(r"([\w.-]+)==([\w.!+]+)( ; [^\\\n]+)?( \\\n    --hash=sha256:[0-9a-f]{64})+\n((?:    #.*\n)*)")


def text_of(lock):
    return (ROOT / "requirements" / f"{lock}.txt").read_text(encoding="utf-8")


def applies(requirement, python):
    return not requirement.marker or requirement.marker.evaluate(
        {"python_version": python, "python_full_version": f"{python}.1", "sys_platform": "win32"}
    )


def versions(lock, python="3.11"):
    entries = ENTRY.finditer(text_of(lock))
    return {entry[1]: entry[2] for entry in entries if applies(Requirement(entry[1] + (entry[3] or "")), python)}


def assert_locked(requirements, lock, python):
    locked = versions(lock, python)
    for wanted in map(Requirement, requirements):
        version = locked.get(canonicalize_name(wanted.name))
        assert not applies(wanted, python) or (version and version in wanted.specifier), f"{wanted} is at {version}"


@pytest.mark.parametrize("lock", WANTED)
def test_the_lock_has_only_versions_with_hashes_and_names_no_host(lock):
    assert "://" not in text_of(lock)
    assert [line for line in ENTRY.sub("", text_of(lock)).splitlines() if not line.startswith("#")] == []


@pytest.mark.parametrize("python", PYTHONS)
@pytest.mark.parametrize("lock", WANTED)
def test_the_lock_has_what_pyproject_asks_for(lock, python):
    assert_locked(WANTED[lock], lock, python)


@pytest.mark.parametrize("python", PYTHONS)
def test_each_python_gets_one_pygame(python):
    assert len(versions("run", python).keys() & {"pygame", "pygame-ce"}) == 1


def test_the_lock_keeps_the_packages_on_the_qt_that_they_need():
    lines = (ROOT / "packaging" / "constraints.txt").read_text(encoding="utf-8").splitlines()
    assert_locked([line for line in lines if not line.startswith("#")], "run", "3.12")


@pytest.mark.parametrize("lock", WANTED)
def test_the_lock_has_nothing_that_is_no_longer_asked_for(lock):
    wanted, locked = {canonicalize_name(Requirement(each).name) for each in WANTED[lock]}, versions(lock)
    for entry in ENTRY.finditer(text_of(lock)):
        needed_by = set(entry[5].split()) & locked.keys()
        assert entry[1] in wanted or needed_by, entry[1]


def test_the_two_locks_agree():
    run, dev = versions("run"), versions("dev")
    assert run | dev == dev | run


def test_the_fonts_are_pinned_for_those_who_install_without_the_lock():
    fonts = {f"{name}=={version}" for name, version in versions("run").items() if name.startswith("font")}
    assert fonts and fonts <= set(WANTED["run"])
