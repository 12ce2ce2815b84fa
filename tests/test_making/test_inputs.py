"""The inputs that a description allows, and proposing a description."""

import pytest

from scratch_judge_gui.problem.settings.model import InputPart as Part
from scratch_judge_gui.test_making.drawing import Constants, Drawer
from scratch_judge_gui.test_making.inputs import InputSpace
from scratch_judge_gui.test_making.proposing import propose_inputs
from tests.test_making.programs import FROM_ZERO, LARGEST, ask, script

N = Part("n", whole=(1, 40))


def numbers(text):
    return list(map(float, text.split()))


@pytest.mark.parametrize(
    ("parts", "holds"),
    [
        (
            [N, Part(whole=(-20, 20), times="n", distinct=True, sorted=True)],
            lambda n, *a: list(a) == sorted(set(a)) and len(a) == n,
        ),
        (
            [N, Part(whole=(1, "n"), same_line=True), Part(whole=(5, 9), times="n", one_line=True)],
            lambda n, k, *a: k <= n == len(a),
        ),
        ([Part(whole=(-2, 2), times=(0, 9), until="0")], lambda *a: a.index(0) == len(a) - 1),
        ([Part(decimals=(-0.5, 2.5), places=1, times=3)], lambda *a: all(-0.5 <= x == round(x, 1) <= 2.5 for x in a)),
        (
            [N, Part(whole=(1, 5), times="n"), Part(choices=("7", "8"), times="n", same_line=True)],
            lambda n, *a: min(a[1::2]) > 6,
        ),
        (
            [Part(words=(1, 3), letters="1-3", times=9, distinct=True), Part(words=(2, 9), letters="45 ")],
            lambda *a: len(set(a[:9])) == 9,
        ),
    ],
)
def test_every_drawn_input_keeps_to_its_description_and_reads_back(parts, holds):
    space = InputSpace(parts)
    drawer = Drawer(space, 1, Constants((3, 100), ("4",)))
    extremes = [drawer.extreme(long, high) for long in (False, True) for high in (False, True)]
    for sample in [
        *extremes,
        *(each for _ in range(60) for each in (drawer.plain(), drawer.pointed(), drawer.pointed(size=1))),
    ]:
        text = space.text(sample)
        assert holds(*numbers(text)), text
        assert space.parse(text) == sample


def test_an_input_outside_the_description_is_not_parsed():
    space = InputSpace([N, Part(whole=(1, 9), times="n")])
    assert [space.parse(text) for text in ("2\n1", "1\n1\n1", "1\n10", "1\nx", "1\nnan", "")] == [None] * 6


SERIES = (Part("n", whole=(1, 100)), Part(whole=(-1000, 1000), times="n"))
UNTIL_ZERO = script(f"(set r 0) {ask('a')} (until (= a 0) (change r a) {ask('a')}) (say r)")
FACTORIAL = script(f"{ask('n')} (set r 1) (repeat n (set r (* r n)) (change n -1)) (say r)")
FROM_LIST = "(list input) (list output) (sprite Cat (script (flag) (add output (item input 1))))"


@pytest.mark.parametrize(
    ("program", "inputs", "parts"),
    [
        (FROM_ZERO, [], SERIES),
        (FROM_ZERO, ["2\n3\n4"], SERIES),
        (LARGEST, [], SERIES),
        (UNTIL_ZERO, [], (Part(whole=(1, 1000), times=(1, 100), until="0"),)),
        (FACTORIAL, [], (Part("n", whole=(1, 18)),)),
        (
            script(f"(forever {ask('a', 'b')} (say (+ a b)))"),
            [],
            (Part("a", whole=(1, 1000)), Part("b", whole=(1, 1000))),
        ),
        (script(f"{ask('a')} (say (letter 1 a))"), [], (Part("a", words=(1, 20)),)),
        (script(f"{ask('a')} (say (length a))"), ["Hi you"], (Part("a", words=(1, 20), letters="a-zA-Z "),)),
        (
            script(f'{ask("a")} (if (= a "up") (say 1)) (if (= a "down") (say 2))'),
            [],
            (Part("a", choices=("up", "down")),),
        ),
        (script(f"{ask('a')} (say (* a 2))"), ["-1.5"], (Part("a", decimals=(-1000, 1000), places=1),)),
        (FROM_LIST, ["3\n1 2 3", "2\n8 9"], (SERIES[0], Part(whole=(-1000, 1000), times="n", one_line=True))),
    ],
)
def test_a_description_is_proposed_from_questions_and_tests(solution, program, inputs, parts):
    assert propose_inputs(solution(program, "", [(text, "0") for text in inputs])) == parts
