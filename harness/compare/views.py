"""The plan and program layers as plain data, whose keys are the paths of differences."""

from typing import Any

from pydantic import JsonValue

from harness.pte.program import QNN, Delegate, Method, Program, Tensor
from harness.pte.spec import OTHER_SCHEMA, flatten
from harness.records.record import Component

_ENCODING = ("scale", "zero_point", "min", "max", "dtype")


def plan(component: Component) -> dict[str, Any]:
    methods = {
        name: {key: flatten(value) if key == "spec" else value for key, value in method.plan.items()}
        for name, method in component.methods.items()
    }
    return methods | {"backend_config": component.backend_config, "constants": constants(component.constants)}


def constants(methods: dict[str, Any]) -> dict[str, Any]:
    """Names the five values of each K/V encoding."""
    return {
        name: dict(zip(_ENCODING, value, strict=True))
        if name.endswith("_quant_attr") and isinstance(value, list) and len(value) == len(_ENCODING)
        else value
        for name, value in methods.items()
    }


def literals(arguments: list[JsonValue]) -> list[JsonValue]:
    """A node's arguments, less those that are other nodes."""
    found: list[JsonValue] = []
    for value in arguments:
        if isinstance(value, list) and value:
            found += [inner] if (inner := literals(value)) else []
        elif not (isinstance(value, dict) and value.keys() == {"node"}):
            named = value.items() if isinstance(value, dict) else None
            found.append(value if named is None else {key: literals([inner]) for key, inner in named})
    return found


def program(file: Program) -> dict[str, Any]:
    methods = {name: _method(method) for name, method in file.methods.items()}
    return methods | {
        "methods": list(file.methods),
        "constants": constants(file.constants),
        "size": file.size,
    }


def _method(method: Method) -> dict[str, Any]:
    return {
        "inputs": _types(method.inputs),
        "outputs": _types(method.outputs),
        "instructions": list(method.instructions),
        "memory": {"bytes": list(method.memory), "placement": method.placement},
    } | {f"delegate{index}": _delegate(delegate) for index, delegate in enumerate(method.delegates)}


def _delegate(delegate: Delegate) -> dict[str, Any]:
    view: dict[str, Any] = {"backend": delegate.backend, "arguments": _types(delegate.arguments)}
    if delegate.spec is not None:
        return view | {"spec": delegate.spec}
    kind = OTHER_SCHEMA if delegate.backend == QNN else "another backend's"
    return view | {"spec": f"{kind}: {delegate.spec_bytes.hex()}"}


def _types(values: tuple[Any, ...]) -> list[str]:
    """Runs of one type are counted, since a decoder has a K and a V for every layer."""
    runs: list[tuple[str, int]] = []
    for name in (str(value) if isinstance(value, Tensor) else repr(value) for value in values):
        runs.append((name, runs.pop()[1] + 1) if runs and runs[-1][0] == name else (name, 1))
    return [name if count == 1 else f"{count} x {name}" for name, count in runs]
