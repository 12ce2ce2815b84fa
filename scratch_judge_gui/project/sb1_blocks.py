"""The blocks that Scratch 1.4 wrote in another way than Scratch 2."""

from scratch_judge_gui.project.json_values import item

_NAME_A_PLACE = ("getAttribute:of:", "gotoSpriteOrMouse:", "distanceTo:", "pointTowards:", "touching:")


def as_in_scratch2(block: list[object]) -> list[object]:
    first, second, third = (item(block, index) for index in (1, 2, 3))
    match item(block, 0):
        case "EventHatMorph":
            return ["whenGreenFlag"] if first == "Scratch-StartClicked" else ["whenIReceive", first]
        case "KeyEventHatMorph":
            return ["whenKeyPressed", first]
        case "MouseClickEventHatMorph":
            return ["whenClicked"]
        case "changeVariable":
            return [second, first, third]
        case "getParam":
            return ["getParam", first, second, third or "r"]
        case "abs" | "sqrt" as function:
            return ["computeFunction:of:", function, first]
        case "\\\\":
            return ["%", *block[1:]]
        case "doReturn":
            return ["stopScripts", "this script"]
        case "stopAll":
            return ["stopScripts", "all"]
        case "stopScripts" if first == "other scripts":
            return ["stopScripts", "other scripts in sprite"]
        case "showBackground:":
            return ["startScene", first]
        case "nextBackground":
            return ["nextScene"]
        case "doForeverIf":
            return ["doForever", [["doIf", first, second]]]
        case name if name in _NAME_A_PLACE and block[-1] in ("mouse", "edge"):
            return [*block[:-1], f"_{block[-1]}_"]
    return block
