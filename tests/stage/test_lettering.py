import unicodedata

import pygame
import pytest

from scratch_judge_gui.stage.overlays.lettering import width_of, wrap, write

VIETNAMESE = "Được rồi, Hường"


def drawn(text, width=400):
    surface = pygame.Surface((width, 60))
    write(surface, 2, text, 0, 15, 14)
    return pygame.image.tobytes(surface, "RGB")


def test_accents_look_the_same_however_they_were_typed():
    assert drawn(unicodedata.normalize("NFD", VIETNAMESE)) == drawn(VIETNAMESE) != drawn("")


def test_ideographs_do_not_change_the_font_of_the_words_beside_them():
    width = int(2 * width_of(VIETNAMESE, 14)) - 8
    assert drawn(f"{VIETNAMESE} 你好", width) == drawn(VIETNAMESE, width)
    assert drawn(f"{VIETNAMESE} 你好") != drawn(VIETNAMESE)


@pytest.mark.parametrize("width", range(60, 130, 10))
def test_chinese_wraps_with_its_punctuation_in_place(width):
    text = "你好，世界！这是（一个）很长的句子。对吗？"
    lines = wrap(text, 14, width)
    assert len(lines) > 1 and "".join(lines) == text
    assert not any(line[0] in "，！）。？" or line[-1] == "（" for line in lines)
