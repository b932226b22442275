"""A pass configuration, written as changes to the defaults of ExecuTorch's QNN pass manager."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, field

from executorch.backends.qualcomm._passes.qnn_pass_manager import get_qnn_pass_manager_cls
from executorch.backends.qualcomm.utils.constants import (
    QCOM_PASS_ACTIVATE_KEY,
    QCOM_PASS_ARGS_KWARGS_DEFAULTS_KEY,
)

from lowering.errors import LoweringError
from lowering.specs import BACKEND_TYPES, Backend


@dataclass(frozen=True)
class PassSetting:
    """How one edge pass departs from its default. A pass that is not among the defaults is added."""

    active: bool = True
    arguments: Mapping[str, object] = field(default_factory=dict)
    after: tuple[type, ...] = ()
    """Passes that must run first, in addition to those that ExecuTorch names."""
    only_after: bool = False
    """`after` takes the place of those that ExecuTorch names."""


@dataclass(frozen=True)
class PassConfig:
    settings: Mapping[type, PassSetting] = field(default_factory=dict)
    base: Backend = "htp"
    """The backend whose default passes the settings change."""


def pass_tables(config: PassConfig) -> tuple[dict[type, dict[str, object]], dict[type, list[type]]]:
    """ExecuTorch's `passes_job` and `dep_table`. It writes into them, so each graph needs its own."""
    manager = get_qnn_pass_manager_cls(BACKEND_TYPES[config.base])
    jobs = manager.get_capture_program_passes()
    edges = manager.get_passes_dependency_for_capture_program()
    for pass_, setting in config.settings.items():
        _check_arguments(pass_, setting)
        job = jobs.setdefault(pass_, {QCOM_PASS_ARGS_KWARGS_DEFAULTS_KEY: {}})
        job[QCOM_PASS_ACTIVATE_KEY] = setting.active
        job[QCOM_PASS_ARGS_KWARGS_DEFAULTS_KEY].update(setting.arguments)
        if setting.after:
            kept = () if setting.only_after else edges.get(pass_, ())
            edges[pass_] = list(dict.fromkeys([*kept, *setting.after]))
    return jobs, edges


def _check_arguments(pass_: type, setting: PassSetting) -> None:
    try:
        inspect.signature(pass_).bind_partial(**setting.arguments)
    except TypeError as error:
        raise LoweringError(f"{pass_.__name__} {error}; see its constructor") from None
