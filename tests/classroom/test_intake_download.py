import unicodedata
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from scratch_judge_gui.classroom.intake import download as download_module
from scratch_judge_gui.classroom.intake import match, open_download
from scratch_judge_gui.messages import JudgeError
from tests.classroom.downloads import PROJECT, WORD, write_folder, write_zip
from tests.project.old_files import zipped


def files_in(path):
    with open_download(path) as download:
        return download.files


def with_raw_name(path, stored, extra=b""):
    """A zip whose one name is these bytes, without the UTF-8 flag."""
    info = zipfile.ZipInfo("x" * len(stored))
    info.extra = extra
    path.write_bytes(zipped({info: PROJECT}).replace(b"x" * len(stored), stored))
    return path


@pytest.mark.parametrize("write", [write_zip, write_folder])
def test_clutter_is_left_out_and_accents_are_composed(tmp_path, write):
    clutter = ["__MACOSX/._a.sb3", ".DS_Store", "a/Thumbs.db", "a/Desktop.ini", "a/~$essay.docx", "._b.sb3", ".git/x"]
    path = write(tmp_path / "9A", dict.fromkeys([*clutter, unicodedata.normalize("NFD", "a/Zoë.sb3")], PROJECT))
    with open_download(path) as download:
        assert (download.name, download.files) == ("9A", ("a/Zoë.sb3",))
        assert download.read("a/Zoë.sb3") == PROJECT


def test_names_without_the_utf8_flag(tmp_path):
    assert files_in(with_raw_name(tmp_path / "a.zip", "9A\\张伟.sb3".encode())) == ("9A/张伟.sb3",)
    stored, real = "Иван.sb3".encode("cp866"), "Иван.sb3".encode()
    field = b"\x75\x70" + (len(real) + 5).to_bytes(2, "little") + b"\1" + zlib.crc32(stored).to_bytes(4, "little")
    assert files_in(with_raw_name(tmp_path / "b.zip", stored, field + real)) == ("Иван.sb3",)
    with open_download(with_raw_name(tmp_path / "c.zip", "Zoë.sb3".encode("cp437"))) as download:
        assert "alphabet" in match(download, ["sum"]).warnings[0]


def test_paths_that_climb_out_stay_inside_and_nothing_is_written(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"../../one.sb3": PROJECT, "/two.sb3": PROJECT})
    before = path.read_bytes()
    assert files_in(path) == ("one.sb3", "two.sb3")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == before


def test_one_name_twice_is_two_files(tmp_path):
    with pytest.warns(UserWarning, match="Duplicate"):
        path = write_zip(tmp_path / "a.zip", {zipfile.ZipInfo("a.sb3"): b"1", zipfile.ZipInfo("a.sb3"): b"2"})
    with open_download(path) as download:
        assert [download.read(file) for file in sorted(download.files, key=len)] == [b"1", b"2"]


def test_links_that_lead_outside_are_not_followed(tmp_path):
    outside = write_folder(tmp_path / "outside", {"secret.sb3": PROJECT})
    folder = write_folder(tmp_path / "9A", {"one.sb3": PROJECT})
    try:
        (folder / "two.sb3").symlink_to(outside / "secret.sb3")
    except OSError:
        pytest.skip("this account cannot make links")
    (folder / "three").symlink_to(outside, target_is_directory=True)
    (folder / "loop").symlink_to(folder, target_is_directory=True)
    with open_download(folder) as download:
        assert download.files == ("one.sb3", "three", "two.sb3")
        with pytest.raises(JudgeError, match="not followed"):
            download.read("two.sb3")


def test_own_zips_are_looked_into_from_several_threads(tmp_path):
    files = {f"pupil-{n}/work.zip": zipped({"work/sum.sb3": b"%d" % n}) for n in range(30)}
    with open_download(write_zip(tmp_path / "a.zip", files)) as download, ThreadPoolExecutor(4) as pool:
        read = pool.map(download.read, [f"{name}/work/sum.sb3" for name in files])
        assert list(read) == [b"%d" % n for n in range(30)]


@pytest.mark.parametrize(
    ("name", "content"),
    [("one.sb3", PROJECT), ("one.sb3.zip", PROJECT), ("one", PROJECT), ("one.txt", b'{"targets": []}')],
)
def test_a_project_is_told_by_content_and_is_a_class_of_one(tmp_path, name, content):
    folder = write_folder(tmp_path / "9A", {name: content})
    for path in (folder, folder / name):
        with open_download(path) as download:
            (hand_in,) = match(download, ["sum"]).hand_ins
            assert (hand_in.pupil.name, download.read(hand_in.file)) == ("one", content)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [("a.zip", PROJECT[:30], "damaged"), ("a.rar", b"Rar!", "Unpack it"), ("a.docx", WORD, "not a folder, a zip")],
)
def test_what_is_no_download_is_refused(tmp_path, name, content, words):
    with pytest.raises(JudgeError, match=words):
        open_download(write_folder(tmp_path, {name: content}) / name)
    with pytest.raises(JudgeError, match="does not exist"):
        open_download(tmp_path / "missing")


def test_one_damaged_or_huge_file_spares_the_rest(tmp_path, monkeypatch):
    monkeypatch.setattr(download_module, "MAX_FILE_BYTES", 1000)
    path = tmp_path / "a.zip"
    files = {zipfile.ZipInfo("one.sb3"): b"intact", "two.sb3": bytes(1001), "three.sb3": PROJECT}
    path.write_bytes(zipped(files).replace(b"intact", b"broken"))
    with open_download(path) as download:
        assert download.read("three.sb3") == PROJECT
        for file, words in [("one.sb3", "damaged"), ("two.sb3", "more than"), ("four.sb3", "not among")]:
            with pytest.raises(JudgeError, match=f'"{file}".*{words}'):
                download.read(file)


def test_limits_on_the_whole_download(tmp_path, monkeypatch):
    with pytest.raises(JudgeError, match="deep"):
        open_download(write_zip(tmp_path / "a.zip", {"a/" * 31 + "one.sb3": PROJECT}))
    monkeypatch.setattr(download_module, "MAX_INNER_ZIP_BYTES", 10)
    with pytest.raises(JudgeError, match="zips inside"):
        open_download(write_zip(tmp_path / "b.zip", {"one.zip": PROJECT}))
    monkeypatch.setattr(download_module, "MAX_ENTRIES", 2)
    with pytest.raises(JudgeError, match="more than 2 files"):
        open_download(write_folder(tmp_path / "c", dict.fromkeys("abc", b"1")))


@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("marks.xlsx", ["docProps/app.xml", "xl/workbook.xml"]),
        ("marks.zip", ["[Content_Types].xml", "docProps/app.xml", "xl/workbook.xml"]),
        ("slides.odp", ["mimetype", "META-INF/manifest.xml"]),
        ("letter.docx", ["[Content_Types].xml", "word/document.xml"]),
    ],
)
def test_an_office_document_is_no_zip_of_hand_ins(tmp_path, name, entries):
    with pytest.raises(JudgeError, match=f"{name}.*Scratch project. Choose the folder or zip"):
        open_download(write_zip(tmp_path / name, dict.fromkeys(entries, "<a/>")))


def test_a_zip_of_hand_ins_may_have_lost_its_ending(tmp_path):
    assert files_in(write_zip(tmp_path / "download", {"One.sb3": PROJECT})) == ("One.sb3",)
