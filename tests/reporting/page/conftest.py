"""A test that takes `visit` runs in Chromium, and one that takes `visit_in_each` also in Firefox.

Each also fails on an error in a script and, in Chromium, on a request.
"""

from functools import cache

import pytest

from tests.support import browsers
from tests.support.varied import page, results_of, varied_study
from tests.support.yearly import yearly_study


@pytest.fixture(scope="session")
def chromium(tmp_path_factory):
    with browsers.chromium(tmp_path_factory.mktemp("downloads")) as tab:
        yield tab


@pytest.fixture(scope="session")
def firefox(tmp_path_factory):
    with browsers.firefox(tmp_path_factory.mktemp("downloads")) as tab:
        yield tab


@pytest.fixture
def varied(tmp_path_factory):
    return varied_study(tmp_path_factory.getbasetemp())


@pytest.fixture
def yearly(tmp_path_factory):
    return yearly_study(tmp_path_factory.getbasetemp())


@cache
def _whole_page(study):
    return page(results_of(study))


def _visits(tab, folder):
    def visit(study=None, choices="", results=None):
        """The page of a whole study, or of `results`."""
        file = folder / "report.html"
        file.write_text(page(results) if results else _whole_page(study), "utf-8")
        tab.go("about:blank")
        tab.resize(*browsers.DESKTOP)
        tab.go(file.as_uri() + choices)
        return tab

    tab.problems.clear()
    yield visit
    assert tab.problems == []


@pytest.fixture
def visit(chromium, tmp_path):
    yield from _visits(chromium, tmp_path)


@pytest.fixture(params=["chromium", "firefox"])
def visit_in_each(request, tmp_path):
    yield from _visits(request.getfixturevalue(request.param), tmp_path)
