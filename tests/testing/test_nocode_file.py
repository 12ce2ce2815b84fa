import re
from dataclasses import replace
from pathlib import Path

import pytest

from scratch_judge_gui.messages import JudgeError, translated
from scratch_judge_gui.testing import actions
from scratch_judge_gui.testing.nocode import model, read, ready_made, write
from scratch_judge_gui.testing.nocode.model import Check, NoCodeSuite, Relation, Scenario, Subject, ValueKind, When
from tests.pseudo import english_in

BY_HAND = """\
# Year 6, week 3
solution = "mine.sb3"  # the one from the lesson

# The easy one
[[test]]
name = "Moves"  # worth one mark
steps = [
    "green flag",
    # let it settle
    { wait = 0.5 },
    { hold = "Right Arrow" },  # not the D key
    { check = "within 1 second", x_of = ["Cat", "Chat #1"], has = "grown" },
    # more to come
]

# The hard one
[[test]]
name = "Scores"
steps = ["green flag", { check = "at the end", variable = "café", went_up_by = 1 }]
"""
GROWN = Check(When.WITHIN, Subject.X, ("Cat", "Chat #1"), Relation.HAS, "grown", seconds=1)
SCORED = Check(When.AT_END, Subject.VARIABLE, ("café",), Relation.WENT_UP_BY, 1)
MOVES = Scenario("Moves", (actions.GreenFlag(), actions.Wait(0.5), actions.Hold("right arrow"), GROWN))
SCORES = Scenario("Scores", (actions.GreenFlag(), SCORED))
SUITE = NoCodeSuite((MOVES, SCORES), "mine.sb3")


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "behaviour.toml"
    path.write_text(BY_HAND, encoding="utf-8")
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_reads_a_file_written_by_hand(path, encoding, newline):
    path.write_text(BY_HAND, encoding=encoding, newline=newline)
    assert read(path) == SUITE


def test_every_kind_of_step_survives_writing(tmp_path):
    samples = {
        ValueKind.NUMBER: -2.5,
        ValueKind.TEXT: 'say "hi" \\ #1\n',
        ValueKind.RANGE: (-1, 1),
        ValueKind.NAMES: ("a",),
        ValueKind.ITEMS: ("1",),
    }
    checks = [
        Check(
            When.NOW,
            subject,
            () if subject in model.OF_THE_STAGE else ("猫",),
            relation,
            samples.get(model.value_kind(subject, relation)) or model.choices(subject, relation)[0],
            tolerance=2 if model.takes_tolerance(subject, relation) else None,
            hint="Look again",
        )
        for subject, relations in model.RELATIONS.items()
        for relation in relations
    ]
    steps = [
        *(
            kind()
            for kind in (actions.GreenFlag, actions.StopSign, actions.MouseDown, actions.MouseUp, actions.Remember)
        ),
        *(kind("a") for kind in (actions.Hold, actions.Release, actions.Press, actions.Answer)),
        *(
            actions.Click(("A", "B")),
            actions.ClickAt(1, 2.5),
            actions.MoveMouse(-3, 0),
            actions.Wait(2),
            actions.WaitFrames(7),
        ),
    ]
    times = [replace(GROWN, when=when, seconds=s) for when in (When.ALWAYS, When.NEVER) for s in (None, 0.25)]
    suite = NoCodeSuite((Scenario("All", (*steps, *checks, *times)), Scenario("Draft")), "../mine.sb3")
    write(tmp_path / "behaviour.toml", suite)
    assert read(tmp_path / "behaviour.toml") == suite
    assert (tmp_path / "behaviour.toml").read_text(encoding="utf-8").startswith("format = 2\n")
    assert [file.name for file in tmp_path.iterdir()] == ["behaviour.toml"]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_saving_with_no_change_changes_nothing(path, newline):
    path.write_text(BY_HAND, encoding="utf-8", newline=newline)
    before = path.read_bytes()
    write(path, replace(SUITE, version=1))
    assert path.read_bytes() == before


def test_comments_follow_tests_that_are_moved_renamed_and_edited(path):
    edited = Scenario("Moves", (actions.GreenFlag(), actions.Wait(0.5), actions.Hold("d"), actions.Wait(1), GROWN))
    suite = NoCodeSuite((replace(SCORES, name="Counts"), edited, Scenario("New", (SCORED,))), "new.sb3")
    write(path, suite)
    text = path.read_text(encoding="utf-8")
    assert read(path) == suite
    assert text.startswith('# Year 6, week 3\nsolution = "new.sb3"  # the one from the lesson\n')
    assert '# The hard one\n[[test]]\nname = "Counts"' in text
    assert '# The easy one\n[[test]]\nname = "Moves"  # worth one mark' in text
    assert '# let it settle\n    { wait = 0.5 },\n    { hold = "d" },  # not the D key\n' in text
    assert "    # more to come\n]" in text


def test_comments_of_a_deleted_step_stay(path):
    write(path, replace(SUITE, tests=(replace(MOVES, steps=(actions.GreenFlag(), GROWN)), SCORES)))
    assert '"green flag",\n    # let it settle\n    # not the D key\n' in path.read_text(encoding="utf-8")


def test_steps_written_as_tables_can_be_edited(path):
    path.write_text('[[test]]\nname = "A"\n[[test.steps]]\nwait = 1  # long enough\n')
    suite = NoCodeSuite((Scenario("A", (actions.Wait(2),)),))
    write(path, suite)
    assert read(path) == suite
    assert "# long enough" in path.read_text()


def test_a_broken_file_is_never_overwritten(path):
    broken = BY_HAND.replace("0.5 },", "0.5 }")
    path.write_text(broken, encoding="utf-8")
    with pytest.raises(JudgeError, match=r"Nothing was saved.*line 11"):
        write(path, SUITE)
    assert path.read_text(encoding="utf-8") == broken


def test_a_suite_that_could_not_be_read_again_is_not_saved(path):
    with pytest.raises(JudgeError, match="already a test named"):
        write(path, NoCodeSuite((MOVES, MOVES)))
    assert read(path) == SUITE


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("0.5 },", "0.5 }", 11, "comma missing"),
        ('"Moves"', "“Moves”", 6, "straight quotes"),
        ('"mine.sb3"', r'"C:\Users\mine.sb3"', 2, "Write /"),
        ("wait = 0.5", "wait =\xa00.5", 10, "no-break space"),
        ("# Year 6, week 3", "```toml", 1, "Delete the lines"),
        ("solution =", "soluton =", 2, 'Did you mean "solution"?'),
        ("solution =", "format = 3\nfuture = 1\nsolution =", 2, "newer Scratch Judge"),
        ("# The hard one\n[[test]]", "\n[[tests]]", 17, 'Did you mean "test"?'),
        ("# The hard one", "[a.b]", 16, '"a" is not known'),
        ('name = "Scores"', "", 17, "needs a line such as name"),
        ('name = "Scores"', 'name = "Moves"', 18, "already a test named"),
        ('name = "Scores"', 'name = "Scores"\nsolution = "a"', 19, "top of the file"),
        ('    "green flag"', '    "greenflag"', 8, 'Did you mean "green flag"?'),
        ("wait = 0.5", "wiat = 0.5", 10, 'Did you mean "wait"?'),
        ("wait = 0.5", 'wait = "0.5"', 10, "Write a number"),
        ("wait = 0.5", "wait = true", 10, "Write a number"),
        ("wait = 0.5", "wait = nan", 10, "Write a number"),
        ("wait = 0.5", "wait = -1", 10, "above 0"),
        ("wait = 0.5", 'wait = 1, press = "a"', 10, "one thing"),
        ("Right Arrow", "up", 11, 'Did you mean "up arrow"?'),
        ("within 1 second", "within 1 minute", 12, 'Use "now", "within 2 seconds"'),
        ('check = "within 1 second", ', "", 12, "Say when"),
        ('has = "grown"', 'has = "grow"', 12, 'Did you mean "grown"?'),
        ('has = "grown"', 'touches = "Dog"', 12, "does not go with"),
        ('has = "grown"', "between = [5, 1]", 12, "the lower first"),
        ('has = "grown"', "above = 1, below = 5", 12, "one comparison"),
        ('has = "grown"', "above = 1, tolerance = 5", 12, "tolerance does not go"),
        (', has = "grown"', "", 12, "needs a comparison"),
    ],
)
def test_a_mistake_is_named_with_its_line(path, old, new, line, words, pseudo_language):
    path.write_text(BY_HAND.replace(old, new), encoding="utf-8-sig", newline="\r\n")
    with pytest.raises(JudgeError) as raised:
        read(path)
    assert str(raised.value).startswith(f"{path}, line {line}: ")
    assert words in str(raised.value)
    # The file's own words stand in quotes or in examples, and stay English.
    shown = re.sub(r'"[^"]*"', "", translated(raised.value.message))
    assert english_in(shown, str(path), "name =", "line", "column") == []


def test_another_encoding_is_named_with_its_line(path):
    path.write_text(BY_HAND, encoding="cp1252")
    with pytest.raises(JudgeError, match=r"line 19: .*as UTF-8"):
        read(path)


FORMAT_2 = Path(__file__).with_name("format-2.toml")


def test_a_file_of_format_2_opens_whole_and_survives_writing(tmp_path):
    suite = read(FORMAT_2)
    steps = [step for test in suite.tests for step in test.steps]
    assert suite.has_roles
    assert [test.worth for test in suite.tests] == [2.5, 1, 1]
    steps += (step for test in read(FORMAT_2.with_name("reactions.toml")).tests for step in test.steps)
    assert {type(step) for step in steps} >= {k for k in actions.KINDS.values() if issubclass(k, actions.PlayStep)}
    assert actions.PutAt(("Ball",), 0, 100) in steps
    write(tmp_path / "behaviour.toml", suite)
    assert read(tmp_path / "behaviour.toml") == suite


def test_an_old_file_gets_roles_only_with_something_new(path):
    write(path, replace(read(path), tests=(MOVES,)))
    assert not read(path).has_roles
    write(path, replace(read(path), tests=(replace(MOVES, worth=3),)))
    assert read(path).has_roles
    assert read(path).tests[0].worth == 3


def test_a_change_of_format_alone_is_saved(path):
    write(path, replace(read(path), version=2))
    assert read(path).has_roles


def test_every_ready_made_test_can_be_saved(tmp_path, pseudo_language):
    tests = tuple(each.make(*"ABC"[: len(each.blanks)]) for each in ready_made.READY_MADE)
    write(tmp_path / "behaviour.toml", NoCodeSuite(tests))
    assert read(tmp_path / "behaviour.toml").tests == tests
    assert all(test.checks_something for test in tests)
    labels = (words for each in ready_made.READY_MADE for words in (each.title, *(one.label for one in each.blanks)))
    assert english_in(" ".join([*map(translated, labels), *(test.name for test in tests)])) == []


@pytest.mark.parametrize(
    ("step", "words"),
    [
        ('{ check = "now", x_of = "any sprite", is = 0 }', "every pupil would fail"),
        ('{ check = "now", speech_of = "A", is = 0, or = [{ y_of = "Any Sprite", is = 0 }] }', "every pupil"),
        ('{ set = "any variable", to = 1 }', "every pupil would fail"),
        ('{ steer = "A", follow = "edge" }', "every pupil would fail"),
        ('{ put = "A", on = "a" }', "two different sprites"),
        ('{ put = "A" }', 'also needs "at" or "on"'),
    ],
)
def test_a_step_that_cannot_work_is_refused(path, step, words):
    path.write_text(f'format = 2\n[[test]]\nname = "A"\nsteps = [{step}]\n', encoding="utf-8")
    with pytest.raises(JudgeError, match=f"line 4: .*{words}"):
        read(path)
