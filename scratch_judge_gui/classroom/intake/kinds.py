"""What a handed-in file is, and what to tell the teacher if it is no project."""

import re
from enum import Enum, auto
from pathlib import PurePosixPath

from scratch_judge_gui.classroom.store.schema import APPLICATION_ID, SUFFIX
from scratch_judge_gui.files.names import is_litter
from scratch_judge_gui.messages import Message

PROJECT_SUFFIXES = (".sb3", ".sb2", ".sb")
HEAD_BYTES = 4096

_FEEDBACK_PAGE = b'<meta name="generator" content="Scratch Judge">'
_CLASS_FILE = re.compile(rb"SQLite format 3\0.{52}" + re.escape(APPLICATION_ID.to_bytes(4, "big")), re.DOTALL)
_PROJECT_HEAD = re.compile(rb'ScratchV0[12]|(\xef\xbb\xbf)?\s*\{.*"(targets|objName)"\s*:', re.DOTALL)


class FileKind(Enum):
    """In the order in which they best explain a missing project."""

    PROJECT = auto()
    UNREADABLE = auto()
    EMPTY = auto()
    LINK = auto()
    SPRITE = auto()
    ARCHIVE = auto()
    ZIP = auto()
    WORD = auto()
    PDF = auto()
    TEXT = auto()
    PICTURE = auto()
    PROGRAM = auto()
    OTHER = auto()
    OUR_OWN = auto()
    EMPTY_FOLDER = auto()


_SUFFIXES = {
    FileKind.LINK: ".url .webloc .website .desktop .lnk .gdoc",
    FileKind.SPRITE: ".sprite3 .sprite2 .sprite",
    FileKind.ARCHIVE: ".rar .7z .tar .gz .tgz",
    FileKind.ZIP: ".zip",
    FileKind.WORD: ".docx .doc .docm .odt .rtf .pages",
    FileKind.PDF: ".pdf",
    FileKind.TEXT: ".html .htm .txt",
    FileKind.PICTURE: ".png .jpg .jpeg .gif .bmp .heic .webp .mp4 .mov .webm",
    FileKind.PROGRAM: ".py .cpp .pas .js .exe",
}
_BY_SUFFIX = {suffix: kind for kind, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_WHAT = {
    FileKind.EMPTY: Message("file.empty", '"{name}" is empty, so its upload may have failed.', name=""),
    FileKind.LINK: Message("file.link", '"{name}" is a link, not a project.', name=""),
    FileKind.SPRITE: Message("file.sprite", '"{name}" is a single sprite, not a project.', name=""),
    FileKind.ARCHIVE: Message("file.archive", '"{name}" is an archive that cannot be opened here.', name=""),
    FileKind.ZIP: Message("file.zip", '"{name}" is a zip in which no project was found.', name=""),
    FileKind.WORD: Message("file.word", '"{name}" is a Word document, not a project.', name=""),
    FileKind.PDF: Message("file.pdf", '"{name}" is a PDF, not a project.', name=""),
    FileKind.TEXT: Message("file.text", '"{name}" is text or a web page, not a project.', name=""),
    FileKind.PICTURE: Message("file.picture", '"{name}" is a picture or a video, not a project.', name=""),
    FileKind.PROGRAM: Message(
        "file.program", '"{name}" is a program in another language, not a Scratch project.', name=""
    ),
}
_NO_PROJECT = Message("file.other", '"{name}" is not a Scratch project.', name="")


def is_clutter(name: str) -> bool:
    """A project counts even if its name hides it."""
    if name.lower().endswith(PROJECT_SUFFIXES):
        return name.startswith(("._", "~$"))
    return is_litter(name) or name.lower().endswith((SUFFIX, f"{SUFFIX}-journal"))


def kind_of(file: str, head: bytes) -> FileKind:
    """For any file but a zipped project, which only its list of entries gives away."""
    path = PurePosixPath(file.lower())
    if _PROJECT_HEAD.match(head) or path.name == "project.json":
        return FileKind.PROJECT
    if _FEEDBACK_PAGE in head or _CLASS_FILE.match(head):
        return FileKind.OUR_OWN
    kind = _BY_SUFFIX.get(path.suffix, FileKind.OTHER)
    if kind is FileKind.TEXT and (path.name.endswith("_link.html") or b"scratch.mit.edu/projects" in head):
        return FileKind.LINK
    return kind


def reason(file: str, kind: FileKind) -> Message:
    """Why a file of this kind cannot be marked."""
    return naming(file, ask_for_project(_WHAT.get(kind, _NO_PROJECT)))


def naming(file: str, message: Message) -> Message:
    """Fills in the `name` of a message about a file."""
    return Message(message.code, message.wording, **{**message.values, "name": PurePosixPath(file).name})


def ask_for_project(message: Message) -> Message:
    return message.advising(
        'Ask the pupil for the .sb3 file that "Save to your computer" in Scratch\'s File menu makes.'
    )
