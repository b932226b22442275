"""The command line. Commands import what they need when they run, so that `--help` is quick."""

import gc
import io
import signal
import sys
import traceback

import typer

from harness.formats.errors import UnprovenError, UsageError
from harness.formats.redaction import printable
from harness.interfaces.cli import checking, housekeeping, inspecting, programs, removal, searching

app = typer.Typer(
    help="Do two ExecuTorch export flows give the same Qualcomm QNN program? If not, where do they diverge?",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for commands in (checking, programs, inspecting, searching, removal, housekeeping):
    app.add_typer(commands.app)


def run(words: list[str]) -> int:
    """The exit status. Only a verdict of `different`, or a closed gate, gives 1."""
    try:
        return int(app(words or ["--help"], prog_name="qnn-parity", standalone_mode=False) or 0)
    except UsageError as error:
        return _fail(" ".join(str(error).splitlines()), 2)
    except UnprovenError as error:
        return _fail(f"unproven: {error}", 3)
    except KeyboardInterrupt, typer.Abort:
        return _fail("interrupted; finished work is kept in the cache", 130)
    except OSError as error:
        return _fail(f"unproven: {error}", 3)
    except Exception as error:
        if hasattr(error, "format_message"):
            return _fail(f"{error.format_message().rstrip('.')}. See --help.", 2)
        traceback.print_exc()
        return _fail("unproven: this is a fault in qnn-parity itself", 3)


def _fail(message: str, status: int) -> int:
    print(f"qnn-parity: {printable(message)}", file=sys.stderr)
    return status


def main() -> None:
    # A command makes few cycles and is soon over, and collecting during imports costs a tenth of its time.
    gc.set_threshold(100_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for ending in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(ending) != signal.SIG_IGN:
            signal.signal(ending, signal.default_int_handler)
    sys.exit(run(sys.argv[1:]))
