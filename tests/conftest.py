import pytest
from hypothesis import settings

from tests.support.study import Study

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=200, database=None
)
settings.load_profile("seeded")


@pytest.fixture
def study(tmp_path):
    return Study(tmp_path)
