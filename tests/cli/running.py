"""Running a command line in this process, through the real entry point."""

import io
import shlex
from contextlib import redirect_stderr, redirect_stdout

import pytest

from holotable.cli import main


def _outcome(line):
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ending:
        main(shlex.split(line))
    return ending.value.code, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()


def run(line):
    """What a command that succeeds prints."""
    status, out, err = _outcome(line)
    assert status == 0, err
    return out


def refusal(line, lines=1):
    """The one message of a command that is refused."""
    status, out, err = _outcome(line)
    assert (status, out, len(err.splitlines())) == (2, "", lines), err
    return err
