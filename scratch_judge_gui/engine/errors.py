"""What stops a run."""

from scratch_judge_gui.messages import Message


class OutOfMemory(Exception):
    """The project's data has outgrown the limit."""


class UnknownBlock(Exception):
    """A script reached a block that Scratch does not have."""

    def __init__(self, opcode: str, sprite: str, block_id: str) -> None:
        super().__init__(
            Message(
                "block.unknown",
                '"{sprite}" uses the block "{opcode}", which Scratch does not have. '
                "It may have been made with another editor, such as TurboWarp.",
                sprite=sprite,
                opcode=opcode,
            )
        )
        self.opcode = opcode
        self.block_id = block_id
