"""The `parity` fixture."""

import re
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness.engine.devices.leasing import Devices
from harness.engine.engine import Engine
from harness.formats import golden_file
from harness.formats.cases.ad_hoc import FlowLike, ad_hoc
from harness.formats.cases.case import Case
from harness.formats.cases.project import Project
from harness.formats.errors import FlowAbsentError, UnprovenError, UsageError
from harness.formats.files import digest
from harness.formats.layers import Layer
from harness.formats.redaction import printable
from harness.formats.verdict import Verdict
from harness.gate import golden_updates, proving
from harness.gate.evidence import Fingerprints
from harness.interfaces.plugin.snapshots import extension
from harness.interfaces.render import costs
from harness.interfaces.render.terminal import render, since_golden
from harness.verify import case_check
from harness.verify import goldens as taking


def make_engine(option: Namespace, jobs: int | None) -> Engine:
    with _as_failure():
        folder, sdk = (path and Path(path) for path in (option.parity_build_folder, option.parity_sdk))
        device = Devices.from_options(option.parity_device, folder, sdk)
        return Engine(
            use_cache=not option.parity_no_cache, jobs=jobs, timeout=option.parity_timeout, device=device
        )


@contextmanager
def _as_failure() -> Iterator[None]:
    try:
        yield
    except (UsageError, UnprovenError) as error:
        raise pytest.fail.Exception(str(error), pytrace=False) from None


class Parity:
    """Each method fails the test unless the verdict is `identical` or `equivalent`."""

    def __init__(
        self,
        request: pytest.FixtureRequest,
        engine: Engine,
        project: Callable[[], Project],
        keep: Callable[[str], None],
    ) -> None:
        """`keep` takes a piece of evidence to the process that saves it."""
        self._request, self._engine, self._option = request, engine, request.config.option
        self._project, self._keep = project, keep
        self._compared = 0

    def check(self, case: str) -> Verdict:
        """A declared case. Its verdict is kept as evidence for the gate."""
        with _as_failure():
            project = self._project().with_cost(self._option.parity_cost)
            chosen = project.case(case)
            self._update_if_asked(project.as_declared, project.as_declared.case(case))
            fingerprints = Fingerprints(self._engine, project)
            found = proving.prove_case(self._engine, project, chosen, fingerprints, self._option.parity_layer)
        self._keep(found.model_dump_json())
        return self._passed(found.verdict)

    def compare(
        self,
        reference: FlowLike,
        candidate: FlowLike,
        *,
        name: str | None = None,
        allow: Sequence[Layer] = (),
        sqnr: float | None = None,
        budget: Mapping[str, int | str] | None = None,
    ) -> Verdict:
        """Two functions or commands. Their golden is named after the test, unless `name` is given."""
        root = self._request.config.rootpath
        with _as_failure():
            project, case = ad_hoc(
                root, name or self._golden_name(), reference, candidate, allow=allow, sqnr=sqnr, budget=budget
            )
            project = project.with_cost(self._option.parity_cost)
            self._update_if_asked(project, case)
            return self._passed(
                case_check.check(self._engine, project, case, layer=self._option.parity_layer)
            )

    def golden(self, case: str) -> None:
        """The reference flow alone, against its syrupy snapshot. Unlike `check`, it must have one."""
        with _as_failure():
            project = self._project().as_declared
            self._assert_golden(project, project.case(case))

    def _golden_name(self) -> str:
        """Of this call in this test. Format 1 knew a test by its file's and its own name alone."""
        node, folder = self._request.node, self._request.config.rootpath / "golden" / "tests"
        self._compared += 1
        place = node.nodeid.partition("::")[2].replace("::", "-")
        old, new = (
            re.sub(r"[^a-z0-9_]+", "-", f"{node.path.stem}-{each}".lower()).strip("-_")
            for each in (node.name, place)
        )
        new = f"{new[:90]}-{digest(node.nodeid, self._compared)[:8]}"
        if self._updating or golden_file.path_of(folder, new).exists():
            return new
        stored = golden_file.load(folder, old[:100])
        return old[:100] if stored and stored.format == 1 else new

    def _update_if_asked(self, project: Project, case: Case) -> None:
        if self._updating:
            self._assert_golden(project, case)

    @property
    def _updating(self) -> bool:
        return bool(self._option.update_snapshots or self._option.update_new_snapshots_only)

    def _assert_golden(self, project: Project, case: Case) -> None:
        if case.refusal:
            if not self._updating:
                # It has no golden, and the refusal is what there is to assert.
                self._passed(case_check.check(self._engine, project, case))
            return
        if self._updating:
            golden_updates.refuse_in_ci("--snapshot-update")
            golden_updates.refuse_if_anothers(project, case)
        stored = None if self._updating else taking.load(project, case)
        try:
            if stored and (stored.format == 1 or not case_check.reference_of(project, case, stored)):
                # syrupy's equality is not enough for format 1, or for a flow with no reference.
                self._passed(case_check.check(self._engine, project, case))
                return
            proposal = golden_updates.propose(
                self._engine, project, case, self._option.parity_reason or "pytest --snapshot-update"
            )
        except FlowAbsentError:
            if self._updating:
                raise
            # With the reference gone, it is the candidate that is held to the golden, waivers and all.
            self._passed(case_check.check(self._engine, project, case))
            return
        renew = bool(self._option.update_snapshots and proposal.gains)
        snapshot = self._request.getfixturevalue("snapshot").use_extension(
            extension(project.goldens, case.name, proposal.pending, renew=renew)
        )
        if proposal.golden != snapshot:
            lines = [f"{case.name} does not match its golden", *since_golden(proposal.toolchain_changes)]
            pytest.fail("\n".join([*map(printable, lines), *snapshot.get_assert_diff()]), pytrace=False)

    def _passed(self, verdict: Verdict) -> Verdict:
        self._request.node.user_properties += [
            ("verdict", verdict.verdict),
            ("layers", " ".join(verdict.layers)),
        ]
        if verdict.cost:
            self._request.node.user_properties.append(
                ("cost", printable("\n".join(costs.lines(verdict.cost))))
            )
        if not verdict.passed:
            pytest.fail(render(verdict), pytrace=False)
        return verdict
