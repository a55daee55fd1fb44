"""The files of words, to which a new language is added with no code."""

import tomllib
from pathlib import Path

import pytest

from sdgcount import languages

FILES = sorted(Path(languages.__file__).parent.glob("*.toml"))


def keys(file):
    tables = tomllib.loads(file.read_text("utf-8"))
    return {(table, key) for table, own in tables.items() for key in own}


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_no_language_has_a_key_that_english_does_not_explain(file):
    assert keys(file) <= keys(file.with_name("english.toml"))
