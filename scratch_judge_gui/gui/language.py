"""The window's language, that of what it hands back, and the menu in which both are chosen."""

from collections.abc import Callable

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu

from scratch_judge_gui.gui.settings import Preferences
from scratch_judge_gui.gui.widgets import plain_text
from scratch_judge_gui.gui.widgets.fonts import prefer_fonts_for
from scratch_judge_gui.languages import language_codes, load_language, nearest_code
from scratch_judge_gui.messages import ENGLISH, ENGLISH_CODE, N_, tr, use_language

# Qt's own names for these are of one country, as in "American English".
_OWN_NAMES = {"en": "English", "es": "Español"}
# What Qt itself shows in dialogs and in the menus of text fields, for where its own translation lacks it.
_WORDS_OF_QT = {
    N_("OK"), N_("Cancel"), N_("Close"), N_("Save"), N_("Discard"), N_("&Yes"), N_("&No"), N_("Show Details..."),
    N_("Hide Details..."), N_("&Undo"), N_("&Redo"), N_("Cu&t"), N_("&Copy"), N_("&Paste"), N_("Delete"),
    N_("Select All"), N_("&Select All"), N_("&Step up"), N_("Step &down"), N_("&Open"), N_("&Save"), N_("&Choose"),
    N_("Look in:"), N_("&Look in:"), N_("File &name:"), N_("Files of type:"), N_("Files of &type:"), N_("Directory:"),
    N_("Directories"), N_("All Files (*)"), N_("Computer"), N_("Name"), N_("Size"), N_("Type"), N_("Date Modified"),
    N_("Folder"), N_("Back"), N_("Forward"), N_("Parent Directory"), N_("Create New Folder"), N_("New Folder"),
    N_("&New Folder"), N_("List View"), N_("Detail View"), N_("&Rename"), N_("&Delete"), N_("Show &hidden files"),
    N_("%1 already exists.\nDo you want to replace it?"),
    N_("%1\nFile not found.\nPlease verify the correct file name was given."),
    N_("%1\nDirectory not found.\nPlease verify the correct directory name was given."),
}  # fmt: skip


class _FromCatalogue(QTranslator):
    def translate(self, context: str, source: str, disambiguation: str | None = None, n: int = -1) -> str:
        # The names of keys are read back by Qt. None, which its stubs do not allow, means "not translated".
        return tr(source) if source in _WORDS_OF_QT and context != "QShortcut" else None  # type: ignore[return-value]

    def isEmpty(self) -> bool:
        return False


def speak(chosen: str) -> None:
    """Sets the language of all that is built from now on: the chosen one, or with none the system's.

    Raises `JudgeError` for a catalogue that cannot be read, and the language is then English.
    """
    application = QCoreApplication.instance()
    assert application
    for old in application.findChildren(QTranslator):
        application.removeTranslator(old)
        old.setParent(None)
    use_language(ENGLISH)
    code = nearest_code([chosen, *QLocale.system().uiLanguages()]) or ENGLISH_CODE
    use_language(load_language(code))
    prefer_fonts_for(code)
    if code != ENGLISH_CODE:
        application.installTranslator(_FromCatalogue(application))
        of_qt = QTranslator(application)
        if of_qt.load(f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
            application.installTranslator(of_qt)  # The last is asked first.


class LanguageMenu(QMenu):
    """In the signals and the settings, an empty code means "as the system" and "as the window"."""

    window_language_chosen = Signal(str)
    feedback_language_chosen = Signal(str)

    def __init__(self, settings: Preferences) -> None:
        # Translators: add the English word, so that it is found by someone who cannot read your language.
        super().__init__(tr("Lan&guage"))
        self._settings = settings
        self.for_feedback = QMenu(tr("&Feedback and Exports"), self)
        self._of_window = self._add_choices(self, tr("Same as the &System"), self.window_language_chosen.emit)
        self._of_feedback = self._add_choices(
            self.for_feedback, tr("Same as the &Window"), self.feedback_language_chosen.emit
        )
        self.addSeparator()
        self.addMenu(self.for_feedback)
        self.aboutToShow.connect(self._tick)

    def _add_choices(self, menu: QMenu, default: str, choose: Callable[[str], None]) -> QActionGroup:
        group = QActionGroup(menu)
        for code in ["", *language_codes()]:
            action = group.addAction(plain_text.menu_text(_own_name(code)) if code else default)
            action.setCheckable(True)
            action.setData(code)
        group.triggered.connect(lambda action: choose(action.data()))
        menu.addActions(group.actions())
        return group

    def _tick(self) -> None:
        """From the settings, since a choice can be called off."""
        settings = self._settings
        for group, code in ((self._of_window, settings.language), (self._of_feedback, settings.feedback_language)):
            next((each for each in group.actions() if each.data() == code), group.actions()[0]).setChecked(True)


def _own_name(code: str) -> str:
    locale = QLocale(code)
    name = _OWN_NAMES.get(code) or (locale.nativeLanguageName() if locale.name()[:2] == code[:2] else code)
    return name[:1].upper() + name[1:]
