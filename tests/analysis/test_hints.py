import json

import pytest

from scratch_judge_gui.analysis.hints import PATTERNS, find_hints, for_failure, for_pupil
from scratch_judge_gui.cli.main import main
from scratch_judge_gui.messages import Reader, translated
from scratch_judge_gui.project import Block, Project, Script, Sprite, load_project
from scratch_judge_gui.project.errors import MAX_NESTING
from scratch_judge_gui.project.labels import find_block

STAGE = """(var score 0) (var i 0)
    (costume day :width 4 :height 4 :fill "#fff") (costume night :width 4 :height 4 :fill "#000")"""
LISTENS = '(script (when-receive "go") (move 1))'
AT_NIGHT = '(script (when-backdrop "night") (move 1))'
CLONED = "(script (when-cloned) (move 1))"


def flag(blocks):
    return f"(script (flag) {blocks})"


# A pattern, the opcode that it points at, scripts that show it, and a near twin.
CASES = [
    (
        "stuttering-movement",
        "event_whenkeypressed",
        '(script (when-key "a") (move 5))',
        '(script (when-key "a") (repeat 3 (move 5)))',
    ),
    (
        "missing-loop-sensing",
        "sensing_keypressed",
        flag('(if (key-down "a") (move 1))'),
        flag('(forever (if (key-down "a") (move 1)))'),
    ),
    (
        "missing-loop-sensing",
        "sensing_mousedown",
        flag("(if (not (mouse-down)) (move 1))"),
        flag("(wait-until (> (timer) 1)) (if (mouse-down) (move 1))"),
    ),
    ("message-never-sent", "event_whenbroadcastreceived", LISTENS, LISTENS + flag("(broadcast score)")),
    ("message-never-received", "event_broadcast", flag('(broadcast "GO")'), flag('(broadcast "GO")') + LISTENS),
    (
        "missing-backdrop-switch",
        "event_whenbackdropswitchesto",
        AT_NIGHT + flag('(switch-backdrop "day")'),
        AT_NIGHT + flag("(next-backdrop)"),
    ),
    (
        "missing-clone-call",
        "control_start_as_clone",
        CLONED + flag('(clone "Dog")'),
        CLONED + flag('(clone "_myself_")'),
    ),
    (
        "forever-inside-loop",
        "control_forever",
        flag("(repeat 2 (forever (move 1)))"),
        flag("(forever (repeat 2 (move 1)))"),
    ),
    (
        "forever-inside-if",
        "control_forever",
        flag("(if (> score 1) (forever (move 1))) (move 2)"),
        flag("(move 2) (if (> score 1) (forever (move 1)))"),
    ),
    (
        "terminated-loop",
        "control_stop",
        flag('(forever (move 1) (stop "all"))'),
        flag('(forever (if (> score 1) (stop "all")))'),
    ),
    (
        "terminated-loop",
        "control_stop",
        flag('(repeat 2 (stop "this script"))'),
        flag('(repeat 2 (stop "other scripts in sprite"))'),
    ),
    (
        "endless-recursion",
        "procedures_call",
        "(define (f) (move 1) (f))",
        '(define (f) (if (> score 1) (stop "this script")) (f))',
    ),
    (
        "endless-recursion",
        "procedures_call",
        "(define (f) (g)) (define (g) (f))",
        "(define (f) (g)) (define (g) (if (> score 1) (f)))",
    ),
    (
        "endless-recursion",
        "event_broadcast",
        '(script (when-receive "go") (broadcast "go"))',
        '(script (when-receive "go") (if (> score 1) (broadcast "go")))',
    ),
    (
        "missing-termination-condition",
        "control_repeat_until",
        flag("(until _ (move 1))"),
        flag("(until (mouse-down) (move 1))"),
    ),
    ("missing-wait-until-condition", "control_wait_until", flag("(wait-until _)"), flag("(wait-until (mouse-down))")),
    ("comparing-literals", "operator_gt", flag("(if (> 1 2) (move 1))"), flag("(if (> score 2) (move 1))")),
    ("variable-as-literal", "looks_say", flag('(say "score")'), flag('(say (join "score" score))')),
    (
        "variable-as-literal",
        "data_setvariableto",
        flag('(set i "score")'),
        flag('(set i "score") (if (= i "score") (move 1))'),
    ),
    ("variable-as-literal", "operator_add", flag('(say (+ 1 "i"))'), flag('(say (join score "i"))')),
    ("position-equals-check", "operator_equals", flag("(wait-until (= (x) 9))"), flag("(wait-until (> (x) 9))")),
    ("hide-without-show", "looks_hide", flag("(hide)"), flag("(show) (hide)")),
    ("missing-pen-up", "pen_penDown", flag("(pen-down) (move 1)"), flag("(pen-down) (move 1) (pen-up)")),
    ("missing-ask", "sensing_answer", flag("(say (answer))"), flag('(ask "?") (say (answer))')),
    ("immediate-stop-after-say", "looks_say", flag('(say "Bye") (stop "all")'), flag('(say-for "Bye" 2) (stop "all")')),
]


@pytest.fixture
def cat(build_project):
    return lambda scripts: build_project(f"{STAGE} (sprite Cat {scripts}) (sprite Dog)")


@pytest.mark.parametrize(("pattern", "opcode", "showing", "twin"), CASES, ids=[case[0] for case in CASES])
def test_a_pattern_is_found_and_its_near_twin_is_not(cat, capsys, pattern, opcode, showing, twin):
    file = cat(showing)
    assert main(["hints", str(file)]) == 0
    hints = json.loads(capsys.readouterr().out)
    assert {(hint["pattern"], hint["sprite"], *hint) for hint in hints} == {
        (pattern, "Cat", "pattern", "sprite", "block", "message")
    }
    project = load_project(file)
    assert find_block(project.sprites[1], hints[0]["block"]).opcode == opcode
    assert translated(find_hints(project)[0].message, Reader.PUPIL) not in ("", hints[0]["message"])
    assert find_hints(load_project(cat(twin))) == []


def test_a_call_needs_a_definition_in_its_own_sprite(cat):
    project = load_project(cat("(define (jump) (move 1))" + flag("(jump)")))
    assert find_hints(project) == []
    project.sprites[2].scripts.append(project.sprites[1].scripts.pop(0))
    assert [hint.pattern for hint in find_hints(project)] == ["call-without-definition"]
    assert {case[0] for case in CASES} | {"call-without-definition"} == set(PATTERNS)


def test_scripts_that_took_part_come_first_and_a_pupil_gets_few(cat):
    keys = '(script (when-key "a") (move 5)) (script (when-key "b") (move 5))'
    project = load_project(
        cat(keys + "(script (wait-until _))" + flag("(hide) (pen-down) (say (answer)) (say (< 1 2))"))
    )
    hints = find_hints(project)
    assert hints[-1].loose
    second_key = project.sprites[1].scripts[1].blocks
    ordered = for_failure(hints, project, {(1, second_key[1].id)})
    assert ordered[0].block == second_key[0].id
    assert [hint.pattern for hint in for_pupil(ordered)] == ["stuttering-movement", "comparing-literals", "missing-ask"]


def test_the_deepest_nesting_is_looked_through():
    block = Block("0", "control_forever")
    for depth in range(1, MAX_NESTING):
        block = Block(str(depth), "control_repeat", {"SUBSTACK": [block]})
    project = Project([Sprite("Stage", scripts=[Script([Block("hat", "event_whenflagclicked"), block])])])
    assert [(hint.pattern, hint.block) for hint in find_hints(project)] == [("forever-inside-loop", "0")]


def test_a_file_that_is_no_project_is_refused(tmp_path, capsys):
    (tmp_path / "notes.sb3").write_text("hello")
    assert main(["hints", str(tmp_path / "notes.sb3")]) == 2
    assert "notes.sb3" in capsys.readouterr().err
