"""The one error that users meet."""


class JudgeError(Exception):
    """Judging cannot start. The message names the file or setting at fault, and says what to do."""
