import pytest
from harness import Project


@pytest.fixture
def project(tmp_path):
    (tmp_path / "home").mkdir()
    return Project(tmp_path / "project", tmp_path / "home")


@pytest.fixture
def repo(project):
    return project.init()


@pytest.fixture
def fragments(project):
    """For samples that are pieces of programs, and so use names that nothing defines."""
    project.rules_off = ("undefined-name", "broken-import")
