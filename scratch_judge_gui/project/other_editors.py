"""What other editors leave in a file, so that a message can name them."""

import re

from scratch_judge_gui.messages import Message, joined
from scratch_judge_gui.project.json_values import JsonObject, as_object, as_text

# TurboWarp saves a custom block that reports a value as an ordinary call. It gets an opcode that no engine knows.
CUSTOM_REPORTER = "procedures_reporter"

_SETTINGS_MARK = " // _twconfig_"
# What TurboWarp can save that changes a run: its key, the value that Scratch has, and its name.
_SETTINGS = (
    ("maxClones", "300", Message("turbowarp.clones", "more clones than 300")),
    ("fencing", "true", Message("turbowarp.fencing", "sprites that leave the stage")),
    ("miscLimits", "true", Message("turbowarp.limits", "no limits on the pen's size and on sound effects")),
    ("framerate", "30", Message("turbowarp.frames", "another frame rate")),
    ("width", "480", Message("turbowarp.stage", "another size of stage")),
    ("height", "360", Message("turbowarp.stage", "another size of stage")),
)


def editor_of_json(saved: JsonObject) -> str | None:
    return "Mind+" if "pageIndex" in saved or "targets" in as_object(saved.get("page0")) else None


def editor_of_text(text: str) -> str | None:
    return "Snap!" if re.search(r'<project\s[^<]*app="Snap!', text[:2000]) else None


def unused_settings(stage: JsonObject) -> Message | None:
    """TurboWarp keeps its settings in a comment on the stage, as one line of nearly JSON."""
    texts = (as_text(as_object(comment).get("text")) for comment in as_object(stage.get("comments")).values())
    line = next((text.partition(_SETTINGS_MARK)[0].rpartition("\n")[2] for text in texts if _SETTINGS_MARK in text), "")
    saved = dict(re.findall(r'"(\w{1,20})": ?([\w.]{1,20})', line[:2000]))
    if not (changed := dict.fromkeys(name for key, usual, name in _SETTINGS if saved.get(key, usual) != usual)):
        return None
    return Message(
        "turbowarp.settings",
        "The project has settings saved by TurboWarp, which are ignored here as they are in Scratch: {settings}.",
        settings=joined(changed, ", "),
    )


def custom_reporter(sprite: str, code: str) -> Message:
    return Message(
        "turbowarp.reporter",
        'The custom block "{name}" of "{sprite}" reports a value. TurboWarp allows that, but Scratch does not.',
        name=re.sub("%[sbn]", "()", code),
        sprite=sprite,
    )
