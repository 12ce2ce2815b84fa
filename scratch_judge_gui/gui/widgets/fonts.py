"""Which of the system's fonts draw a language's letters."""

from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QGuiApplication

# Chinese shares its characters with Japanese, but not their shapes, and a system in another language may pick either.
_FAMILIES = {
    "zh_CN": ["Microsoft YaHei UI", "PingFang SC", "Noto Sans CJK SC", "Source Han Sans SC", "WenQuanYi Micro Hei"],
    "zh_TW": ["Microsoft JhengHei UI", "PingFang TC", "Noto Sans CJK TC", "Source Han Sans TC"],
}


def prefer_fonts_for(code: str) -> None:
    """They come second to the system's own font, so they draw only what it lacks."""
    font = QFont(QGuiApplication.font())
    families = font.families()[:1]
    if preferred := [*filter(QFontDatabase.hasFamily, _FAMILIES.get(code, []))]:
        families = [QFontInfo(font).family(), *preferred]  # An alias, such as "Sans Serif", would be passed over.
    if families != font.families():
        font.setFamilies(families)
        type(QGuiApplication.instance()).setFont(font)  # type: ignore[union-attr]
