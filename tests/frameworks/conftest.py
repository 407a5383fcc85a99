"""These tests need the optional extras: `make test-frameworks` installs them, and runs them."""

import pytest

from compiler_bridge.runtime.transfers import Transfers


@pytest.fixture
def uploads(monkeypatch):
    """The size in bytes of each array that goes to the device from here on."""
    sizes, upload = [], Transfers.upload

    def noted(self, pieces, data):
        sizes.append(data.size)
        upload(self, pieces, data)

    monkeypatch.setattr(Transfers, "upload", noted)
    return sizes
