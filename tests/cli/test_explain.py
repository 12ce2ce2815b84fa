import json

import pytest

from scratch_judge_gui.cli.main import main
from scratch_judge_gui.replay.kinds import REPLAYS

DOUBLER = """(list input) (list output)
    (sprite Cat (define (show-double n) (add output (* n n))) (script (flag) (show-double (item input 1))))"""


@pytest.fixture
def explain(build_project, tmp_path, capsys):
    for number, given in ((1, 2), (2, 5)):
        (tmp_path / f"{number}.in").write_text(str(given))
        (tmp_path / f"{number}.out").write_text(str(2 * given))

    def run(*flags):
        status = main(["explain", "-p", str(build_project(DOUBLER)), "-d", str(tmp_path), *flags])
        return status, *capsys.readouterr()

    return run


def test_json_is_the_result_with_the_block_at_fault(explain):
    status, out, _ = explain("--point", "2", "--json")
    found = json.loads(out)
    assert (status, found["id"], found["status"], found["answer"]) == (0, 2, "WA", ["25"])
    assert (found["sprite"], found["block"], found["opcode"]) == ("Cat", "Cat-3", "data_addtolist")


def test_words_name_the_block_and_the_call_around_it(explain):
    out = explain("--point", "2")[1]
    assert 'expected "10", got "25"' in out
    assert "add ((n) * (n)) to [output]" in out
    assert "with 5" in out


def test_an_accepted_point_has_no_block_at_fault(explain):
    assert json.loads(explain("--point", "1", "--json")[1])["block"] is None


def test_a_kind_with_no_replay_gets_its_verdict_alone(explain, monkeypatch):
    monkeypatch.delitem(REPLAYS, "io")
    status, out, _ = explain("--point", "2", "--exit-status")
    assert status == 1 and out.startswith("Point 2 is WA. Wrong Answer in line 1") and out.count("\n") == 1


def test_a_point_that_is_not_there_is_named(explain):
    status, out, errors = explain("--point", "9")
    assert (status, out) == (2, "")
    assert "no point 9" in errors
