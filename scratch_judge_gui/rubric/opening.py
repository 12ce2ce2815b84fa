"""Opens a folder's rubric together with the projects that it names."""

from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

from scratch_judge_gui.analysis.reach import Reach
from scratch_judge_gui.analysis.starter import Shapes
from scratch_judge_gui.files.mistakes import line_of, suggestion
from scratch_judge_gui.files.text import read_text
from scratch_judge_gui.files.toml import error_in_line
from scratch_judge_gui.messages import JudgeError, Message, joined
from scratch_judge_gui.project import Project, parse_project, read_project_file
from scratch_judge_gui.project.model import loosely
from scratch_judge_gui.rubric.model import Rubric
from scratch_judge_gui.rubric.reading import parse


@dataclass(frozen=True, slots=True)
class OpenRubric:
    """`digests` has a hash of each of the two projects that is there, under its key."""

    rubric: Rubric
    starter: Shapes | None
    solution: Project | None
    digests: dict[str, str]

    @property
    def models(self) -> list[Project]:
        """The teacher's projects, whose sprites are the roles."""
        return [project for project in (self.solution, self.starter and self.starter.reach.project) if project]


def open_rubric(path: Path) -> OpenRubric:
    """Raises `JudgeError` with the line at fault."""
    text = read_text(path)
    rubric = parse(text, path)
    projects, digests = {}, {}
    for key, name in (("starter", rubric.starter), ("solution", rubric.solution)):
        if name is not None:
            try:
                content = read_project_file(path.parent / name)
                projects[key], digests[key] = parse_project(content, name), sha256(content).hexdigest()
            except JudgeError as error:
                raise error_in_line(path, line_of(text, (key,)), error.message) from None
    roles = {loosely(sprite.name): sprite.name for project in projects.values() for sprite in project.sprites}
    for index, item in enumerate(rubric.items):
        if roles and item.sprite and loosely(item.sprite) not in roles:
            unknown = Message("rubric.no-role", 'Your own project has no sprite "{name}".', name=item.sprite)
            why = joined((unknown, suggestion(item.sprite, roles.values())))
            raise error_in_line(path, line_of(text, ("item", index, "sprite")), why)
    starter = Shapes(Reach(projects["starter"])) if "starter" in projects else None
    return OpenRubric(rubric, starter, projects.get("solution"), digests)
