from pathlib import Path

import pytest
from babel.messages.extract import extract_from_file

from scratch_judge_gui.project import Block, Field, labels, load_project, menu_words
from scratch_judge_gui.project.labels import Kind, Shape, describe, find_block
from tests.pseudo import english_in

OPCODES = Path(__file__).parents[1] / "engine" / "opcodes.txt"


def saying(value):
    return Block("say", "looks_say", {"MESSAGE": [Block("text", "text", fields={"TEXT": Field(value)}, shadow=True)]})


@pytest.fixture
def sprite_of(build_project):
    return lambda body: load_project(build_project(f"(var a) (var b) (list output) (sprite Cat {body})")).sprites[1]


def test_every_opcode_has_a_label():
    assert set(OPCODES.read_text(encoding="utf-8").split()) - set(labels.LABELS) == set()


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("(add output (+ a b))", "add ((a) + (b)) to [output]"),
        ("(flag)", "when green flag clicked"),
        ('(say "hello")', "say [hello]"),
        ("(repeat 10 (say a))", "repeat (10)"),
        ("(if (not (< a 1)) (say a))", "if <not <(a) < (1)>> then"),
        ("(if-else _ (then (say a)) (else (say b)))", "if <> then else"),
    ],
)
def test_a_block_reads_as_in_the_editor(sprite_of, source, line):
    assert describe(sprite_of(f"(script {source})").scripts[0].blocks[0]) == line


def test_custom_blocks_read_as_their_signature(sprite_of):
    sprite = sprite_of("(define (greet who loud?) (greet who (= a 1)))")
    assert [describe(block) for block in sprite.scripts[0].blocks] == [
        "define greet (who) <loud?>",
        "greet (who) <(a) = (1)>",
    ]


def test_menus_have_display_words_but_names_are_left_alone():
    menu = Block("menu", "motion_goto_menu", fields={"TO": Field("_mouse_")}, shadow=True)
    assert describe(Block("go", "motion_goto", {"TO": [menu]})) == "go to [mouse-pointer]"
    assert describe(Block("read", "data_variable", fields={"VARIABLE": Field("_mouse_")})) == "(_mouse_)"


@pytest.mark.parametrize(
    ("value", "line"),
    [
        ("a\r\nb", "say [a↵b]"),
        ("\x1b[2J\ud800", "say [\ufffd[2J\ufffd]"),
        ("x" * 9000, f"say [{'x' * 39}…]"),
        ("{0} %s 猫", "say [{0} %s 猫]"),
        (3.0, "say (3)"),
    ],
    ids=["line break", "control codes", "long", "format marks", "number"],
)
def test_a_pupils_text_stays_on_one_short_line(value, line):
    assert describe(saying(value)) == line


def test_deep_nesting_is_cut():
    block = Block("inner", "sensing_mousedown")
    for depth in range(5000):
        block = Block(str(depth), "operator_not", {"OPERAND": [block]})
    assert describe(block, limit=16) == "<not <not <not …"


def test_an_unknown_block_shows_its_opcode():
    assert describe(Block("odd", "robot_dance", saying("fast").inputs)) == "robot_dance [fast]"


@pytest.mark.parametrize(("option", "shape"), [("all", Shape.CAP), ("other scripts in sprite", Shape.STACK)])
def test_stop_is_a_cap_only_if_it_ends_its_own_script(option, shape):
    assert labels.label_of(Block("stop", "control_stop", fields={"STOP_OPTION": Field(option)})).shape is shape


@pytest.mark.parametrize(("translation", "line"), [("({MESSAGE}) と言う", "(1) と言う"), ("sag ({TEXT})", "say (1)")])
def test_a_translation_may_move_inputs_but_not_lose_them(pseudo_language, translation, line):
    pseudo_language.gettext = lambda template: translation
    assert describe(saying("1")) == line


def test_every_label_is_translated_and_can_be_extracted(pseudo_language):
    extracted = {each[1] for module in (labels, menu_words) for each in extract_from_file("python", module.__file__)}
    for opcode, label in labels.LABELS.items():
        assert english_in(describe(Block("block", opcode))) == []
        assert label.template in extracted or pseudo_language.gettext(label.template) == label.template
    assert {words for menu in menu_words.MENU_WORDS.values() for words in menu.values() if len(words) > 1} <= extracted


@pytest.mark.parametrize(
    ("opcode", "field", "option"),
    [("sensing_of", "PROPERTY", "backdrop name"), ("looks_backdrops", "BACKDROP", "random backdrop")],
)
def test_scratchs_own_options_are_translated_among_a_pupils_names(pseudo_language, opcode, field, option):
    shown = [labels.field_words(Block("", opcode, fields={field: Field(each)}), field) for each in (option, "mine")]
    assert list(map(english_in, shown)) == [[], ["mine"]]


def test_a_nested_block_is_found_by_its_id(sprite_of):
    sprite = sprite_of("(script (flag) (forever (say (+ a b))))")
    (addition,) = [block for block in sprite.scripts[0].walk() if block.opcode == "operator_add"]
    assert find_block(sprite, addition.id) is addition
    assert find_block(sprite, "no such id") is None


def test_labels_show_every_input_of_real_projects(shared):
    paths = [*shared.glob("projects/scratch-vm/load/*.sb2"), *shared.glob("projects/marty5499/*.sb3")]
    scripts = [script for path in paths for sprite in load_project(path).sprites for script in sprite.scripts]
    blocks = [block for script in scripts for block in script.walk() if not block.shadow and not block.signature]
    inputs = (Kind.VALUE, Kind.CONDITION, Kind.MOUTH)
    hidden = {
        (block.opcode, name)
        for block in blocks
        for name in block.inputs.keys() - {part.text for part in labels.parts_of(block) if part.kind in inputs}
    }
    assert blocks and not hidden
