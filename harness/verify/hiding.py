"""The files that deleting a reference flow would remove, which the candidate must be able to do without."""

import glob
import os
from pathlib import Path

from harness.formats.cases.case import Case, Flow
from harness.formats.cases.project import Project
from harness.formats.errors import UsageError
from harness.formats.flows import BUILT_IN_FLOWS
from harness.formats.installed import LEGACY_FLOW, legacy_files
from harness.formats.paths import is_script, is_shell_script, named_by, paths_in, walk
from harness.verify import sources
from harness.verify.sides import Hidden, Result


def _scripts(project: Project, flow: Flow, result: Result) -> set[str]:
    """What the flow's declaration starts. An interpreter or an installed tool is no part of the flow."""
    named = paths_in([*flow.command, flow.function or ""], str(project.root))
    scripts = [path for path in named if is_script(path) and not path.endswith("Makefile")]
    return _own([*scripts, *result.usage.entry])


def _entry(project: Project, flow: Flow, result: Result) -> set[str]:
    """The first of those. Two flows may be one script with other arguments, and that script stays."""
    words = (os.path.join(project.root, word) for word in flow.command)
    return _own([*[path for path in words if is_script(path)][:1], *result.usage.entry])


def _own(paths: list[str]) -> set[str]:
    installed = ("/site-packages/", "/bin/python")
    return {os.path.realpath(path) for path in paths if not any(part in path for part in installed)}


def is_needed(case: Case) -> bool:
    """Whether the candidate could rely on the reference's files without a check showing it."""
    row = BUILT_IN_FLOWS.get(case.candidate)
    return row is None or (case.reference == "legacy" and row.hidden != LEGACY_FLOW)


def of_reference(project: Project, reference: Result, candidate: Result) -> Hidden:
    if candidate.flow in BUILT_IN_FLOWS:
        return Hidden(modules=LEGACY_FLOW)
    ours, theirs = project.declared.flows.get(reference.flow), project.declared.flows[candidate.flow]
    if ours is None:
        return Hidden(frozenset(_real(legacy_files())))
    # The reference's outputs go stale with it.
    with sources.opened(project) as known:
        earlier = known.written_only_by(reference.flow)
    files = _own([*reference.usage.written, *earlier]) - _own(candidate.usage.written)
    # Native code, such as torch.save's, writes unseen.
    began, ended = reference.usage.began, reference.usage.ended
    files |= _own([path for path, changed in candidate.usage.read.items() if began <= changed <= ended])
    files = {path for path in files if "/__pycache__/" not in path and "/.cache/" not in path}
    if ours.files is None:
        kept = _entry(project, theirs, candidate)
        files |= _scripts(project, ours, reference) - kept
        # A script is shared only if both start it in the same way, and not one through another script.
        scripts = reference.usage.scripts.items()
        files |= (
            _own([path for path, depth in scripts if candidate.usage.scripts.get(path, depth + 1) > depth])
            - kept
        )
    for pattern in ours.files or ():
        if not (found := glob.glob(os.path.join(glob.escape(str(project.root)), pattern), recursive=True)):
            raise UsageError(f"flows.{reference.flow}.files has {pattern!r}, which matches no file")
        files |= _real([file for path in found for file in walk(Path(path))])
    function = ""
    if ours.function and theirs.function and reference.usage.entry == candidate.usage.entry:
        function, other = (
            flow.rpartition(":")[2].partition(".")[0] for flow in (ours.function, theirs.function)
        )
        function = "" if function == other else function
    return Hidden(frozenset(files), function)


def _real(files: list[Path]) -> set[str]:
    return {str(file.resolve()) for file in files}


def needed(project: Project, case: Case, hidden: Hidden, candidate: Result) -> list[str]:
    """The hidden files that the candidate needs. A shell cannot be denied one, so its scripts are read."""
    if (flow := project.declared.flows.get(case.candidate)) is None:
        return []
    if case.reference in BUILT_IN_FLOWS and case.reference != "legacy":
        return [
            f"{case.reference} cannot be hidden from {case.candidate}: of the built-in flows, only legacy can"
        ]
    started = named_by(flow.command, str(project.root))
    scripts = filter(is_shell_script, {*started, *candidate.usage.named})
    mentioned = {path for script in scripts for path in named_by([script], str(project.root))}
    asked = [*started, *mentioned, *(candidate.usage.refused if candidate.problem else ())]
    return [
        f"{case.candidate} needs {os.path.relpath(path, project.root)}, which goes with {case.reference}"
        for path in sorted(hidden.files.intersection(map(os.path.realpath, asked)))
    ]
