"""What is said about a project's file is data: it can be stored, translated, and worded for the pupil."""

import json

import pytest

from scratch_judge_gui.messages import Reader, from_data, to_data, translated
from scratch_judge_gui.project import ProjectError, parse_project
from tests.project.old_files import zipped
from tests.pseudo import english_in

UNREADABLE = [
    *(b"", b"%PDF", b"{}", b"{", b'{"targets": []}', b"PK", b"ScratchV02", b'{"objName": "", "scratchX": 0}'),
    *(zipped({name: ""}) for name in ("a.sb3", "sprite.json", "word.xml")),
]
SOUNDS = [{"name": "Moo\n" * 20, "md5ext": "gone.wav"}, {"name": "Baa", "md5ext": "bad.wav"}]
COSTUMES = [{"name": str(number), "md5ext": "gone.svg"} for number in range(30)]


def stage(**media):
    return json.dumps({"targets": [{"isStage": True, "name": "Stage", **media}]})


WARNED = [
    stage(sounds=SOUNDS).encode(),
    zipped({"project.json": stage(sounds=SOUNDS), "bad.wav": "?"}),
    zipped({"project.json": stage(costumes=COSTUMES)}),
    json.dumps({"objName": "Stage", "scripts": [[0, 0, [["Baa"]]]]}).encode(),
]


def refusal(content):
    with pytest.raises(ProjectError) as caught:
        parse_project(content, "my {work}.docx")
    return from_data(to_data(caught.value.message))


@pytest.mark.parametrize("content", UNREADABLE, ids=range(len(UNREADABLE)))
def test_a_refusal_is_translated_for_both_readers(pseudo_language, content):
    for reader in (Reader.TEACHER, Reader.PUPIL):
        assert "my {work}.docx" in (words := translated(refusal(content), reader))
        assert not english_in(words, "my {work}.docx")


def test_the_pupil_gets_advice_of_their_own():
    why = refusal(b'{"targets": []}')
    assert why == "my {work}.docx is damaged: it has no stage. Open it in Scratch and save it again."
    assert translated(why, Reader.PUPIL).endswith("Save your project again in Scratch, and hand in the new file.")


@pytest.mark.parametrize("content", WARNED, ids=range(len(WARNED)))
def test_warnings_are_translated(pseudo_language, content):
    warnings = [translated(from_data(to_data(each))) for each in parse_project(content).warnings]
    assert warnings
    assert not english_in(" ".join(warnings), "Stage", "Moo", "Baa")
