"""Makes text from elsewhere safe to show: takes secrets out of it, and escapes control characters."""

import base64
import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping
from urllib.parse import quote, quote_plus

_SECRET_NAME = re.compile(r"TOKEN(?!IZER)|SECRET|PASS|KEY|AUTH|CREDENTIAL|COOKIE|_PWD|_PAT$", re.IGNORECASE)
_URL_PASSWORD = re.compile(r"(?<=://)[^/\s@]+(?=@)")
# Secrets that come from a file or a command line, and so are known only by their form.
_FORMS = re.compile(
    r"\b(hf_[A-Za-z0-9]{20,}|gh[pousr]_\w{20,}|github_pat_\w+|glpat-[\w-]+|sk-[\w-]{20,}|AKIA[A-Z0-9]{16})"
    r"|(?:(?<=Bearer )|(?<=Basic ))[\w.~+/=-]{16,}"
    rf"|{_URL_PASSWORD.pattern}"
)
_LABELLED = re.compile(
    r"""(--[\w-]*(?:token|password|secret|api[_-]key)(?:=| |['"], ['"])"""
    r"""|[?&][\w-]*(?:token|key|sig|signature)=)(?!\$\{)[^\s'"&]+""",
    re.IGNORECASE,
)

# In quotes, a folder's name may have spaces. The path of a URL stays.
_FOLDERS = re.compile(
    r"""(?<=['"])(?:~|\.{0,2})/[^'"\n]*/(?=[^'"\s/]+/?['"])"""
    r"""|(?:(?<=file://)|(?<![\w/.~}*]))(?:~|\.{0,2})(?:/[^\s/'",;:]+)+/(?=[^\s/'",;:])"""
)


def without_folders(text: str) -> str:
    """Of each path, only its last name."""
    return _FOLDERS.sub("", text)


def redact(text: str, environment: Mapping[str, str]) -> str:
    """Each variable's value becomes `${NAME}`. Any variable may hold a secret, whatever it is called."""
    names = {
        form: name for name, value in environment.items() for form in _forms(name, value) if form in text
    }
    if names:
        pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        text = re.sub(pattern, lambda found: f"${{{names[found[0]]}}}", text)
    return _LABELLED.sub(r"\1***", _FORMS.sub("***", text))


def _forms(name: str, value: str) -> Iterator[str]:
    """The value and its parts, as they are and as a program may have encoded them."""
    if value.startswith("/") and any(map(os.path.exists, value.split(":"))):
        return
    secret = _SECRET_NAME.search(name) is not None
    parts = [value.strip(), *value.splitlines()]
    for user in _URL_PASSWORD.findall(value):
        parts.append(user.rpartition(":")[2])
    if secret:
        parts += [part for part in re.split(r"""[\s:;,="']+""", value) if len(part) >= 12]
    for part in parts:
        if len(part) >= (4 if secret else 8):
            raw = os.fsencode(part)
            yield from (part, repr(part)[1:-1], json.dumps(part)[1:-1], repr(raw)[2:-1], shlex.quote(part))
            yield from (quote(raw), quote(raw, safe=""), quote_plus(raw), base64.b64encode(raw).decode())
            # An exception that holds JSON or another repr is escaped twice.
            yield from (repr(json.dumps(part)[1:-1] + '"')[1:-2], repr(repr(part))[2:-2].strip("\\'"))


def printable(text: str) -> str:
    """Escape control characters, so that a name or a log line cannot send terminal commands."""
    return "".join(char if char.isprintable() or char == "\n" else repr(char)[1:-1] for char in text)
