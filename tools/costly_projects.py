"""Hand-ins that are as costly as the limits allow, or more so. Each doubles a number, if it gets that far."""

import io
import itertools
import json
import random
import zipfile
from collections.abc import Callable, Iterable, Mapping
from typing import Any

MEGABYTE = 1024 * 1024
_FULL = 'width="400" height="300"'
_PLAIN = f"<rect {_FULL}/>"

Json = dict[str, Any]


def _svg(content: str) -> bytes:
    return f'<svg xmlns="http://www.w3.org/2000/svg" {_FULL} viewBox="0 0 400 300">{content}</svg>'.encode()


def _block(opcode: str, following: str | None = None, **inputs: object) -> Json:
    return {"opcode": opcode, "next": following, "inputs": {name: [2, slot] for name, slot in inputs.items()}}


def _top(opcode: str, following: str | None) -> Json:
    return _block(opcode, following) | {"topLevel": True}


def _change(following: str | None) -> Json:
    return _block("data_changevariableby", following, VALUE=[4, "1"]) | {"fields": {"VARIABLE": ["n", "n"]}}


def project(
    *,
    blocks: Mapping[str, object] = {},
    lists: Iterable[str] = (),
    saved: str = "0",
    costumes: Iterable[bytes] = (_svg(_PLAIN),),
    copies: int = 1,
    files: Iterable[tuple[str, bytes]] = (),
    sprites: int = 0,
) -> bytes:
    """It wears each costume once. `lists` and `saved` are JSON texts, and each costume is listed `copies` times."""
    pictures = {f"{number}.svg": content for number, content in enumerate(costumes)}
    script = {
        "flag": _top("event_whenflagclicked", "all"),
        "all": _block("control_repeat", "ask", TIMES=[4, len(pictures)], SUBSTACK="next"),
        "next": _block("looks_nextcostume", "if"),
        "if": _block("control_if", CONDITION="touching", SUBSTACK="change"),
        "touching": _block("sensing_touchingcolor", COLOR=[9, "#ff0000"]),
        "change": _change(None),
        "ask": _block("sensing_askandwait", "say", QUESTION=[10, ""]),
        "say": _block("looks_say", MESSAGE="twice"),
        "twice": _block("operator_multiply", NUM1="answer", NUM2=[4, "2"]),
        "answer": _block("sensing_answer"),
    }
    worn = [{"name": f"own {name}.", "md5ext": name} for name in pictures] * copies
    stage = {"isStage": True, "name": "Stage", "variables": {"n": ["n", 0], "v": ["v", "SAVED"]}, "lists": "LISTS"}
    targets = [stage, {"name": "Cat", "blocks": script | dict(blocks), "costumes": worn}, *[{"name": "S"}] * sprites]
    table = ",".join(f'"l{number}":["l{number}",{items}]' for number, items in enumerate(lists))
    text = json.dumps({"targets": targets}, separators=(",", ":"))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("project.json", text.replace('"LISTS"', f"{{{table}}}").replace('"SAVED"', saved))
        for name, content in pictures.items():
            archive.writestr(name, content)
        for name, content in files:
            archive.writestr(name, content, zipfile.ZIP_STORED)
    return packed.getvalue()


def nested_patterns() -> bytes:
    shape = f'<rect {_FULL} fill="url(#n{{}})"/>'
    levels = (
        f'<pattern id="n{level}" patternUnits="userSpaceOnUse" {_FULL}>{shape.format(level - 1) * 10}</pattern>'
        for level in range(9)
    )
    return project(costumes=[_svg("".join(levels) + shape.format(8))])


def wide_pattern(side: int = 20_000) -> bytes:
    tile = f'<pattern id="p" patternUnits="userSpaceOnUse" width="{side}" height="{side}">{_PLAIN}</pattern>'
    return project(costumes=[_svg(f'{tile}<rect {_FULL} fill="url(#p)"/>')])


def slow_costumes(count: int, veils: int) -> bytes:
    return project(costumes=[_svg(f'<rect {_FULL} fill-opacity=".{n + 1}"/>' * veils) for n in range(count)])


def saved_lists(count: int, item: Callable[[int], str] = lambda number: '"ab"') -> bytes:
    return project(lists=[f"[{','.join(map(item, range(200_000)))}]"] * count)


def long_text(megabytes: int) -> bytes:
    return project(saved=f'"{"x" * megabytes * MEGABYTE}"')


def long_script(count: int) -> bytes:
    blocks = {f"b{n}": _change(f"b{n + 1}") for n in range(count)}
    return project(blocks={"long": _top("event_whenflagclicked", "b0"), **blocks})


def many_scripts(count: int) -> bytes:
    pairs = ({f"h{n}": _top("event_whenflagclicked", f"b{n}"), f"b{n}": _change(None)} for n in range(count // 2))
    return project(blocks={name: block for pair in pairs for name, block in pair.items()})


def deep_scripts(count: int, depth: int = 990) -> bytes:
    blocks = {}
    for script in range(count // depth):
        blocks[f"h{script}"] = _top("event_whenflagclicked", f"b{script}-0")
        for level in range(depth):
            blocks[f"b{script}-{level}"] = _block("control_repeat", TIMES=[4, 1], SUBSTACK=f"b{script}-{level + 1}")
    return project(blocks=blocks)


def shared_block(fields: int, parents: int) -> bytes:
    """One fat block, which many scripts lead to."""
    fat = _block("looks_show") | {"fields": {f"F{n}": [n] for n in range(fields)}}
    return project(blocks={"fat": fat} | {f"h{n}": _top("event_whenflagclicked", "fat") for n in range(parents)})


def listed_often(megabytes: int, copies: int) -> bytes:
    return project(costumes=[_svg(_PLAIN), _svg(_PLAIN) + b" " * megabytes * MEGABYTE], copies=copies)


def large_file(megabytes: int) -> bytes:
    noise = random.Random(1).randbytes(MEGABYTE)
    return project(files=((f"{n}.bin", noise) for n in range(megabytes)))


def many_files(count: int) -> bytes:
    return project(files=zip(map(str, range(count)), itertools.repeat(b"")))
