"""Colours and the style sheet. All follow the system's palette, so light, dark and high contrast all work."""

from enum import Enum

from PySide6.QtGui import QColor, QGuiApplication, QPalette

from scratch_judge_gui.resources import ASSETS

MARGIN = 12
GAP = 8


class Tone(Enum):
    """What a colour means, with its shade on a light and on a dark ground."""

    ACCENT = ("#3b4fc4", "#a3b2ff")
    GOOD = ("#14713f", "#62d394")
    BAD = ("#b8232c", "#ff9494")
    WARNING = ("#8a5200", "#f5c056")
    FAULT = ("#7a36b1", "#d5a6ff")
    MUTED = ("#5a606b", "#adb2bd")


def colour(tone: Tone) -> QColor:
    on_light, on_dark = tone.value
    return QColor(on_dark if _surface().lightness() < 128 else on_light)


def wash(tone: Tone, strength: float = 0.12) -> QColor:
    """A pale ground on which ordinary text stays readable."""
    ground, ink = _surface(), colour(tone)
    channels = (ground.red(), ink.red()), (ground.green(), ink.green()), (ground.blue(), ink.blue())
    return QColor(*(round(below + (above - below) * strength) for below, above in channels))


def style_sheet() -> str:
    palette = QGuiApplication.palette()
    text, surface = palette.color(QPalette.ColorRole.Text).name(), _surface().name()
    accent, muted = colour(Tone.ACCENT).name(), colour(Tone.MUTED).name()
    line, faint = wash(Tone.MUTED, 0.3).name(), wash(Tone.MUTED, 0.07).name()
    hover, chosen = wash(Tone.ACCENT, 0.08).name(), wash(Tone.ACCENT, 0.17).name()
    disabled = wash(Tone.MUTED, 0.65).name()
    arrow = (ASSETS / "icons" / "drop-down.svg").as_posix()
    return f"""
        QLabel, QCheckBox {{ color: {text}; }}
        QLabel[role="muted"] {{ color: {muted}; }}
        QFrame[role="card"] {{ background: {surface}; border: 1px solid {line}; border-radius: 8px; }}
        QFrame[role="target"] {{
            background: {hover}; border: 2px dashed {wash(Tone.ACCENT, 0.45).name()}; border-radius: 12px;
        }}
        QFrame[role="notice"] {{
            background: {wash(Tone.WARNING).name()}; border: 1px solid {wash(Tone.WARNING, 0.45).name()};
            border-radius: 8px;
        }}
        QPushButton {{
            color: {text}; background: {surface}; border: 1px solid {line}; border-radius: 6px;
            padding: 6px 14px; outline: none;
        }}
        QPushButton:hover {{ background: {hover}; }}
        QPushButton:pressed {{ background: {chosen}; }}
        QPushButton[role="tile"] {{ border-radius: 8px; padding: 0; }}
        QPushButton[role="link"] {{ color: {accent}; background: none; border-color: transparent; }}
        QPushButton[role="link"]:hover {{ background: {chosen}; }}
        QPushButton:focus {{ border: 2px solid {accent}; padding: 5px 13px; }}
        QPushButton[role="primary"] {{ color: {surface}; background: {accent}; border-color: {accent}; }}
        QPushButton[role="primary"]:hover {{ background: {wash(Tone.ACCENT, 0.88).name()}; }}
        QPushButton[role="primary"]:focus {{ border-color: {text}; }}
        QPushButton[role="level"] {{ text-align: left; padding: 3px 10px; }}
        QPushButton[role="level"]:focus {{ padding: 2px 9px; }}
        QPushButton[role="level"]:checked {{ background: {chosen}; border-color: {accent}; font-weight: bold; }}
        QScrollArea[role="bare"], QScrollArea[role="bare"] > QWidget > QWidget {{ background: {surface}; }}
        QListWidget {{ color: {text}; background: {surface}; border: 1px solid {line}; outline: none; }}
        QListWidget:focus {{ border-color: {accent}; }}
        QListWidget::item {{ padding: 4px; border-radius: 6px; }}
        QListWidget::item:hover {{ background: {hover}; }}
        QListWidget::item:selected {{ color: {text}; background: {chosen}; }}
        QListWidget::indicator:unchecked {{ background: {surface}; border: 1px solid {disabled}; }}
        QPushButton:disabled {{ color: {disabled}; background: {faint}; border-color: {line}; }}
        QPushButton[role="link"]:disabled {{ background: none; border-color: transparent; }}
        QToolButton, QComboBox {{
            color: {text}; background: {surface}; border: 1px solid {line}; border-radius: 6px; padding: 4px 6px;
        }}
        QToolButton[role="flat"] {{ background: none; border-color: transparent; padding: 3px; }}
        QToolButton:hover, QComboBox:hover {{ background: {hover}; border-color: {line}; }}
        QToolButton:pressed, QToolButton:checked {{ background: {chosen}; border-color: {disabled}; }}
        QToolButton:focus, QComboBox:focus {{ border-color: {accent}; background: {chosen}; }}
        QToolButton[role="primary"] {{ color: {surface}; background: {accent}; border-color: {accent}; }}
        QToolButton[role="primary"]:focus {{ border: 2px solid {text}; padding: 3px 5px; }}
        QToolButton:disabled {{ color: {disabled}; }}
        QComboBox {{ padding-left: 10px; combobox-popup: 0; }}
        QComboBox::drop-down {{ border: none; width: 22px; }}
        QComboBox::down-arrow {{ image: url("{arrow}"); width: 14px; }}
        QComboBox QAbstractItemView {{
            color: {text}; background: {surface}; selection-color: {text}; selection-background-color: {chosen};
        }}
        QLineEdit[role="field"], QPlainTextEdit[role="field"] {{
            color: {text}; background: {surface}; border: 1px solid {line}; border-radius: 6px; padding: 3px 6px;
            placeholder-text-color: {muted};
        }}
        QLineEdit[role="field"]:focus, QPlainTextEdit[role="field"]:focus {{ border-color: {accent}; }}
        QTabWidget::pane {{ border: none; border-top: 1px solid {line}; top: -1px; }}
        QTabBar {{ outline: none; }}
        QTabBar::tab {{
            color: {muted}; background: none; border: none; border-bottom: 3px solid transparent; padding: 6px 18px;
        }}
        QTabBar::tab:hover {{ background: {hover}; }}
        QTabBar::tab:selected {{ color: {text}; border-color: {accent}; }}
        QTabBar::tab:selected:focus {{ background: {chosen}; }}
        QTableView QPlainTextEdit {{ color: {text}; background: {surface}; border: 2px solid {accent}; }}
        QTableView::indicator:unchecked {{ background: {surface}; border: 1px solid {disabled}; }}
        QCheckBox:disabled, QComboBox:disabled {{ color: {disabled}; }}
        QLineEdit[role="field"]:disabled, QPlainTextEdit[role="field"]:disabled {{ background: {faint}; }}
        QTableView {{
            color: {text}; background: {surface}; border: 1px solid {line}; outline: none;
            selection-color: {text}; selection-background-color: {chosen};
        }}
        QTableView:focus {{ border-color: {accent}; }}
        QTableView::item {{ padding: 0 6px; border: none; }}
        QTableView::item:selected {{ background: {chosen}; }}
        QHeaderView {{ background: {surface}; }}
        QHeaderView::section, QTableCornerButton::section {{
            color: {muted}; background: {faint}; border: none; padding: 0 9px;
        }}
        QHeaderView::section:horizontal {{ padding: 5px 9px; border-bottom: 1px solid {line}; }}
        QTableCornerButton::section {{ border-bottom: 1px solid {line}; }}
        QProgressBar {{ background: {line}; border: none; border-radius: 4px; max-height: 8px; }}
        QProgressBar::chunk {{ background: {accent}; border-radius: 4px; }}
        QCheckBox::indicator:unchecked {{ background: {surface}; border: 1px solid {disabled}; }}
        QScrollBar {{ background: {surface}; border: none; }}
        QScrollBar:vertical {{ width: 14px; }}
        QScrollBar:horizontal {{ height: 14px; }}
        QScrollBar::handle {{ background: {disabled}; border-radius: 4px; margin: 3px; }}
        QScrollBar::handle:vertical {{ min-height: 28px; }}
        QScrollBar::handle:horizontal {{ min-width: 28px; }}
        QScrollBar::handle:hover {{ background: {muted}; }}
        QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
        QScrollBar::add-page, QScrollBar::sub-page {{ background: none; }}
        QAbstractScrollArea::corner {{ background: {surface}; border: none; }}
        QSplitter::handle {{ background: none; }}
    """


def _surface() -> QColor:
    return QGuiApplication.palette().color(QPalette.ColorRole.Base)
