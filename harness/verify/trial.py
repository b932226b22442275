"""The checks on one file that need the emulator."""

from collections.abc import Iterator

import numpy as np

from harness.compare.outputs import is_exact
from harness.engine.engine import Engine
from harness.formats import tensors
from harness.formats.defaults import DIRTY
from harness.formats.errors import CannotRunError, RefusedError
from harness.formats.pte.decoders import DECODE, signature
from harness.formats.pte.program import Program
from harness.formats.record import Record
from harness.formats.samples import columns
from harness.formats.tensors import LOGITS, Array, cache_layer
from harness.verify import inputs, runs
from harness.verify.soundness import Check, count, outcome

EXECUTION, _STATE = "execution", "state"
_QNN = "[Qnn ExecuTorch]"
"""In the errors that come from the delegate."""
_TOKENS = np.array([1, 2, 3])
# A model may be made for pixels, and see no difference between small values.
_LOUDER = 255


def checks(engine: Engine, record: Record, program: Program) -> list[Check]:
    """`record` has this one file. A run that times out or is killed raises UnprovenError."""
    stateful = runs.stateful(engine, record, {})
    samples = inputs.samples([(record, {})], {}, stateful)
    first = samples.first | ({"tokens": _TOKENS} if signature(program, DECODE) else {})

    def run(arrays: inputs.Arrays, fill: int = DIRTY) -> dict[str, Array]:
        np.savez(file := engine.scratch() / runs.INPUTS, allow_pickle=False, **arrays)
        return tensors.load(runs.outputs(engine, record.files, file, program.path.name, fill=fill)[0]).tensors

    given = first | samples.more
    try:
        try:
            found = run(given)
        except RefusedError as error:
            # A variation may be no valid input of this model, but QNN must take each length that it declares.
            if _QNN in str(error) and any(
                x.dynamic for each in program.methods.values() for x in each.inputs
            ):
                raise
            found = run(given := first)
    except CannotRunError as error:
        return unmade(str(error).partition(";")[0], has_state=bool(stateful))
    except RefusedError as error:
        cause, *log = str(error).splitlines()
        if samples.weak and _QNN not in str(error):
            return unmade(f"it does not take guessed inputs: {cause}", has_state=bool(stateful))
        failed = Check(name=EXECUTION, status="failed", detail="it does not execute", problems=(cause, *log))
        return [failed, *unmade("it does not execute", has_state=bool(stateful))[1:]]
    stuck = list(_stuck(found))
    if stuck:
        louder = {key: x * _LOUDER if x.dtype.kind == "f" else x for key, x in given.items()}
        stuck = [each for each in _stuck(run(louder)) if each in stuck]
    problems = [f"the outputs of {name.partition('/')[2] or DECODE} ignore its inputs" for name in stuck]
    once = "it runs, but variations on its inputs do not" if given is first and samples.more else ""
    execution = outcome(
        EXECUTION, problems, once, f"the emulator runs {count(len(program.methods), 'method')}"
    )
    if not stateful:
        return [execution, *unmade("", has_state=False)[1:]]
    zeroed = run(given, 0)
    moved = [key for key in found if not np.array_equal(found[key], zeroed[key], equal_nan=True)]
    problems = [
        f"{key.partition('/')[2]} depends on memory that nothing has initialised" for key in moved[:1]
    ]
    return [execution, outcome(_STATE, problems, "", "no output depends on what memory held before")]


def unmade(reason: str, *, has_state: bool) -> list[Check]:
    stateless = Check(name=_STATE, status="does not apply", detail="no method keeps any")
    return [outcome(EXECUTION, [], reason, ""), outcome(_STATE, [], reason, "") if has_state else stateless]


def _stuck(outputs: dict[str, Array]) -> Iterator[str]:
    """The methods whose every output is the same in each call. A class index alone may well be."""
    methods: dict[str, list[list[Array]]] = {}
    for name, column in columns(outputs).items():
        if cache_layer(name) is None:
            calls = [row for each in column for row in each] if name.endswith(f"/{LOGITS}") else column
            methods.setdefault(name.rpartition("/")[0], []).append(calls)
    for method, results in methods.items():
        same = all(np.array_equal(each[0], x, equal_nan=True) for each in results for x in each)
        if same and any(len(each) > 1 and not is_exact(each[0]) for each in results):
            yield method
