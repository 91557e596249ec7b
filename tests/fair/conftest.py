import json

import pytest
from typer.testing import CliRunner

from bot.cli import app


@pytest.fixture
def verify():
    """Run `holecard verify` on a proof, or on the bytes of a file."""

    def run(proof, *options):
        content = proof if isinstance(proof, bytes) else json.dumps(proof)
        result = CliRunner().invoke(app, ["verify", "-", *options], input=content)
        assert result.exception is None or isinstance(result.exception, SystemExit)
        return result

    return run
