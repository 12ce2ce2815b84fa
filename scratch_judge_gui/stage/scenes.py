"""Puts a whole scene on one surface."""

import pygame
from pygame import Surface

from scratch_judge_gui.engine.pixels import STAGE_HEIGHT, STAGE_WIDTH, Box
from scratch_judge_gui.engine.scene import BubbleLook, Look, Scene
from scratch_judge_gui.stage.artwork import Artwork
from scratch_judge_gui.stage.overlays.bubbles import draw_bubble
from scratch_judge_gui.stage.overlays.monitors import draw_monitors, draw_question
from scratch_judge_gui.stage.raster.surfaces import WHITE, blank


def paint_scene(artwork: Artwork, scene: Scene, pen: Surface | None, scale: float, monitors: bool) -> Surface:
    width, height = max(1, round(STAGE_WIDTH * scale)), max(1, round(STAGE_HEIGHT * scale))
    canvas, sprites = blank((width, height)), artwork.raster.sprites
    canvas.fill(WHITE)

    def draw(look: Look) -> None:
        if figure := artwork.figure(look.sprite, look):
            sprites.draw(canvas, (width // 2, height // 2), figure, scale)

    draw(scene.backdrop)
    if pen:
        resize = pygame.transform.scale if scale >= 1 else pygame.transform.smoothscale
        pen = pen if scale == 1 else resize(pen, (width, height))
        canvas.blit(pen, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
    for layer in scene.layers:
        if isinstance(layer, BubbleLook):
            draw_bubble(canvas, scale, layer, _speaker_box(artwork, layer.speaker))
        elif layer.visible:
            draw(layer)
    if monitors:
        draw_monitors(canvas, scale, scene.monitors)
        if scene.question is not None:
            draw_question(canvas, scale, scene.question)
    # Blending rounds, and may leave a pixel not quite opaque.
    opaque = blank((width, height))
    opaque.fill((0, 0, 0, 255))
    opaque.blit(canvas, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    return opaque


def _speaker_box(artwork: Artwork, speaker: Look) -> Box:
    figure = artwork.figure(speaker.sprite, speaker)
    if figure and (outline := artwork.raster.outlines.of(figure)):
        return outline.bubble_box_at(figure.pose, speaker.x, speaker.y)
    return Box(speaker.x, speaker.x, speaker.y, speaker.y)
