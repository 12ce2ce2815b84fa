"""What part a block had in a fault, in the words of `scj explain`, of the debugger, and of a pupil's page."""

from scratch_judge_gui.messages import Message
from scratch_judge_gui.replay.view import Fault, FaultKind

NO_BLOCK_RAN = Message("fault.no-block", "No block ever ran.").plainly(
    "No block ever ran. Does a script start with the green flag?"
)


def blame(fault: Fault, sprite: str, *, is_cut_short: bool = False) -> Message:
    """The words that lead up to the fault's block, which belongs to `sprite`."""
    values = {"sprite": sprite, "times": Message.counted("fault.runs", "once", "{count:,} times", fault.runs)}
    match fault.kind:
        case FaultKind.WRONG_LINE | FaultKind.EXTRA_LINE:
            wrote = Message(
                "fault.wrote", 'That line was written by this block of "{sprite}", which ran {times}:', **values
            ).plainly("The lit block wrote that line. Step back to see why.")
            if fault.kind is FaultKind.EXTRA_LINE:
                return wrote.to_pupil("The extra line came from this block of “{sprite}”")
            return wrote.to_pupil("The wrong line came from this block of “{sprite}”")
        case FaultKind.TIME:
            slow = Message(
                "fault.time", 'Most of the time went into this block of "{sprite}", which ran {times}:', **values
            ).plainly("It was busiest at the lit block, which it reached {times}.")
            if is_cut_short:
                return slow.to_pupil("Early in the run, most of the time went into this block of “{sprite}”")
            return slow.to_pupil("Most of the time went into this block of “{sprite}”")
        case FaultKind.MEMORY:
            return (
                Message(
                    "fault.memory", 'Most of the run went into this block of "{sprite}", which ran {times}:', **values
                )
                .plainly("It was busiest at the lit block, which it reached {times}.")
                .to_pupil("Most of the run went into this block of “{sprite}”")
            )
        case FaultKind.REJECTED:
            return (
                Message(
                    "fault.end",
                    'The end of the output came from this block of "{sprite}", which ran {times}:',
                    **values,
                )
                .plainly("The end of the output came from the lit block.")
                .to_pupil("The end of the output came from this block of “{sprite}”")
            )
        case FaultKind.ERROR:
            return (
                Message("fault.error", 'It stopped at this block of "{sprite}", which ran {times}:', **values)
                .plainly("It stopped at the lit block.")
                .to_pupil("The project stopped at this block of “{sprite}”")
            )
        case FaultKind.TEST:
            return (
                Message(
                    "fault.test",
                    'The last block with a part in it was this block of "{sprite}", which ran {times}:',
                    **values,
                )
                .plainly("The lit block was the last with a part in it.")
                .to_pupil("The last to run before the test failed was this block of “{sprite}”")
            )
    return (
        Message("fault.last", 'The last block that ran was this block of "{sprite}", which ran {times}:', **values)
        .plainly("The lit block was the last to run.")
        .to_pupil("The last to run was this block of “{sprite}”")
    )
