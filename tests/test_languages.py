import threading

import pytest

from scratch_judge_gui.languages import language_codes, load_language, nearest_code
from scratch_judge_gui.messages import JudgeError, Message, sentences, speaking, tr, tr_count, translated

PUPILS = ("{count:,} pupil", "{count:,} pupils")


def test_one_file_adds_a_language_with_its_own_plurals(own_catalogue):
    own_catalogue("pl", {PUPILS: ["{count} uczeń", "{count} uczniów (kilku)", "{count} uczniów"]})
    assert "pl" in language_codes()
    with speaking(load_language("pl")):
        counted = [tr_count(*PUPILS, count) for count in (1, 22, 1000)]
        assert (counted, tr("Not in it")) == (["1 uczeń", "22 uczniów (kilku)", "1000 uczniów"], "Not in it")
    assert tr_count(*PUPILS, 1000) == "1,000 pupils"


@pytest.mark.parametrize("slip", ["Hallo {nam}", "Hallo", "Hallo {name", "{name.__class__}", "{name:>99999}", ""])
def test_a_slip_in_one_translation_costs_only_that_one(own_catalogue, slip):
    own_catalogue("de", {"Hello {name}": slip, "Bye {name}": "Tschüs {name}"})
    with speaking(load_language("de")):
        assert [tr("Hello {name}", name="A"), tr("Bye {name}", name="A")] == ["Hello A", "Tschüs A"]


def test_a_catalogue_as_notepad_saves_it_reads_the_same(own_catalogue):
    file = own_catalogue("de", {"Bye": "Tschüs"})
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_language("de").gettext("Bye") == "Tschüs"


@pytest.mark.parametrize("content", [b"Dear reader,\n", 'msgid "Bye"\nmsgstr "Tschüs"\n'.encode("cp1252")])
def test_a_catalogue_that_cannot_be_read_is_named(own_catalogue, content):
    own_catalogue("de", {}).write_bytes(content)
    with pytest.raises(JudgeError, match=r"de\.po cannot be read"):
        load_language("de")


@pytest.mark.parametrize(
    ("wishes", "code"),
    [
        (["es-MX", "en"], "es"),
        (["xx", "ES_es.UTF-8"], "es"),
        (["en-GB", "es"], "en"),
        (["zh-Hans-SG"], "zh_CN"),
        (["zh"], "zh_CN"),
        (["zh-Hans-HK"], "zh_CN"),
        (["zh-Hant-TW"], None),
        (["", "../es"], None),
    ],
)
def test_the_nearest_language_is_found(own_catalogue, wishes, code):
    own_catalogue("es", {})
    own_catalogue("zh_CN", {})
    assert nearest_code(wishes) == code


def test_a_language_spoken_on_one_thread_leaves_the_others_alone(own_catalogue):
    own_catalogue("de", {"Bye": "Tschüs"})
    heard = []
    with speaking(load_language("de")):
        thread = threading.Thread(target=lambda: heard.append(tr("Bye")))
        thread.start()
        thread.join()
        assert [*heard, tr("Bye")] == ["Bye", "Tschüs"]


def test_sentences_end_in_the_full_stop_of_their_language(own_catalogue):
    own_catalogue("ja", {"{sentence}.": "{sentence}。", "One": "一", "Two": "二"})
    both = sentences(Message("one", "One"), Message("two", "Two"))
    assert (both, translated(both, language=load_language("ja"))) == ("One. Two", "一。二")
