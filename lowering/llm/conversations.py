"""Calibration conversations: from JSON files to token ids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from lowering.errors import LoweringError
from lowering.llm import families
from lowering.llm.files import first_line, is_url, read_json
from lowering.llm.tokenizer import Tokenizer


@dataclass(frozen=True)
class Conversation:
    origin: str
    """Names the file and the place in it, for messages."""
    messages: list[dict[str, Any]]
    files: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """Paths and URLs, by their key in the file, such as "image". A plain list has the key ""."""


def read_conversations(files: Sequence[Path]) -> list[Conversation]:
    conversations = []
    for file in files:
        samples = read_json("calibration", file)
        if not isinstance(samples, list):
            raise LoweringError(f'calibration {file} is not a list; write [{{"messages": [...]}}]')
        if not samples:
            raise LoweringError(f"calibration {file} holds no conversation; give at least one")
        conversations += [_conversation(file, index, sample) for index, sample in enumerate(samples)]
    return conversations


def _conversation(file: Path, index: int, sample: object) -> Conversation:
    origin = f"conversation {index} of {file}"
    if not isinstance(sample, dict) or not sample.keys() <= {"messages", "files"}:
        raise LoweringError(f'{origin} is not an object with only "messages" and "files"')
    messages, media = sample.get("messages"), sample.get("files", [])
    if not isinstance(messages, list) or not messages:
        raise LoweringError(f'{origin} has no list of "messages"; give at least one')
    for message in messages:
        if not (
            isinstance(message, dict) and "role" in message and isinstance(message.get("content"), str | list)
        ):
            raise LoweringError(f'{origin} has a message without "role", or without text as its "content"')
    lists = media if isinstance(media, dict) else {"": media}
    if not all(isinstance(each, list) and all(isinstance(n, str) for n in each) for each in lists.values()):
        raise LoweringError(f'{origin} has "files" that are not a list of paths')
    files = {kind: [_locate(name, file, origin) for name in names] for kind, names in lists.items() if names}
    return Conversation(origin, messages, files)


def _locate(name: str, listed_in: Path, origin: str) -> str:
    """Beside the list or, as llama.py has it, in the current folder."""
    if is_url(name):
        return name
    beside, here = listed_in.parent / name, Path(name)
    if beside.is_file() and here.is_file() and beside.read_bytes() != here.read_bytes():
        raise LoweringError(f"{origin} names {name}, which may be {beside} or {here}; give its full path")
    return str(here if here.is_file() else beside)


def tokenize(
    conversation: Conversation,
    tokenizer: Tokenizer,
    model: str,
    lengths: Mapping[str, Sequence[int]] | None = None,
    *,
    to_answer: bool = False,
) -> list[int]:
    """The conversation's ids. `lengths` has, for each encoder, how many placeholders each file takes."""
    family = families.family(model)
    messages = conversation.messages if family.media else _as_text(conversation)
    try:
        if tokenizer.template:
            text = tokenizer.template(messages, tokenize=False, add_generation_prompt=to_answer)
            text = text.replace(family.template_repeats, "")
        elif to_answer and family.turn and len(tokenizer.encode_prompt(family.turn[1])) <= 2:
            opening, closing = family.turn
            turns = (opening.format(role=each["role"]) + each["content"] + closing for each in messages)
            text = "".join(turns) + opening.format(role="assistant")
        else:
            text = "".join(message["content"] for message in messages)
        text.encode()
    except Exception as error:
        raise LoweringError(f"{conversation.origin} cannot be made a prompt: {first_line(error)}") from error
    if not text or not any(message["content"] for message in messages):
        raise LoweringError(f"{conversation.origin} has no text; give it some")
    for component, counts in (lengths or {}).items():
        media = family.media[component]
        text, *rest = text.split(media.token)
        if len(rest) != len(counts):
            raise LoweringError(
                f"{conversation.origin} has {len(counts)} file(s) and marks {len(rest)} place(s) for them "
                f"with {media.token}; give one mark for each file"
            )
        for count, following in zip(counts, rest, strict=True):
            text += media.before + media.token * count + media.after + following
    return (tokenizer.encode_prompt if to_answer else tokenizer.encode)(text)


def _as_text(conversation: Conversation) -> list[dict[str, Any]]:
    """A text model's template would print a list of parts as Python does, so the parts are joined first."""

    def joined(content: str | list[object]) -> str:
        texts = [each.get("text") if isinstance(each, dict) else each for each in content]
        if not all(isinstance(each, str) for each in texts):
            raise LoweringError(f"{conversation.origin} has a part that is not text; this model takes text")
        return "".join(map(str, texts))

    return [message | {"content": joined(message["content"])} for message in conversation.messages]
