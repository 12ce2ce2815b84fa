"""Made-up classes whose right matching is known, in every layout."""

import random
import unicodedata

import pytest

from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.classroom.model import Pupil
from tests.classroom.downloads import PROJECT, WORD, write_zip

NAMES = [
    *("Ann", "Anna", "Anna Berg", "Eli B.", "Jean-Luc", "O'Neil", "J. R. Smith", "bo.chen", "de la Cruz Ana"),
    *("Nguyễn Văn An", "王小明", "محمد علي", unicodedata.normalize("NFD", "Zoé Müller")),
    *("Max Ott", "Summer", "pupil-01", "pupil-02", "20231"),
]
PROBLEMS = ["sum", "sum2", "max", "P1000", "a plus b"]
CONTENTS = {".sb3": PROJECT, ".docx": WORD, ".url": b"[InternetShortcut]"}
LAYOUTS = [
    "{name}_{number}_assignsubmission_file/{problem}{again}",
    "{name}_{number}_assignsubmission_file_{problem}{again}",
    "{letters}_{number}_{number}{version}_{problem}",
    "9A - Student Work/Submitted files/{name}/{problem}/Version {version}/game",
    "Classroom/9A/{problem}/{name} - {problem}{again}",
    "Contestants/{name}/{problem}{again}",
    "{version}[{name}][{problem}]",
    "source/{name}/{problem}/{problem}{again}",
    "src/{name}/{problem}{again}",
    "{name}/{problem}{again}",
    "{problem}/{name}{again}",
    "{name}_{problem}{again}",
    "{problem}-{name}{again}",
]


def letters(name):
    return "".join(filter(str.isalnum, unicodedata.normalize("NFC", name).lower()))


def made_up(layout, chance, names, problems):
    """The files, and the one to mark for each pupil and problem. Everyone has a project for the first problem."""
    wrapper = chance.choice(["", "Homework 3/"])
    files, right = {}, {}
    for number, name in enumerate(names, 4711):
        for problem in problems:
            mishaps = [] if problem == problems[0] else [[], [".docx"], [".url"]]
            right[letters(name), problem] = None
            for version, suffix in enumerate(chance.choice([[".sb3"], [".sb3"], [".sb3"] * 2, *mishaps]), 9):
                parts = {"name": name, "letters": letters(name), "number": number, "problem": problem}
                file = wrapper + layout.format(**parts, version=version, again=" v2" * (version > 9)) + suffix
                files[file] = CONTENTS[suffix]
                if suffix == ".sb3":
                    right[letters(name), problem] = unicodedata.normalize("NFC", file)
    return files, right


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_file_goes_to_its_pupil_and_problem(tmp_path, layout):
    for seed in range(20):
        chance = random.Random(seed)
        names = chance.sample(NAMES, chance.choice([2, 3, len(NAMES)]))
        problems = chance.sample(PROBLEMS, chance.randint(1, 3))
        files, right = made_up(layout, chance, names, problems)
        class_list = [Pupil(f"list:{name}", name) for name in names if seed % 2]
        with open_download(write_zip(tmp_path / "9A.zip", files)) as download:
            hand_ins = match(download, problems, class_list).hand_ins
        found = {
            (letters(each.pupil.name), each.problem): each.file and unicodedata.normalize("NFC", each.file)
            for each in hand_ins
        }
        assert (found, len(hand_ins)) == (right, len(right)), f"seed {seed}"
