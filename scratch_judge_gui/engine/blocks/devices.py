"""Extensions for hardware, the camera and web services, as they act with none of these there."""

from __future__ import annotations

from typing import TYPE_CHECKING

from scratch_judge_gui.engine.arithmetic import clamp
from scratch_judge_gui.engine.blocks.registry import (
    COMMANDS,
    HATS,
    Hat,
    always_reports,
    applying,
    command,
    does_nothing,
    performing,
    reporter,
)
from scratch_judge_gui.engine.blocks.sensing import key_pressed
from scratch_judge_gui.engine.compiler import ir
from scratch_judge_gui.engine.compiler.operation import Acts, operation
from scratch_judge_gui.engine.values import ExactValue, to_text

if TYPE_CHECKING:
    from scratch_judge_gui.engine.target import Target

_SEND_MILLISECONDS = 100
_MAKEY_CODE_MILLISECONDS = 100
_MAKEY_KEYS = {"SPACE": "space", "LEFT": "left arrow", "UP": "up arrow", "RIGHT": "right arrow", "DOWN": "down arrow"}


def _each(**names_by_extension: str) -> list[str]:
    return [f"{extension}_{name}" for extension, names in names_by_extension.items() for name in names.split()]


def _sleep(target: Target, milliseconds: float) -> bool:
    target.machine.timers.after(milliseconds, target.machine.scheduler.park())
    return True


def _send(target: Target) -> bool:
    return _sleep(target, _SEND_MILLISECONDS)


for _opcode in _each(
    microbit="displaySymbol displayClear",
    wedo2="motorOn motorOff startMotorPower setMotorDirection setLightHue",
    boost="motorOn motorOff setMotorPower setMotorDirection setLightHue",
):
    COMMANDS[_opcode] = performing(operation(_send, Acts.PARKS))

for _opcode in _each(
    microbit="whenButtonPressed whenGesture whenTilted whenPinConnected",
    ev3="whenButtonPressed",
    wedo2="whenTilted",
    boost="whenTilted",
    gdxfor="whenGesture whenForcePushedOrPulled whenTilted",
    faceSensing="whenTilted whenSpriteTouchesPart whenFaceDetected",
):
    HATS[_opcode] = Hat(condition=lambda b, block: ir.Constant(False))

does_nothing(
    *_each(
        ev3="motorSetPower",
        text2speech="setVoice setLanguage",
        videoSensing="videoToggle setVideoTransparency",
        faceSensing="goToPart pointInFaceTiltDirection setSizeToFaceSize",
    )
)
always_reports(
    False,
    *_each(
        microbit="isButtonPressed isTilted",
        ev3="buttonPressed",
        wedo2="isTilted",
        boost="isTilted",
        gdxfor="isTilted isFreeFalling",
        faceSensing="faceIsDetected",
    ),
)
always_reports(
    0.0,
    *_each(
        microbit="getTiltAngle",
        ev3="getMotorPosition getDistance getBrightness",
        wedo2="getDistance getTiltAngle",
        boost="getMotorPosition getTiltAngle",
        gdxfor="getForce getTilt getSpinSpeed getAcceleration",
    ),
)
always_reports(-1.0, "videoSensing_videoOn")
always_reports(90.0, "faceSensing_faceTilt")
always_reports(100.0, "faceSensing_faceSize")
always_reports("English", "translate_getViewerLanguage")


@command("ev3_motorTurnClockwise", "TIME", acts=Acts.PARKS)
@command("ev3_motorTurnCounterClockwise", "TIME", acts=Acts.PARKS)
@command("wedo2_motorOnFor", "DURATION", acts=Acts.PARKS)
@command("boost_motorOnFor", "DURATION", acts=Acts.PARKS)
def run_motor(target: Target, seconds: float) -> bool:
    return _sleep(target, clamp(seconds * 1000, 0, 15000))


@command("ev3_beep", "TIME", acts=Acts.PARKS)
@command("wedo2_playNoteFor", "DURATION", acts=Acts.PARKS)
def beep(target: Target, seconds: float) -> bool:
    return seconds > 0 and _sleep(target, min(seconds * 1000, 3000))


@command("microbit_displayText", "TEXT", acts=Acts.PARKS)
def scroll_text(target: Target, text: str) -> bool:
    return _sleep(target, 720.0 * (len(text[:19]) + 1))


@command("boost_motorOnForRotation", acts=Acts.PARKS)
@command("text2speech_speakAndWait", acts=Acts.PARKS)
def give_up(target: Target) -> bool:
    return _sleep(target, 0.0)


@reporter("translate_getTranslate", "WORDS")
def untranslated(words: ExactValue) -> ExactValue:
    return words


@reporter("boost_seeingColor", "COLOR")
def sees_colour(colour: str) -> bool:
    return colour == "none"


def _nothing_is_less_than(threshold: float) -> bool:
    return threshold > 0


def _distance_compares(symbol: str, threshold: float) -> bool:
    return (symbol == "<" and threshold > 0) or (symbol == ">" and threshold < 0)


def _motion_is_above(threshold: float) -> bool:
    return threshold < -1


def _makey_key_pressed(target: Target, key: ExactValue) -> bool:
    """A Makey Makey is a keyboard. Its hat fires in every other frame while the key is held."""
    return target.machine.frames % 2 == 0 and key_pressed(target, _MAKEY_KEYS.get(to_text(key), key))


def _makey_code_pressed(target: Target, code: str) -> bool:
    keys = [_MAKEY_KEYS.get(word, word) for word in code.upper().split(" ")]
    presses = list(target.machine.keyboard.presses)[-len(keys) :]
    return (
        len(keys) > 1
        and [key for key, _ in presses] == keys
        and target.machine.clock.now() - presses[-1][1] < _MAKEY_CODE_MILLISECONDS
    )


HATS["ev3_whenDistanceLessThan"] = Hat(condition=applying(operation(_nothing_is_less_than), "DISTANCE"))
HATS["ev3_whenBrightnessLessThan"] = HATS["ev3_whenDistanceLessThan"]
HATS["wedo2_whenDistance"] = Hat(condition=applying(operation(_distance_compares), "OP", "REFERENCE"))
HATS["boost_whenColor"] = Hat(condition=applying(operation(sees_colour), "COLOR"))
HATS["videoSensing_whenMotionGreaterThan"] = Hat(condition=applying(operation(_motion_is_above), "REFERENCE"))
HATS["makeymakey_whenMakeyKeyPressed"] = Hat(condition=applying(operation(_makey_key_pressed), "KEY"))
HATS["makeymakey_whenCodePressed"] = Hat(condition=applying(operation(_makey_code_pressed), "SEQUENCE"))
