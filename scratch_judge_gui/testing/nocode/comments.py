"""Finds the teacher's comments among a test's steps. tomlkit does not tell which step one belongs to."""

from tomlkit.items import AoT, Array

from scratch_judge_gui.files.toml import TOKEN


def step_comments(steps: Array | AoT) -> list[tuple[list[str], str]]:
    """For each step, the comments above it and the one beside it. The last entry has those below all steps."""
    entries: list[tuple[list[str], str]] = []
    above: list[str] = []
    if isinstance(steps, AoT):
        pieces = [TOKEN.findall(table.as_string()) for table in steps]
        return [*(([token for token in piece if token[0] == "#"], "") for piece in pieces), ([], "")]
    depth, in_step, on_a_steps_line = 0, False, False
    for token in TOKEN.findall(steps.as_string()[1:-1]):
        if token == "\n":
            on_a_steps_line = False
        elif token[0] == "#" and on_a_steps_line and not entries[-1][1]:
            entries[-1] = (entries[-1][0], token)
        elif token[0] == "#":
            above.append(token)
        elif token == "," and depth == 0:
            in_step = False
        else:
            if not in_step:
                entries.append((above, ""))
                above = []
            in_step = on_a_steps_line = True
            depth += (token in "[{") - (token in "]}")
    return [*entries, (above, "")]
