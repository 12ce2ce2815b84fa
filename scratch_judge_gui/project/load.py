"""Opens a project file. Its format is told by its content, not by its name."""

from pathlib import Path

from scratch_judge_gui.messages import Message, system_reason
from scratch_judge_gui.project import json_values, other_editors
from scratch_judge_gui.project.archive import Archive
from scratch_judge_gui.project.errors import (
    MAX_FILE_BYTES,
    MAX_JSON_BYTES,
    MAX_PARSED_BYTES,
    MAX_SPRITES,
    MEGABYTE,
    ONE_SPRITE,
    TOO_COSTLY,
    TOO_MANY_BLOCKS,
    TOO_MANY_ITEMS,
    FromOtherEditor,
    NotAProject,
    ProjectError,
    TooLarge,
    Unreadable,
    allow_deep_nesting,
)
from scratch_judge_gui.project.media import Files, Media, Notices
from scratch_judge_gui.project.model import Project
from scratch_judge_gui.project.repair import repair
from scratch_judge_gui.project.sb3 import read_sb3

_SCRATCH1_SIGNATURES = (b"ScratchV01", b"ScratchV02")
_BYTES_FOR_A_BRACKET = 80
# With the copies that the engine makes of a saved item.
_BYTES_FOR_AN_ITEM = 120
_BYTES_FOR_A_QUOTE = 14
_BYTES_FOR_A_PLACE = 16
_ALL_LETTERS_ALIKE = bytes(byte if byte in b'",' else ord("x") for byte in range(256))
_UNNAMED = Message("project.unnamed", "The project")


def load_project(path: Path) -> Project:
    return parse_project(read_project_file(path), str(path))


def read_project_file(path: Path) -> bytes:
    """A project is made from these bytes alone, so it does not change if the file does."""
    try:
        if path.is_dir():
            why = Message("project.folder", "{file} is a folder.", file=path)
            raise ProjectError(why.advising("Choose the project's file, which usually ends in .sb3."))
        if path.stat().st_size > MAX_FILE_BYTES:
            why = Message("project.large_file", "the file has more than {mb} MB", mb=MAX_FILE_BYTES // MEGABYTE)
            raise ProjectError(TooLarge(why).about(str(path)))
        return path.read_bytes()
    except FileNotFoundError:
        why = Message("project.missing", "{file} does not exist.", file=path)
        raise ProjectError(why.advising("Check the project's name and folder.")) from None
    except OSError as error:
        why = Message("project.unreadable", "{file} cannot be read ({why}).", file=path, why=system_reason(error))
        raise ProjectError(why.advising("Check that you can open it, or copy it.")) from None


def parse_project(content: bytes, name: str = _UNNAMED) -> Project:
    allow_deep_nesting()
    notices = Notices()
    try:
        project = _read(content, notices)
        if len(project.sprites) > MAX_SPRITES:
            raise TooLarge(TOO_COSTLY)
    except Unreadable as cause:
        raise ProjectError(cause.about(name)) from None
    except MemoryError:
        why = Message("project.no_memory", "it needs more memory than is free")
        raise ProjectError(TooLarge(why).about(name)) from None
    repair(project)
    project.warnings = notices.shown()
    return project


def data_bytes(content: bytes) -> int:
    """How much there is to parse, told without parsing. It is 0 for a zip that will be refused unread."""
    try:
        return Archive(content).size("project.json") if content.startswith(b"PK") else len(content)
    except Unreadable:
        return 0


def files_in(content: bytes) -> Files | None:
    """The costumes and sounds of a project that is known to open."""
    if content.startswith(_SCRATCH1_SIGNATURES):
        from scratch_judge_gui.project.sb1 import files_of_sb1

        return files_of_sb1(content)
    return Archive(content) if content.startswith(b"PK") else None


def _read(content: bytes, notices: Notices) -> Project:
    if not content:
        raise NotAProject(Message("project.empty", "the file is empty"))
    if content.startswith(b"PK"):
        archive = Archive(content)
        return _read_json(archive.project_json(), Media(archive, notices), notices)
    if content.startswith(_SCRATCH1_SIGNATURES):
        # Few projects are old, so only they wait for the old formats' readers to be imported.
        from scratch_judge_gui.project.sb1 import read_sb1

        return read_sb1(content, notices)
    if len(content) > MAX_JSON_BYTES:
        raise TooLarge(
            Message("project.large", "it is no zip and has more than {mb} MB", mb=MAX_JSON_BYTES // MEGABYTE)
        )
    return _read_json(content, Media(None, notices), notices)


def _refuse_costly(content: bytes) -> None:
    """A zip of some kilobytes can hold gigabytes of Python objects. Their size is told from the punctuation."""
    if len(content) * _BYTES_FOR_A_BRACKET < MAX_PARSED_BYTES:
        return
    blocks = _BYTES_FOR_A_BRACKET * sum(map(content.count, b":[{"))
    # Python keeps a text of one character or none only once, and real lists have millions of those.
    outline = content.translate(_ALL_LETTERS_ALIKE)
    shared = outline.count(b'"x",') + outline.count(b'"",')
    items = _BYTES_FOR_A_PLACE * shared + _BYTES_FOR_AN_ITEM * (content.count(b",") - shared)
    items += _BYTES_FOR_A_QUOTE * (content.count(b'"') - 2 * shared)
    # The bytes, the text and the parsed texts. One wide character makes all of a Python string wide.
    is_wide = any(lead in content for lead in (*range(0xF0, 0xF5), b"\\ud8", b"\\uD8"))
    texts = len(content) * (9 if is_wide else 3 if content.isascii() else 5)
    if blocks + items + texts <= MAX_PARSED_BYTES:
        return
    if blocks > max(items, texts):
        raise TooLarge(TOO_MANY_BLOCKS)
    raise TooLarge(TOO_MANY_ITEMS)


def _read_json(content: bytes, media: Media, notices: Notices) -> Project:
    _refuse_costly(content)
    text = content.decode("utf-8-sig", errors="replace")
    if not text.lstrip().startswith("{"):
        if editor := other_editors.editor_of_text(text):
            raise FromOtherEditor(editor)
        raise NotAProject(Message("project.not_json", "it holds something else"))
    saved = json_values.as_object(json_values.parse(text))
    if "targets" in saved:
        return read_sb3(saved, media, notices)
    if editor := other_editors.editor_of_json(saved):
        raise FromOtherEditor(editor)
    if "objName" not in saved:
        raise NotAProject(Message("project.other_json", "its JSON describes something else"))
    if "children" not in saved and "scratchX" in saved:
        raise NotAProject(ONE_SPRITE)
    from scratch_judge_gui.project.sb2 import read_sb2

    return read_sb2(saved, media, notices)
