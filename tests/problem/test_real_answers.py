"""Other people's projects are accepted by settings alone."""

import pytest

ANSWERS = [
    ("donrx/repeat.sb3", 'output.from = "say"', "hi", "hi"),
    ("donrx/repeat.sb3", "", "hi", "3\n5\n5"),
    ("donrx/score.sb3", "", "7", "7"),
    ("donrx/hello_world.sb3", "", "", "Hello, World!"),
    *((f"scratch-run/aplusb.{ending}", "", "123\n456", "579") for ending in ("sb", "sb2", "sb3")),
    ("scratch-run/echo.sb3", "", "xin chào", "xin chào"),
    ("scratch-run/permutation.sb3", "", "3", "123\n132\n213\n231\n312\n321"),
    ("scratch-run/sum_1ton.sb3", "", "3\n10\n20\n30", "60"),
    ("scratch-run/sum_1ton.sb3", "", "3\n10 20 30", "60"),
    ("scratch-run/say_think.sb3", "", "", "Hello \nworld!"),
    ("scratch-run/say_think.sb3", 'conventions = "scratch-run"', "", "Hello world!"),
    ("scratch-run/stopall.sb3", 'output.from = "say"', "", ""),
    ("scratch-run/music_extension.sb3", "", "", "1"),
    ("vnoj/many-sums.sb3", "", "2\n1\n2\n30\n-4", "3\n26"),
    ("vnoj/binary-search.sb3", "", "FLOATS\nSINKS\nOK", "1000000000\n500000000\n750000000"),
    ("africa-code-week/calculator.sb3", "", "7\n5\n7\n5", "Addition!\n12\nSubtaction!\n2\nAddition!"),
    ("marty5499/greeting.sb3", "must_finish = false", "小明", "小明你好"),
    ("marty5499/greeting.sb3", "game_seconds = 10", "小明", "小明你好"),
    ("marty5499/quiz.sb3", "", "30", "答對了"),
]


@pytest.mark.parametrize(("name", "toml", "given", "expected"), ANSWERS, ids=[answer[0] for answer in ANSWERS])
def test_the_right_output_is_accepted_and_another_is_not(scj, problem, shared, name, toml, given, expected):
    folder = problem(f"time = 300\n{toml}", (given, expected), (given, f"{expected}0"))
    right, wrong = scj(shared / "projects" / name, folder).verdicts
    assert right == "AC"
    assert wrong != "AC"
