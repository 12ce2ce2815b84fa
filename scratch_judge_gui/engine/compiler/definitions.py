"""Finds a sprite's custom blocks."""

from typing import NamedTuple

from scratch_judge_gui.project import Script, Signature, Sprite


class Definition(NamedTuple):
    signature: Signature
    script: Script


def definitions(sprite: Sprite) -> dict[str, Definition]:
    """By the code that calls use. Of two with one code, the first counts."""
    found: dict[str, Definition] = {}
    for script in sprite.scripts:
        hat = script.blocks[0]
        if hat.opcode == "procedures_definition":
            for prototype in hat.inputs.get("custom_block", [])[:1]:
                if prototype.signature:
                    found.setdefault(prototype.signature.code, Definition(prototype.signature, script))
    return found
