"""The translations that come with the program."""

from contextlib import closing

import pytest
from babel.messages import Catalog

from scratch_judge_gui.languages import BUILT_IN, load_language
from scratch_judge_gui.messages import speaking
from scratch_judge_gui.replay.retracing import Retracer
from tools.catalogue import extract, faults, read


@pytest.fixture(scope="module")
def templates():
    return extract()


def test_every_message_is_translated_with_its_own_placeholders(templates):
    codes = sorted(file.stem for file in BUILT_IN.glob("*.po"))
    assert {"es", "vi", "zh_CN"} <= set(codes)
    found = [f"{code}: {fault}" for code in codes for fault in faults(read(code), templates)]
    assert not found, "Run python -m tools.catalogue, and translate these."


@pytest.mark.parametrize(
    ("english", "translation", "fault"),
    [
        ("Hello {name}", None, "missing"),
        ("Hello {name}", "", "missing"),
        ("Hello {name}", "Hola {nombre}", "other placeholders"),
        ("move ({STEPS}) steps", "mover {STEPS} pasos", "other notation"),
        ("Zips (*.zip)", "Zips", "other notation"),
        (("One pupil", "{count} pupils"), ("Un alumno", "Alumnos"), "other placeholders"),
        (("One pupil", "{count} pupils"), ("Un alumno", ""), "missing"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translation, fault):
    templates, catalogue = Catalog(), Catalog("es")
    templates.add(english)
    if translation is not None:
        catalogue.add(english, translation)
    assert [each.partition(":")[0] for each in faults(catalogue, templates)] == [fault]


def test_a_users_correction_wins_and_the_rest_stays_translated(own_catalogue):
    before = load_language("es")
    own_catalogue("es", {"What went well": "Bien hecho"})
    after = load_language("es")
    assert (after.gettext("What went well"), after.gettext("Hints")) == ("Bien hecho", before.gettext("Hints"))
    assert after.gettext("Hints") != "Hints"


def test_a_list_on_the_stage_is_labelled_in_the_language(build_project):
    # A project that draws is played before it is pictured.
    content = build_project('(list things "a") (sprite Cat (script (flag) (pen-down) (show-list things)))').read_bytes()

    def picture(code):
        with speaking(load_language(code)), closing(Retracer()) as retracer:
            return retracer.picture(content)

    english, again, spanish = map(picture, ("en", "en", "es"))
    assert spanish and english == again != spanish
