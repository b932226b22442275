"""What a flow's files cost, as far as the host can tell."""

from pydantic import NonNegativeInt

from harness.formats.record import Stored

FILE = "traffic.json"
"""In a record that was made with --cost."""


class Traffic(Stored):
    """Bytes between the HTP and DDR in one call, as QNN's compiler counts them."""

    read: NonNegativeInt
    written: NonNegativeInt
    spilled: NonNegativeInt
    filled: NonNegativeInt


class Heard(Stored):
    """What the compiler said of one context binary."""

    binary: str
    """The digest of its bytes, without ExecuTorch's header."""
    graphs: dict[str, Traffic]
    lack: str = ""
    """Why there are no figures."""


class MethodCost(Stored):
    delegates: NonNegativeInt
    cpu_operators: NonNegativeInt
    traffic: Traffic | None = None
    """Of all its QNN delegates. Null unless each was measured."""
    unmeasured: str = ""
    """Why there is no traffic, where it was asked for."""


class Cost(Stored):
    size: NonNegativeInt
    """Of all .pte and .ptd files, in bytes."""
    methods: dict[str, MethodCost]
    """By `component/method`, with its suffix."""
