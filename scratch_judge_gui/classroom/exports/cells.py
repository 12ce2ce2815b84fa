"""Text and numbers as a spreadsheet's cells take them."""

import re

_CONTROL_PICTURES = {code: 0x2400 + code for code in range(0x20) if chr(code) not in "\t\n"}
_NO_CHARACTER = re.compile("[\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """Control characters, which a workbook cannot hold, become their symbols."""
    return _NO_CHARACTER.sub("\ufffd", text.replace("\r\n", "\n").translate(_CONTROL_PICTURES))


def looks_like_formula(text: str) -> bool:
    return text.startswith(("\t", "\n")) or text.lstrip().startswith(tuple("=+-@＝＋－＠"))


def number_text(number: float, decimal_mark: str) -> str:
    return f"{number:.2f}".rstrip("0").rstrip(".").replace(".", decimal_mark)
