import shutil

import pytest

from tests.classroom.school import SQUARES, School


def _school(folder):
    school = School(folder)
    school.hand_in("pupil-01")
    school.hand_in("pupil-02", SQUARES)
    return school


@pytest.fixture
def school(tmp_path):
    return _school(tmp_path)


@pytest.fixture(scope="session")
def _marked_once(tmp_path_factory):
    school = _school(tmp_path_factory.mktemp("school"))
    school.marked().close()
    return school


@pytest.fixture
def marked_school(_marked_once, tmp_path):
    """`school` with its class file marked and closed. It is a copy, so a test may change it."""
    school = School(tmp_path)
    shutil.copytree(_marked_once.root, tmp_path, dirs_exist_ok=True)
    return school
