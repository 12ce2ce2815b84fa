"""What is written on each block, as parts to draw and as a line of plain text.

In a template, `(NAME)` is an input for a value, `<NAME>` one for a condition, `{NAME}` the mouth of a C-block,
`[NAME]` a field, and `@name` an icon.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from scratch_judge_gui.project.model import Block, Signature, Sprite, Value

Translate: TypeAlias = Callable[[str], str]

MAX_LINE = 120
MAX_TEXT = 40


class Category(Enum):
    MOTION = auto()
    LOOKS = auto()
    SOUND = auto()
    EVENTS = auto()
    CONTROL = auto()
    SENSING = auto()
    OPERATORS = auto()
    VARIABLES = auto()
    LISTS = auto()
    CUSTOM = auto()
    EXTENSION = auto()
    UNKNOWN = auto()


class Shape(Enum):
    STACK = auto()
    CAP = auto()
    HAT = auto()
    DEFINE = auto()
    REPORTER = auto()
    BOOLEAN = auto()


class Kind(Enum):
    WORDS = auto()
    ICON = auto()
    FIELD = auto()
    VALUE = auto()
    CONDITION = auto()
    MOUTH = auto()
    # The outline of a custom block names its parameters, and holds no blocks for them.
    VALUE_PARAMETER = auto()
    CONDITION_PARAMETER = auto()


class Part(NamedTuple):
    """`text` is what to show, except that it names an icon or an input."""

    kind: Kind
    text: str


@dataclass(frozen=True, slots=True)
class Label:
    template: str
    category: Category
    shape: Shape


def _group(category: Category, prefix: str, **by_shape: dict[str, str]) -> dict[str, Label]:
    return {
        f"{prefix}_{name}": Label(template, category, Shape[shape.upper()])
        for shape, templates in by_shape.items()
        for name, template in templates.items()
    }


LABELS: dict[str, Label] = {
    **_group(
        Category.MOTION,
        "motion",
        stack={
            "movesteps": "move (STEPS) steps",
            "turnright": "turn @right (DEGREES) degrees",
            "turnleft": "turn @left (DEGREES) degrees",
            "goto": "go to (TO)",
            "gotoxy": "go to x: (X) y: (Y)",
            "glideto": "glide (SECS) secs to (TO)",
            "glidesecstoxy": "glide (SECS) secs to x: (X) y: (Y)",
            "pointindirection": "point in direction (DIRECTION)",
            "pointtowards": "point towards (TOWARDS)",
            "changexby": "change x by (DX)",
            "setx": "set x to (X)",
            "changeyby": "change y by (DY)",
            "sety": "set y to (Y)",
            "ifonedgebounce": "if on edge, bounce",
            "setrotationstyle": "set rotation style [STYLE]",
            "scroll_right": "scroll right (DISTANCE)",
            "scroll_up": "scroll up (DISTANCE)",
            "align_scene": "align scene [ALIGNMENT]",
        },
        reporter={
            "xposition": "x position",
            "yposition": "y position",
            "direction": "direction",
            "xscroll": "x scroll",
            "yscroll": "y scroll",
        },
    ),
    **_group(
        Category.LOOKS,
        "looks",
        stack={
            "sayforsecs": "say (MESSAGE) for (SECS) seconds",
            "say": "say (MESSAGE)",
            "thinkforsecs": "think (MESSAGE) for (SECS) seconds",
            "think": "think (MESSAGE)",
            "switchcostumeto": "switch costume to (COSTUME)",
            "nextcostume": "next costume",
            "switchbackdropto": "switch backdrop to (BACKDROP)",
            "switchbackdroptoandwait": "switch backdrop to (BACKDROP) and wait",
            "nextbackdrop": "next backdrop",
            "changesizeby": "change size by (CHANGE)",
            "setsizeto": "set size to (SIZE) %",
            "changeeffectby": "change [EFFECT] effect by (CHANGE)",
            "seteffectto": "set [EFFECT] effect to (VALUE)",
            "cleargraphiceffects": "clear graphic effects",
            "show": "show",
            "hide": "hide",
            "hideallsprites": "hide all sprites",
            "gotofrontback": "go to [FRONT_BACK] layer",
            "goforwardbackwardlayers": "go [FORWARD_BACKWARD] (NUM) layers",
            "changestretchby": "change stretch by (CHANGE)",
            "setstretchto": "set stretch to (STRETCH) %",
        },
        reporter={
            "costumenumbername": "costume [NUMBER_NAME]",
            "backdropnumbername": "backdrop [NUMBER_NAME]",
            "size": "size",
        },
    ),
    **_group(
        Category.SOUND,
        "sound",
        stack={
            "playuntildone": "play sound (SOUND_MENU) until done",
            "play": "start sound (SOUND_MENU)",
            "stopallsounds": "stop all sounds",
            "changeeffectby": "change [EFFECT] effect by (VALUE)",
            "seteffectto": "set [EFFECT] effect to (VALUE)",
            "cleareffects": "clear sound effects",
            "changevolumeby": "change volume by (VOLUME)",
            "setvolumeto": "set volume to (VOLUME) %",
        },
        reporter={
            "volume": "volume",
            "sounds_menu": "[SOUND_MENU]",
            "beats_menu": "[BEATS]",
            "effects_menu": "[EFFECT]",
        },
    ),
    **_group(
        Category.EVENTS,
        "event",
        hat={
            "whenflagclicked": "when @flag clicked",
            "whenkeypressed": "when [KEY_OPTION] key pressed",
            "whenthisspriteclicked": "when this sprite clicked",
            "whenstageclicked": "when stage clicked",
            "whenbackdropswitchesto": "when backdrop switches to [BACKDROP]",
            "whengreaterthan": "when [WHENGREATERTHANMENU] > (VALUE)",
            "whenbroadcastreceived": "when I receive [BROADCAST_OPTION]",
            "whentouchingobject": "when this sprite touches (TOUCHINGOBJECTMENU)",
        },
        stack={"broadcast": "broadcast (BROADCAST_INPUT)", "broadcastandwait": "broadcast (BROADCAST_INPUT) and wait"},
    ),
    **_group(
        Category.CONTROL,
        "control",
        hat={"start_as_clone": "when I start as a clone"},
        stack={
            "wait": "wait (DURATION) seconds",
            "repeat": "repeat (TIMES) {SUBSTACK}",
            "if": "if <CONDITION> then {SUBSTACK}",
            "if_else": "if <CONDITION> then {SUBSTACK} else {SUBSTACK2}",
            "wait_until": "wait until <CONDITION>",
            "repeat_until": "repeat until <CONDITION> {SUBSTACK}",
            "while": "while <CONDITION> {SUBSTACK}",
            "for_each": "for each [VARIABLE] in (VALUE) {SUBSTACK}",
            "all_at_once": "all at once {SUBSTACK}",
            "create_clone_of": "create clone of (CLONE_OPTION)",
            "incr_counter": "increment counter",
            "clear_counter": "clear counter",
        },
        cap={"forever": "forever {SUBSTACK}", "stop": "stop [STOP_OPTION]", "delete_this_clone": "delete this clone"},
        reporter={"get_counter": "counter"},
    ),
    **_group(
        Category.SENSING,
        "sensing",
        stack={
            "askandwait": "ask (QUESTION) and wait",
            "setdragmode": "set drag mode [DRAG_MODE]",
            "resettimer": "reset timer",
        },
        boolean={
            "touchingobject": "touching (TOUCHINGOBJECTMENU) ?",
            "touchingcolor": "touching color (COLOR) ?",
            "coloristouchingcolor": "color (COLOR) is touching (COLOR2) ?",
            "keypressed": "key (KEY_OPTION) pressed?",
            "mousedown": "mouse down?",
            "loud": "loud?",
            "online": "online?",
        },
        reporter={
            "distanceto": "distance to (DISTANCETOMENU)",
            "answer": "answer",
            "mousex": "mouse x",
            "mousey": "mouse y",
            "loudness": "loudness",
            "timer": "timer",
            "of": "[PROPERTY] of (OBJECT)",
            "current": "current [CURRENTMENU]",
            "dayssince2000": "days since 2000",
            "username": "username",
            "userid": "user id",
        },
    ),
    **_group(
        Category.OPERATORS,
        "operator",
        reporter={
            "add": "(NUM1) + (NUM2)",
            "subtract": "(NUM1) - (NUM2)",
            "multiply": "(NUM1) * (NUM2)",
            "divide": "(NUM1) / (NUM2)",
            "random": "pick random (FROM) to (TO)",
            "join": "join (STRING1) (STRING2)",
            "letter_of": "letter (LETTER) of (STRING)",
            "length": "length of (STRING)",
            "mod": "(NUM1) mod (NUM2)",
            "round": "round (NUM)",
            "mathop": "[OPERATOR] of (NUM)",
        },
        boolean={
            "gt": "(OPERAND1) > (OPERAND2)",
            "lt": "(OPERAND1) < (OPERAND2)",
            "equals": "(OPERAND1) = (OPERAND2)",
            "and": "<OPERAND1> and <OPERAND2>",
            "or": "<OPERAND1> or <OPERAND2>",
            "not": "not <OPERAND>",
            "contains": "(STRING1) contains (STRING2) ?",
        },
    ),
    **_group(
        Category.VARIABLES,
        "data",
        stack={
            "setvariableto": "set [VARIABLE] to (VALUE)",
            "changevariableby": "change [VARIABLE] by (VALUE)",
            "showvariable": "show variable [VARIABLE]",
            "hidevariable": "hide variable [VARIABLE]",
        },
        reporter={"variable": "[VARIABLE]"},
    ),
    **_group(
        Category.LISTS,
        "data",
        stack={
            "addtolist": "add (ITEM) to [LIST]",
            "deleteoflist": "delete (INDEX) of [LIST]",
            "deletealloflist": "delete all of [LIST]",
            "insertatlist": "insert (ITEM) at (INDEX) of [LIST]",
            "replaceitemoflist": "replace item (INDEX) of [LIST] with (ITEM)",
            "showlist": "show list [LIST]",
            "hidelist": "hide list [LIST]",
        },
        reporter={
            "listcontents": "[LIST]",
            "itemoflist": "item (INDEX) of [LIST]",
            "itemnumoflist": "item # of (ITEM) in [LIST]",
            "lengthoflist": "length of [LIST]",
        },
        boolean={"listcontainsitem": "[LIST] contains (ITEM) ?"},
    ),
    **_group(
        Category.CUSTOM,
        "procedures",
        define={"definition": "define (custom_block)"},
        stack={"call": "custom block", "prototype": "custom block"},
    ),
    **_group(
        Category.CUSTOM,
        "argument",
        reporter={"reporter_string_number": "[VALUE]"},
        boolean={"reporter_boolean": "[VALUE]"},
    ),
    **_group(
        Category.EXTENSION,
        "pen",
        stack={
            "clear": "erase all",
            "stamp": "stamp",
            "penDown": "pen down",
            "penUp": "pen up",
            "setPenColorToColor": "set pen color to (COLOR)",
            "changePenColorParamBy": "change pen (COLOR_PARAM) by (VALUE)",
            "setPenColorParamTo": "set pen (COLOR_PARAM) to (VALUE)",
            "changePenSizeBy": "change pen size by (SIZE)",
            "setPenSizeTo": "set pen size to (SIZE)",
            "setPenShadeToNumber": "set pen shade to (SHADE)",
            "changePenShadeBy": "change pen shade by (SHADE)",
            "setPenHueToNumber": "set pen color to (HUE)",
            "changePenHueBy": "change pen color by (HUE)",
        },
    ),
    **_group(
        Category.EXTENSION,
        "music",
        stack={
            "playDrumForBeats": "play drum (DRUM) for (BEATS) beats",
            "midiPlayDrumForBeats": "play drum (DRUM) for (BEATS) beats",
            "restForBeats": "rest for (BEATS) beats",
            "playNoteForBeats": "play note (NOTE) for (BEATS) beats",
            "setInstrument": "set instrument to (INSTRUMENT)",
            "midiSetInstrument": "set instrument to (INSTRUMENT)",
            "setTempo": "set tempo to (TEMPO)",
            "changeTempo": "change tempo by (TEMPO)",
        },
        reporter={"getTempo": "tempo"},
    ),
    **_group(
        Category.EXTENSION,
        "videoSensing",
        hat={"whenMotionGreaterThan": "when video motion > (REFERENCE)"},
        stack={
            "videoToggle": "turn video (VIDEO_STATE)",
            "setVideoTransparency": "set video transparency to (TRANSPARENCY)",
        },
        reporter={"videoOn": "video (ATTRIBUTE) on (SUBJECT)"},
    ),
    **_group(
        Category.EXTENSION,
        "faceSensing",
        hat={
            "whenTilted": "when face tilts [DIRECTION]",
            "whenSpriteTouchesPart": "when this sprite touches a [PART]",
            "whenFaceDetected": "when a face is detected",
        },
        stack={
            "goToPart": "go to [PART]",
            "pointInFaceTiltDirection": "point in direction of face tilt",
            "setSizeToFaceSize": "set size to face size",
        },
        boolean={"faceIsDetected": "a face is detected?"},
        reporter={"faceTilt": "face tilt", "faceSize": "face size"},
    ),
    **_group(
        Category.EXTENSION,
        "text2speech",
        stack={
            "speakAndWait": "speak (WORDS)",
            "setVoice": "set voice to (VOICE)",
            "setLanguage": "set language to (LANGUAGE)",
        },
    ),
    **_group(
        Category.EXTENSION,
        "translate",
        reporter={"getTranslate": "translate (WORDS) to (LANGUAGE)", "getViewerLanguage": "language"},
    ),
    **_group(
        Category.EXTENSION,
        "makeymakey",
        hat={"whenMakeyKeyPressed": "when (KEY) key pressed", "whenCodePressed": "when (SEQUENCE) pressed in order"},
    ),
    **_group(
        Category.EXTENSION,
        "microbit",
        hat={
            "whenButtonPressed": "when (BTN) button pressed",
            "whenGesture": "when (GESTURE)",
            "whenTilted": "when tilted (DIRECTION)",
            "whenPinConnected": "when pin (PIN) connected",
        },
        stack={
            "displaySymbol": "display (MATRIX)",
            "displayText": "display text (TEXT)",
            "displayClear": "clear display",
        },
        boolean={"isButtonPressed": "(BTN) button pressed?", "isTilted": "tilted (DIRECTION) ?"},
        reporter={"getTiltAngle": "tilt angle (DIRECTION)"},
    ),
    **_group(
        Category.EXTENSION,
        "ev3",
        hat={
            "whenButtonPressed": "when button (PORT) pressed",
            "whenDistanceLessThan": "when distance < (DISTANCE)",
            "whenBrightnessLessThan": "when brightness < (DISTANCE)",
        },
        stack={
            "motorTurnClockwise": "motor (PORT) turn this way for (TIME) seconds",
            "motorTurnCounterClockwise": "motor (PORT) turn that way for (TIME) seconds",
            "motorSetPower": "motor (PORT) set power (POWER) %",
            "beep": "beep note (NOTE) for (TIME) secs",
        },
        boolean={"buttonPressed": "button (PORT) pressed?"},
        reporter={
            "getMotorPosition": "motor (PORT) position",
            "getDistance": "distance",
            "getBrightness": "brightness",
        },
    ),
    **_group(
        Category.EXTENSION,
        "boost",
        hat={"whenColor": "when (COLOR) brick seen", "whenTilted": "when tilted (TILT_DIRECTION_ANY)"},
        stack={
            "motorOnFor": "turn motor (MOTOR_ID) for (DURATION) seconds",
            "motorOnForRotation": "turn motor (MOTOR_ID) for (ROTATION) rotations",
            "motorOn": "turn motor (MOTOR_ID) on",
            "motorOff": "turn motor (MOTOR_ID) off",
            "setMotorPower": "set motor (MOTOR_ID) speed to (POWER) %",
            "setMotorDirection": "set motor (MOTOR_ID) direction (MOTOR_DIRECTION)",
            "setLightHue": "set light color to (HUE)",
        },
        boolean={"seeingColor": "seeing (COLOR) brick?"},
        reporter={
            "getMotorPosition": "motor (MOTOR_REPORTER_ID) position",
            "getTiltAngle": "tilt angle (TILT_DIRECTION)",
        },
    ),
    **_group(
        Category.EXTENSION,
        "wedo2",
        hat={"whenDistance": "when distance (OP) (REFERENCE)", "whenTilted": "when tilted (TILT_DIRECTION_ANY)"},
        stack={
            "motorOnFor": "turn (MOTOR_ID) on for (DURATION) seconds",
            "motorOn": "turn (MOTOR_ID) on",
            "motorOff": "turn (MOTOR_ID) off",
            "startMotorPower": "set (MOTOR_ID) power to (POWER)",
            "setMotorDirection": "set (MOTOR_ID) direction to (MOTOR_DIRECTION)",
            "setLightHue": "set light color to (HUE)",
            "playNoteFor": "play note (NOTE) for (DURATION) seconds",
        },
        boolean={"isTilted": "tilted (TILT_DIRECTION_ANY) ?"},
        reporter={"getDistance": "distance", "getTiltAngle": "tilt angle (TILT_DIRECTION)"},
    ),
    **_group(
        Category.EXTENSION,
        "gdxfor",
        hat={
            "whenGesture": "when (GESTURE)",
            "whenForcePushedOrPulled": "when force sensor (PUSH_PULL)",
            "whenTilted": "when tilted (TILT)",
        },
        boolean={"isTilted": "tilted (TILT) ?", "isFreeFalling": "falling?"},
        reporter={
            "getForce": "force",
            "getTilt": "tilt angle (TILT)",
            "getSpinSpeed": "spin speed (DIRECTION)",
            "getAcceleration": "acceleration (DIRECTION)",
        },
    ),
}

ICON_WORDS = {"flag": "green flag", "right": "right", "left": "left"}

_TYPED = {
    "text",
    "note",
    "matrix",
    "math_number",
    "math_positive_number",
    "math_whole_number",
    "math_integer",
    "math_angle",
}


def _numbered(words: str, first: int = 1) -> dict[str, str]:
    return {str(number): word for number, word in enumerate(words.split(", "), first)}


def _lowered(values: str) -> dict[str, str]:
    return {value: value.lower() for value in values.split()}


_PLACES = {
    "_mouse_": "mouse-pointer",
    "_random_": "random position",
    "_edge_": "edge",
    "_myself_": "myself",
    "_stage_": "Stage",
}
_EFFECTS = {**_lowered("COLOR FISHEYE WHIRL PIXELATE MOSAIC BRIGHTNESS GHOST PITCH"), "PAN": "pan left/right"}
_LANGUAGES = dict(
    pair.split("=")
    for pair in re.split(
        ", ",
        "am=Amharic, ar=Arabic, az=Azerbaijani, bg=Bulgarian, ca=Catalan, cs=Czech, cy=Welsh, da=Danish, de=German, "
        "el=Greek, en=English, es=Spanish, es-419=Spanish (Latin American), et=Estonian, eu=Basque, fa=Persian, "
        "fi=Finnish, fr=French, ga=Irish, gd=Scots Gaelic, gl=Galician, he=Hebrew, hi=Hindi, hr=Croatian, "
        "hu=Hungarian, id=Indonesian, is=Icelandic, it=Italian, ja=Japanese, ko=Korean, lt=Lithuanian, lv=Latvian, "
        "mi=Maori, nb=Norwegian, nl=Dutch, pl=Polish, pt=Portuguese, pt-br=Portuguese (Brazilian), ro=Romanian, "
        "ru=Russian, sk=Slovak, sl=Slovenian, sr=Serbian, sv=Swedish, th=Thai, tr=Turkish, uk=Ukrainian, "
        "vi=Vietnamese, zh-cn=Chinese (Simplified), zh-tw=Chinese (Traditional), zu=Zulu",
    )
)

# By the opcode that has the field, so that a variable which a pupil named "COLOR" keeps its name.
MENU_WORDS: dict[str, dict[str, str]] = {
    "motion_goto_menu": _PLACES,
    "motion_glideto_menu": _PLACES,
    "motion_pointtowards_menu": {**_PLACES, "_random_": "random direction"},
    "control_create_clone_of_menu": _PLACES,
    "event_touchingobjectmenu": _PLACES,
    "sensing_touchingobjectmenu": _PLACES,
    "sensing_distancetomenu": _PLACES,
    "sensing_of_object_menu": _PLACES,
    "looks_changeeffectby": _EFFECTS,
    "looks_seteffectto": _EFFECTS,
    "sound_changeeffectby": _EFFECTS,
    "sound_seteffectto": _EFFECTS,
    "event_whengreaterthan": _lowered("LOUDNESS TIMER"),
    "sensing_current": {**_lowered("YEAR MONTH DATE HOUR MINUTE SECOND"), "DAYOFWEEK": "day of week"},
    "music_menu_DRUM": _numbered(
        "Snare Drum, Bass Drum, Side Stick, Crash Cymbal, Open Hi-Hat, Closed Hi-Hat, Tambourine, Hand Clap, Claves, "
        "Wood Block, Cowbell, Triangle, Bongo, Conga, Cabasa, Guiro, Vibraslap, Cuica"
    ),
    "music_menu_INSTRUMENT": _numbered(
        "Piano, Electric Piano, Organ, Guitar, Electric Guitar, Bass, Pizzicato, Cello, Trombone, Clarinet, "
        "Saxophone, Flute, Wooden Flute, Bassoon, Choir, Vibraphone, Music Box, Steel Drum, Marimba, Synth Lead, "
        "Synth Pad"
    ),
    "videoSensing_menu_VIDEO_STATE": {"on-flipped": "on flipped"},
    "videoSensing_menu_SUBJECT": {"this sprite": "sprite", "Stage": "stage"},
    "text2speech_menu_voices": _lowered("ALTO TENOR SQUEAK GIANT KITTEN"),
    "text2speech_menu_languages": _LANGUAGES,
    "translate_menu_languages": _LANGUAGES,
    "makeymakey_menu_KEY": {
        "SPACE": "space",
        **{key: f"{key.lower()} arrow" for key in ("UP", "DOWN", "LEFT", "RIGHT")},
    },
    "ev3_menu_motorPorts": _numbered("A, B, C, D", first=0),
    "ev3_menu_sensorPorts": _numbered("1, 2, 3, 4", first=0),
}
# The choices in these fields are Scratch's own words, and are translated. Others are names that a pupil chose.
_FIXED_FIELDS = {
    "STYLE",
    "ALIGNMENT",
    "FRONT_BACK",
    "FORWARD_BACKWARD",
    "NUMBER_NAME",
    "STOP_OPTION",
    "KEY_OPTION",
    "DRAG_MODE",
    "OPERATOR",
    "colorParam",
}

_MARK = re.compile(r"(\(\w+\)|<\w+>|\[\w+\]|\{\w+\}|@\w+)")
_KINDS = {"(": Kind.VALUE, "<": Kind.CONDITION, "[": Kind.FIELD, "{": Kind.MOUTH, "@": Kind.ICON}
_PARAMETER = re.compile(r"(?<!\\)(%[snb])")
_LINE_BREAK = re.compile(r"\r\n|[\n\r\x0b\x0c\x85\u2028\u2029]")
# Control codes, halves of a UTF-16 pair, and marks that would turn the text after them round.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
_NUMBER = re.compile(r"-?\d*\.?\d+(e[-+]?\d+)?|")


def label_of(block: Block) -> Label:
    """An unknown opcode is its own label."""
    label = LABELS.get(block.opcode)
    if label is None:
        return Label(block.opcode, Category.UNKNOWN, Shape.STACK)
    if block.opcode == "control_stop" and (option := block.fields.get("STOP_OPTION")):
        goes_on = str(option.value).startswith("other scripts")
        return Label(label.template, label.category, Shape.STACK) if goes_on else label
    return label


def parts_of(block: Block, translate: Translate = str) -> list[Part]:
    """What is on the block, in reading order."""
    if block.signature and block.opcode in ("procedures_call", "procedures_prototype"):
        return list(_custom_parts(block.signature, is_call=block.opcode == "procedures_call"))
    if block.opcode not in LABELS:
        return [
            Part(Kind.WORDS, one_line(block.opcode) or "?"),
            *(Part(Kind.FIELD, field_words(block, name)) for name in block.fields),
            *(Part(Kind.MOUTH if name.startswith("SUBSTACK") else Kind.VALUE, name) for name in block.inputs),
        ]
    template = LABELS[block.opcode].template
    parts = []
    for part in _translated(template, translate(template)):
        if part.kind is Kind.FIELD:
            is_a_name = template == f"[{part.text}]" and not block.shadow
            part = Part(Kind.WORDS if is_a_name else Kind.FIELD, field_words(block, part.text, translate))
        parts.append(part)
    return parts


def is_slot(block: Block) -> bool:
    """Whether this is only a typed value, a colour or a menu in another block's input."""
    return block.shadow and len(block.fields) == 1 and not block.opcode.startswith("argument_")


def is_typed(block: Block) -> bool:
    return block.opcode in _TYPED


def slot_words(block: Block, translate: Translate = str) -> str:
    return field_words(block, next(iter(block.fields)), translate)


def field_words(block: Block, name: str, translate: Translate = str) -> str:
    """A field's value as the editor shows it."""
    field = block.fields.get(name)
    text = one_line(_as_text(field.value)) if field else ""
    if words := MENU_WORDS.get(block.opcode, {}).get(text):
        return translate(words)
    return translate(text) if text and name in _FIXED_FIELDS else text


def one_line(text: str, limit: int = MAX_TEXT) -> str:
    """A user's text, made short and safe to show inside a line."""
    shown = _UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub("↵", text[: 2 * limit + 2]).replace("\t", " "))
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def describe(block: Block, limit: int = MAX_LINE, translate: Translate = str) -> str:
    """One block as a line such as `add ((a) + (b)) to [output]`, without the bodies of C-blocks."""
    line = ""
    pending = _pieces(block, translate, nested=False)[::-1]
    while pending and len(line) <= limit:
        piece = pending.pop()
        if isinstance(piece, str):
            line += piece
        else:
            pending.extend(reversed(_pieces(piece, translate, nested=True)))
    return one_line(line, limit)


def find_block(sprite: Sprite, block_id: str) -> Block | None:
    return next((block for script in sprite.scripts for block in script.walk() if block.id == block_id), None)


def _pieces(block: Block, translate: Translate, *, nested: bool) -> list[str | Block]:
    if is_slot(block):
        words = slot_words(block, translate)
        return [f"({words})" if is_typed(block) and _NUMBER.fullmatch(words) else f"[{words}]"]
    pieces: list[str | Block] = []
    for kind, text in parts_of(block, translate):
        if kind is Kind.MOUTH:
            continue
        if pieces and (kind, text) != (Kind.WORDS, "?"):
            pieces.append(" ")
        if kind in (Kind.VALUE, Kind.CONDITION):
            held = block.inputs.get(text)
            pieces.append(held[0] if held else "()" if kind is Kind.VALUE else "<>")
        elif kind is Kind.ICON:
            pieces.append(translate(ICON_WORDS[text]))
        else:
            forms = {Kind.FIELD: "[{}]", Kind.VALUE_PARAMETER: "({})", Kind.CONDITION_PARAMETER: "<{}>"}
            pieces.append(forms.get(kind, "{}").format(text))
    shape = label_of(block).shape
    if shape is Shape.BOOLEAN:
        return ["<", *pieces, ">"]
    if shape is Shape.REPORTER or (nested and block.opcode != "procedures_prototype"):
        return ["(", *pieces, ")"]
    return pieces


def _custom_parts(signature: Signature, *, is_call: bool) -> Iterator[Part]:
    names = iter(signature.argument_ids if is_call else signature.argument_names)
    for position, piece in enumerate(_PARAMETER.split(signature.code)):
        if position % 2 == 0:
            if words := piece.strip().replace("\\%", "%"):
                yield Part(Kind.WORDS, one_line(words, 2 * MAX_TEXT))
        elif is_call:
            yield Part(Kind.CONDITION if piece == "%b" else Kind.VALUE, next(names, ""))
        else:
            yield Part(Kind.CONDITION_PARAMETER if piece == "%b" else Kind.VALUE_PARAMETER, one_line(next(names, "")))


@lru_cache(maxsize=1024)
def _translated(template: str, translation: str) -> tuple[Part, ...]:
    """A translation may move the inputs about. One that loses or invents any is passed over."""

    def marks(text: str) -> list[str]:
        return sorted(_MARK.findall(text))

    pieces = _MARK.split(translation if marks(translation) == marks(template) else template)
    return tuple(
        Part(_KINDS[piece[0]], piece.strip("()<>[]{}@")) if position % 2 else Part(Kind.WORDS, piece.strip())
        for position, piece in enumerate(pieces)
        if piece.strip()
    )


def _as_text(value: Value) -> str:
    if isinstance(value, bool):
        return "true" if value else "false"
    return value if isinstance(value, str) else repr(value).removesuffix(".0")
