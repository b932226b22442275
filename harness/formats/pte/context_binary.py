"""What QNN reports of a context binary."""

import numpy as np

from harness.formats.pte.program import Tensor
from harness.formats.record import Stored


class Port(Stored):
    """An input or output of a compiled graph."""

    name: str
    dtype: str
    shape: tuple[int, ...]
    encodings: tuple[tuple[float | str, int], ...]
    """Scale and zero point: none, one, or one for each channel. A scale that is not finite is text."""

    @property
    def tensor(self) -> Tensor:
        return Tensor(self.dtype, self.shape)

    @property
    def encoding(self) -> str:
        if len(self.encodings) != 1:
            return f"{len(self.encodings)} scales" if self.encodings else ""
        [(scale, zero)] = self.encodings
        return f"scale {scale if isinstance(scale, str) else str(np.float32(scale))}, zero {zero}"


class Graph(Stored):
    inputs: list[Port]
    outputs: list[Port]

    @property
    def arguments(self) -> list[Port]:
        """In the order in which the runtime binds them. It keeps mutable buffers and dumps to itself."""
        outputs = [port for port in self.outputs if port.name.startswith("output_")]
        return [port for port in (*self.inputs, *outputs) if "mutbuf_" not in port.name]

    @property
    def state(self) -> list[Port]:
        return [port for port in self.inputs if "mutbuf_" in port.name]


class Binary(Stored):
    sdk: str
    spill_fill: int
    graphs: dict[str, Graph]
