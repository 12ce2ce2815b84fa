import pytest

from tests.classroom.school import SQUARES, School


@pytest.fixture
def school(tmp_path):
    school = School(tmp_path)
    school.hand_in("pupil-01")
    school.hand_in("pupil-02", SQUARES)
    return school
