import copy
import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scratch_judge_gui.messages import (
    JudgeError,
    Message,
    Reader,
    and_more,
    either,
    find,
    from_data,
    joined,
    parts_of,
    printable,
    sentences,
    system_reason,
    to_data,
    tr,
    tr_count,
    translated,
)
from scratch_judge_gui.workers.codec import decode, encode
from tests.pseudo import PseudoLanguage, english_in
from tools.catalogue import extract

NOT_A_PROJECT = (
    Message("not-a-project", '"{file}" is no project.', file="sum Ask and Answer.docx")
    .plainly('"{file}" was not made in Scratch.')
    .advising("Ask the pupil for the {suffix} file.", suffix=".sb3")
)
NEAR_MISS = Message("near-miss", "Change problem.toml.").for_teacher()

texts = st.text(max_size=12) | st.sampled_from(["{file}", "{", "%s", "{0.__class__}"])
messages = st.recursive(
    texts,
    lambda inner: (
        st.builds(lambda value, n: Message("a", "It is {value} and {n:,}.", value=value, n=n), inner, st.integers())
        | st.builds(lambda v, n: Message.counted("b", "One {v}", "{count} {v}", n, v=v), inner, st.integers(0, 3))
        | st.builds(lambda v: Message("c", "No {v}.", v=v).advising("Do.").to_pupil("Try {v}."), inner)
        | st.builds(lambda parts: sentences(*parts), st.lists(inner, max_size=3))
        | st.builds(lambda parts: joined(parts, ", ").for_teacher(), st.lists(inner, max_size=3))
    ),
    max_leaves=6,
)


def test_each_reader_gets_their_own_words():
    assert NOT_A_PROJECT == '"sum Ask and Answer.docx" is no project. Ask the pupil for the .sb3 file.'
    assert translated(NOT_A_PROJECT, Reader.PUPIL) == '"sum Ask and Answer.docx" was not made in Scratch.'
    assert translated(NOT_A_PROJECT).endswith("was not made in Scratch. Ask the pupil for the .sb3 file.")
    assert translated(NOT_A_PROJECT.to_pupil("Hand it in again."), Reader.PUPIL) == "Hand it in again."


def test_sentences_leave_out_what_is_not_for_the_reader():
    details = sentences(sentences(Message("tle", "Too slow"), NEAR_MISS), "")
    assert details == "Too slow. Change problem.toml."
    assert translated(details, Reader.PUPIL) == "Too slow"
    assert [part.code for part in parts_of(details)] == ["tle", "near-miss"]


def test_a_message_is_found_by_its_code_and_never_by_its_words():
    error = JudgeError(sentences("First", Message("outer", "Because {cause}", cause=NOT_A_PROJECT)))
    assert find(error.message, "not-a-project").values["file"] == "sum Ask and Answer.docx"
    assert find(str(NOT_A_PROJECT), "not-a-project") is None


def test_only_the_users_own_text_stays_as_it_was(pseudo_language):
    shown = [
        translated(sentences(NOT_A_PROJECT, NEAR_MISS)),
        tr("Not marked: {why}", why=NOT_A_PROJECT),
        tr_count("One pupil", "{count} pupils", 2),
    ]
    assert english_in(" ".join(shown), "sum Ask and Answer.docx", ".sb3") == []
    assert "sum Ask and Answer.docx" in shown[1]
    assert english_in(NOT_A_PROJECT), "what scj prints stays English"


def test_printable_keeps_the_data():
    message = printable(Message("got", "Got {line}.", line="a\x1bb"))
    assert (message, message.code) == ("Got a\\x1bb.", "got")


@pytest.mark.parametrize(
    "carry",
    [
        lambda message: from_data(json.loads(json.dumps(to_data(message)))),
        lambda message: decode(encode([message]))[0],
        lambda message: pickle.loads(pickle.dumps(message)),
        copy.deepcopy,
    ],
)
@given(messages)
def test_a_message_reads_the_same_after_it_was_stored_or_sent(carry, message):
    again = carry(message)
    assert again == message
    for reader in Reader:
        assert translated(again, reader, PseudoLanguage()) == translated(message, reader, PseudoLanguage())


def test_one_catalogue_has_the_words_of_the_core_the_window_the_pages_and_the_blocks():
    catalogue = extract()
    folders = {file.split("/")[0] for message in catalogue for file, _ in message.locations}
    assert folders >= {"assets", "gui", "judging"}
    for template in ("Time Limit Exceeded", "Judge the project again.", "move ({STEPS}) steps"):
        assert template in catalogue
    assert any(message.pluralizable for message in catalogue)


def test_the_systems_reason_is_its_own_for_scj_and_translated_for_a_teacher(tmp_path, pseudo_language):
    with pytest.raises(FileNotFoundError) as caught:
        (tmp_path / "gone").read_bytes()
    assert system_reason(caught.value) == caught.value.strerror
    assert english_in(translated(system_reason(caught.value))) == []


def test_lists_are_translated(pseudo_language):
    lists = [either("1"), either("123"), and_more("1, 2", 0), and_more("1, 2", 7)]
    assert lists == ["1", "1, 2 or 3", "1, 2", "1, 2 and 7 more"]
    assert english_in(" ".join(map(translated, lists))) == []
