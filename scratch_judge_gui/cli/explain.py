"""`scj explain`: says in words what the debugger shows of one point."""

import argparse
import json
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from scratch_judge_gui.cli import terminal
from scratch_judge_gui.cli.flags import parse_flags
from scratch_judge_gui.judging import Result, Run
from scratch_judge_gui.judging.job import Job
from scratch_judge_gui.judging.kinds import KINDS
from scratch_judge_gui.judging.options import gather_options
from scratch_judge_gui.judging.prepare import prepare_job
from scratch_judge_gui.messages import JudgeError, printable
from scratch_judge_gui.problem.problem import IO
from scratch_judge_gui.project import Block, Project
from scratch_judge_gui.project.labels import describe, find_block
from scratch_judge_gui.replay import BlockName, FaultKind, Replay
from scratch_judge_gui.replay.blame import NO_BLOCK_RAN, blame
from scratch_judge_gui.replay.kinds import OpenPoint, can_replay

_MOST_ROWS = 10


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="scj explain",
        usage="scj explain -p PROJECT -d FOLDER --point N [--json] [--smallest] [the flags of scj]",
        description="Judges one point, and names the block at fault.",
        allow_abbrev=False,
    )
    parser.add_argument("--point", type=int, required=True, metavar="N", help="the point's number")
    parser.add_argument("--json", action="store_true", help="print the result, with sprite, block and opcode")
    parser.add_argument("--smallest", action="store_true", help="also find a smallest input on which the project fails")
    parser.add_argument("--solution", type=Path, metavar="PROJECT", help="in place of the one that the problem names")
    own, rest = parser.parse_known_args(argv)
    flags = parse_flags(rest)
    job = _only_point(prepare_job(gather_options(flags.options, {})), own.point)
    for warning in job.warnings:
        terminal.warn(warning)

    run = Run(job)
    try:
        result = next(result for result in run if result.id == own.point)
    finally:
        run.cancel()
    replay: Replay | None = None
    if result.failed and can_replay(point := next(each for each in job.points if each.id == own.point)):
        opening, caveat = OpenPoint.of(job, point, result).to_step_through()
        if caveat:
            terminal.warn(caveat)
        with terminal.share_of("Retracing") as on_progress:
            replay = opening.record(on_progress)
    more: dict[str, Any] = {}
    if own.smallest:
        more["smallest"] = _smallest(job, result, own.solution)
    if own.json:
        print(
            json.dumps(
                result.to_json() | _culprit(job.project, replay) | more, indent="\t" if job.options.format else None
            )
        )
    else:
        lines = _in_words(job.project, result, replay) + _smallest_in_words(more.get("smallest"))
        sys.stdout.buffer.write("".join(f"{printable(line)}\n" for line in lines).encode())
    return 1 if flags.exit_status and result.failed else 0


def _only_point(job: Job, number: int) -> Job:
    chosen = tuple(point for point in job.points if point.id == number)
    if not chosen:
        first, last = job.points[0].id, job.points[-1].id
        raise JudgeError(f"{job.options.test_folder} has no point {number}. Its points run from {first} to {last}.")
    if KINDS[kind := chosen[0].kind].grades_together(job.problem):
        chosen = tuple(point for point in job.points if point.kind == kind)
    return replace(job, points=chosen)


def _smallest(job: Job, result: Result, solution: Path | None) -> dict[str, str] | None:
    # Slow to import.
    from scratch_judge_gui.test_making.runner import Runner
    from scratch_judge_gui.test_making.smallest import find_smallest

    if result.status == "AC" or result.kind != IO:
        return None
    with terminal.share_of("Shrinking") as on_progress, Runner(on_progress) as runner:
        found = find_smallest(runner, job, next(each for each in job.points if each.id == result.id), solution)
    if found is None:
        terminal.warn("On this point's input, the project does not differ from the solution.")
    return found.to_json() if found else None


def _smallest_in_words(smallest: dict[str, str] | None) -> list[str]:
    titles = {"input": "The smallest input that fails", "expected": "The solution gives", "actual": "The project gives"}
    lines = []
    for key, text in (smallest or {}).items():
        rows = text.split("\n") if text else ["nothing"]
        lines += ["", f"{titles[key]}:", *(f"    {row[:200]}" for row in rows[:_MOST_ROWS])]
        lines += [f"    and {len(rows) - _MOST_ROWS:,} more"] * (len(rows) > _MOST_ROWS)
    return lines


def _block(project: Project, name: BlockName) -> Block:
    """The block as it was saved, since the replay's own project has been altered to suit the plan."""
    block = find_block(project.sprites[name.sprite], name.id)
    assert block is not None
    return block


def _culprit(project: Project, replay: Replay | None) -> dict[str, Any]:
    if not (replay and replay.fault and (name := replay.fault.block)):
        return dict.fromkeys(("sprite", "block", "opcode"))
    sprite = project.sprites[name.sprite]
    return {"sprite": sprite.name, "block": name.id, "opcode": _block(project, name).opcode}


def _in_words(project: Project, result: Result, replay: Replay | None) -> list[str]:
    lines = [f"Point {result.id} is {result.status}. {result.details}"]
    for index, block_id in result.facts.get("blocks", [])[:_MOST_ROWS]:
        if block := find_block(project.sprites[index], block_id):
            lines.append(f"    {project.sprites[index].name}: {describe(block)}")
    lines += [f"    {number}. {level}" for number, level in enumerate(result.facts.get("levels", ()), 1)]
    if not (replay and (fault := replay.fault)) or fault.kind is FaultKind.CHECKER:
        return lines
    if result.log:
        lines += ["", "The end of its log:" if len(result.log) > _MOST_ROWS else "Its log:"]
        lines += [f"    {entry.seconds:6.2f} s  {entry.kind:<7}  {entry.message}" for entry in result.log[-_MOST_ROWS:]]
    if fault.block is None:
        return [*lines, NO_BLOCK_RAN]
    view = replay.view()
    sprite = project.sprites[fault.block.sprite]
    lines += ["", blame(fault, sprite.name), f"    {describe(_block(project, fault.block))}"]
    calls = [
        describe(_block(project, call.definition)) + (f"  with {', '.join(call.arguments)}" if call.arguments else "")
        for call in view.calls
    ]
    data = [f"{variable.name} = {variable.text[:80]}" for variable in view.variables]
    data += [f"{items.name}: {items.length:,} item{'s' * (items.length != 1)}" for items in view.lists]
    for title, rows, total in (("Inside", calls, view.depth), ("At that moment", data, len(data))):
        if rows:
            lines += ["", f"{title}:", *(f"    {row}" for row in rows[:_MOST_ROWS])]
            lines += [f"    and {total - _MOST_ROWS:,} more"] * (total > _MOST_ROWS)
    return lines
