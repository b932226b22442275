"""The plan and program layers as plain data, whose keys are the paths of differences."""

from typing import Any

from pydantic import JsonValue

from harness.formats.pte.program import OTHER_SCHEMA, QNN, Delegate, Method, Program, Tensor, flatten
from harness.formats.record import Component

View = dict[str, Any]
"""Nested JSON data, whose keys are the parts of a path."""
_ENCODING = ("scale", "zero_point", "min", "max", "dtype")


def plan(component: Component) -> View:
    methods = {
        name: {key: flatten(value) if key == "spec" else value for key, value in method.plan.items()}
        for name, method in component.methods.items()
    }
    return methods | {"backend_config": component.backend_config, "constants": constants(component.constants)}


def constants(methods: View) -> View:
    """Names the five values of each K/V encoding."""
    lists = {name: x for name, x in methods.items() if name.endswith("_quant_attr") and isinstance(x, list)}
    return methods | {name: dict(zip(_ENCODING, x, strict=True)) for name, x in lists.items() if len(x) == 5}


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


def program(file: Program, *, properties: bool = True) -> View:
    methods = {
        name: _method(method) | (_properties(method) if properties else {})
        for name, method in file.methods.items()
    }
    whole = {"methods": list(file.methods), "constants": constants(file.constants), "size": file.size}
    return methods | whole


def _method(method: Method) -> View:
    return {
        "inputs": _types(method.inputs),
        "outputs": _types(method.outputs),
        "instructions": list(method.instructions),
        "memory": {"bytes": list(method.memory), "placement": method.placement},
    } | {f"delegate{index}": _delegate(delegate) for index, delegate in enumerate(method.delegates)}


def _properties(method: Method) -> View:
    """Only for tensors that have any."""
    sides = {"input": method.inputs, "output": method.outputs}
    tensors = {f"{side}{n}": x for side in sides for n, x in enumerate(sides[side]) if isinstance(x, Tensor)}
    return {name: ", ".join(tensor.properties) for name, tensor in tensors.items() if tensor.properties}


def _delegate(delegate: Delegate) -> View:
    view: View = {"backend": delegate.backend, "arguments": _types(delegate.arguments)}
    if delegate.spec is not None:
        return view | {"spec": delegate.spec}
    kind = OTHER_SCHEMA if delegate.backend == QNN else "another backend's"
    return view | {"spec": f"{kind}: {delegate.spec_bytes.hex()}"}


def _types(values: tuple[object, ...]) -> list[str]:
    """Runs of one type are counted, since a decoder has a K and a V for every layer."""
    runs: list[tuple[str, int]] = []
    for name in (str(value) if isinstance(value, Tensor) else repr(value) for value in values):
        runs.append((name, runs.pop()[1] + 1) if runs and runs[-1][0] == name else (name, 1))
    return [name if count == 1 else f"{count} x {name}" for name, count in runs]
