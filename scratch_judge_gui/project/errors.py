"""The most that a project may hold, and why a file cannot be opened as one."""

import sys

from scratch_judge_gui.messages import JudgeError, Message

MEGABYTE = 1024 * 1024
MAX_FILE_BYTES = 200 * MEGABYTE
MAX_JSON_BYTES = 100 * MEGABYTE
MAX_PARSED_BYTES = 400 * MEGABYTE
MAX_ASSET_BYTES = 50 * MEGABYTE
MAX_MEDIA_BYTES = 400 * MEGABYTE
MAX_LIGHT_BYTES = 5 * MEGABYTE
MAX_FILES = 50_000
MAX_SPRITES = 2000
MAX_NESTING = 1000
MAX_SB_VALUES = 2_000_000
MAX_FORM_PIXELS = 4_000_000

_CALLS_FOR_EACH_LEVEL = 8


def allow_deep_nesting() -> None:
    """Lets code that recurses into blocks reach MAX_NESTING."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), _CALLS_FOR_EACH_LEVEL * MAX_NESTING + 1000))


# Translators: Clauses like this one are the {detail} of a sentence such as "{file} is damaged: {detail}."
CUT_SHORT = Message("project.cut_short", "it is cut short, perhaps by a download that did not finish")
NO_STAGE = Message("project.no_stage", "it has no stage")
ONE_SPRITE = Message("project.one_sprite", "it holds a single sprite")
TOO_MANY_BLOCKS = Message("project.many_blocks", "it has too many blocks")
TOO_MANY_ITEMS = Message("project.many_items", "too much is saved in its lists and variables")
TOO_COSTLY = Message("project.costly", "loading it would take too much time or memory")


class ProjectError(JudgeError):
    """A project cannot be opened. The message names the file."""


class Unreadable(Exception):
    """Raised by readers, which know what is wrong but not the file's name."""

    def __init__(self, detail: Message) -> None:
        super().__init__(detail)
        self.detail = detail

    def about(self, file: str) -> Message:
        raise NotImplementedError


class Damaged(Unreadable):
    def about(self, file: str) -> Message:
        return (
            Message("project.damaged", "{file} is damaged: {detail}.", file=file, detail=self.detail)
            .advising("Open it in Scratch and save it again.")
            .to_pupil("{file} is damaged: {detail}. Save your project again in Scratch, and hand in the new file.")
        )


class NotAProject(Unreadable):
    def about(self, file: str) -> Message:
        return (
            Message("project.not_one", "{file} is not a Scratch project: {detail}.", file=file, detail=self.detail)
            .advising('In Scratch, "Save to your computer" in the File menu makes one.')
            .to_pupil('{file} is not a Scratch project: {detail}. Hand in the .sb3 from "Save to your computer".')
        )


class FromOtherEditor(Unreadable):
    def __init__(self, editor: str) -> None:
        super().__init__(Message("project.editor", "it was saved by {editor}, in a format of its own", editor=editor))

    def about(self, file: str) -> Message:
        return (
            Message("project.not_one", "{file} is not a Scratch project: {detail}.", file=file, detail=self.detail)
            .advising("Ask for an .sb3 file that opens in Scratch.")
            .to_pupil("{file} is not a Scratch project: {detail}. Hand in an .sb3 file that opens in Scratch.")
        )


class TooLarge(Unreadable):
    def about(self, file: str) -> Message:
        return (
            Message("project.too_large", "{file} is too large to open: {detail}.", file=file, detail=self.detail)
            .advising("Make the project smaller and save it again.")
            .to_pupil("{file} is too large to open: {detail}. Make your project smaller, and hand it in again.")
        )


def too_deep(sprite: str) -> TooLarge:
    return TooLarge(
        Message(
            "project.deep",
            'blocks in "{sprite}" lie more than {most} deep inside one another',
            sprite=sprite,
            most=MAX_NESTING,
        )
    )
