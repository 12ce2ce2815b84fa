"""Small SVG files that would take a renderer minutes or gigabytes."""

import base64
import struct
import zlib

FULL = 'width="400" height="300"'


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {FULL} viewBox="0 0 400 300">{content}</svg>'


def nested(tag, attributes, use, shape=f"rect {FULL}", depth=9):
    """Each level has ten shapes that use the level below."""
    levels = (
        f'<{tag} id="n{level}" {attributes}>' + f"<{shape} {use.format(level - 1)}/>" * 10 + f"</{tag}>"
        for level in range(depth)
    )
    return "".join(levels) + f"<{shape} {use.format(depth - 1)}/>"


def blank_png(side):
    chunks = [
        b"IHDR" + struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0),
        b"IDAT" + zlib.compress(bytes((side // 8 + 1) * side)),
        b"IEND",
    ]
    packed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(packed)


def image(side):
    return f'<image {FULL} href="data:image/png;base64,{base64.b64encode(blank_png(side)).decode()}"/>'


def tile(attributes):
    return f'<pattern id="p" {attributes}><rect {FULL}/></pattern><rect {FULL} fill="url(#p)"/>'


USER = 'patternUnits="userSpaceOnUse"'
HUGE = 'x="-9000" y="-9000" width="20000" height="20000"'
COSTLY = {
    "nested patterns": nested("pattern", f"{USER} {FULL}", 'fill="url(#n{})"'),
    "patterns in a style sheet": nested("pattern", f"{USER} {FULL}", 'class="c{}"')
    + f"<style>{''.join(f'.c{n}{{fill:url(#n{n})}}' for n in range(9))}</style>",
    "nested masks": nested("mask", "", 'fill="white" mask="url(#n{})"'),
    "nested clips": nested("clipPath", "", 'clip-path="url(#n{})"'),
    "nested markers": nested("marker", "", 'marker-mid="url(#n{})"', 'path d="M0 0 1 1 2 0 3 1 4 0" stroke="red"'),
    "huge tile": tile(f'{USER} width="20000" height="20000"'),
    "tile in shares": tile('width="60" height="60"'),
    "tile in percent": tile(f'{USER} width="6000%" height="6000%"'),
    "enlarged tile": tile(f'{USER} {FULL} patternTransform="scale(60)"'),
    "borrowed tile": f'<pattern id="q" {USER} width="20000" height="20000"/>' + tile('href="#q"'),
    "layers": '<g opacity=".9">' * 150 + f"<rect {HUGE}/>" + "</g>" * 150,
    "blurs": f'<rect {HUGE} style="filter:{"blur(90px) " * 200}"/>',
    "dashes": '<path d="M0 0H400V300H0Z" stroke="red" stroke-dasharray=".001" stroke-linecap="round"/>' * 20,
    "huge image": image(8000),
    "many images": image(4000) * 40,
    "long text": f'<text y="50">{"x" * 100_000}</text>',
    "many spans": '<text y="50">' + '<tspan fill="red">ab</tspan>' * 1000 + "</text>",
    "many arcs": f'<path transform="scale(1 .9)" d="M0 0a{"1 2 0 1 1 1 0 " * 100_000}"/>',
    "many veils": f'<rect {FULL} fill-opacity=".5"/>' * 3000,
    "many shapes": "<g/>" * 200_000,
}
# Scratch drops these parts, or the renderer could not leave them.
HARMLESS = {
    "nested use": nested("g", "", 'href="#n{}"', "use"),
    "filter": '<filter id="f"><feMorphology radius="9000"/></filter>' + f'<rect {FULL} filter="url(#f)"/>',
    "ring of gradients": "".join(f'<linearGradient id="{a}" href="#{b}"/>' for a, b in ("ab", "bc", "cb"))
    + f'<rect {FULL} fill="url(#a)"/>',
    "pattern in itself": f'<pattern id="p" width="1" height="1"><rect {FULL} fill="url(#p)"/></pattern>'
    f'<rect {FULL} fill="url(#p)"/>',
}
