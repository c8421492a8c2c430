import pytest


@pytest.fixture
def system_id():
    return "slayers"
