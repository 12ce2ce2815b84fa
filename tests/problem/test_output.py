import re
import tracemalloc
from itertools import zip_longest

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui.problem import KEPT_CHARACTERS, Difference, Output


def take(texts, expected):
    output = Output(expected)
    for text in texts:
        output.add(text)
    return output, output.finish()


def lines_that_count(texts):
    lines = [line.rstrip() for line in re.split("\r\n|\r|\n", "\n".join(texts))]
    text = "\n".join(lines).strip("\n")
    return text.split("\n") if text else []


TEXTS = st.lists(st.text("ab \t\n\r", max_size=3), max_size=6)


@given(TEXTS, TEXTS)
def test_the_difference_is_the_first_among_the_lines_that_count(said, wanted):
    expected, got = lines_that_count(wanted), lines_that_count(said)
    pairs = enumerate(zip_longest(expected, got), 1)
    first = next((Difference(number, left, right) for number, (left, right) in pairs if left != right), None)

    output, difference = take(said, expected)

    assert difference == first
    assert [line.rstrip() for line in output.lines] == got
    assert not output.cut


@given(TEXTS)
def test_spaces_at_line_ends_and_empty_lines_at_either_end_do_not_count(said):
    expected = lines_that_count(said)
    assert take(["", " ", *(line + " \t" for line in expected), "", " "], expected)[1] is None


def test_a_difference_past_what_is_kept_is_still_found():
    expected = [str(number) for number in range(400_000)]
    output, difference = take([*expected[:-1], "wrong"], expected)
    assert difference == Difference(400_000, "399999", "wrong")
    assert output.cut
    assert output.lines[:-1] == expected[: len(output.lines) - 1]
    assert sum(len(line) + 1 for line in output.lines) == KEPT_CHARACTERS
    assert take(expected, expected)[1] is None


def test_any_amount_of_blank_output_around_the_answer_is_accepted():
    blank = [" " * 1000] * 20_000
    output, difference = take([*blank, "42" + " " * 2 * KEPT_CHARACTERS, *blank], ["42"])
    assert difference is None
    assert [line.rstrip() for line in output.lines] == ["42"]
    assert not output.cut
    assert take(["42", *blank, "more"], ["42"])[1].line == 2


def test_endless_speech_takes_bounded_memory():
    tracemalloc.start()
    try:
        _, difference = take((str(number) * 2000 for number in range(30_000)), ["1"])
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert difference.line == 1
    assert peak < 50_000_000  # of 280 MB that were said


@pytest.mark.parametrize(
    ("expected", "got", "words"),
    [
        ("3", "4", 'expected "3", got "4"'),
        ("3", None, 'expected "3", but the output had ended'),
        (None, "4", 'expected no more output, got "4"'),
        ("", "4", 'expected an empty line, got "4"'),
        ("a b", "a\xa0b\x1b\ud83d", r'expected "a b", got "a\xa0b\x1b\ud83d"'),
        ("小明", "xin chào", 'expected "小明", got "xin chào"'),
        ("x" * 99 + "1", "x" * 99 + "2", f'expected "...{"x" * 20}1", got "...{"x" * 20}2"'),
    ],
    ids=ascii,
)
def test_a_difference_in_words(expected, got, words):
    assert Difference(2, expected, got).describe() == words
