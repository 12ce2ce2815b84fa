"""A pseudo-language, in which every translated word can be told from English and from users' own text."""

import re
from gettext import NullTranslations

_FULL_WIDTH = {code: code + 0xFEE0 for code in range(128) if chr(code).isalpha()}


class PseudoLanguage(NullTranslations):
    """Writes each Latin letter outside a placeholder in its full-width form."""

    def gettext(self, message):
        return re.sub(r"(\{[^}]*\})|[A-Za-z]+", lambda match: match[1] or match[0].translate(_FULL_WIDTH), message)

    def ngettext(self, one, many, count):
        return self.gettext(one if count == 1 else many)


def english_in(text, *own_texts):
    """The words that are still English, once the users' own texts are taken out."""
    for own in sorted(own_texts, key=len, reverse=True):
        text = text.replace(own, " ")
    return re.findall(r"[A-Za-z]{2,}", text)
