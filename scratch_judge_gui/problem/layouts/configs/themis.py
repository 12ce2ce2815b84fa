"""Themis's Settings.cfg, which is XML packed with zlib."""

import zlib
from dataclasses import replace
from xml.etree.ElementTree import Element

from scratch_judge_gui.files import values
from scratch_judge_gui.files.mistakes import Mistake
from scratch_judge_gui.files.text import LARGEST_SETTINGS_FILE, MEGABYTE, read_bytes
from scratch_judge_gui.messages import Message
from scratch_judge_gui.problem.layouts.configs import WORDS_IN_LINES, ConfigSource, Imported
from scratch_judge_gui.problem.layouts.configs.data import parse_xml
from scratch_judge_gui.problem.settings.model import CheckSettings, Settings, Subtask

_EVALUATORS = {
    "c1lineswordsignorecase": replace(WORDS_IN_LINES, ignore_case=True),
    "c2lineswordscase": WORDS_IN_LINES,
    "c3wordsignorecase": CheckSettings("tokens", ignore_case=True),
    "c4wordscase": CheckSettings("tokens"),
}


def read(source: ConfigSource) -> Imported:
    exam = parse_xml(_unpacked(read_bytes(source.path, LARGEST_SETTINGS_FILE)))
    evaluator = exam.get("EvaluatorName") or "C1LinesWordsIgnoreCase"
    name = evaluator.lower().removesuffix(".dll")
    if (check := source.exact_check(evaluator) if name == "c5binary" else _EVALUATORS.get(name)) is None:
        source.cannot_use_checker(evaluator)
    cases = {case.get("Name", "").casefold(): case for case in exam.iter("TestCase")}
    points, subtasks = [], []
    for point in source.find_points(source.folder):
        assert point.input_file
        case = cases.pop(point.input_file.parent.name.casefold(), Element("TestCase"))
        time, memory = _limits(case)
        points.append(replace(point, time=time, memory=memory))
        subtasks.append(Subtask((point.id,), _mark(case, _mark(exam, 1))))
    for case in cases.values():
        source.cannot_use(
            Message(
                "themis.gone",
                'Scratch Judge cannot use the test "{name}", whose files are missing.',
                name=case.get("Name"),
            )
        )
    time, memory = _limits(exam)
    uneven = tuple(subtasks) if len({subtask.score for subtask in subtasks}) > 1 else ()
    title = values.title(exam.get("Name"))
    return points, Settings(title, time, memory, check=check or CheckSettings("tokens"), subtasks=uneven)


def _unpacked(content: bytes) -> bytes:
    if content.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        return content
    try:
        xml = zlib.decompressobj().decompress(content, LARGEST_SETTINGS_FILE + 1)
    except zlib.error:
        raise Mistake(Message("themis.damaged", "It is damaged. Save it again in Themis, or remove it.")) from None
    if len(xml) > LARGEST_SETTINGS_FILE:
        raise Mistake(
            Message("themis.large", "It is too large. It may unpack to {mb} MB.", mb=LARGEST_SETTINGS_FILE // MEGABYTE)
        )
    return xml


def _value(element: Element, key: str) -> str | None:
    # Vietnamese Windows writes a decimal comma.
    written = element.get(key, "").replace(",", ".")
    return None if not written or written.startswith("-") else written


def _mark(element: Element, inherited: float) -> float:
    return inherited if (mark := _value(element, "Mark")) is None else values.quantity(mark, "Mark")


def _limits(element: Element) -> tuple[float | None, float | None]:
    time = values.optional_limit(_value(element, "TimeLimit"), "TimeLimit", {"": 1000})
    return time, values.optional_limit(_value(element, "MemoryLimit"), "MemoryLimit", {"": 1024})
