"""Turns a step into orders for the player. Unlike `game`, this serves the teacher's solution as well."""

from functools import partial

from scratch_judge_gui.engine import Machine
from scratch_judge_gui.testing.live_game import key_name
from scratch_judge_gui.testing.names import find_sprite
from scratch_judge_gui.testing.nocode import model
from scratch_judge_gui.testing.record import Action as Order


def orders_for(action: model.Action, machine: Machine) -> tuple[str, list[Order]]:
    """With the action's words for the log."""
    order = partial(Order, machine.frames)
    match action:
        case model.GreenFlag():
            return "Green flag", [order("green_flag")]
        case model.StopSign():
            return "Stop sign", [order("stop")]
        case model.Hold(key):
            return f"Hold {key}", [order("key_down", (key_name(key),))]
        case model.Release(key):
            return f"Release {key}", [order("key_up", (key_name(key),))]
        case model.Press(key):
            return f"Press {key}", [order("press", (key_name(key),))]
        case model.Click(names):
            return f"Click {find_sprite(machine, names).name}", [order("click", names)]
        case model.ClickAt(x, y):
            return f"Click at {x:g}, {y:g}", [order("mouse_to", (), x, y), order("click")]
        case model.MoveMouse(x, y):
            return f"Mouse to {x:g}, {y:g}", [order("mouse_to", (), x, y)]
        case model.MouseDown():
            return "Mouse button down", [order("mouse_down")]
        case model.MouseUp():
            return "Mouse button up", [order("mouse_up")]
        case model.Answer(text):
            return f'Answer "{text}"', [order("answer", (text,))]
    raise ValueError(f"{action} gives no input.")
