"""What part a block had in a fault, in the words of `scj explain` and of the debugger."""

from scratch_judge_gui.messages import Message
from scratch_judge_gui.replay.view import Fault, FaultKind

NO_BLOCK_RAN = Message("fault.no-block", "No block ever ran.").plainly(
    "No block ever ran. Does a script start with the green flag?"
)


def blame(fault: Fault, sprite: str) -> Message:
    """The words that lead up to the fault's block, which belongs to `sprite`."""
    values = {"sprite": sprite, "times": Message.counted("fault.runs", "once", "{count:,} times", fault.runs)}
    match fault.kind:
        case FaultKind.WRONG_LINE | FaultKind.EXTRA_LINE:
            return Message(
                "fault.wrote", 'That line was written by this block of "{sprite}", which ran {times}:', **values
            ).plainly("The lit block wrote that line. Step back to see why.")
        case FaultKind.TIME:
            return Message(
                "fault.time", 'Most of the time went into this block of "{sprite}", which ran {times}:', **values
            ).plainly("It was busiest at the lit block, which it reached {times}.")
        case FaultKind.MEMORY:
            return Message(
                "fault.memory", 'Most of the run went into this block of "{sprite}", which ran {times}:', **values
            ).plainly("It was busiest at the lit block, which it reached {times}.")
        case FaultKind.REJECTED:
            return Message(
                "fault.end", 'The end of the output came from this block of "{sprite}", which ran {times}:', **values
            ).plainly("The end of the output came from the lit block.")
        case FaultKind.ERROR:
            return Message(
                "fault.error", 'It stopped at this block of "{sprite}", which ran {times}:', **values
            ).plainly("It stopped at the lit block.")
        case FaultKind.TEST if fault.is_cause:
            return Message(
                "fault.cause", 'The likely cause is this block of "{sprite}", which ran {times}:', **values
            ).plainly("The lit block is the likely cause.")
        case FaultKind.TEST:
            return Message(
                "fault.test",
                'The last block with a part in it was this block of "{sprite}", which ran {times}:',
                **values,
            ).plainly("The lit block was the last to act on what the test looked at.")
    return Message(
        "fault.last", 'The last block that ran was this block of "{sprite}", which ran {times}:', **values
    ).plainly("The lit block was the last to run.")
