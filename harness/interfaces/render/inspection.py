"""An inspection as lines of plain text, about one screen for a decoder."""

import itertools
import textwrap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from harness.formats.pte.flatbuffer import Table
from harness.formats.pte.program import OTHER_SCHEMA
from harness.formats.record import Fallback
from harness.formats.redaction import printable
from harness.interfaces.render import recording
from harness.verify.inspection import Inspection, MethodSummary, Value
from harness.verify.soundness import count, leaves

_WIDTH = 110
_SHOWN = 4
_ROWS = 8
# Settings that say nothing while they are unused.
_IDLE = ("saver_output_dir", "log_level", "htp_options/pd_session")


def render(found: Inspection, *, everything: bool = False) -> str:
    built = f", built with QNN {' and '.join(found.sdk)}" if found.sdk else ""
    lines = [
        f"{found.file}: {_headline(found)}",
        f"  {_size(found.size)}, of which {_size(found.delegate_size)} in delegates{built}",
    ]
    if found.emulator_refusal:
        lines += _wrapped("emulator", found.emulator_refusal)
    for n, spec in enumerate(found.specs):
        lines += _wrapped(f"spec {n}" if len(found.specs) > 1 else "spec", _spec(spec, everything))
    if found.constants:
        lines += _wrapped("constants", _constants(found.constants, everything))
    for name, method in found.methods.items():
        lines += _method(name, method, len(found.specs) > 1, everything)
    for check in found.checks:
        lines += _wrapped(check.name, f"{check.status.replace('failed', 'FAILED')}: {check.detail}")
        lines += _some([f"    {problem}" for problem in check.problems], _SHOWN, everything)
    return printable("\n".join(lines))


def _headline(found: Inspection) -> str:
    statuses = Counter[str](check.status for check in found.checks)
    if found.verdict == "unproven":
        left = [each for method in found.methods.values() for each in method.fallbacks]
        why = (
            f". The first operator is on the CPU because {left[0].reason}"
            if left and not found.checks
            else ""
        )
        return f"unproven: {found.unproven}{why}"
    shown = [status for status in ("failed", "passed", "not checked") if statuses[status]]
    return f"{found.verdict} ({', '.join(f'{statuses[status]} {status}' for status in shown)})"


def _size(size: int) -> str:
    units = [(1e9, "GB"), (1e6, "MB"), (1e3, "kB")]
    return next((f"{size / unit:.1f} {name}" for unit, name in units if size >= unit), f"{size} bytes")


def _wrapped(label: str, text: str, column: int = 14) -> list[str]:
    first = f"  {label:<{column}} "
    return textwrap.wrap(text, _WIDTH, initial_indent=first, subsequent_indent=" " * len(first))


def _some(lines: list[str], limit: int, everything: bool) -> list[str]:
    if everything or len(lines) <= limit + 1:
        return lines
    return [*lines[:limit], f"    and {len(lines) - limit} more; --all shows them"]


def _spec(spec: Table | None, everything: bool) -> str:
    if spec is None:
        return f"{OTHER_SCHEMA}, so it is not decoded"
    return ", ".join(
        name if value is True else f"{name}={str(value).partition(' (')[0]}"
        for path, value in leaves(spec).items()
        for name in [path.rpartition("/")[2]]
        if everything or (value and path not in _IDLE)
    )


def _constants(constants: Table, everything: bool) -> str:
    shown = [
        f"{name.removeprefix('get_')}={format(value, '.6g') if isinstance(value, float) else value}"
        for name, value in constants.items()
        if everything or not isinstance(value, list)
    ]
    hidden = len(constants) - len(shown)
    return ", ".join(shown + ([f"and {count(hidden, 'list')}"] if hidden else []))


def _quantizer(settings: Mapping[str, object], everything: bool) -> str:
    """Unless `everything`, without what is off, and with long lists and the rules for submodules counted."""
    shown = []
    for key, value in settings.items():
        is_idle = value is False or value in ("default", []) or "/" in key or key in ("backend", "soc")
        if isinstance(value, list) and len(value) > _SHOWN and not everything:
            shown.append(f"{len(value)} {key}")
        elif everything or not is_idle:
            text = " ".join(map(str, value)) if isinstance(value, list) else value
            shown.append(key if value is True else f"{key}={text}")
    rules = {key.partition("/")[0] for key in settings if "/" in key}
    return ", ".join(shown + ([f"and {count(len(rules), 'rule')}"] if rules and not everything else []))


def _fallbacks(left: Sequence[Fallback], everything: bool) -> Iterator[str]:
    """Under each reason, its operators. Those of one source line are one row, whatever their layer."""
    reasons: dict[str, dict[tuple[str, str], list[str]]] = {}
    # A weight's dequantize only follows the operator that reads it.
    for each in sorted(left, key=lambda each: "dequantize" in each.op):
        reasons.setdefault(each.reason, {}).setdefault((each.op, each.source), []).append(each.module)
    shown = list(reasons.items())[: None if everything else _ROWS]
    for reason, places in shown:
        yield from _wrapped("  cpu", f"because {reason}", 12)
        rows = []
        for (operator, source), modules in places.items():
            named = list(dict.fromkeys(filter(None, modules)))
            if len(named) > 2 and not everything:
                named = [f"{named[0]} and {len(named) - 1} more"]
            times = f" x{len(modules)}" if len(modules) > 1 else ""
            where = (f" in {', '.join(named)}" if named else "") + (f" ({source})" if source else "")
            rows.append(f"{'':17}{operator}{times}{where}")
        yield from _some(rows, _ROWS, everything)
    if hidden := len(reasons) - len(shown):
        yield f"    and {count(hidden, 'more reason')}; --all shows them"


def _method(name: str, method: MethodSummary, several_specs: bool, everything: bool) -> Iterator[str]:
    operators = sum(method.cpu_operators.values())
    parts = [count(len(method.delegates), "delegate"), count(operators, "CPU operator")]
    yield f"  {name}: {', '.join(parts)}, {_size(method.planned_memory)} of planned memory"
    if method.without_qnn_passes:
        yield from _wrapped("  passes", recording.WITHOUT_PASSES, 12)
    if method.quantizer:
        yield from _wrapped("  quantizer", _quantizer(method.quantizer, everything), 12)
    delegates = [
        f"    delegate{n:<3}{each.backend}, {_size(each.size)}"
        + (f", spec {each.spec}" if several_specs and each.spec is not None else "")
        + (f", spill-fill {_size(each.spill_fill)}" if each.spill_fill else "")
        for n, each in enumerate(method.delegates)
    ]
    yield from _some(delegates, _SHOWN, everything)
    on_cpu = [f"    cpu        {operator} x{times}" for operator, times in method.cpu_operators.items()]
    # The file's own list also has what `to_executorch` added, and what was never given to the partitioner.
    if everything or not method.fallbacks or operators > len(method.fallbacks):
        yield from _some(on_cpu, _ROWS, everything)
    yield from _fallbacks(method.fallbacks, everything)
    for side, values in (("in", method.inputs), ("out", method.outputs)):
        # Without a role, a value is known by its position.
        labelled = [(each.role or str(n), each) for n, each in enumerate(values)]
        groups = itertools.groupby(labelled, lambda pair: id(pair) if everything else (pair[0], pair[1].type))
        rows = [
            _row(side, group[0][0], [each for _, each in group]) for _, run in groups if (group := [*run])
        ]
        yield from _some(rows, _ROWS, everything)
    kept = [f"    {'state' + f' x{n}' * (n > 1):<15}{kind}" for kind, n in Counter(method.state).items()]
    yield from _some(kept, _ROWS, everything)


def _row(side: str, label: str, values: Sequence[Value]) -> str:
    ports = [each.port for each in values if each.port]
    encodings = {port.encoding for port in ports}
    scales = [scale for port in ports for scale, _ in port.encodings if isinstance(scale, float)]
    if len(encodings) > 1 and scales:
        zeros = sorted({zero for port in ports for _, zero in port.encodings})
        zero = f"{zeros[0]} to {zeros[-1]}" if len(zeros) > 1 else zeros[0]
        encodings = {f"scale {min(scales):.4g} to {max(scales):.4g}, zero {zero}"}
    real = (
        f"{ports[0].dtype} in the binary, " if ports and not values[0].type.startswith(ports[0].dtype) else ""
    )
    more = ", ".join([*sorted(filter(None, encodings)), *values[0].properties])
    name = f"{label} x{len(values)}" if len(values) > 1 else label
    return f"    {side:<4}{name:<11}{values[0].type:<24} {real}{more}".rstrip(", ")
