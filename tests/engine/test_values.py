import json
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui.engine.text import from_units, to_units
from scratch_judge_gui.engine.values import equal, less, to_number, to_text

VALUES = st.one_of(st.floats(), st.booleans(), st.text("019.e-+ aAxInfity", max_size=8))


@given(st.floats(allow_nan=False))
def test_a_number_survives_being_written_and_read(number):
    assert to_number(to_text(number)) == number


@given(st.floats(allow_nan=False, allow_infinity=False).filter(bool))
def test_an_exponent_is_written_only_outside_javascripts_range(number):
    assert ("e" in to_text(number)) == (not 1e-6 <= abs(number) < 1e21)


@given(VALUES, VALUES)
def test_exactly_one_comparison_holds(a, b):
    assert [less(a, b), equal(a, b), less(b, a)].count(True) == 1


@given(st.text())
def test_text_has_its_utf16_length_inside_and_comes_out_whole(text):
    assert len(to_units(text)) == len(text.encode("utf-16-le")) // 2
    assert from_units(to_units(text)) == text


@pytest.mark.parametrize("text", ["1_000", "inf", "nan", "infinity", "١٢", "1e", "0x", "-0x1", "\x1c1"])
def test_what_only_python_reads_as_a_number_is_zero(text):
    assert to_number(text) == 0


def test_a_projects_text_never_becomes_python(run):
    nasty = "\"'''\n{0} {x} \\ __import__('os')"
    quoted = json.dumps(nasty)
    said = run(f"(var v) (script (flag) (set v {quoted}) (if (= v {quoted}) (say (join v (letter 1 {quoted})))))")[
        "said"
    ]
    assert [speech["text"] for speech in said] == [nasty + '"']


def test_overflow_is_infinity(run):
    state = run("(var v 1) (script (flag) (repeat 1100 (change v v)) (set v (- v v)) (say v) (say (+ v 1)))")
    assert [speech["text"] for speech in state["said"]] == ["NaN", "1"]
    assert math.isinf(to_number("1e999"))
