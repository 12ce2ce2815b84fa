import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from scratch_judge_gui.messages import JudgeError, translated
from scratch_judge_gui.rubric.model import ByEye, Has, Item, Keeps, Rubric, Thinking
from scratch_judge_gui.rubric.reading import read
from scratch_judge_gui.rubric.starting import starting_rubrics
from scratch_judge_gui.rubric.writing import write
from tests.pseudo import english_in

FORMAT_1 = Path(__file__).with_name("format_1.toml")


@pytest.fixture
def file(tmp_path):
    return shutil.copyfile(FORMAT_1, tmp_path / "rubric.toml")


def test_format_1_opens_whole():
    items = (
        Item("The ball keeps moving", Has("loops"), 2.5, "Ball"),
        Item("A few variables", Has("variables", 1, 3)),
        Item("Créativité", ByEye(("Follows the example", "Some ideas of their own", "Surprising")), 3),
        Item("The starter's scripts are unchanged", Keeps()),
        Item("Thinking", Thinking(("logic", "flow"), 4)),
    )
    assert read(FORMAT_1) == Rubric(items, "starter.sb3", "solution.sb3")


def test_comments_stay_with_an_item_that_is_moved_and_changed(file):
    old = read(file)
    moved = replace(old.items[0], name='It "moves"', sprite=None, worth=1)
    new = replace(old, items=(Item("New", Has("lists", at_most=0)), *old.items[2:], moved), solution=None)
    write(file, new)
    assert read(file) == new
    text = file.read_text(encoding="utf-8")
    assert text.startswith('# Pong, week 3\nformat = 1\nstarter = "starter.sb3"  # from the shared drive\n')
    assert text.endswith('# Most of them manage this.\n[[item]]\nname = "It \\"moves\\""\nhas = "loops"  # any kind\n')


def test_a_rubric_with_a_mistake_is_not_saved(file):
    with pytest.raises(JudgeError, match="Nothing was saved"):
        write(file, replace(read(file), starter=None))
    assert file.read_bytes() == FORMAT_1.read_bytes()


def test_the_starting_rubrics_are_translated_and_can_be_saved(tmp_path, pseudo_language):
    rubrics = starting_rubrics()
    assert "Story" not in rubrics
    assert [sum(item.worth for item in rubric.items) for rubric in rubrics.values()] == [20, 20, 20, 20, 21]
    for rubric in rubrics.values():
        write(tmp_path / "rubric.toml", rubric)
        assert read(tmp_path / "rubric.toml") == rubric


@pytest.mark.parametrize(
    ("lines", "literal"),
    [
        ('has = "lops"', "lops loops"),
        ("has = 1", ""),
        ('has = "loops"\nworth = "1"', ""),
        ('has = "loops"\nwroth = 1', "wroth worth"),
        ('keeps = "?"', "starter"),
        ('by_eye = ["", "1"]', ""),
        ("has = loops", ""),
    ],
)
def test_a_mistake_is_translated(file, pseudo_language, lines, literal):
    file.write_text(f'[[item]]\nname = "1"\n{lines}', encoding="utf-8")
    with pytest.raises(JudgeError) as caught:
        read(file)
    assert english_in(translated(caught.value.message), str(file)) == literal.split()
