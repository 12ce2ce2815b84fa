"""What is written on each block, as parts to draw and as a line of plain text.

In a template, `({NAME})` is an input for a value, `<{NAME}>` one for a condition, `[{NAME}]` a field, `@{name}` an
icon, and a bare `{NAME}` the mouth of a C-block. The braces let translators' tools check them as any placeholder.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from scratch_judge_gui.messages import N_, tr
from scratch_judge_gui.project.menu_words import option_words
from scratch_judge_gui.project.model import Block, Signature, Sprite, Value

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


_CATEGORIES = {
    "motion": Category.MOTION,
    "looks": Category.LOOKS,
    "sound": Category.SOUND,
    "event": Category.EVENTS,
    "control": Category.CONTROL,
    "sensing": Category.SENSING,
    "operator": Category.OPERATORS,
    "procedures": Category.CUSTOM,
    "argument": Category.CUSTOM,
}


def _category(opcode: str) -> Category:
    prefix, _, name = opcode.partition("_")
    if prefix == "data":
        return Category.LISTS if "list" in name else Category.VARIABLES
    return _CATEGORIES.get(prefix, Category.EXTENSION)


_TEMPLATES = {
    Shape.HAT: {
        "event_whenflagclicked": N_("when @{flag} clicked"),
        "event_whenkeypressed": N_("when [{KEY_OPTION}] key pressed"),
        "event_whenthisspriteclicked": N_("when this sprite clicked"),
        "event_whenstageclicked": N_("when stage clicked"),
        "event_whenbackdropswitchesto": N_("when backdrop switches to [{BACKDROP}]"),
        "event_whengreaterthan": N_("when [{WHENGREATERTHANMENU}] > ({VALUE})"),
        "event_whenbroadcastreceived": N_("when I receive [{BROADCAST_OPTION}]"),
        "event_whentouchingobject": N_("when this sprite touches ({TOUCHINGOBJECTMENU})"),
        "control_start_as_clone": N_("when I start as a clone"),
        "videoSensing_whenMotionGreaterThan": N_("when video motion > ({REFERENCE})"),
        "faceSensing_whenTilted": N_("when face tilts [{DIRECTION}]"),
        "faceSensing_whenSpriteTouchesPart": N_("when this sprite touches a [{PART}]"),
        "faceSensing_whenFaceDetected": N_("when a face is detected"),
        "makeymakey_whenMakeyKeyPressed": N_("when ({KEY}) key pressed"),
        "makeymakey_whenCodePressed": N_("when ({SEQUENCE}) pressed in order"),
        "microbit_whenButtonPressed": N_("when ({BTN}) button pressed"),
        "microbit_whenGesture": N_("when ({GESTURE})"),
        "microbit_whenTilted": N_("when tilted ({DIRECTION})"),
        "microbit_whenPinConnected": N_("when pin ({PIN}) connected"),
        "ev3_whenButtonPressed": N_("when button ({PORT}) pressed"),
        "ev3_whenDistanceLessThan": N_("when distance < ({DISTANCE})"),
        "ev3_whenBrightnessLessThan": N_("when brightness < ({DISTANCE})"),
        "boost_whenColor": N_("when ({COLOR}) brick seen"),
        "boost_whenTilted": N_("when tilted ({TILT_DIRECTION_ANY})"),
        "wedo2_whenDistance": N_("when distance ({OP}) ({REFERENCE})"),
        "wedo2_whenTilted": N_("when tilted ({TILT_DIRECTION_ANY})"),
        "gdxfor_whenGesture": N_("when ({GESTURE})"),
        "gdxfor_whenForcePushedOrPulled": N_("when force sensor ({PUSH_PULL})"),
        "gdxfor_whenTilted": N_("when tilted ({TILT})"),
    },
    Shape.DEFINE: {
        "procedures_definition": N_("define ({custom_block})"),
    },
    Shape.STACK: {
        "motion_movesteps": N_("move ({STEPS}) steps"),
        "motion_turnright": N_("turn @{right} ({DEGREES}) degrees"),
        "motion_turnleft": N_("turn @{left} ({DEGREES}) degrees"),
        "motion_goto": N_("go to ({TO})"),
        "motion_gotoxy": N_("go to x: ({X}) y: ({Y})"),
        "motion_glideto": N_("glide ({SECS}) secs to ({TO})"),
        "motion_glidesecstoxy": N_("glide ({SECS}) secs to x: ({X}) y: ({Y})"),
        "motion_pointindirection": N_("point in direction ({DIRECTION})"),
        "motion_pointtowards": N_("point towards ({TOWARDS})"),
        "motion_changexby": N_("change x by ({DX})"),
        "motion_setx": N_("set x to ({X})"),
        "motion_changeyby": N_("change y by ({DY})"),
        "motion_sety": N_("set y to ({Y})"),
        "motion_ifonedgebounce": N_("if on edge, bounce"),
        "motion_setrotationstyle": N_("set rotation style [{STYLE}]"),
        "motion_scroll_right": N_("scroll right ({DISTANCE})"),
        "motion_scroll_up": N_("scroll up ({DISTANCE})"),
        "motion_align_scene": N_("align scene [{ALIGNMENT}]"),
        "looks_sayforsecs": N_("say ({MESSAGE}) for ({SECS}) seconds"),
        "looks_say": N_("say ({MESSAGE})"),
        "looks_thinkforsecs": N_("think ({MESSAGE}) for ({SECS}) seconds"),
        "looks_think": N_("think ({MESSAGE})"),
        "looks_switchcostumeto": N_("switch costume to ({COSTUME})"),
        "looks_nextcostume": N_("next costume"),
        "looks_switchbackdropto": N_("switch backdrop to ({BACKDROP})"),
        "looks_switchbackdroptoandwait": N_("switch backdrop to ({BACKDROP}) and wait"),
        "looks_nextbackdrop": N_("next backdrop"),
        "looks_changesizeby": N_("change size by ({CHANGE})"),
        "looks_setsizeto": N_("set size to ({SIZE}) %"),
        "looks_changeeffectby": N_("change [{EFFECT}] effect by ({CHANGE})"),
        "looks_seteffectto": N_("set [{EFFECT}] effect to ({VALUE})"),
        "looks_cleargraphiceffects": N_("clear graphic effects"),
        "looks_show": N_("show"),
        "looks_hide": N_("hide"),
        "looks_hideallsprites": N_("hide all sprites"),
        "looks_gotofrontback": N_("go to [{FRONT_BACK}] layer"),
        "looks_goforwardbackwardlayers": N_("go [{FORWARD_BACKWARD}] ({NUM}) layers"),
        "looks_changestretchby": N_("change stretch by ({CHANGE})"),
        "looks_setstretchto": N_("set stretch to ({STRETCH}) %"),
        "sound_playuntildone": N_("play sound ({SOUND_MENU}) until done"),
        "sound_play": N_("start sound ({SOUND_MENU})"),
        "sound_stopallsounds": N_("stop all sounds"),
        "sound_changeeffectby": N_("change [{EFFECT}] effect by ({VALUE})"),
        "sound_seteffectto": N_("set [{EFFECT}] effect to ({VALUE})"),
        "sound_cleareffects": N_("clear sound effects"),
        "sound_changevolumeby": N_("change volume by ({VOLUME})"),
        "sound_setvolumeto": N_("set volume to ({VOLUME}) %"),
        "event_broadcast": N_("broadcast ({BROADCAST_INPUT})"),
        "event_broadcastandwait": N_("broadcast ({BROADCAST_INPUT}) and wait"),
        "control_wait": N_("wait ({DURATION}) seconds"),
        "control_repeat": N_("repeat ({TIMES}) {SUBSTACK}"),
        "control_if": N_("if <{CONDITION}> then {SUBSTACK}"),
        "control_if_else": N_("if <{CONDITION}> then {SUBSTACK} else {SUBSTACK2}"),
        "control_wait_until": N_("wait until <{CONDITION}>"),
        "control_repeat_until": N_("repeat until <{CONDITION}> {SUBSTACK}"),
        "control_while": N_("while <{CONDITION}> {SUBSTACK}"),
        "control_for_each": N_("for each [{VARIABLE}] in ({VALUE}) {SUBSTACK}"),
        "control_all_at_once": N_("all at once {SUBSTACK}"),
        "control_create_clone_of": N_("create clone of ({CLONE_OPTION})"),
        "control_incr_counter": N_("increment counter"),
        "control_clear_counter": N_("clear counter"),
        "sensing_askandwait": N_("ask ({QUESTION}) and wait"),
        "sensing_setdragmode": N_("set drag mode [{DRAG_MODE}]"),
        "sensing_resettimer": N_("reset timer"),
        "data_setvariableto": N_("set [{VARIABLE}] to ({VALUE})"),
        "data_changevariableby": N_("change [{VARIABLE}] by ({VALUE})"),
        "data_showvariable": N_("show variable [{VARIABLE}]"),
        "data_hidevariable": N_("hide variable [{VARIABLE}]"),
        "data_addtolist": N_("add ({ITEM}) to [{LIST}]"),
        "data_deleteoflist": N_("delete ({INDEX}) of [{LIST}]"),
        "data_deletealloflist": N_("delete all of [{LIST}]"),
        "data_insertatlist": N_("insert ({ITEM}) at ({INDEX}) of [{LIST}]"),
        "data_replaceitemoflist": N_("replace item ({INDEX}) of [{LIST}] with ({ITEM})"),
        "data_showlist": N_("show list [{LIST}]"),
        "data_hidelist": N_("hide list [{LIST}]"),
        "procedures_call": N_("custom block"),
        "procedures_prototype": N_("custom block"),
        "pen_clear": N_("erase all"),
        "pen_stamp": N_("stamp"),
        "pen_penDown": N_("pen down"),
        "pen_penUp": N_("pen up"),
        "pen_setPenColorToColor": N_("set pen color to ({COLOR})"),
        "pen_changePenColorParamBy": N_("change pen ({COLOR_PARAM}) by ({VALUE})"),
        "pen_setPenColorParamTo": N_("set pen ({COLOR_PARAM}) to ({VALUE})"),
        "pen_changePenSizeBy": N_("change pen size by ({SIZE})"),
        "pen_setPenSizeTo": N_("set pen size to ({SIZE})"),
        "pen_setPenShadeToNumber": N_("set pen shade to ({SHADE})"),
        "pen_changePenShadeBy": N_("change pen shade by ({SHADE})"),
        "pen_setPenHueToNumber": N_("set pen color to ({HUE})"),
        "pen_changePenHueBy": N_("change pen color by ({HUE})"),
        "music_playDrumForBeats": N_("play drum ({DRUM}) for ({BEATS}) beats"),
        "music_midiPlayDrumForBeats": N_("play drum ({DRUM}) for ({BEATS}) beats"),
        "music_restForBeats": N_("rest for ({BEATS}) beats"),
        "music_playNoteForBeats": N_("play note ({NOTE}) for ({BEATS}) beats"),
        "music_setInstrument": N_("set instrument to ({INSTRUMENT})"),
        "music_midiSetInstrument": N_("set instrument to ({INSTRUMENT})"),
        "music_setTempo": N_("set tempo to ({TEMPO})"),
        "music_changeTempo": N_("change tempo by ({TEMPO})"),
        "videoSensing_videoToggle": N_("turn video ({VIDEO_STATE})"),
        "videoSensing_setVideoTransparency": N_("set video transparency to ({TRANSPARENCY})"),
        "faceSensing_goToPart": N_("go to [{PART}]"),
        "faceSensing_pointInFaceTiltDirection": N_("point in direction of face tilt"),
        "faceSensing_setSizeToFaceSize": N_("set size to face size"),
        "text2speech_speakAndWait": N_("speak ({WORDS})"),
        "text2speech_setVoice": N_("set voice to ({VOICE})"),
        "text2speech_setLanguage": N_("set language to ({LANGUAGE})"),
        "microbit_displaySymbol": N_("display ({MATRIX})"),
        "microbit_displayText": N_("display text ({TEXT})"),
        "microbit_displayClear": N_("clear display"),
        "ev3_motorTurnClockwise": N_("motor ({PORT}) turn this way for ({TIME}) seconds"),
        "ev3_motorTurnCounterClockwise": N_("motor ({PORT}) turn that way for ({TIME}) seconds"),
        "ev3_motorSetPower": N_("motor ({PORT}) set power ({POWER}) %"),
        "ev3_beep": N_("beep note ({NOTE}) for ({TIME}) secs"),
        "boost_motorOnFor": N_("turn motor ({MOTOR_ID}) for ({DURATION}) seconds"),
        "boost_motorOnForRotation": N_("turn motor ({MOTOR_ID}) for ({ROTATION}) rotations"),
        "boost_motorOn": N_("turn motor ({MOTOR_ID}) on"),
        "boost_motorOff": N_("turn motor ({MOTOR_ID}) off"),
        "boost_setMotorPower": N_("set motor ({MOTOR_ID}) speed to ({POWER}) %"),
        "boost_setMotorDirection": N_("set motor ({MOTOR_ID}) direction ({MOTOR_DIRECTION})"),
        "boost_setLightHue": N_("set light color to ({HUE})"),
        "wedo2_motorOnFor": N_("turn ({MOTOR_ID}) on for ({DURATION}) seconds"),
        "wedo2_motorOn": N_("turn ({MOTOR_ID}) on"),
        "wedo2_motorOff": N_("turn ({MOTOR_ID}) off"),
        "wedo2_startMotorPower": N_("set ({MOTOR_ID}) power to ({POWER})"),
        "wedo2_setMotorDirection": N_("set ({MOTOR_ID}) direction to ({MOTOR_DIRECTION})"),
        "wedo2_setLightHue": N_("set light color to ({HUE})"),
        "wedo2_playNoteFor": N_("play note ({NOTE}) for ({DURATION}) seconds"),
    },
    Shape.CAP: {
        "control_forever": N_("forever {SUBSTACK}"),
        "control_stop": N_("stop [{STOP_OPTION}]"),
        "control_delete_this_clone": N_("delete this clone"),
    },
    Shape.REPORTER: {
        "motion_xposition": N_("x position"),
        "motion_yposition": N_("y position"),
        "motion_direction": N_("direction"),
        "motion_xscroll": N_("x scroll"),
        "motion_yscroll": N_("y scroll"),
        "looks_costumenumbername": N_("costume [{NUMBER_NAME}]"),
        "looks_backdropnumbername": N_("backdrop [{NUMBER_NAME}]"),
        "looks_size": N_("size"),
        "sound_volume": N_("volume"),
        "sound_sounds_menu": "[{SOUND_MENU}]",
        "sound_beats_menu": "[{BEATS}]",
        "sound_effects_menu": "[{EFFECT}]",
        "control_get_counter": N_("counter"),
        "sensing_distanceto": N_("distance to ({DISTANCETOMENU})"),
        "sensing_answer": N_("answer"),
        "sensing_mousex": N_("mouse x"),
        "sensing_mousey": N_("mouse y"),
        "sensing_loudness": N_("loudness"),
        "sensing_timer": N_("timer"),
        "sensing_of": N_("[{PROPERTY}] of ({OBJECT})"),
        "sensing_current": N_("current [{CURRENTMENU}]"),
        "sensing_dayssince2000": N_("days since 2000"),
        "sensing_username": N_("username"),
        "sensing_userid": N_("user id"),
        "operator_add": "({NUM1}) + ({NUM2})",
        "operator_subtract": "({NUM1}) - ({NUM2})",
        "operator_multiply": "({NUM1}) * ({NUM2})",
        "operator_divide": "({NUM1}) / ({NUM2})",
        "operator_random": N_("pick random ({FROM}) to ({TO})"),
        "operator_join": N_("join ({STRING1}) ({STRING2})"),
        "operator_letter_of": N_("letter ({LETTER}) of ({STRING})"),
        "operator_length": N_("length of ({STRING})"),
        "operator_mod": N_("({NUM1}) mod ({NUM2})"),
        "operator_round": N_("round ({NUM})"),
        "operator_mathop": N_("[{OPERATOR}] of ({NUM})"),
        "data_variable": "[{VARIABLE}]",
        "data_listcontents": "[{LIST}]",
        "data_itemoflist": N_("item ({INDEX}) of [{LIST}]"),
        "data_itemnumoflist": N_("item # of ({ITEM}) in [{LIST}]"),
        "data_lengthoflist": N_("length of [{LIST}]"),
        "argument_reporter_string_number": "[{VALUE}]",
        "music_getTempo": N_("tempo"),
        "videoSensing_videoOn": N_("video ({ATTRIBUTE}) on ({SUBJECT})"),
        "faceSensing_faceTilt": N_("face tilt"),
        "faceSensing_faceSize": N_("face size"),
        "translate_getTranslate": N_("translate ({WORDS}) to ({LANGUAGE})"),
        "translate_getViewerLanguage": N_("language"),
        "microbit_getTiltAngle": N_("tilt angle ({DIRECTION})"),
        "ev3_getMotorPosition": N_("motor ({PORT}) position"),
        "ev3_getDistance": N_("distance"),
        "ev3_getBrightness": N_("brightness"),
        "boost_getMotorPosition": N_("motor ({MOTOR_REPORTER_ID}) position"),
        "boost_getTiltAngle": N_("tilt angle ({TILT_DIRECTION})"),
        "wedo2_getDistance": N_("distance"),
        "wedo2_getTiltAngle": N_("tilt angle ({TILT_DIRECTION})"),
        "gdxfor_getForce": N_("force"),
        "gdxfor_getTilt": N_("tilt angle ({TILT})"),
        "gdxfor_getSpinSpeed": N_("spin speed ({DIRECTION})"),
        "gdxfor_getAcceleration": N_("acceleration ({DIRECTION})"),
    },
    Shape.BOOLEAN: {
        "sensing_touchingobject": N_("touching ({TOUCHINGOBJECTMENU}) ?"),
        "sensing_touchingcolor": N_("touching color ({COLOR}) ?"),
        "sensing_coloristouchingcolor": N_("color ({COLOR}) is touching ({COLOR2}) ?"),
        "sensing_keypressed": N_("key ({KEY_OPTION}) pressed?"),
        "sensing_mousedown": N_("mouse down?"),
        "sensing_loud": N_("loud?"),
        "sensing_online": N_("online?"),
        "operator_gt": "({OPERAND1}) > ({OPERAND2})",
        "operator_lt": "({OPERAND1}) < ({OPERAND2})",
        "operator_equals": "({OPERAND1}) = ({OPERAND2})",
        "operator_and": N_("<{OPERAND1}> and <{OPERAND2}>"),
        "operator_or": N_("<{OPERAND1}> or <{OPERAND2}>"),
        "operator_not": N_("not <{OPERAND}>"),
        "operator_contains": N_("({STRING1}) contains ({STRING2}) ?"),
        "data_listcontainsitem": N_("[{LIST}] contains ({ITEM}) ?"),
        "argument_reporter_boolean": "[{VALUE}]",
        "faceSensing_faceIsDetected": N_("a face is detected?"),
        "microbit_isButtonPressed": N_("({BTN}) button pressed?"),
        "microbit_isTilted": N_("tilted ({DIRECTION}) ?"),
        "ev3_buttonPressed": N_("button ({PORT}) pressed?"),
        "boost_seeingColor": N_("seeing ({COLOR}) brick?"),
        "wedo2_isTilted": N_("tilted ({TILT_DIRECTION_ANY}) ?"),
        "gdxfor_isTilted": N_("tilted ({TILT}) ?"),
        "gdxfor_isFreeFalling": N_("falling?"),
    },
}
LABELS = {
    opcode: Label(template, _category(opcode), shape)
    for shape, templates in _TEMPLATES.items()
    for opcode, template in templates.items()
}

ICON_WORDS = {"flag": N_("green flag"), "right": N_("right"), "left": N_("left")}

_TYPED = {
    "text", "note", "matrix", "math_number", "math_positive_number", "math_whole_number", "math_integer", "math_angle",
}  # fmt: skip


_MARK = re.compile(r"(\(\{\w+\}\)|<\{\w+\}>|\[\{\w+\}\]|@?\{\w+\})")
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


def parts_of(block: Block) -> list[Part]:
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
    for part in _translated(template, tr(template)):
        if part.kind is Kind.FIELD:
            is_a_name = template == "[{" + part.text + "}]" and not block.shadow
            part = Part(Kind.WORDS if is_a_name else Kind.FIELD, field_words(block, part.text))
        parts.append(part)
    return parts


def is_slot(block: Block) -> bool:
    """Whether this is only a typed value, a colour or a menu in another block's input."""
    return block.shadow and len(block.fields) == 1 and not block.opcode.startswith("argument_")


def is_typed(block: Block) -> bool:
    return block.opcode in _TYPED


def slot_words(block: Block) -> str:
    return field_words(block, next(iter(block.fields)))


def field_words(block: Block, name: str) -> str:
    """A field's value as the editor shows it."""
    field = block.fields.get(name)
    text = one_line(_as_text(field.value)) if field else ""
    return tr(words) if (words := option_words(block.opcode, name, text)) else text


def one_line(text: str, limit: int = MAX_TEXT) -> str:
    """A user's text, made short and safe to show inside a line."""
    shown = _UNPRINTABLE.sub("\ufffd", _LINE_BREAK.sub("↵", text[: 2 * limit + 2]).replace("\t", " "))
    return shown if len(shown) <= limit else shown[: limit - 1] + "…"


def describe(block: Block, limit: int = MAX_LINE) -> str:
    """One block as a line such as `add ((a) + (b)) to [output]`, without the bodies of C-blocks."""
    line = ""
    pending = _pieces(block, nested=False)[::-1]
    while pending and len(line) <= limit:
        piece = pending.pop()
        if isinstance(piece, str):
            line += piece
        else:
            pending.extend(reversed(_pieces(piece, nested=True)))
    return one_line(line, limit)


def find_block(sprite: Sprite, block_id: str) -> Block | None:
    return next((block for script in sprite.scripts for block in script.walk() if block.id == block_id), None)


def _pieces(block: Block, *, nested: bool) -> list[str | Block]:
    if is_slot(block):
        words = slot_words(block)
        return [f"({words})" if is_typed(block) and _NUMBER.fullmatch(words) else f"[{words}]"]
    pieces: list[str | Block] = []
    for kind, text in parts_of(block):
        if kind is Kind.MOUTH:
            continue
        if pieces and (kind, text) != (Kind.WORDS, "?"):
            pieces.append(" ")
        if kind in (Kind.VALUE, Kind.CONDITION):
            held = block.inputs.get(text)
            pieces.append(held[0] if held else "()" if kind is Kind.VALUE else "<>")
        elif kind is Kind.ICON:
            pieces.append(tr(ICON_WORDS[text]))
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
