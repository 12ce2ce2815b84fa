from itertools import product

import pytest

from scratch_judge_gui.analysis.reach import Reach
from scratch_judge_gui.analysis.starter import Shapes
from scratch_judge_gui.analysis.thinking import SKILLS
from scratch_judge_gui.messages import Reader, from_data, to_data, translated
from scratch_judge_gui.project import Sound, load_project
from scratch_judge_gui.rubric.model import Has, Keeps, Thinking
from scratch_judge_gui.rubric.rules import Inspection
from tests.pseudo import PseudoLanguage, english_in

DATA = "(var score 0) (var lives 0) (list words)"
COSTUMES = " ".join(f'(costume {name} :width 4 :height 4 :fill "#fff")' for name in "abc")
LOOP = "(repeat 3 (move 1))"
WALKS = f"(script (flag) (set score 0) {LOOP})"


@pytest.fixture
def inspect(build_project):
    def load(sprites):
        project = load_project(build_project(f"{DATA} {sprites}"))
        project.sprites[1].sounds = [Sound(name, "wav", lambda: None) for name in ("pop", "meow")]
        return project

    return lambda sprites, starter=None: Inspection(load(sprites), starter and Shapes(Reach(load(starter))))


@pytest.mark.parametrize(
    ("feature", "scripts", "count"),
    [
        ("sprites", ") (sprite Tree) (sprite Ghost :hidden true", 2),
        ("scripts", f"{WALKS} (script (flag)) (script (move 1))", 1),
        ("loops", f"(script (flag) (forever {LOOP}))", 2),
        ("loops", f'(define (f) (broadcast "go")) (script (when-receive "GO") {LOOP}) (script (flag) (f))', 1),
        ("conditions", "(script (flag) (if (mouse-down) (move 1)) (if-else (mouse-down) (then) (else (move 1))))", 2),
        ("variables", "(script (flag) (set score 0) (say score)) (script (set lives 1))", 1),
        ("lists", "(script (flag) (add words 1))", 1),
        ("custom blocks", "(define (f) (g 1)) (define (g n) (move n)) (define (h) (h)) (script (flag) (f))", 2),
        ("custom blocks with inputs", "(define (f) (g 1)) (define (g n) (move n)) (script (flag) (f))", 1),
        ("messages", '(script (flag) (broadcast "a") (broadcast "b")) (script (when-receive "a") (move 1))', 1),
        ("clones", '(script (flag) (clone "_myself_"))', 1),
        ("costumes", f"{COSTUMES} (script (flag) (next-costume))", 3),
        ("costumes", f'{COSTUMES} (script (flag) (switch-costume "b"))', 2),
        ("sounds", '(script (flag) (play "pop") (play "pop"))', 1),
        ("block:motion_movesteps", f"{WALKS} (script (move 1))", 1),
    ],
)
def test_what_is_counted(inspect, feature, scripts, count):
    ruling = inspect(f"(sprite Cat {scripts})").apply(Has(feature, count, count))
    assert (ruling.facts["count"], ruling.credit) == (count, 1)


@pytest.mark.parametrize(
    ("feature", "scripts", "words"),
    [
        ("loops", f"(script {LOOP})", "1 loop, but it is not under a hat"),
        ("loops", f"(define (f) {LOOP})", "nothing calls"),
        ("loops", f'(script (when-receive "go") {LOOP}) (script (broadcast "go"))', "never sent"),
        ("loops", f"(script (when-cloned) {LOOP})", "none is made"),
        ("loops", f'(script (when-backdrop "night") {LOOP})', "never comes"),
        ("loops", "(script (flag) (forever (repeat 2)))", "no blocks to run"),
        ("loops", f"(script (flag) (wait-until _) {LOOP})", "never gets that far"),
        ("conditions", "(script (flag) (if _ (move 1)))", "condition is empty"),
        ("variables", "(script (set lives 1))", '"lives", but no script that runs uses it'),
        ("messages", '(script (flag) (broadcast "go"))', "no script receives it"),
        ("costumes", COSTUMES, "no script that runs uses it"),
    ],
)
def test_a_failure_says_what_is_there(inspect, feature, scripts, words):
    ruling = inspect(f"(sprite Cat {scripts})").apply(Has(feature))
    assert ruling.credit == 0
    assert words in ruling.why


@pytest.mark.parametrize(
    ("pupil", "loops", "variables", "sprites", "keeps"),
    [
        (f"(sprite Cat {WALKS})", 0, 0, 0, 1),
        (f"(sprite Tom {WALKS})", 0, 0, 0, 1),
        ("(sprite Tom (script (flag) (move 9) (set score 5) (repeat 4 (move 2))))", 0, 0, 0, 0),
        (f"(sprite Cat (script (when-clicked) (set lives 1) {LOOP}) {WALKS})", 1, 1, 0, 1),
        (f"(sprite Cat) (sprite Dog {WALKS})", 1, 0, 1, 0),
    ],
)
def test_what_the_starter_holds_is_not_counted(inspect, pupil, loops, variables, sprites, keeps):
    inspection = inspect(pupil, f"(sprite Cat {WALKS})")
    counts = [inspection.apply(Has(feature)).facts["count"] for feature in ("loops", "variables", "sprites")]
    assert (counts, inspection.apply(Keeps()).credit) == ([loops, variables, sprites], keeps)


def test_what_the_starter_left_loose_is_the_pupils_to_use(inspect):
    assert inspect(f"(sprite Cat {WALKS})", f"(sprite Cat (script {LOOP}))").apply(Has("loops")).credit == 1


def test_the_levels_of_thinking_count_only_what_can_run(inspect):
    body = '(until (not (mouse-down)) (add words 1)) (wait 1) (clone "_myself_")'
    others = "(script (when-cloned) (move 1)) (script (flag) (move 1))"
    everything = Thinking(tuple(SKILLS))
    ruling = inspect(f"(sprite Cat (script (flag) {body}) {others})").apply(everything)
    assert (list(ruling.facts["skills"].values()), ruling.credit) == ([3, 3, 1, 3, 3, 2, 1], 16 / 21)
    ruling = inspect(f"(sprite Cat (script {body}) {others})").apply(everything)
    assert list(ruling.facts["skills"].values()) == [0, 1, 0, 0, 1, 1, 0]


def test_a_stored_ruling_reads_in_another_language_with_its_blocks(inspect):
    inspection = inspect("(sprite Cat (script (flag) (turn-right 1)))", f"(sprite Cat {WALKS})")
    rules = [Has("block:motion_movesteps", None, None), Has("loops", None, None), Keeps(), Thinking(("logic",), None)]
    for rule in rules:
        for sprite, reader in product((None, 1), (Reader.TEACHER, Reader.PUPIL)):
            why = from_data(to_data(inspection.apply(rule, sprite).why))
            assert english_in(why, "Cat")
            assert english_in(translated(why, reader, PseudoLanguage()), "Cat") == []
