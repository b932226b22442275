"""lm-eval's tasks, as a source of text and as a measure of any function that gives logits."""

import importlib.util
from collections.abc import Callable
from contextlib import suppress

import torch

from lowering.errors import LoweringError
from lowering.llm.files import first_line
from lowering.llm.options import Tasks
from lowering.llm.tokenizer import Tokenizer

Logits = Callable[[list[int]], torch.Tensor]
"""One row for each of the tokens, which begin at position 0."""
Scores = dict[str, dict[str, float]]
"""By task, then by metric."""


def require(*packages: str) -> None:
    for package in packages:
        # A project's own folder of data, named `datasets`, is found as a package with no origin.
        if not getattr(importlib.util.find_spec(package), "origin", None):
            raise LoweringError(f"this needs {package}; install qnn-parity's `eval` extra")


def windows(tasks: Tasks, tokenizer: Tokenizer, *, context: int, vocabulary: int) -> list[list[int]]:
    """The token sequences that an evaluation would give the model."""
    seen = []

    def note(tokens: list[int]) -> torch.Tensor:
        seen.append(tokens)
        return torch.zeros(len(tokens), vocabulary)

    score(tasks, tokenizer, note, context=context)
    return seen


def require_tasks(tasks: Tasks, tokenizer: Tokenizer, *, context: int) -> None:
    """Raise now what scoring would raise before its first call of the model."""

    def stop(_: list[int]) -> torch.Tensor:
        raise StopIteration

    with suppress(StopIteration):
        score(tasks, tokenizer, stop, context=context)


def score(tasks: Tasks, tokenizer: Tokenizer, logits: Logits, *, context: int) -> Scores:
    require("lm_eval", "accelerate", "datasets")
    from lm_eval.evaluator import simple_evaluate

    failures: list[Exception] = []

    def guarded(tokens: list[int]) -> torch.Tensor:
        try:
            return logits(tokens)
        except Exception as error:
            failures.append(error)
            raise

    try:
        with torch.no_grad(), torch.random.fork_rng(devices=[]):
            found = simple_evaluate(
                _language_model(tokenizer, guarded, context),
                tasks=[str(name) for name in tasks.names],
                num_fewshot=tasks.fewshot,
                limit=tasks.limit,
                bootstrap_iters=0,
                log_samples=False,
            )
    except Exception as error:
        if failures or isinstance(error, LoweringError):
            raise
        names = ", ".join(map(str, tasks.names))
        raise LoweringError(f"lm-eval cannot run {names}: {first_line(error)}") from error
    return {
        task: {
            key.removesuffix(",none"): float(value) for key, value in each.items() if _is_score(key, value)
        }
        for task, each in found["results"].items()
    }


def _is_score(key: str, value: object) -> bool:
    return "," in key and "_stderr" not in key and isinstance(value, int | float)


def _language_model(tokenizer: Tokenizer, logits: Logits, context: int) -> object:
    """lm-eval's class cuts, orders and merges the requests. ExecuTorch's subclass of it downloads GPT-2."""
    from lm_eval.models.huggingface import HFLM
    from tokenizers import Tokenizer as Backend
    from tokenizers import models
    from transformers import GPT2Config, GPT2LMHeadModel, PreTrainedTokenizerFast

    if (first := tokenizer.end if tokenizer.begin is None else tokenizer.begin) is None:
        raise LoweringError("lm-eval needs a token that begins or ends a text, and the tokenizer names none")

    class Model(HFLM):  # type: ignore[misc]
        prefix_token_id, eot_token_id = first, tokenizer.end

        def tok_encode(self, string: str, **_: object) -> list[int]:
            return tokenizer.encode_part(string)

        def _model_call(self, inps: torch.Tensor) -> torch.Tensor:
            return logits(inps[0].tolist())[None]

        def generate_until(self, *_: object, **__: object) -> None:
            raise LoweringError(
                "a task that generates text cannot be used; choose one that scores given text"
            )

    # The base class insists on a model and a tokenizer of transformers. Neither is ever called.
    unused = GPT2LMHeadModel(GPT2Config(vocab_size=1, n_positions=1, n_embd=1, n_layer=0, n_head=1))
    words = PreTrainedTokenizerFast(tokenizer_object=Backend(models.WordLevel({"_": 0}, "_")), pad_token="_")
    return Model(unused, tokenizer=words, max_length=context, batch_size=1)
