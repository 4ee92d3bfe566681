import os

import pytest
from household import Household


@pytest.mark.parametrize("seed", range(int(os.environ.get("UTTT_ROUNDS", "8"))))
def test_whatever_was_shown_as_kept_can_still_be_found(make_app, home, disk, monkeypatch, seed):
    household = Household(make_app, home, disk, monkeypatch, seed)
    household.run()
    assert household.kept
