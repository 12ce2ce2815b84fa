"""What a teacher is told about a project that opens all the same."""

_MOST_SHOWN = 20
_LONGEST_NAME = 60


class Notices:
    def __init__(self) -> None:
        self._texts: dict[str, None] = {}

    def missing_costume(self, sprite: str, costume: str) -> None:
        self._add(
            f"The costume {_quoted(costume)} of {_quoted(sprite)} is missing from the file, so a stand-in is drawn."
        )

    def missing_text(self, sprite: str, costume: str) -> None:
        self._add(f"The text on the costume {_quoted(costume)} of {_quoted(sprite)} is missing from the file.")

    def missing_sound(self, sprite: str, sound: str) -> None:
        self._add(f"The sound {_quoted(sound)} of {_quoted(sprite)} is missing from the file, so it takes no time.")

    def broken_sound(self, sprite: str, sound: str) -> None:
        self._add(f"The sound {_quoted(sound)} of {_quoted(sprite)} is damaged, so it takes no time.")

    def no_media(self) -> None:
        self._add("The file has scripts but no costumes or sounds, so stand-ins are drawn and sounds take no time.")

    def obsolete_block(self, sprite: str, block: str) -> None:
        self._add(f"{_quoted(sprite)} has the old block {_quoted(block)}, which Scratch 3 leaves out.")

    def large_integer(self) -> None:
        self._add("A whole number beyond about a billion in this Scratch 1.4 project becomes 0, as in Scratch 3.")

    def texts(self) -> list[str]:
        texts = list(self._texts)
        if len(texts) <= _MOST_SHOWN + 1:
            return texts
        return [*texts[:_MOST_SHOWN], f"There are {len(texts) - _MOST_SHOWN} more warnings about the project's file."]

    def _add(self, text: str) -> None:
        self._texts[text] = None


def _quoted(name: str) -> str:
    shown = "".join(character if character.isprintable() else " " for character in name[:_LONGEST_NAME])
    return f'"{shown}…"' if len(name) > _LONGEST_NAME else f'"{shown}"'
