"""Small pictures of a project's sprites, drawn as the stage draws them."""

from dataclasses import replace

from PySide6.QtGui import QColor, QImage, QPainter

from scratch_judge_gui.engine.scene import Look, Scene
from scratch_judge_gui.engine.target import EFFECTS
from scratch_judge_gui.project.model import Costume, Project
from scratch_judge_gui.stage import Artwork, Painter

# A middle grey, on which both a white ball and a black one are seen.
_GROUND_COLOUR = "#aeb6c2"
_GROUND = (
    '<svg xmlns="http://www.w3.org/2000/svg" width="480" height="360" viewBox="0 0 480 360">'
    f'<rect width="480" height="360" fill="{_GROUND_COLOUR}"/></svg>'
).encode()
_WIDTH, _HEIGHT = 420, 300  # in steps, for the costume
_SCALE = 0.2
_MOST_SPRITES = 60


def colour_picture(colour: str) -> QImage:
    patch = QImage(96, 72, QImage.Format.Format_RGB32)
    patch.fill(QColor(_GROUND_COLOUR))
    inner = patch.rect().adjusted(12, 12, -12, -12)
    with QPainter(patch) as painter:
        painter.fillRect(inner, QColor(colour))
    return patch


def sprite_pictures(project: Project) -> dict[str, QImage]:
    """Slow. By the sprite's name, each in the costume that it was saved in."""
    stage = replace(project.stage, costumes=[Costume("", "svg", lambda: _GROUND)], costume=0)
    artwork = Artwork(Project([stage, *project.sprites[1:]]))
    backdrop = Look(0, 0, 0.0, 0.0, 90.0, 100.0, "all around", (0.0,) * len(EFFECTS), True)
    pictures = {}
    for index, sprite in enumerate(project.sprites[1 : _MOST_SPRITES + 1], 1):
        costume = sprite.costume if 0 <= sprite.costume < len(sprite.costumes) else 0
        skin = artwork.skin(index, costume)
        zoom = min(_WIDTH / max(skin.width, 1), _HEIGHT / max(skin.height, 1))
        x, y = zoom * (skin.centre_x - skin.width / 2), zoom * (skin.height / 2 - skin.centre_y)
        look = backdrop._replace(sprite=index, costume=costume, x=x, y=y, size=100 * zoom)
        picture = Painter(artwork).paint(Scene(backdrop, (look,)), None, _SCALE, monitors=False)
        pixels = picture.rgba()
        pictures[sprite.name] = QImage(pixels, picture.width, picture.height, QImage.Format.Format_RGBX8888).copy()
    return pictures
