"""Reads upstream definitions as text, and digests them.

Text is the same under every Python, where a syntax tree's dump is not. It is cut out with regular
expressions, because parsing these files would add half a second to each export.
"""

import hashlib
import re
from collections.abc import Iterable
from functools import cache
from importlib.util import find_spec, resolve_name
from pathlib import Path

# Strings and comments are matched only to be stepped over: their lines may have any indentation.
_TOKEN = re.compile(
    r'''\#[^\n]* | """(?:\\.|[^\\])*?""" | "(?:\\.|[^"\\\n])*" '''
    r"""| '''(?:\\.|[^\\])*?''' | '(?:\\.|[^'\\\n])*' """
    r"| (?P<open>[(\[{]) | (?P<close>[)\]}]) | \n(?P<indent>[ ]*)(?=[^\s\#])",
    re.VERBOSE | re.DOTALL,
)
_HEADER = re.compile(r"( *)(?:def|class)")
_IMPORT = re.compile(r"from ([\w.]+) import (?:\(([^)]*)\)|(.*))")


def digest(references: Iterable[str]) -> str:
    return hashlib.sha256("\0".join(map(source, references)).encode()).hexdigest()[:12]


@cache
def source(reference: str) -> str:
    """The text of `module:Class.function`, of a module, or of a package's modules. Empty if there is none.

    A name that the module imports is followed to its definition.
    """
    module, _, path = reference.partition(":")
    try:
        spec = find_spec(module)
        if spec is None or spec.origin is None:
            return ""
        file = Path(spec.origin)
        files = sorted(file.parent.glob("*.py")) if spec.submodule_search_locations and not path else [file]
        text = "".join(each.read_text(encoding="utf-8") for each in files)
    except (ImportError, OSError, ValueError):
        return ""
    if found := cut(text, path):
        return found
    home = _imported_from(text, path.partition(".")[0])
    return source(f"{resolve_name(home, spec.parent)}:{path}") if home else ""


def cut(text: str, path: str) -> str:
    """Every definition of the dotted name `path` in `text`, with its decorators."""
    for name in filter(None, path.split(".")):
        mentions = re.finditer(rf" {name}\b", text)
        text = "\n".join(filter(None, (_definition(text, mention.start()) for mention in mentions)))
    return text


def _definition(text: str, mention: int) -> str:
    start = text.rfind("\n", 0, mention) + 1
    if not (header := _HEADER.fullmatch(text, start, mention)):
        return ""
    margin = header[1]
    return text[_with_decorators(text, start, margin) : _end(text, mention, len(margin))].rstrip()


def _with_decorators(text: str, start: int, margin: str) -> int:
    above = start
    while above:
        end, above = above, text.rfind("\n", 0, above - 1) + 1
        line = text[above:end]
        if line.startswith(f"{margin}@"):
            start = above
        elif not line.startswith((f"{margin} ", f"{margin})", f"{margin}#")):
            break
    return start


def _end(text: str, start: int, indent: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += (token.lastgroup == "open") - (token.lastgroup == "close")
        if token.lastgroup == "indent" and not depth and len(token["indent"]) <= indent:
            return token.start()
    return len(text)


def _imported_from(text: str, name: str) -> str | None:
    for home, bracketed, bare in _IMPORT.findall(text):
        if name in map(str.strip, re.sub("#.*", "", bracketed or bare).split(",")):
            return str(home)
    return None
