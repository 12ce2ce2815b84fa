"""What is said about a class list that cannot be used is translated."""

import pytest

from scratch_judge_gui.classroom.intake.class_list import read_class_list
from scratch_judge_gui.messages import JudgeError, translated
from tests.pseudo import english_in


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("gone.csv", None),
        ("empty.csv", b""),
        ("quote.csv", b'Name\n"1\n2\n'),
        ("long.csv", b"Name\n" + b"1 " * 200),
        ("two.csv", b"Full name,Student name\nAnna,Ben\n"),
        ("unclear.csv", b"Anna,Ben,Cara\nAnna,Ben,Cara\n"),
        ("broken.xlsx", b"PK\x03\x04"),
        ("old.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refused_class_list_is_translated(tmp_path, pseudo_language, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(JudgeError) as caught:
        read_class_list(tmp_path / name)
    assert english_in(translated(caught.value.message), str(tmp_path / name), "Student name", "Full name") == []
