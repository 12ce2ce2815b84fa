"""Reads XML with no entities, which could make a small file huge."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml.ElementTree import fromstring

from scratch_judge_gui.files.mistakes import Mistake


def parse_xml(content: bytes | str) -> Element:
    try:
        return fromstring(content, forbid_dtd=True)
    except ParseError as error:
        raise Mistake(f"It cannot be read as XML ({error}).") from None
    except (ValueError, LookupError):
        raise Mistake("It has a DOCTYPE, or an encoding that is not known. Save it as plain XML in UTF-8.") from None
