import json
import random
import shutil

import pytest

from scratch_judge_gui.classroom.class_file import ClassFile
from scratch_judge_gui.classroom.copies import CopyFinder
from scratch_judge_gui.cli.main import main
from tests.similarity.classes import game, program, saver, write_class, write_problem
from tools.disguise import disguised


@pytest.fixture
def files(build_project, tmp_path, monkeypatch):
    """Ann and Bob handed in one file, and Dan a disguised copy of Cat's."""
    monkeypatch.chdir(tmp_path)
    save = saver(build_project)
    files = {name: save(game(name)) for name in ("Ann", "Cat", "Eve", "Fay", "Gus", "Hal")}
    files |= {"Bob": files["Ann"], "Dan": disguised(files["Cat"], random.Random(0))}
    write_class(tmp_path / "class", files)
    return files


@pytest.fixture
def scj(capsys):
    def run(words, command="similar"):
        status = main([command, *words.split()])
        out, err = capsys.readouterr()
        return status, out and json.loads(out), err

    return run


def students(outcome):
    return [" ".join(pair["students"]) for pair in outcome[1]]


def test_pairs_come_likeliest_first_with_their_evidence(files, scj, tmp_path):
    status, pairs, err = outcome = scj("class")
    assert (status, err, students(outcome)) == (0, "", ["Ann Bob", "Cat Dan"])
    assert pairs[0] == {
        "students": ["Ann", "Bob"],
        "score": 1,
        "evidence": ["The two files are the same, byte for byte."],
    }
    assert 0.5 <= pairs[1]["score"] < 1
    shutil.make_archive("download", "zip", tmp_path / "class")
    assert scj("download.zip -f") == outcome


def test_a_starter_is_left_out(files, scj):
    assert students(scj("class --starter class/Cat.sb3")) == ["Ann Bob"]


def test_the_problems_solution_is_left_out(files, scj, tmp_path):
    (write_problem(tmp_path / "game", 'solution = "mine.sb3"') / "mine.sb3").write_bytes(files["Cat"])
    assert students(scj("class -d game")) == ["Ann Bob"]


def test_a_damaged_file_is_named_and_the_rest_compared(files, scj, tmp_path):
    (tmp_path / "class" / "Ivy.sb3").write_bytes(files["Eve"][:900])
    outcome = scj("class")
    assert students(outcome) == ["Ann Bob", "Cat Dan"]
    assert "Ivy" in outcome[2]


def test_a_small_task_says_so(build_project, scj, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save = saver(build_project)
    write_class(tmp_path / "class", {name: save(program("(script (flag) (say 1))")) for name in ("Ann", "Bob")})
    status, pairs, err = scj("class")
    assert (status, pairs) == (0, [])
    assert "only hard evidence" in err


@pytest.mark.parametrize(
    "words", ["", "nowhere", "class --starter nothing.sb3", "--db none.scjclass", "class --earlier no"]
)
def test_a_mistake_is_told(files, scj, words):
    status, out, err = scj(words)
    assert (status, out, err[:5]) == (2, "", "scj: ")


def test_groups_and_dismissals_in_the_class_file_hold(files, scj, tmp_path):
    write_problem(tmp_path / "game")
    assert students(scj("class -d game --db class.scjclass")) == ["Ann Bob", "Cat Dan"]
    with ClassFile(tmp_path / "class.scjclass") as class_file:
        keys = {pupil.name: pupil.key for pupil in class_file.pupils()}
        class_file.dismiss_pair("game", keys["Dan"], keys["Cat"])
        assert students(scj("--db class.scjclass")) == ["Ann Bob"]
        class_file.set_group("game", [keys["Ann"], keys["Bob"]])
    assert students(scj("class --db class.scjclass")) == []


def test_pupils_who_share_a_source_are_one_group(files, tmp_path):
    write_class(tmp_path / "class", {"Ivy": disguised(files["Cat"], random.Random(1))})
    groups = CopyFinder().in_download(tmp_path / "class").groups
    assert [sorted(author.name for author in group.authors) for group in groups] == [
        ["Ann", "Bob"],
        ["Cat", "Dan", "Ivy"],
    ]


def test_an_earlier_class_is_compared(files, scj, tmp_path):
    write_problem(tmp_path / "game")
    write_class(tmp_path / "autumn", {"Zoe": disguised(files["Eve"], random.Random(0)), "Fay": files["Fay"]})
    scj("autumn -d game --db autumn.scjclass")
    for earlier in ("autumn", "autumn.scjclass"):
        found = [pair for pair in scj(f"class --earlier {earlier}")[1] if "earlier" in pair]
        assert [(pair["students"], pair["earlier"]) for pair in found] == [(["Eve", "Zoe"], "autumn")]


def test_nothing_of_it_reaches_marks_feedback_or_a_gradebook(files, scj, tmp_path):
    def hand_back(folder):
        _, marks, _ = scj(
            f"class -d game --db class.scjclass --export {folder}/marks.csv --feedback {folder}/pages", "mark"
        )
        written = (path for path in (tmp_path / folder).rglob("*") if path.is_file())
        return marks, {path.name: path.read_text(encoding="utf-8") for path in written}

    write_problem(tmp_path / "game")
    before = hand_back("before")
    evidence = [sentence for pair in scj("--db class.scjclass")[1] for sentence in pair["evidence"]]
    with ClassFile(tmp_path / "class.scjclass") as class_file:
        class_file.dismiss_pair("game", *CopyFinder().in_class(class_file)[0].pairs[0].keys)
    assert hand_back("after") == before
    assert evidence
    assert not any(sentence in text for sentence in evidence for text in before[1].values())
    assert not any("Bob" in text for name, text in before[1].items() if name.startswith("Ann"))
