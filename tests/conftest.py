import os
from pathlib import Path

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po
from hypothesis import settings

from scratch_judge_gui.messages import ENGLISH, use_language
from tests.pseudo import PseudoLanguage
from tools import sbuild

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


def pytest_make_parametrize_id(val, argname):
    """A zip holds the time of its making, and parallel runs stop unless each process names the tests alike."""
    return argname if isinstance(val, bytes) and val.startswith(b"PK") else None


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test reads or writes the user's own classes."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platformdirs.user_documents_path", lambda: home / "Documents")
        patch.setattr("platformdirs.user_data_path", lambda name, **_: home / name)
        patch.setattr("scratch_judge_gui.languages.own_folder", lambda: home / "languages")
        yield


@pytest.fixture
def own_catalogue(tmp_path, monkeypatch):
    """Saves a user's catalogue. A pair of templates takes a list of forms."""
    monkeypatch.setattr("scratch_judge_gui.languages.own_folder", lambda: tmp_path / "languages")

    def save(code, translations):
        catalogue = Catalog(code, fuzzy=False)
        for template, words in translations.items():
            catalogue.add(template, words)
        (file := tmp_path / "languages" / f"{code}.po").parent.mkdir(exist_ok=True)
        with file.open("wb") as content:
            write_po(content, catalogue)
        return file

    return save


@pytest.fixture
def build_project(tmp_path):
    """Turns a program in the notation of tools/sbuild.py into an .sb3 file."""

    def build(source_text, name="project"):
        source, project = tmp_path / f"{name}.sbs", tmp_path / f"{name}.sb3"
        source.write_text(source_text, encoding="utf-8")
        sbuild.build(source, project)
        return project

    return build


@pytest.fixture
def shared():
    """Other people's projects, which cannot be kept in this repository."""
    if not (SHARED / "projects").is_dir():
        pytest.skip("there is no ../shared folder of real projects")
    return SHARED


@pytest.fixture
def pseudo_language():
    use_language(language := PseudoLanguage())
    yield language
    use_language(ENGLISH)
