import os
import shutil
import sys

import pytest

import bootstrap

MIRROR = "https://mirror.invalid/simple"


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """Moves bootstrap.py to a checkout in `tmp_path`, and lists what it asks of uv in place of downloading."""
    shutil.copytree(bootstrap.ROOT / "requirements", tmp_path / "requirements")
    shutil.copy(bootstrap.ROOT / "pyproject.toml", tmp_path)
    environment, asked = tmp_path / ".venv", []

    def uv(*arguments):
        asked.append("venv" if arguments[0] == "venv" else arguments[-1])
        if arguments[0] == "venv":
            (environment / bootstrap.SCRIPTS).mkdir(parents=True, exist_ok=True)
            bootstrap.program(environment, "python").touch()
            (environment / "pyvenv.cfg").write_text(f"version_info = 3.{sys.version_info.minor}.0\n")

    places = {"ROOT": tmp_path, "ENVIRONMENT": environment, "INSTALLED": environment / "installed.json"}
    for name, value in {**places, "uv": uv}.items():
        monkeypatch.setattr(bootstrap, name, value)
    bootstrap.set_up(bootstrap.RUN_LOCK)
    assert asked == ["venv", bootstrap.RUN_LOCK, "."]
    asked.clear()
    return asked


def test_only_what_has_changed_is_installed(calls, tmp_path):
    bootstrap.set_up(bootstrap.RUN_LOCK)
    assert calls == []
    bootstrap.set_up(bootstrap.RUN_LOCK, bootstrap.DEV_LOCK)
    (tmp_path / bootstrap.RUN_LOCK).write_text("")
    bootstrap.set_up(bootstrap.RUN_LOCK, bootstrap.DEV_LOCK)
    assert calls == [bootstrap.DEV_LOCK, bootstrap.RUN_LOCK]


@pytest.mark.parametrize(
    ("file", "text"), [("pyvenv.cfg", "version_info = 3.1.0"), ("installed.json", '{"folder": "elsewhere"}')]
)
def test_an_environment_of_another_python_or_folder_is_made_again(calls, tmp_path, file, text):
    (tmp_path / ".venv" / file).write_text(text)
    bootstrap.set_up(bootstrap.RUN_LOCK)
    assert calls == ["venv", bootstrap.RUN_LOCK, "."]


def test_pips_mirror_reaches_uv():
    pip = {"index-url": MIRROR, "trusted-host": "\na.invalid\nb.invalid", "cert": "school ca.pem", "timeout": "5"}
    assert bootstrap.uv_settings(pip, {}) == (
        [],
        {"UV_DEFAULT_INDEX": MIRROR, "UV_INSECURE_HOST": "a.invalid b.invalid", "SSL_CERT_FILE": "school ca.pem"},
    )


@pytest.mark.parametrize("variable", ["UV_DEFAULT_INDEX", "UV_INDEX_URL"])
def test_uvs_own_variables_win(variable):
    assert bootstrap.uv_settings({"index-url": MIRROR}, {variable: "own"}) == ([], {variable: "own"})


def test_a_folder_of_wheels_can_replace_the_index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "wheels").mkdir()
    found = {"UV_FIND_LINKS": str(tmp_path / "wheels")}
    assert bootstrap.uv_settings({"no-index": "true", "find-links": "wheels"}, {}) == (["--no-index"], found)
    assert bootstrap.uv_settings({"find-links": f"absent {MIRROR}"}, {}) == ([], {"UV_FIND_LINKS": MIRROR})


def test_pips_settings_are_read_in_its_order(tmp_path, monkeypatch):
    python = bootstrap.program(bootstrap.TOOLS, "python")
    if not python.exists():
        pytest.skip("bootstrap.py has not installed its pip here")
    config = tmp_path / "pip.ini"
    config.write_text(f"[global]\nindex-url = a\ncert = b\n[install]\nindex-url = {MIRROR}\n[download]\nindex-url = c")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(config))
    monkeypatch.setenv("PIP_CERT", r"C:\Школа\ca.pem")
    settings = bootstrap.pip_settings(python)
    assert (settings["index-url"], settings["cert"]) == (MIRROR, r"C:\Школа\ca.pem")
