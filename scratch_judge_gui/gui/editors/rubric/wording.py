"""A rubric's keys in a teacher's words."""

from collections import Counter

from scratch_judge_gui.analysis.features import BLOCK_PREFIX
from scratch_judge_gui.messages import tr
from scratch_judge_gui.project import Block
from scratch_judge_gui.project.labels import LABELS, Category, describe
from scratch_judge_gui.rubric.model import ByEye, Item

DEVICES = {
    "makeymakey": "Makey Makey", "microbit": "micro:bit", "ev3": "LEGO EV3", "boost": "LEGO BOOST",
    "wedo2": "LEGO WeDo 2.0", "gdxfor": "Go Direct",
}  # fmt: skip


def feature_words() -> dict[str, str]:
    return {
        "sprites": tr("sprites"),
        "scripts": tr("scripts"),
        "loops": tr("loops"),
        "conditions": tr("“if” blocks"),
        "variables": tr("variables in use"),
        "lists": tr("lists in use"),
        "custom blocks": tr("custom blocks"),
        "custom blocks with inputs": tr("custom blocks with inputs"),
        "messages": tr("messages that are sent and received"),
        "clones": tr("“create clone” blocks"),
        "costumes": tr("costumes that scripts switch between"),
        "backdrops": tr("backdrops that scripts switch between"),
        "sounds": tr("sounds that are played"),
    }


def block_words() -> dict[str, str]:
    """By feature, in the order of Scratch's palette. An extension's block goes under that extension's own name."""
    palette = {
        Category.MOTION: tr("Motion"),
        Category.LOOKS: tr("Looks"),
        Category.SOUND: tr("Sound"),
        Category.EVENTS: tr("Events"),
        Category.CONTROL: tr("Control"),
        Category.SENSING: tr("Sensing"),
        Category.OPERATORS: tr("Operators"),
        Category.VARIABLES: tr("Variables"),
        Category.LISTS: tr("Lists"),
        Category.CUSTOM: tr("My Blocks"),
    }

    extensions = {
        "pen": tr("Pen"),
        "music": tr("Music"),
        "videoSensing": tr("Video Sensing"),
        "faceSensing": tr("Face Sensing"),
        "text2speech": tr("Text to Speech"),
        "translate": tr("Translate"),
    }

    def group(opcode: str) -> str:
        prefix = opcode.partition("_")[0]
        return palette.get(LABELS[opcode].category) or extensions.get(prefix) or DEVICES[prefix]

    def order(opcode: str) -> tuple[int, bool, str]:
        return LABELS[opcode].category.value, not opcode.startswith("pen_"), group(opcode)

    words = {opcode: f"{group(opcode)}: {describe(Block('', opcode))}" for opcode in sorted(LABELS, key=order)}
    uses = Counter(words.values())
    return {BLOCK_PREFIX + opcode: f"{text}  ({opcode})" if uses[text] > 1 else text for opcode, text in words.items()}


def manner_of(item: Item) -> str:
    return tr("by eye") if item.rule is None else tr("by rule")


def first_levels() -> ByEye:
    return ByEye((tr("Not yet"), tr("Partly"), tr("Fully")))
