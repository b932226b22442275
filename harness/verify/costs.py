"""A record's cost, and what a budget makes of two of them."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from harness.compare import cost as compare_cost
from harness.compare import records
from harness.compare.findings import Findings
from harness.formats.cases.budget import Budget
from harness.formats.cost import FILE, Cost, Heard, MethodCost, Traffic
from harness.formats.errors import UsageError
from harness.formats.files import read_limited
from harness.formats.journal import Journal
from harness.formats.layers import Layer, down_to
from harness.formats.pte import program, timestamps
from harness.formats.pte.flatbuffer import Span
from harness.formats.pte.regions import region_digest
from harness.formats.record import Record
from harness.formats.redaction import redact, without_folders
from harness.formats.traffic import suffixes
from harness.formats.verdict import Costed

_HEARD = TypeAdapter(list[Heard], config={"defer_build": True})


def refuse_uncompiled(layer: Layer, option: str) -> None:
    if "program" not in down_to(layer):
        raise UsageError(f"{option} needs compiled files, and this stops at the {layer} layer; drop one")


def attach(journal: Journal, folder: Path, environment: Mapping[str, str]) -> list[Heard]:
    """Keep in the record at `folder` what the compiler was heard to say."""
    heard = [
        Heard(**each | {"lack": without_folders(redact(each["lack"], environment))[:300]})
        for each in journal.read("traffic").values()
    ]
    (folder / FILE).write_bytes(_HEARD.dump_json(heard, indent=1))
    return heard


def has_traffic(record: Record) -> bool:
    return not record.bare and (record.folder / FILE).exists()


def _heard(record: Record) -> dict[str, Heard]:
    try:
        every = _HEARD.validate_json(read_limited(record.folder / FILE))
    except ValidationError as error:
        raise UsageError(f"{record.folder / FILE} is damaged; record it again") from error
    # A flow may compile a binary, and then wrap it as one that was compiled elsewhere.
    return {each.binary: each for each in sorted(every, key=lambda each: not each.lack)}


def of(record: Record, names: Mapping[str, str], *, traffic: bool = True) -> Cost:
    """`names` renames components. If a flow saves some of its programs, only those count."""
    parts = record.index.components
    files = {name: file for name, file in record.files.items() if parts[name].saved} or record.files
    heard = _heard(record) if traffic and has_traffic(record) else None
    methods = {}
    for component, file in files.items():
        read = program.read(file)
        for name, method in read.methods.items():
            for soc in _socs(method):
                found = (
                    "`record --cost` its export" * traffic
                    if heard is None
                    else _traffic(read, name, soc, heard)
                )
                methods[f"{names.get(component, component)}/{name}{soc}"] = MethodCost(
                    delegates=len(method.delegates),
                    cpu_operators=len(method.cpu_operators),
                    traffic=found if isinstance(found, Traffic) else None,
                    unmeasured=found if isinstance(found, str) else "",
                )
    size = sum(file.stat().st_size for file in (*files.values(), *record.data_files.values()))
    return Cost(size=size, methods=methods)


def _socs(method: program.Method) -> list[str]:
    socs = (soc for each in method.delegates for soc in each.socs)
    return suffixes([soc["soc_model"].partition(" ")[0] for soc in socs if soc])


def _traffic(file: program.Program, method: str, soc: str, heard: Mapping[str, Heard]) -> Traffic | str:
    """The figures of these very bytes, or why there are none."""
    found = []
    for delegate in file.methods[method].delegates:
        if delegate.backend != program.QNN:
            continue
        header = timestamps.HEADER_BYTES if delegate.cache_key else 0
        body = Span(delegate.blob.start + header, delegate.blob.size - header)
        if (said := heard.get(region_digest(file, [body]))) is None:
            return "the recorder did not see its context binary being compiled"
        graphs = [name for name in said.graphs if name.endswith(soc)]
        graph = graphs[0] if len(graphs) == 1 else method + soc
        if graph not in said.graphs:
            return said.lack or f"its context binary has no graph named {method}"
        found.append(said.graphs[graph])
    return Traffic(**{name: sum(getattr(each, name) for each in found) for name in Traffic.model_fields})


def of_pair(reference: Record, candidate: Record, names: Mapping[str, str], *, traffic: bool) -> list[Cost]:
    """`names` renames the reference's components, and the candidate's take their counterparts' names."""
    theirs = {other: names.get(own, own) for own, other in records.pair(reference, candidate).items()}
    return [of(reference, names, traffic=traffic), of(candidate, theirs, traffic=traffic)]


def named(name: str, cost: Cost) -> Costed:
    return Costed(name=name, size=cost.size, methods=cost.methods)


def hold(found: Findings, budget: Budget, reference: Costed, candidate: Costed) -> None:
    for side in (reference, candidate):
        found.failures += compare_cost.unmeasured(budget, side.name, side)
    hold_known(found, budget, reference, candidate)


def hold_known(found: Findings, budget: Budget, reference: Costed, candidate: Costed) -> None:
    """Only the figures that both have."""
    found.differences += compare_cost.overruns(budget, reference.name, reference, candidate)
