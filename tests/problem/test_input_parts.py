"""The keys `solution` and `[[inputs]]` of problem.toml."""

from dataclasses import replace

import pytest

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.problem.settings.model import InputPart
from scratch_judge_gui.problem.settings.reading import read_settings
from scratch_judge_gui.problem.settings.writing import write_settings

WRITTEN = """solution = "solution.sb3"

[[inputs]]
name = "n"
whole = [1, 1000]  # the count

[[inputs]]
whole = [-1000, 1000]
times = "n"
"""


def test_parts_are_read_changed_and_removed(tmp_path):
    (tmp_path / "problem.toml").write_text(WRITTEN)
    settings = read_settings(tmp_path)
    count, numbers = settings.inputs
    assert settings.solution == "solution.sb3"
    assert (count, numbers) == (InputPart("n", whole=(1, 1000)), InputPart(whole=(-1000, 1000), times="n"))
    words = InputPart(words=(1, "n"), letters="ab", times=(0, 5), until="end", sorted=True, one_line=True)
    for parts in [(count, words), (count, InputPart(decimals=(0.5, 2), places=1), InputPart(choices=("+", "-"))), ()]:
        write_settings(tmp_path, changed := replace(settings, inputs=parts, title="Sum"))
        assert read_settings(tmp_path) == changed
        assert "# the count" in (tmp_path / "problem.toml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ('times = "n"', 'times = "m"', 9, 'named "m"'),
        ('times = "n"', 'tmes = "n"', 9, 'Did you mean "times"'),
        ('times = "n"', "times = 5000\ndistinct = true", 10, "not so many"),
        ("[1, 1000]", "[1, 1000000000]", 9, "200,000 values"),
        ("[1, 1000]", "[-1, 1000]", 9, "less than 0"),
        ("[-1000, 1000]", "[5, 1]", 8, "more than the most"),
        ("[-1000, 1000]", "[0.5, 1]", 8, "whole numbers"),
        ("[-1000, 1000]", "[nan, 1]", 8, "the least and the most"),
        ("whole = [-1000, 1000]", "", 7, "Give one of"),
    ],
)
def test_a_mistake_names_its_line(tmp_path, old, new, line, words):
    (tmp_path / "problem.toml").write_text(WRITTEN.replace(old, new))
    with pytest.raises(JudgeError, match=f"line {line}: .*{words}"):
        read_settings(tmp_path)
