"""What one file alone can show to be wrong. Every check is a pure function of what was read."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal

from harness.formats.pte.context_binary import Port
from harness.formats.pte.decoders import DECODE, PREFILL, signature
from harness.formats.pte.program import OTHER_SCHEMA, Method, Program, Tensor
from harness.formats.pte.regions import region_digest, regions, shared_timestamps
from harness.formats.record import BadScales, Scales, Stored
from harness.verify.binaries import Call, port_of, same_shape

Status = Literal["passed", "failed", "not checked", "does not apply"]
SHARD_MARKER = "llama::fallback.out"
# Mixed precision has fp16 delegates between quantized ones, and sizing is checked on its own.
_MAY_DIFFER = ("htp_options/precision", "htp_options/max_sf_buf_size")
# ExecuTorch hands these to QNN as their nearest type.
_STORED_AS = {"float64": "float32"}


class Check(Stored):
    name: str
    status: Status
    detail: str
    problems: tuple[str, ...] = ()


def run(program: Program, calls: list[Call], scales: Mapping[str, Scales]) -> list[Check]:
    """`scales` are those inside the graphs, by method, which only a record has."""
    structure = [_caches(program, calls), _io(program, calls), _specs(calls), _sharding(program, calls)]
    return [*structure, _scales(program, calls, scales), _timestamps(program), _dim_order(calls)]


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def leaves(data: Mapping[str, object], prefix: str = "") -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in data.items():
        found |= leaves(value, f"{prefix}{key}/") if isinstance(value, dict) else {prefix + key: value}
    return found


def outcome(name: str, problems: Sequence[str], unchecked: str, passed: str) -> Check:
    if problems:
        return Check(
            name=name, status="failed", detail=count(len(problems), "problem"), problems=tuple(problems)
        )
    return Check(name=name, status="not checked" if unchecked else "passed", detail=unchecked or passed)


def _unread(calls: list[Call]) -> str:
    return next((call.unread for call in calls if call.unread), "")


def _cache_tensors(program: Program, name: str) -> dict[str, tuple[object, object]]:
    """Each K, V and convolution state, as it goes in and as it comes out."""
    method = program.methods[name]
    if shapes := signature(program, name):
        layers, inputs = len(shapes.caches) // 2, (*shapes.caches, *shapes.states)
    # An attention sink's evictor takes and gives the caches alone.
    elif method.inputs == method.outputs and all(len(getattr(x, "shape", ())) == 4 for x in method.inputs):
        layers, inputs = len(method.inputs) // 2, method.inputs
    else:
        return {}
    names = [f"{kind} of layer {layer}" for kind in "KV" for layer in range(layers)]
    names += [f"convolution state {n}" for n in range(len(inputs) - len(names))]
    return dict(zip(names, zip(inputs, method.outputs[-len(inputs) :], strict=True), strict=True))


def _same_encoding(one: Port, other: Port) -> bool:
    """Scales may differ in the last digit of a float32, which moves no value by a step."""
    if one.dtype != other.dtype or len(one.encodings) != len(other.encodings):
        return False
    return all(
        ours[1] == theirs[1] and math.isclose(float(ours[0]), float(theirs[0]), rel_tol=1e-6)
        for ours, theirs in zip(one.encodings, other.encodings, strict=True)
    )


def _caches(program: Program, calls: list[Call]) -> Check:
    name = "K/V encodings"
    methods = [method for method in (DECODE, PREFILL) if method in program.methods]
    if not methods:
        return Check(name=name, status="does not apply", detail="this is not a decoder")
    places: dict[str, dict[str, Port | None]] = {}
    for method in methods:
        if not (pairs := _cache_tensors(program, method)):
            return outcome(name, [], f"the caches of {method} are not laid out as llama.py's", "")
        for cache, pair in pairs.items():
            for side, tensor in zip(("input", "output"), pair, strict=True):
                places.setdefault(cache, {})[f"{method} {side}"] = port_of(tensor, method, calls)
    problems = []
    for cache, ports in places.items():
        seen = [(place, port) for place, port in ports.items() if port]
        problems += [
            f"{cache}: {first} has {one.encoding or one.dtype}; {place} has {port.encoding or port.dtype}"
            for (first, one), (place, port) in itertools.product(seen[:1], seen[1:])
            if not _same_encoding(one, port)
        ][:1]
    every = [port for ports in places.values() for port in ports.values()]
    if not problems and all(port and not port.encodings for port in every):
        return Check(name=name, status="does not apply", detail="the caches are float")
    unchecked = "" if all(every) else _unread(calls) or "some caches have no counterpart in a context binary"
    between = "input and output" + (", prefill and decode" if len(methods) == 2 else "")
    return outcome(name, problems, unchecked, f"{count(len(places), 'cache')} agree between {between}")


def _between_shards(method: Method, tensor: Tensor) -> bool:
    """Only delegates read such a tensor, so its declared type does nothing but reserve room."""
    exposed = any(tensor is each for each in (*method.inputs, *method.outputs))
    return not exposed and set(method.cpu_operators) <= {SHARD_MARKER}


def _io(program: Program, calls: list[Call]) -> Check:
    problems, total, undeclared, inner = [], 0, 0, 0
    for call in calls:
        if call.binary is None:
            continue
        if call.graph is None:
            problems.append(
                f"{call.path}: its binary has no such graph, only {', '.join(call.binary.graphs)}"
            )
            continue
        ports, arguments = call.graph.arguments, call.delegate.arguments
        if len(ports) != len(arguments):
            problems.append(
                f"{call.path}: the program passes {len(arguments)} tensors, the binary has {len(ports)}"
            )
            continue
        total, method = total + len(ports), program.methods[call.method]
        for port, given in zip(ports, arguments, strict=True):
            if isinstance(given, Tensor) and same_shape(port, given):
                if port.dtype in (given.dtype, _STORED_AS.get(given.dtype)):
                    continue
                # At the time of the older schema, programs declared all quantized IO as float32.
                if call.delegate.spec is None and port.encodings and given.dtype == "float32":
                    undeclared += 1
                    continue
                if port.encodings and given.dtype == "float32" and _between_shards(method, given):
                    inner += 1
                    continue
            problems.append(
                f"{call.path}: {port.name} is {port.tensor} in the binary, {given} in the program"
            )
    passed = f"{count(total, 'tensor')} agree in shape and type"
    if undeclared:
        passed = (
            f"{count(total, 'tensor')} agree in shape. As in any file of this age, {undeclared} quantized"
            " ones are declared float32: fill them with the binary's integers"
        )
    elif inner:
        passed += f", except that {inner} between shards are declared float32, which only wastes memory"
    return outcome("binary IO", problems, _unread(calls), passed)


def _specs(calls: list[Call]) -> Check:
    name, (first, *others) = "specs", calls
    if not others:
        return Check(name=name, status="does not apply", detail="there is one QNN delegate")
    problems, unchecked, ours = [], "", leaves(first.delegate.spec or {})
    for call in others:
        if call.delegate.spec_bytes == first.delegate.spec_bytes:
            continue
        if first.delegate.spec is None or call.delegate.spec is None:
            unchecked = f"the specs' bytes differ, and they are {OTHER_SCHEMA}"
            continue
        theirs = leaves(call.delegate.spec)
        problems += [
            f"{key} is {ours.get(key)} in {first.path}, {theirs.get(key)} in {call.path}"
            for key in ours | theirs
            if ours.get(key) != theirs.get(key) and key not in _MAY_DIFFER
        ]
    same = all(call.delegate.spec_bytes == first.delegate.spec_bytes for call in others)
    how = "have the same bytes" if same else "agree, precision and spill-fill size apart"
    return outcome(name, problems, unchecked, f"the specs of {len(calls)} delegates {how}")


def _sharding(program: Program, calls: list[Call]) -> Check:
    name = "sharding"
    if any(call.delegate.spec is None for call in calls):
        return outcome(name, [], f"use_multi_contexts is in a spec {OTHER_SCHEMA}", "")
    if not any(call.delegate.htp for call in calls):
        return Check(name=name, status="does not apply", detail="only the HTP has use_multi_contexts")
    problems, states, unchecked = [], [], ""
    for method in dict.fromkeys(call.method for call in calls):
        own = [call for call in calls if call.method == method]
        shards = program.methods[method].cpu_operators.count(SHARD_MARKER) + 1
        multi = all(call.delegate.htp.get("use_multi_contexts") for call in own)
        state = f"{count(shards, 'shard')} and use_multi_contexts {'on' if multi else 'off'}"
        # Only for text does ExecuTorch tie the two together, and one layer cannot be split.
        shapes = signature(program, method)
        tied = shapes is not None and len(shapes.tokens.shape) == 2 and len(shapes.caches) > 2
        if multi != (len(own) > 1 if multi else shards > 1):
            problems += [f"{method} has {state}"] if tied else []
            state += ", which only a text decoder of several layers must match"
        if multi and len(own) > 1:
            unchecked = unchecked or _unread(own)
            problems += _spill_fill(own)
        states.append(state)
    return outcome(name, problems, unchecked, "; ".join(dict.fromkeys(states)))


def _spill_fill(calls: list[Call]) -> list[str]:
    needed = max((call.binary.spill_fill for call in calls if call.binary), default=0)
    given = min(call.delegate.htp["max_sf_buf_size"] for call in calls)
    problem = f"{calls[0].method} shares a spill-fill buffer of {given:,} bytes, and a shard needs {needed:,}"
    return [problem] if given < needed else []


def _timestamps(program: Program) -> Check:
    name = "timestamps"
    binaries = {delegate.blob for delegate in program.qnn_delegates if delegate.cache_key}
    if len(binaries) < 2:
        return Check(name=name, status="does not apply", detail="there are not several context binaries")
    spans = regions(program)
    problems = [
        f"{', '.join(group)} share a timestamp, so the runtime gives them all the first one's graph"
        for group in shared_timestamps({"": program})
        if len({region_digest(program, spans[path]) for path in group}) > 1
    ]
    return outcome(name, problems, "", f"the runtime can tell {len(binaries)} context binaries apart")


def _visible_scales(program: Program, calls: list[Call]) -> Iterator[tuple[str, object]]:
    for call in calls:
        for port in call.graph.arguments if call.graph else ():
            yield from ((f"{call.path}/{port.name}", scale) for scale, _ in port.encodings)
    for name, value in program.constants.items():
        if name == "get_logits_scale":
            yield name, value
        elif name.endswith("_quant_attr") and isinstance(value, list) and value:
            yield name, value[0]


def _bad_scales(method: str, bad: BadScales) -> str:
    place = bad.parameter or ", ".join(filter(None, [bad.module, bad.source]))
    kinds = {"zero": bad.zero, "negative": bad.negative, "not finite": bad.not_finite}
    facts = [
        f"{number} of {bad.of} scales {'is' if number == 1 else 'are'} {kind}"
        if bad.of > 1
        else f"its scale is {kind}"
        for kind, number in kinds.items()
        if number
    ]
    return f"{method}/{bad.node}{f' ({place})' if place else ''}: {', '.join(facts)}"


def _scales(program: Program, calls: list[Call], inner: Mapping[str, Scales]) -> Check:
    visible = list(_visible_scales(program, calls))
    total = len(visible) + sum(each.count for each in inner.values())
    problems = [
        f"{path} has the scale {scale}"
        for path, scale in visible
        if not (isinstance(scale, int | float) and math.isfinite(scale) and scale > 0)
    ]
    problems += [_bad_scales(method, bad) for method, each in inner.items() for bad in each.bad]
    if not total and all(call.delegate.htp.get("precision", "").startswith("kHtpFp16") for call in calls):
        return Check(name="scales", status="does not apply", detail="the program is fp16")
    hidden = "" if total else "the IO is float, and QNN does not show the scales inside; inspect a record"
    where = "in the IO and the graphs" if total > len(visible) else "of the IO"
    passed = f"{count(total, 'scale')} {where}, all positive and finite"
    if any(each.averaged for each in inner.values()):
        passed += ". This record holds only the mean of per-channel scales; record again to check each"
    return outcome("scales", problems, _unread(calls) or hidden, passed)


def _dim_order(calls: list[Call]) -> Check:
    permuted = [
        f"{call.path}: argument {n} has dim order {each.dim_order}, and QNN takes it to be contiguous"
        for call in calls
        for n, each in enumerate(call.delegate.arguments)
        if isinstance(each, Tensor) and each.is_permuted
    ]
    return outcome("dim order", permuted, "", "every tensor that QNN takes or gives is contiguous")
