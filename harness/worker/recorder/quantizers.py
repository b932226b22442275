"""A QnnQuantizer's settings, as one flat table that is the same in every run.

Releases differ in which settings they have. One that is missing is left out.
"""

import dataclasses
import enum
import functools
import inspect
from collections.abc import Iterable, Mapping

Settings = dict[str, object]
# Each key, and the attribute that holds it: of a ModuleQConfig, of a recipe's strategy, and of the quantizer.
_COMMON = {
    "precision": "quant_dtype",
    "qat": "is_qat",
    "observer": "act_observer",
    "symmetric": "act_symmetric",
}
_CONFIG = _COMMON | {
    "conv_per_channel": "is_conv_per_channel",
    "linear_per_channel": "is_linear_per_channel",
    "embedding_per_channel": "is_embedding_per_channel",
    "eps": "eps",
}
_STRATEGY = _COMMON | {"granularity": "granularity"}
_RULE = _STRATEGY | {"operators": "targets", "modules": "patterns", "priority": "priority"}
_QUANTIZER = {
    "backend": "backend",
    "soc": "soc_info.soc_model",
    "linear_to_conv": "_convert_linear_to_conv2d",
}
_SPECS = ("input_activation", "output_activation", "weight")
_SPEC = ("dtype", "quant_min", "quant_max", "qscheme", "observer_or_fake_quant_ctr")
_MISSING = object()


def describe(given: object) -> Settings:
    """Empty if `given` is no QnnQuantizer, and is not composed of one."""
    candidates = [given, *_items(given, "quantizers")]
    quantizer = next((each for each in candidates if hasattr(each, "default_quant_config")), None)
    if quantizer is None:
        return {}
    # With a recipe, the quantizer ignores its other settings.
    recipe = _get(quantizer, "_recipe", None)
    annotations = _readable(_items(recipe or quantizer, "custom_quant_annotations"))
    chosen = _recipe(recipe) if recipe else _configs(quantizer)
    return chosen | {"custom_annotations": annotations} | _read(quantizer, _QUANTIZER)


def _configs(quantizer: object) -> Settings:
    settings = _config(_get(quantizer, "default_quant_config"))
    for n, entry in enumerate(_items(quantizer, "submodule_qconfig_list")):
        if isinstance(entry, tuple | list):
            settings |= _under(f"submodule{n}", {"matches": _predicate(entry[0])} | _config(entry[1]))
    blocks = _get(quantizer, "block_size_map")
    sizes = {name: _shape(size) for name, size in blocks.items()} if isinstance(blocks, Mapping) else {}
    distinct = sorted(set(sizes.values()))
    unused = set(_items(quantizer, "supported_ops")) - set(_items(quantizer, "quant_ops"))
    return settings | {
        "block_sizes": distinct,
        "block_nodes": sorted(f"{name} {size}" if distinct[1:] else name for name, size in sizes.items()),
        "discarded_nodes": _readable(set(_items(quantizer, "discard_nodes"))),
        "discarded_operators": _readable(unused),
    }


def _config(config: object) -> Settings:
    """Also each spec that was replaced by hand, and so does not follow from the other settings."""
    settings = _read(config, _CONFIG)
    if dataclasses.is_dataclass(config) and not isinstance(config, type):
        usual = dataclasses.replace(config)
        for role in _SPECS:
            actual, expected = (_spec(_get(each, f"quant_config.{role}")) for each in (config, usual))
            if actual != expected:
                settings[f"custom_{role}"] = actual
    return settings


def _spec(spec: object) -> str:
    return " ".join(str(_readable(value)) for name in _SPEC if (value := _get(spec, name, None)) is not None)


def _recipe(recipe: object) -> Settings:
    def strategy(each: object, table: Mapping[str, str]) -> Settings:
        extra = _get(each, "extra_kwargs")
        size = extra.get("block_size") if isinstance(extra, Mapping) else None
        return _read(each, table) | ({"block_sizes": [_shape(size)]} if size else {})

    settings = strategy(_get(recipe, "_default_strategy"), _STRATEGY)
    for n, each in enumerate(_items(recipe, "_strategies")):
        settings |= _under(f"recipe{n}", strategy(each, _RULE))
    return settings


def _predicate(predicate: object) -> str:
    """ExecuTorch's two predicates are closures over the name that they look for."""
    name = str(_readable(predicate))
    if inspect.isfunction(predicate) and predicate.__module__.startswith("executorch."):
        sought = ", ".join(str(_readable(cell.cell_contents)) for cell in predicate.__closure__ or ())
        return f"{predicate.__qualname__.partition('.')[0]}({sought})"
    return name


def _readable(value: object) -> object:
    """Never a `repr`, which may hold an address."""
    if isinstance(value, enum.Enum):
        return value.name.removeprefix("use_")
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | tuple):
        return [_readable(each) for each in value]
    if isinstance(value, set | frozenset):
        return sorted(map(_readable, value), key=str)
    # An observer's `with_args` keeps a partial in `p`.
    if isinstance(partial := getattr(value, "p", value), functools.partial):
        given = [f"{key}={_readable(each)}" for key, each in sorted(partial.keywords.items())]
        return f"{_readable(partial.func)}({', '.join(given)})"
    if hasattr(value, "_schema") or type(value).__module__ == "torch":
        return str(value).removeprefix("torch.") if not hasattr(value, "shape") else "a tensor"
    return getattr(value, "__name__", type(value).__name__)


def _shape(size: object) -> str:
    return "x".join(map(str, size)) if isinstance(size, Iterable) else str(size)


def _under(prefix: str, settings: Settings) -> Settings:
    return {f"{prefix}/{key}": value for key, value in settings.items()}


def _read(owner: object, table: Mapping[str, str]) -> Settings:
    values = {key: _get(owner, path) for key, path in table.items()}
    return {
        key: "default" if value is None else _readable(value)
        for key, value in values.items()
        if value is not _MISSING
    }


def _get(owner: object, path: str, default: object = _MISSING) -> object:
    return functools.reduce(lambda inner, name: getattr(inner, name, default), path.split("."), owner)


def _items(owner: object, name: str) -> list[object]:
    """An iterator is left alone, since reading it would use it up."""
    found = _get(owner, name)
    return list(found) if isinstance(found, list | tuple | set | frozenset) else []
