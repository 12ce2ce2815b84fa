"""The words that the Scratch editor shows for the options in its blocks' menus."""

from scratch_judge_gui.messages import N_


def _numbered(*words: str, first: int = 1) -> dict[str, str]:
    return {str(number): word for number, word in enumerate(words, first)}


def _in_capitals(*words: str) -> dict[str, str]:
    return {word.upper().replace(" ", ""): word for word in words}


def _as_stored(*words: str) -> dict[str, str]:
    return {word: word for word in words}


_PLACES = {
    "_mouse_": N_("mouse-pointer"), "_random_": N_("random position"), "_edge_": N_("edge"), "_myself_": N_("myself"),
    "_stage_": N_("Stage"),
}  # fmt: skip
_EFFECTS = {
    "COLOR": N_("color"), "FISHEYE": N_("fisheye"), "WHIRL": N_("whirl"), "PIXELATE": N_("pixelate"),
    "MOSAIC": N_("mosaic"), "BRIGHTNESS": N_("brightness"), "GHOST": N_("ghost"), "PITCH": N_("pitch"),
    "PAN": N_("pan left/right"),
}  # fmt: skip
_LANGUAGES = {
    "am": N_("Amharic"), "ar": N_("Arabic"), "az": N_("Azerbaijani"), "bg": N_("Bulgarian"), "ca": N_("Catalan"),
    "cs": N_("Czech"), "cy": N_("Welsh"), "da": N_("Danish"), "de": N_("German"), "el": N_("Greek"),
    "en": N_("English"), "es": N_("Spanish"), "es-419": N_("Spanish (Latin American)"), "et": N_("Estonian"),
    "eu": N_("Basque"), "fa": N_("Persian"), "fi": N_("Finnish"), "fr": N_("French"), "ga": N_("Irish"),
    "gd": N_("Scots Gaelic"), "gl": N_("Galician"), "he": N_("Hebrew"), "hi": N_("Hindi"), "hr": N_("Croatian"),
    "hu": N_("Hungarian"), "id": N_("Indonesian"), "is": N_("Icelandic"), "it": N_("Italian"), "ja": N_("Japanese"),
    "ko": N_("Korean"), "lt": N_("Lithuanian"), "lv": N_("Latvian"), "mi": N_("Maori"), "nb": N_("Norwegian"),
    "nl": N_("Dutch"), "pl": N_("Polish"), "pt": N_("Portuguese"), "pt-br": N_("Portuguese (Brazilian)"),
    "ro": N_("Romanian"), "ru": N_("Russian"), "sk": N_("Slovak"), "sl": N_("Slovenian"), "sr": N_("Serbian"),
    "sv": N_("Swedish"), "th": N_("Thai"), "tr": N_("Turkish"), "uk": N_("Ukrainian"), "vi": N_("Vietnamese"),
    "zh-cn": N_("Chinese (Simplified)"), "zh-tw": N_("Chinese (Traditional)"), "zu": N_("Zulu"),
}  # fmt: skip
_DRUMS = _numbered(
    N_("Snare Drum"), N_("Bass Drum"), N_("Side Stick"), N_("Crash Cymbal"), N_("Open Hi-Hat"), N_("Closed Hi-Hat"),
    N_("Tambourine"), N_("Hand Clap"), N_("Claves"), N_("Wood Block"), N_("Cowbell"), N_("Triangle"), N_("Bongo"),
    N_("Conga"), N_("Cabasa"), N_("Guiro"), N_("Vibraslap"), N_("Cuica"),
)  # fmt: skip
_INSTRUMENTS = _numbered(
    N_("Piano"), N_("Electric Piano"), N_("Organ"), N_("Guitar"), N_("Electric Guitar"), N_("Bass"), N_("Pizzicato"),
    N_("Cello"), N_("Trombone"), N_("Clarinet"), N_("Saxophone"), N_("Flute"), N_("Wooden Flute"), N_("Bassoon"),
    N_("Choir"), N_("Vibraphone"), N_("Music Box"), N_("Steel Drum"), N_("Marimba"), N_("Synth Lead"), N_("Synth Pad"),
)  # fmt: skip
_FACE_PARTS = _numbered(
    N_("left eye"), N_("right eye"), N_("nose"), N_("mouth"), N_("left ear"), N_("right ear"), N_("between eyes"),
    N_("top of head"), first=0,
)  # fmt: skip
_TILTS = _as_stored(N_("front"), N_("back"), N_("left"), N_("right"), N_("up"), N_("down"), N_("any"))
_TURNS = _as_stored(N_("this way"), N_("that way"), N_("reverse"))
_MAKEY_KEYS = {
    "SPACE": N_("space"), "UP": N_("up arrow"), "DOWN": N_("down arrow"), "LEFT": N_("left arrow"),
    "RIGHT": N_("right arrow"),
}  # fmt: skip

# By the opcode that has the field, so that a variable which a pupil named "COLOR" keeps its name.
MENU_WORDS: dict[str, dict[str, str]] = {
    "motion_goto_menu": _PLACES,
    "motion_glideto_menu": _PLACES,
    "motion_pointtowards_menu": {**_PLACES, "_random_": N_("random direction")},
    "control_create_clone_of_menu": _PLACES,
    "event_touchingobjectmenu": _PLACES,
    "sensing_touchingobjectmenu": _PLACES,
    "sensing_distancetomenu": _PLACES,
    "sensing_of_object_menu": _PLACES,
    "sensing_of": _as_stored(
        N_("x position"), N_("y position"), N_("direction"), N_("costume #"), N_("costume name"), N_("size"),
        N_("volume"), N_("backdrop #"), N_("backdrop name"),
    ),
    "looks_backdrops": _as_stored(N_("next backdrop"), N_("previous backdrop"), N_("random backdrop")),
    "looks_changeeffectby": _EFFECTS,
    "looks_seteffectto": _EFFECTS,
    "sound_changeeffectby": _EFFECTS,
    "sound_seteffectto": _EFFECTS,
    "event_whengreaterthan": _in_capitals(N_("loudness"), N_("timer")),
    "sensing_current": _in_capitals(
        N_("year"), N_("month"), N_("date"), N_("day of week"), N_("hour"), N_("minute"), N_("second")
    ),
    "music_menu_DRUM": _DRUMS,
    "music_menu_INSTRUMENT": _INSTRUMENTS,
    "videoSensing_menu_VIDEO_STATE": {**_as_stored(N_("on"), N_("off")), "on-flipped": N_("on flipped")},
    "videoSensing_menu_ATTRIBUTE": _as_stored(N_("motion"), N_("direction")),
    "videoSensing_menu_SUBJECT": {"this sprite": N_("sprite"), "Stage": N_("stage")},
    "text2speech_menu_voices": _in_capitals(N_("alto"), N_("tenor"), N_("squeak"), N_("giant"), N_("kitten")),
    "text2speech_menu_languages": _LANGUAGES,
    "translate_menu_languages": _LANGUAGES,
    "makeymakey_menu_KEY": _MAKEY_KEYS,
    "ev3_menu_motorPorts": _numbered(*"ABCD", first=0),
    "ev3_menu_sensorPorts": _numbered(*"1234", first=0),
    "faceSensing_goToPart": _FACE_PARTS,
    "faceSensing_whenSpriteTouchesPart": _FACE_PARTS,
    "faceSensing_whenTilted": _TILTS,
    "microbit_menu_buttons": _as_stored(N_("any")),
    "microbit_menu_gestures": _as_stored(N_("moved"), N_("shaken"), N_("jumped")),
    "microbit_menu_tiltDirection": _TILTS,
    "microbit_menu_tiltDirectionAny": _TILTS,
    "wedo2_menu_MOTOR_ID": _as_stored(N_("motor"), N_("motor A"), N_("motor B"), N_("all motors")),
    "wedo2_menu_MOTOR_DIRECTION": _TURNS,
    "wedo2_menu_TILT_DIRECTION": _TILTS,
    "wedo2_menu_TILT_DIRECTION_ANY": _TILTS,
    "boost_menu_MOTOR_DIRECTION": _TURNS,
    "boost_menu_TILT_DIRECTION": _TILTS,
    "boost_menu_TILT_DIRECTION_ANY": _TILTS,
    "boost_menu_COLOR": {
        **_as_stored(N_("red"), N_("blue"), N_("green"), N_("yellow"), N_("white"), N_("black")),
        "any": N_("any color"),
    },
    "gdxfor_menu_pushPullOptions": _as_stored(N_("pushed"), N_("pulled")),
    "gdxfor_menu_gestureOptions": _as_stored(
        N_("shaken"), N_("started falling"), N_("turned face up"), N_("turned face down")
    ),
    "gdxfor_menu_tiltOptions": _TILTS,
    "gdxfor_menu_tiltAnyOptions": _TILTS,
}  # fmt: skip
# The choices in these fields are Scratch's own words, and are translated. Others are names that a pupil chose.
_FIXED_FIELDS = {
    "ALIGNMENT", "DRAG_MODE", "FORWARD_BACKWARD", "FRONT_BACK", "KEY_OPTION", "NUMBER_NAME", "OPERATOR", "STOP_OPTION",
    "STYLE", "colorParam",
}  # fmt: skip
_FIXED_CHOICES = {
    N_("left-right"), N_("don't rotate"), N_("all around"), N_("bottom-left"), N_("bottom-right"), N_("middle"),
    N_("top-left"), N_("top-right"), N_("front"), N_("back"), N_("forward"), N_("backward"), N_("number"), N_("name"),
    N_("all"), N_("this script"), N_("other scripts in sprite"), N_("other scripts in stage"), N_("space"),
    N_("up arrow"), N_("down arrow"), N_("left arrow"), N_("right arrow"), N_("enter"), N_("any"), N_("draggable"),
    N_("not draggable"), N_("abs"), N_("floor"), N_("ceiling"), N_("sqrt"), N_("sin"), N_("cos"), N_("tan"),
    N_("asin"), N_("acos"), N_("atan"), N_("ln"), N_("log"), N_("color"), N_("saturation"), N_("brightness"),
    N_("transparency"),
}  # fmt: skip


def option_words(opcode: str, field: str, stored: str) -> str | None:
    """The English to translate for a stored option, or None if it is a name that a pupil chose."""
    if field in _FIXED_FIELDS and stored in _FIXED_CHOICES:
        return stored
    return MENU_WORDS.get(opcode, {}).get(stored)
