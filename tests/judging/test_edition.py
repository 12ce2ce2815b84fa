import pytest

from scratch_judge_gui.judging.edition import edition


def edition_with(folder, name, content):
    for path, text in {"engine/machine.py": b"a\n", "gui/app.py": b"b\n", name: content}.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(text)
    return edition(folder)


@pytest.mark.parametrize(
    ("name", "content", "counts"),
    [
        ("engine/machine.py", b"changed\n", True),
        ("a_new_package/rules.py", b"new\n", True),
        ("loose_module.py", b"new\n", True),
        ("problem/words.toml", b"data\n", True),
        ("engine/machine.py", b"a\r\n", False),
        ("engine/__pycache__/machine.cpython-311.pyc", b"cache", False),
        ("gui/app.py", b"changed\n", False),
        ("cli/main.py", b"new\n", False),
        ("bundled/assets/languages/vi.po", b"new", False),
    ],
)
def test_all_counts_but_the_front_ends_and_the_catalogues(tmp_path, name, content, counts):
    before = edition_with(tmp_path / "before", "gui/app.py", b"b\n")
    assert (edition_with(tmp_path / "after", name, content) != before) == counts
