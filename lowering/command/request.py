"""A command line as the library's options."""

import logging
import pkgutil
import runpy
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from lowering.bundles import SINK_EVICTOR, TEXT_DECODER, VISION_ENCODER
from lowering.command.flags import Arguments, runs
from lowering.errors import LoweringError
from lowering.llm.files import first_line
from lowering.llm.options import (
    ChatData,
    EmbeddingQuantization,
    Lookahead,
    Quantization,
    Shapes,
    Sink,
    Source,
    Tasks,
    Training,
)
from lowering.specs import Target
from lowering.tuned.recipe import Recipe

if TYPE_CHECKING:
    from lowering.llm.quantizing import Quantized

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """Each part is made when it is first asked for, since only some need ExecuTorch's registry."""

    args: Arguments
    examine: "Callable[[Quantized], None] | None" = None

    @cached_property
    def source(self) -> Source:
        args = self.args
        if not (name := args.decoder_model):
            from lowering.llm.loading import registry_name

            name = registry_name(args.pretrained)
            _log.warning("taking it for %s; --decoder_model chooses another entry of the registry", name)
        files = args.pretrained, args.params, args.checkpoint, args.tokenizer_model
        return Source(name, *files, encoder=dict(args.encoder), shards=args.shards, dtype=args.dtype_override)

    @cached_property
    def shapes(self) -> Shapes:
        args = self.args
        return Shapes(
            mode=args.model_mode,
            context=args.max_seq_len if args.max_context_len is None else args.max_context_len,
            prefill=args.prefill_ar_len,
            lookahead=Lookahead(args.ngram, args.window, args.gcap),
            sink=args.use_attention_sink and Sink(*args.use_attention_sink),
            sequence=args.max_seq_len,
        )

    @cached_property
    def target(self) -> Target:
        return Target(
            self.args.soc_model, self.args.backend, self.args.enable_x86_64, self.args.online_prepare
        )

    @cached_property
    def embedding(self) -> EmbeddingQuantization | None:
        return EmbeddingQuantization(*pair) if (pair := self.args.embedding_quantize) else None

    @cached_property
    def tasks(self) -> Tasks | None:
        """To evaluate on."""
        return _tasks(self.args.eval_tasks, self.args.eval_limit, self.args.eval_num_fewshot)

    @cached_property
    def quantization(self) -> Quantization | None:
        from lowering.llm.families import encoder_names

        args, encoders = self.args, encoder_names(self.source.name)
        tasks = _tasks(args.calib_tasks, args.calib_limit, args.calib_num_fewshot)
        data = _chat_data(args.calib_hf_dataset, args.calib_hf_limit)
        has_text = args.calib_samples or tasks or data
        if args.use_fp16 and not (has_text and encoders and args.backend == "htp"):
            unread = {"the calibration": has_text, "--batch_size": "batch_size" in args.given}
            unread["--image_path"] = args.image_path and not runs(args)
            if names := [name for name, given in unread.items() if given]:
                _log.warning("not read: %s (--use_fp16 leaves nothing to quantize)", ", ".join(names))
            return None
        if args.image_path and VISION_ENCODER not in encoders:
            _log.warning("not read: --image_path (%s takes no image)", self.source.name)
        floats = (VISION_ENCODER,) * (len(args.image_path) > 1 and VISION_ENCODER in encoders)
        files, batch = args.calib_samples or (), args.batch_size
        if args.use_fp16:
            return Quantization(files, batch, skip=(TEXT_DECODER, *floats), tasks=tasks, dataset=data)
        classes = [each for each in args.recipe if not each.endswith(".toml")]
        if len(classes) > 1:
            raise LoweringError("--recipe takes one class, and any number of .toml files")
        return Quantization(
            *(files, batch, _recipe(classes[0]) if classes else None, floats),
            tasks=tasks,
            dataset=data,
            embeddings=args.calib_embeddings,
            training=_training(args) if args.qat else None,
            changes=[Recipe.load(each) for each in args.recipe if each not in classes],
            examine=self.examine if args.quant_recipe_suggestion else None,
        )

    @property
    def folder(self) -> Path:
        return Path(self.args.pre_gen_pte or self.args.artifact)

    def file(self, component: str) -> Path:
        """Under llama.py's name."""
        if component == TEXT_DECODER:
            prefix = "stories260k_" * (self.source.name == "stories260k")
            return self.folder / f"{prefix}{self.args.model_mode}_llama_qnn.pte"
        return self.folder / (f"{component}.pte" if component == SINK_EVICTOR else f"{component}_qnn.pte")


def _tasks(names: list[str] | None, limit: int, fewshot: int | None = None) -> Tasks | None:
    return Tasks(names, limit, fewshot) if names else None


def _chat_data(name: str | None, limit: int) -> ChatData | None:
    return ChatData(name, limit) if name else None


def _training(args: Arguments) -> Training:
    return Training(
        tasks=_tasks(args.train_tasks, args.train_limit),
        dataset=_chat_data(args.train_hf_dataset, args.train_hf_limit),
        config=args.train_config,
        rates=args.lr_config,
        share=args.train_val_ratio,
        freeze=args.freeze_all_params,
        seed=args.seed,
    )


def _recipe(named: str) -> type:
    home, _, name = named.rpartition(":")
    try:
        found = runpy.run_path(home).get(name) if home.endswith(".py") else pkgutil.resolve_name(named)
    except Exception as error:
        raise LoweringError(
            f"--recipe {named} cannot be loaded ({type(error).__name__}: {first_line(error)}); "
            "give FILE.toml or FILE.py:CLASS"
        ) from error
    if found is None:
        raise LoweringError(f"--recipe: {home} defines no {name}")
    if not isinstance(found, type) or not hasattr(found, "get_kv_io_bit_width"):
        raise LoweringError(f"--recipe {named} is not a subclass of StaticLLMQuantRecipe")
    return found
