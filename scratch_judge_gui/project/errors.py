"""Why a file cannot be opened."""

from scratch_judge_gui.messages import JudgeError
from scratch_judge_gui.project.limits import MAX_NESTING


class ProjectError(JudgeError):
    """A project cannot be opened. The message names the file."""


class Unreadable(Exception):
    """Raised by readers, which do not know the file's name. The text goes on from that name: "is empty. ..."."""


class Damaged(Unreadable):
    def __init__(self, detail: str) -> None:
        super().__init__(f"is damaged: {detail}. Open it in Scratch and save it again.")


class NotAProject(Unreadable):
    def __init__(self, detail: str) -> None:
        super().__init__(
            f'is not a Scratch project: {detail}. In Scratch, "Save to your computer" in the File menu makes one.'
        )


class TooLarge(Unreadable):
    def __init__(self, detail: str) -> None:
        super().__init__(f"is too large to open: {detail}. Make the project smaller and save it again.")


class TooDeep(TooLarge):
    def __init__(self, sprite_name: str) -> None:
        super().__init__(f'blocks in "{sprite_name}" lie more than {MAX_NESTING} deep inside one another')
