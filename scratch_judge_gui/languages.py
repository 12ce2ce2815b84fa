"""Finds and loads the catalogues of translations: the program's own, and any that the user has added or corrected."""

import io
import re
from collections.abc import Iterable
from contextlib import suppress
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from string import Formatter

import platformdirs

from scratch_judge_gui.messages import ENGLISH_CODE, JudgeError, Language, Message, use_language
from scratch_judge_gui.resources import ASSETS

BUILT_IN = ASSETS / "languages"


def own_folder() -> Path:
    """Where a user puts a catalogue. What it translates wins over the program's own."""
    return platformdirs.user_config_path("scratch-judge", appauthor=False) / "languages"


def language_codes() -> list[str]:
    return list(dict.fromkeys([ENGLISH_CODE, *sorted(file.stem for file in _catalogues())]))


def nearest_code(wishes: Iterable[str]) -> str | None:
    """The first language that there is among such tags as `es-MX`, `zh-Hans-CN` or `vi_VN.UTF-8`."""
    codes = {code.lower().replace("-", "_"): code for code in language_codes()}
    for wish in wishes:
        language, *rest = re.split("[-_]", wish.strip().lower().partition(".")[0])
        if language == "zh":  # Its catalogues go by the script, for which a country stands.
            is_traditional = "hans" not in rest and {"hant", "tw", "hk", "mo"}.intersection(rest)
            rest = [*rest, "tw" if is_traditional else "cn"]
        for candidate in (*(f"{language}_{part}" for part in rest), language):
            if candidate in codes:
                return codes[candidate]
    return None


def load_language(code: str) -> Language:
    """What no catalogue has stays English. Raises `JudgeError` for a catalogue that cannot be read."""
    language = NullTranslations()
    for file in _catalogues():
        if file.stem == code:
            language.add_fallback(_read(file))
    return language


def speak_in_worker(code: str) -> None:
    """For a worker that paints words on the stage. Its parent has told of any catalogue that cannot be read."""
    if code != ENGLISH_CODE:
        with suppress(JudgeError):
            use_language(load_language(nearest_code([code]) or ENGLISH_CODE))


def fits(translation: str, *templates: str) -> bool:
    """Whether it has the placeholders of one of these templates. It may leave out English's commas in numbers."""
    try:
        return any(_placeholders(translation) == _placeholders(template) for template in templates)
    except ValueError:
        return False


def _placeholders(template: str) -> set[tuple[str, str, str | None]]:
    fields = Formatter().parse(template)
    return {(name, (form or "").replace(",", ""), how) for _, name, form, how in fields if name is not None}


def _catalogues() -> list[Path]:
    return [file for folder in (own_folder(), BUILT_IN) for file in folder.glob("*.po")]


def _read(file: Path) -> Language:
    import polib  # Late, since English needs no catalogue.

    try:
        catalogue = polib.pofile(file.read_text(encoding="utf-8-sig"))
        catalogue.metadata["Content-Type"] = "text/plain; charset=utf-8"
        # A slip in one translation costs only that one.
        catalogue[:] = [
            entry
            for entry in catalogue
            if all(
                fits(form, entry.msgid, entry.msgid_plural or entry.msgid)
                for form in entry.msgstr_plural.values() or [entry.msgstr]
            )
        ]
        return GNUTranslations(io.BytesIO(catalogue.to_binary()))
    except (OSError, ValueError, LookupError) as error:
        why = Message("language.unreadable", "{file} cannot be read as a translation: {why}", file=file, why=error)
        raise JudgeError(why.advising("Mend it, save it as UTF-8, or remove it.")) from None
