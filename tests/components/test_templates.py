"""What the formatter does not check, for every template, drawn in another test or not."""

import re

import pytest
from django.template.loader import get_template

from tests.support.databases import ROOT

FOLDER = ROOT / "templates"


@pytest.fixture(scope="module")
def sources():
    return {path.relative_to(FOLDER).as_posix(): path.read_text("utf-8") for path in FOLDER.rglob("*.html")}


def test_each_template_compiles_and_includes_only_what_exists(sources):
    for name, source in sources.items():
        get_template(name)
        included = re.findall(r"""{% (?:include|extends) ["']([^"'#]+)""", source)
        assert set(included) <= set(sources), name


def test_no_line_is_longer_than_120_characters(sources):
    too_long = [
        f"{name}:{number}"
        for name, source in sources.items()
        for number, line in enumerate(source.splitlines(), start=1)
        if len(line) > 120
    ]
    assert too_long == []


def test_text_that_keeps_its_line_breaks_is_not_indented(sources):
    """Inside `typed`, `pre` and `textarea`, the template's own indentation would show."""
    indented = re.compile(r'(class="([^"]* )?typed( [^"]*)?"|<pre\b|<textarea\b)[^>]*>\n +')
    assert [name for name, source in sources.items() if indented.search(source)] == []
