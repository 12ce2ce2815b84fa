"""Inside a worker: the project that it has loaded for the judge, kept so that it is not parsed twice."""

from scratch_judge_gui.project import Project, parse_project

_kept: list[tuple[bytes, Project]] = []


def parse_and_keep(content: bytes, name: str) -> Project:
    _kept.clear()
    _kept.append((content, parse_project(content, name)))
    return _kept[0][1]


def take_parsed(content: bytes) -> Project:
    """The caller may change the project, so the kept one is given only once."""
    if _kept and _kept[0][0] is content:
        return _kept.pop()[1]
    _kept.clear()
    return parse_project(content)
