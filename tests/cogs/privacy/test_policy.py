"""The operator's privacy policy."""

import pytest

ADDRESS = "https://example.org/our_policy"


@pytest.fixture
def bot_options():
    return {"privacy_url": ADDRESS, "grace_days": 10}


async def test_privacy_and_help_link_it(world):
    for command in ("help", "privacy export", "privacy erase", "privacy policy"):
        answer = await world.ana.slash(command)
        assert answer.private and f"[Privacy policy](<{ADDRESS}>)" in answer.markdown
    assert "10 days after" in answer.text and "160 days without use" in answer.text
