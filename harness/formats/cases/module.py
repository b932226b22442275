"""What a built-in flow is asked to do with a plain `nn.Module`. Every field here can change the bytes."""

from typing import Literal, Self

from pydantic import Field, JsonValue, model_validator

from harness.formats.cases.export import Declared, Hardware


class KeepFloat(Declared):
    """The part of a quantized model that is left unquantized."""

    nodes: tuple[str, ...] = ()
    """Node names in the exported graph, such as `conv2d_1`."""
    operators: tuple[str, ...] = ()
    """ATen overloads, such as `aten.linear.default`."""
    on: Literal["cpu", "htp"] = "cpu"

    @model_validator(mode="after")
    def _names_something(self) -> Self:
        if not self.nodes and not self.operators:
            raise ValueError("keep_float needs nodes or operators")
        return self


class Module(Hardware):
    model: Literal["convnet", "mlp", "two-graphs"] = "convnet"
    precision: Literal["fp16", "8a8w", "16a8w", "16a4w", "16a4w_block"] = "8a8w"
    passes: dict[str, bool | dict[str, JsonValue]] = Field(default_factory=dict)
    """Edge passes by class name: switched on or off, or given these arguments."""
    quantized_io: bool = False
    """Inputs and outputs are integers in the activations' encoding."""
    keep_float: KeepFloat | None = None
    linear_to_conv2d: bool = False
    prebuilt: bool = False
    """Compile the model to a bare context binary first, and wrap that."""
    options: dict[str, bool | str] = Field(default_factory=dict)
    """Compile-spec options, by their names in `lowering`."""

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if self.precision == "fp16" and (self.quantized_io or self.keep_float):
            raise ValueError("quantized_io and keep_float need a quantized precision, not fp16")
        if self.model == "two-graphs" and (self.keep_float or self.prebuilt):
            raise ValueError("keep_float and prebuilt need a model with one graph")
        if self.keep_float and (self.quantized_io or self.passes or self.prebuilt):
            raise ValueError(
                "the legacy flow cannot combine keep_float with quantized_io, passes or prebuilt"
            )
        return self
