import re

import polib
import pytest
from PySide6.QtCore import QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QMessageBox

from scratch_judge_gui import __version__
from scratch_judge_gui.gui.help_dialogs import show_help
from scratch_judge_gui.gui.manual import pages
from scratch_judge_gui.gui.manual.window import ManualWindow
from scratch_judge_gui.languages import BUILT_IN, load_language
from scratch_judge_gui.messages import ENGLISH, use_language
from scratch_judge_gui.resources import MANUAL

CODES = sorted(path.stem for path in BUILT_IN.glob("*.po"))


@pytest.fixture
def manual(teacher):
    teacher.press(Qt.Key.Key_F1)
    return teacher.window.findChild(ManualWindow)


def listed(manual):
    return [manual.page_list.item(row).text() for row in range(manual.page_list.count())]


def click_link(qtbot, view, words):
    cursor = view.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.cursorRect(cursor).center() + QPoint(1, 0))


def test_help_starts_at_the_contents_and_its_links_lead_there_and_back(qtbot, manual):
    assert manual.view.page.path == MANUAL / "README.md"
    assert not manual.back_button.isEnabled()
    click_link(qtbot, manual.view, "Installing")
    assert manual.view.toPlainText().startswith("Installing")
    assert manual.page_list.currentItem().text() == "Installing"
    manual.back_button.click()
    assert manual.view.page.path == MANUAL / "README.md"


def test_help_twice_is_one_window(teacher, manual):
    teacher.window.commands.help.trigger()
    assert teacher.window.findChildren(ManualWindow) == [manual]


def test_a_link_to_a_heading_scrolls_to_it_and_back_returns_to_the_place(manual):
    manual.resize(700, 300)
    manual.view.anchorClicked.emit(QUrl("installing.md#where-your-data-is"))
    heading = manual.view.document().find("Where your data is")
    assert 0 <= manual.view.cursorRect(heading).top() < 60
    place = manual.view.verticalScrollBar().value()
    manual.view.anchorClicked.emit(QUrl("licences.md"))
    manual.back_button.click()
    assert manual.view.verticalScrollBar().value() == place > 0


def test_search_lists_the_pages_with_the_words_and_goes_to_them(qtbot, manual):
    everything = listed(manual)
    qtbot.keyClicks(manual.search, "run ANYWAY")
    assert listed(manual) == ["Installing"]
    assert manual.view.textCursor().selectedText() == "Run anyway"
    qtbot.keyClicks(manual.search, " zzz")
    assert (listed(manual), manual.status.text()) == ([], "No page has these words.")
    manual.search.clear()
    assert listed(manual) == everything


def test_no_page_is_wider_than_the_window(qtbot, manual):
    manual.resize(900, 500)
    for row in range(manual.page_list.count()):
        manual.page_list.setCurrentRow(row)
        assert manual.view.document().size().width() <= manual.view.viewport().width(), manual.view.page.path


def test_pictures_shrink_with_the_window(qtbot, manual):
    manual.present(MANUAL / "window.md")
    manual.resize(800, 500)
    qtbot.waitUntil(lambda: manual.view.document().size().width() <= manual.view.viewport().width() < 600)


def test_a_web_address_is_copied_and_not_visited(manual):
    manual.view.anchorClicked.emit(QUrl("https://example.invalid/page"))
    assert QGuiApplication.clipboard().text() == "https://example.invalid/page"
    assert manual.view.page.path == MANUAL / "README.md"


def test_links_follow_a_change_of_theme(qapp, qtbot, manual):
    def link_lightness():
        return manual.view.document().find("Installing").charFormat().foreground().color().lightness()

    light, before = qapp.palette(), link_lightness()
    try:
        qapp.setPalette(QPalette(QColor("#202020")))
        qtbot.waitUntil(lambda: link_lightness() > before)
    finally:
        qapp.setPalette(light)


def test_about_gives_the_version_and_leads_to_the_licences(teacher):
    teacher.window.commands.about.trigger()
    assert __version__ in teacher.window.findChild(QMessageBox).text()
    teacher.answer("Licences")
    assert "LGPL" in teacher.window.findChild(ManualWindow).view.toPlainText()


@pytest.mark.parametrize("path", sorted(MANUAL.glob("*.md")), ids=lambda path: path.name)
def test_every_link_in_the_manual_leads_somewhere(path):
    page = pages.read_page(path)
    for target, anchor in filter(None, map(page.follow, page.links)):
        assert target.exists()
        assert not anchor or f'id="{anchor}"' in pages.read_page(target).markup, f"{target.name}#{anchor}"


@pytest.mark.parametrize("code", CODES)
def test_help_opens_the_first_page_in_the_windows_language_and_the_rest_in_english(request, teacher, code):
    request.addfinalizer(lambda: use_language(ENGLISH))
    use_language(load_language(code))
    teacher.window.commands.help.trigger()
    manual = teacher.window.findChild(ManualWindow)
    assert manual.view.page.path == MANUAL / f"getting-started.{code}.md"
    assert manual.page_list.currentItem().text() == manual.view.page.title
    show_help(teacher.window, "debugger.md")
    assert manual.view.page.path == MANUAL / "debugger.md"


def test_a_language_with_no_page_gets_the_contents_and_no_translation_is_listed(pseudo_language, manual):
    assert manual.view.page.path == MANUAL / "README.md"
    translations = {pages.read_page(path).title for path in MANUAL.glob("*.*.md")}
    assert translations
    assert not translations.intersection(listed(manual))


@pytest.mark.parametrize("code", ["en", *CODES])
def test_the_first_page_names_the_buttons_as_the_window_does(code):
    def as_written(label):
        return re.sub(r"\(&.\)|[&…]", "", label).replace("{count}", "20")

    catalogue = polib.pofile(BUILT_IN / f"{CODES[0] if code == 'en' else code}.po")
    if code == "en":
        page, labels = "getting-started.md", [each for e in catalogue for each in (e.msgid, e.msgid_plural)]
    else:
        page = f"getting-started.{code}.md"
        labels = [each for e in catalogue for each in (e.msgstr, *e.msgstr_plural.values())]
    markup = pages.read_page(MANUAL / page).markup
    assert "**" not in markup
    named = set(re.findall("<strong>(.*?)</strong>", markup))
    assert len(named) > 15
    assert named - set(map(as_written, labels)) == set()
