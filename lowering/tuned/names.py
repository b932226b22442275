"""Names for a graph's operators that hold from one export to the next: `MODULE:OPERATOR#N`."""

import functools
import re
from collections import Counter
from collections.abc import Collection, Iterator

from torch import fx


def of(graph: fx.Graph) -> dict[fx.Node, str]:
    """Each input and operator. N counts from 0 among those of one kind in one module."""
    names, counts = {}, Counter[str]()
    for node in graph.nodes:
        if node.op == "placeholder":
            stem = ":input"
        elif node.op == "call_function":
            module, _ = [("", ""), *node.meta.get("nn_module_stack", {}).values()][-1]
            # Dynamo reaches the modules of a replaced `forward` through that method.
            module = module.replace(".forward.__self__", "")
            stem = f"{module}:{node.target.__name__.partition('.')[0]}"
        else:
            continue
        names[node] = f"{stem}#{counts[stem]}"
        counts[stem] += 1
    return names


@functools.cache
def _compiled(pattern: str) -> re.Pattern[str]:
    literal = re.escape(pattern).replace(r"\*", "[^.:#]*")
    return re.compile(literal + ("" if "#" in pattern else r"#\d+" if ":" in pattern else "[.:].*"))


def matches(pattern: str, name: str) -> bool:
    """A module stands for all that is in it, and `*` for one part of a path."""
    return not pattern or bool(_compiled(pattern).fullmatch(name))


def patterns(chosen: Collection[str], among: Collection[str]) -> list[str]:
    """Few patterns that match the `chosen` names, and no other of `among`."""
    others = [name for name in among if name not in chosen]
    is_safe = functools.cache(lambda pattern: not any(matches(pattern, name) for name in others))
    found: list[str] = []
    for name in among:
        if name in chosen and not any(matches(pattern, name) for pattern in found):
            found.append(next(filter(is_safe, _widest_first(name))))
    return found


def in_every_layer(name: str) -> str:
    return re.sub(r"(?<=\.)\d+(?=[.:]|$)", "*", name)


def _widest_first(name: str) -> Iterator[str]:
    parts = name.partition(":")[0].split(".")
    modules = [".".join(parts[: n + 1]) for n in range(len(parts)) if parts[n]]
    exact = [*modules, name.partition("#")[0], name]
    yield from map(in_every_layer, exact)
    yield from exact
