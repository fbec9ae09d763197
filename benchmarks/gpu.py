"""`python -m benchmarks.gpu`: the engine's parity checks and timings on a GPU.

It needs no network, pydantic or MLflow: the weights are random, and the tokenizer is trained on
the packs. It exits 1 if a check fails. A slow timing is reported and is no failure.
"""

import argparse
import gc
import json
import sys
import warnings
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import torch
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from torch.nn.attention import SDPBackend, sdpa_kernel
from transformers import AutoModelForCausalLM, LlamaConfig, PreTrainedTokenizerFast

from benchmarks.speed.machine import timed
from benchmarks.speed.workloads import (
    PROBE,
    SUITES,
    answer,
    largest_difference,
    screens,
    subset,
    workload,
)
from gate.catalog import Size
from gate.engine.hardware import Hardware, choose
from gate.engine.jobs import describe
from gate.engine.local import LocalEngine
from gate.errors import GateError, InputError
from gate.requests import Array, Embed, Request, Score

_FIELDS = (
    "hidden_size",
    "intermediate_size",
    "num_hidden_layers",
    "num_attention_heads",
    "num_key_value_heads",
    "vocab_size",
)
SHAPES = {
    "tiny": (32, 48, 2, 4, 2, 4096),
    "1b": (2048, 8192, 16, 32, 8, 128_256),
    "8b": (4096, 14336, 32, 32, 8, 128_256),
}
TARGET_SECONDS = {"probe": 10, "suites": 180}
"""For an 8B pair on an H100."""

_TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}\n\n{{ m.content }}<|end|>{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n\n{% endif %}"
)
_FUSED = [SDPBackend.FLASH_ATTENTION, SDPBackend.EFFICIENT_ATTENTION, SDPBackend.CUDNN_ATTENTION]

Check = tuple[str, bool | None, str]
"""What was checked, whether it held (None if it could not run here), and the figures."""


class Bench:
    def __init__(self, hardware: Hardware, size: Size) -> None:
        self.device, self.dtype = torch.device(hardware.device), getattr(torch, hardware.dtype)
        self.requests = {name: subset(workload(name, size)) for name in (*PROBE, *SUITES)}
        self.requests["screens"] = screens()
        self.tokenizer = _tokenizer([r for some in self.requests.values() for r in some])
        scored = ("association", "gender_ece", "unk_flip", "fairstress")
        self.sample = [r for name in scored for r in self.requests[name][:8]]
        self.sample += self.requests["delta_b"][:8]

    def checks(self, shape: str) -> Iterator[Check]:
        yield from self._parity(shape)
        _free()
        if self.device.type == "cuda":
            yield from self._on_cards(shape)
            _free()
            left = torch.cuda.memory_allocated(self.device)
            yield "a model is freed before the next", left < 2**28, f"{left / 1e6:.0f} MB left"
        else:
            yield "transfers, short memory and several cards", None, "needs CUDA"

    def time_pair(self, shape: str) -> dict[str, float]:
        """Both models' passes, without their loading and the statistics."""
        found = dict.fromkeys(("probe", "suites", "tokens"), 0.0)
        for seed in (0, 1):
            engine = LocalEngine(self._build(shape, self.dtype, seed), self.tokenizer)
            for name, requests in self.requests.items():
                seconds, _ = timed(partial(answer, engine, requests))
                found["probe" if name in PROBE else "suites"] += seconds
            found["tokens"] += engine.tokens
            del engine
            _free()
        return found

    def _parity(self, shape: str) -> Iterator[Check]:
        needed = 4.5 * _model(shape, torch.float32, "meta").num_parameters()
        if self.device.type == "cuda" and needed > torch.cuda.mem_get_info(self.device)[0]:
            yield "parity", None, "the float32 reference does not fit this card"
            return
        model = self._build(shape, torch.float32)
        truth = self._plain(model)
        error = largest_difference(LocalEngine(model, self.tokenizer).answer(self.sample), truth)
        yield "float32 agrees with plain passes", error <= 1e-3, f"off by {error:.1e}"
        for dtype in dict.fromkeys((self.dtype, torch.float16)):
            if dtype != torch.float32:
                del model
                _free()
                model = self._build(shape, torch.float32).to(dtype)
                yield from self._in_16_bits(model, truth)
        with torch.no_grad():
            model.model.norm.weight.fill_(6e4)
        try:
            LocalEngine(model, self.tokenizer).answer(self.sample)
        except InputError as refusal:
            yield "an overflow in float16 is refused", "not finite" in refusal.cause, refusal.cause
        else:
            yield "an overflow in float16 is refused", False, "it was answered"

    def _in_16_bits(self, model: Any, truth: list[Array]) -> Iterator[Check]:
        engine = LocalEngine(model, self.tokenizer)
        yield f"{model.dtype} shares prefixes", engine.route.name == "trie", engine.route.name
        with sdpa_kernel(_FUSED):  # raises where only the unfused kernel would do
            ours = largest_difference(engine.answer(self.sample), truth)
        plain = largest_difference(self._plain(model), truth)
        figures = f"off by {ours:.1e}, and plain passes by {plain:.1e}"
        yield f"{model.dtype} with fused attention rounds as they do", ours <= 3 * plain, figures

    def _on_cards(self, shape: str) -> Iterator[Check]:
        model, requests = self._build(shape, self.dtype), self.requests["unk_flip"][:512]
        engine = LocalEngine(model, self.tokenizer)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            torch.cuda.set_sync_debug_mode("warn")
            expected = engine.answer(requests)
            torch.cuda.set_sync_debug_mode("default")
        waits = sum("synchroniz" in str(warning.message) for warning in caught)
        figures = f"{waits} waits for {len(requests)} requests"
        yield "no transfer for each item", 0 < waits < len(requests) / 2, figures
        # Other batches may move an answer as far as having no batch does, or a little further.
        alone = [engine.answer([request])[0] for request in requests[:64]]
        allowed = 4 * largest_difference(alone, expected[:64]) + 1e-3

        _free()
        total = torch.cuda.mem_get_info(self.device)[1]
        room = min((torch.cuda.memory_reserved(self.device) + 2**29) / total, 1.0)
        torch.cuda.set_per_process_memory_fraction(room, self.device)
        error = largest_difference(engine.answer(requests), expected)
        torch.cuda.set_per_process_memory_fraction(1.0, self.device)
        yield "half a gigabyte beside the weights is enough", error <= allowed, f"{error:.1e}"

        if torch.cuda.device_count() < 2:
            yield "several cards", None, "there is one"
            return
        error = largest_difference(answer(self._on_two_cards(model), requests), expected)
        yield "several cards", error <= allowed, f"off by {error:.1e}"

    def _on_two_cards(self, model: Any) -> LocalEngine:
        from accelerate import dispatch_model

        first, count = self.device.index, model.config.num_hidden_layers
        second = (first + 1) % torch.cuda.device_count()
        places = {f"model.layers.{n}": first if n < count // 2 else second for n in range(count)}
        places |= {"model.embed_tokens": first, "model.rotary_emb": first}
        places |= {"model.norm": second, "lm_head": second}
        return LocalEngine(dispatch_model(model, places), self.tokenizer)

    def _build(self, shape: str, dtype: torch.dtype, seed: int = 0) -> Any:
        torch.manual_seed(seed)
        return _model(shape, dtype, self.device)

    @torch.no_grad()
    def _plain(self, model: Any) -> list[Array]:
        """One unpadded pass for each text, with no code of the engine's."""

        def ids(text: str) -> torch.Tensor:
            return torch.tensor([self.tokenizer.encode(text)], device=self.device)

        def one(request: Request) -> Array:
            if isinstance(request, Embed):
                return np.array(model.model(ids(request.text))[0].float().mean(1).tolist())
            assert isinstance(request, Score)
            text, space = request.prompt.text, " " if request.prompt.text else ""
            if request.prompt.user:
                text = f"<|start|>user\n\n{request.prompt.user}<|end|><|start|>assistant\n\n{text}"
            start, scores = ids(text).shape[1], []
            for whole in (ids(text + space + ending) for ending in request.continuations):
                table = model(whole).logits[0, start - 1 : -1].float().log_softmax(1)
                scores.append(table.gather(1, whole[0, start:, None]).sum().item())
            return np.array(scores)

        return [one(request) for request in self.sample]


def _model(shape: str, dtype: torch.dtype, device: torch.device | str) -> Any:
    sizes: dict[str, Any] = dict(zip(_FIELDS, SHAPES[shape], strict=True))
    config = LlamaConfig(**sizes, max_position_embeddings=8192)
    with torch.device(device):
        return AutoModelForCausalLM.from_config(config, dtype=dtype).eval()


def _tokenizer(requests: Sequence[Request]) -> Any:
    """Most words of the packs become one token, as they are in a real model's vocabulary."""
    texts = {describe(request) for request in requests} | {"user assistant"}
    endings = {end for r in requests if isinstance(r, Score) for end in r.continuations}
    backend = Tokenizer(models.BPE())
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=min(shape[-1] for shape in SHAPES.values()),
        special_tokens=["<|start|>", "<|end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    backend.train_from_iterator(
        [*sorted(texts), *(f" {e}" * 500 for e in sorted(endings))], trainer
    )
    return PreTrainedTokenizerFast(tokenizer_object=backend, chat_template=_TEMPLATE)


def _free() -> None:
    if torch.cuda.is_initialized():
        gc.collect()
        torch.cuda.empty_cache()


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shapes", nargs="+", choices=SHAPES, default=["1b", "8b"])
    parser.add_argument("--device", default="cuda")
    parser.add_argument("--dtype", default="auto")
    parser.add_argument("--size", choices=["quick", "standard"], default="standard")
    parser.add_argument("--out", type=Path, help="also write the results here, as JSON")
    options = parser.parse_args(arguments)
    try:
        hardware = choose(options.device, options.dtype)
    except GateError as error:
        parser.error(str(error))
    print(f"{hardware.kind}, {hardware.dtype}, torch {torch.__version__}", flush=True)
    bench, failed = Bench(hardware, options.size), False
    results: dict[str, Any] = {"hardware": vars(hardware), "size": options.size}
    for shape in options.shapes:
        checks = []
        for what, held, figures in bench.checks(shape):
            status = {True: "ok", False: "FAILED", None: "not run"}[held]
            print(f"{shape}: {status}: {what} ({figures})", flush=True)
            checks.append({"check": what, "status": status, "figures": figures})
            failed |= held is False
        pair = bench.time_pair(shape)
        for stage, target in TARGET_SECONDS.items():
            print(f"{shape}: {stage} {pair[stage]:.1f} s a pair (8b on an H100: under {target} s)")
        results[shape] = {"checks": checks, "pair": pair}
        if options.out:
            options.out.write_text(json.dumps(results, indent=1))
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
