import os
from pathlib import Path

import pytest
from hypothesis import settings

from scratch_judge_gui.messages import ENGLISH, use_language
from tests.pseudo import PseudoLanguage
from tools import sbuild

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(autouse=True, scope="session")
def _own_home(tmp_path_factory):
    """No test reads or writes the user's own classes."""
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platformdirs.user_documents_path", lambda: home / "Documents")
        patch.setattr("platformdirs.user_data_path", lambda name, **_: home / name)
        yield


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
