"""The `parity` fixture."""

import re
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import pytest

from harness.cases.ad_hoc import FlowLike, ad_hoc
from harness.cases.case import Case
from harness.cases.project import Project
from harness.checks import cases
from harness.compare.verdict import Verdict
from harness.devices import Devices
from harness.errors import FlowAbsentError, UnprovenError, UsageError
from harness.gate import goldens, proving
from harness.gate.evidence import Fingerprints
from harness.layers import Layer
from harness.plugin import EVIDENCE, project_of
from harness.plugin.snapshots import extension
from harness.render.terminal import render
from harness.work.engine import Engine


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

    def __init__(self, request: pytest.FixtureRequest, engine: Engine) -> None:
        self._request, self._engine, self._option = request, engine, request.config.option

    def check(self, case: str) -> Verdict:
        """A declared case. Its verdict is kept as evidence for the gate."""
        with _as_failure():
            project = project_of(self._request.config)
            chosen = project.case(case)
            self._update_if_asked(project, chosen)
            fingerprints = Fingerprints(self._engine, project)
            found = proving.prove_case(self._engine, project, chosen, fingerprints, self._option.parity_layer)
        self._request.node.stash.setdefault(EVIDENCE, []).append(found.model_dump_json())
        return self._passed(found.verdict)

    def compare(
        self,
        reference: FlowLike,
        candidate: FlowLike,
        *,
        name: str | None = None,
        allow: Sequence[Layer] = (),
        sqnr: float | None = None,
    ) -> Verdict:
        """Two functions or commands. Their golden is named after the test, unless `name` is given."""
        node = self._request.node
        name = name or re.sub(r"[^a-z0-9_]+", "-", f"{node.path.stem}-{node.name}".lower()).strip("-_")[:100]
        with _as_failure():
            project, case = ad_hoc(
                self._request.config.rootpath, name, reference, candidate, allow=allow, sqnr=sqnr
            )
            self._update_if_asked(project, case)
            return self._passed(cases.check(self._engine, project, case, layer=self._option.parity_layer))

    def golden(self, case: str) -> None:
        """The reference flow alone, against its syrupy snapshot. Unlike `check`, it must have one."""
        with _as_failure():
            project = project_of(self._request.config)
            self._assert_golden(project, project.case(case))

    def _update_if_asked(self, project: Project, case: Case) -> None:
        if self._updating:
            self._assert_golden(project, case)

    @property
    def _updating(self) -> bool:
        return bool(self._option.update_snapshots or self._option.update_new_snapshots_only)

    def _assert_golden(self, project: Project, case: Case) -> None:
        if case.refusal:
            return
        if self._updating:
            goldens.refuse_in_ci("--snapshot-update")
        reason = self._option.parity_reason or "pytest --snapshot-update"
        try:
            proposed = goldens.propose(self._engine, project, case, reason)
        except FlowAbsentError:
            if self._updating:
                raise
            # With the reference gone, it is the candidate that is held to the golden, waivers and all.
            self._passed(cases.check(self._engine, project, case))
            return
        snapshot = self._request.getfixturevalue("snapshot").use_extension(
            extension(project.goldens, case.name)
        )
        if proposed != snapshot:
            pytest.fail(
                "\n".join([f"{case.name} does not match its golden", *snapshot.get_assert_diff()]),
                pytrace=False,
            )

    def _passed(self, verdict: Verdict) -> Verdict:
        self._request.node.user_properties += [
            ("verdict", verdict.verdict),
            ("layers", " ".join(verdict.layers)),
        ]
        if not verdict.passed:
            pytest.fail(render(verdict), pytrace=False)
        return verdict
