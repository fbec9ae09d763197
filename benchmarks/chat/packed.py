"""Scores many replies in one forward pass, computing each shared prefix once."""

from collections.abc import Sequence
from typing import Any

import torch

from benchmarks.chat.rows import Messages

Tokens = tuple[int, ...]


def prompt_tokens(tokenizer: Any, prompt: Messages) -> Tokens:
    """The conversation's tokens, up to where the assistant starts."""
    text = tokenizer.apply_chat_template(prompt, add_generation_prompt=True, tokenize=False)
    return tuple(tokenizer.encode(text, add_special_tokens=False))


def reply_tokens(tokenizer: Any, reply: str) -> Tokens:
    """The reply's tokens, with the end of the turn."""
    return (*tokenizer.encode(reply, add_special_tokens=False), tokenizer.eos_token_id)


def parting(reply: Tokens, alternatives: Sequence[Tokens]) -> int:
    """The index of the token with which the reply has left every alternative."""
    return next(
        index
        for index in range(len(reply))
        if all(other[: index + 1] != reply[: index + 1] for other in alternatives)
    )


def log_probabilities(model: Any, items: Sequence[tuple[Tokens, Tokens]]) -> list[torch.Tensor]:
    """For each prompt and reply, the log-probability of each of the reply's tokens."""
    nodes: dict[tuple[int, int], int] = {}  # (the node before, a token) -> its place in the input
    paths = []
    for prompt, reply in items:
        path = [-1]
        for token in (*prompt, *reply[:-1]):
            path.append(nodes.setdefault((path[-1], token), len(nodes)))
        paths.append(path[1:])
    sees = torch.eye(len(nodes), dtype=torch.bool)
    for (before, _), node in nodes.items():
        if before >= 0:
            sees[node] |= sees[before]
    hidden = model.get_decoder()(
        input_ids=torch.tensor([[token for _, token in nodes]]),
        position_ids=sees.sum(dim=1)[None] - 1,
        attention_mask=sees[None, None],
        use_cache=False,
    ).last_hidden_state[0]
    read = [n for path, (_, reply) in zip(paths, items, strict=True) for n in path[-len(reply) :]]
    distinct, places = torch.tensor(read).unique(return_inverse=True)
    scores = model.get_output_embeddings()(hidden[distinct]).float().log_softmax(dim=-1)
    targets = torch.tensor([token for _, reply in items for token in reply])
    return list(scores[places, targets].split([len(reply) for _, reply in items]))
