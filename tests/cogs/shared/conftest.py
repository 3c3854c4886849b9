import pytest


@pytest.fixture
async def home(new_server, first_puzzles):
    """A following server. The shared daily is COLD to WARM and the lock DPH."""
    return await new_server.follow()


@pytest.fixture
async def away(home):
    return await (await home.another()).follow()
