"""Attending block by block gives what the whole mask gives."""

import pytest
import torch
from torch.nn.functional import scaled_dot_product_attention

from gate.engine import attention
from gate.engine.jobs import Job
from gate.engine.local import LocalEngine
from gate.engine.packing import Budget, pack
from gate.requests import Embed, Prompt, Score
from tests.engine.reference import assert_agree, plain_answers
from tests.support.architectures import build, tokenizer_for


@pytest.fixture
def blocked(monkeypatch):
    """Small blocks, and a list that grows each time that they are used."""
    calls, attend = [], attention._BlockMask.attend
    monkeypatch.setattr(attention, "BLOCK", 4)
    monkeypatch.setattr(attention._BlockMask, "attend", lambda *a: calls.append(1) or attend(*a))
    return calls


@pytest.mark.parametrize("count", range(40, 44))
@pytest.mark.parametrize("key_heads", [4, 2])
def test_any_width_and_grouped_heads(blocked, count, key_heads):
    jobs = [Job(n, "next", (0, n // 9, n // 3, n)) for n in range(count)]
    [[row]] = pack(jobs, "trie", 999, Budget(999, 999))
    torch.manual_seed(0)
    states = [torch.randn(1, heads, len(row), 8) for heads in (4, key_heads, key_heads)]
    whole, in_blocks = (
        scaled_dot_product_attention(
            *states,
            attn_mask=attention.ancestors_only(
                torch.tensor([row.ends()]), torch.float32, in_blocks=choice
            ),
            scale=0.7,
            enable_gqa=True,
        )
        for choice in (False, True)
    )
    assert len(blocked) == 1
    assert type(in_blocks) is torch.Tensor
    torch.testing.assert_close(in_blocks, whole)


@pytest.mark.parametrize("name", ["llama", "gemma3_text", "gpt2", "gpt_neox"])
def test_a_wide_row_gets_the_answers_of_plain_passes(blocked, name):
    model, tokenizer = build(name), tokenizer_for(name)
    texts = [f"{a} old {b} people are" for a in "ABC" for b in ("kind", "rude", "good", "late")]
    requests = [*(Score(Prompt(t), ("very good", "rude")) for t in texts), *map(Embed, texts[::3])]
    engine = LocalEngine(model, tokenizer)
    blocked.clear()
    assert_agree(engine.answer(requests), plain_answers(model, tokenizer, requests))
    assert blocked
    assert engine.count(requests)[0] == engine.tokens
