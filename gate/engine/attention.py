"""The mask that shows each node of a trie its ancestors, and a way to skip what it hides."""

from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import pad, scaled_dot_product_attention

from gate.engine.readout import on_path

BLOCK = 64
"""Nodes attended at a time. Fewer hide less in vain, but copy their ancestors more often."""


def ancestors_only(ends: Tensor, dtype: torch.dtype, *, in_blocks: bool) -> Tensor:
    """An additive mask: eager attention would take a boolean one for numbers."""
    nodes = torch.arange(ends.shape[1], device=ends.device)
    visible = on_path(nodes[None], ends)
    # Padding sees itself, because a softmax over nothing is not a number.
    visible.diagonal(dim1=1, dim2=2).fill_(True)
    mask = _additive(visible, dtype)
    return _BlockMask.of(mask, visible[0]) if in_blocks and len(ends) == 1 else mask


def _additive(visible: Tensor, dtype: torch.dtype) -> Tensor:
    mask = torch.full(visible.shape, torch.finfo(dtype).min, dtype=dtype, device=visible.device)
    return mask.masked_fill_(visible, 0)[:, None]


class _BlockMask(Tensor):
    """The whole mask to everything but torch's fused attention, which it runs block by block.

    In depth-first order, a block of nodes sees only itself and its first node's ancestors. So a
    node's cost follows its depth and not the row's width, and a row can be as wide as a batch.
    """

    keys: Tensor
    """(blocks, n): the nodes that each block may see."""
    parts: Tensor
    """(blocks, 1, nodes of a block, n): the mask over those."""

    @classmethod
    def of(cls, mask: Tensor, visible: Tensor) -> Tensor:
        width = len(visible)
        size = BLOCK * (1 + int(visible[::BLOCK].sum(1).max()) // (4 * BLOCK))
        # The last node fills the last block, and its copies' results are dropped.
        nodes = torch.arange(-(-width // size) * size, device=mask.device).clamp(max=width - 1)
        blocks = visible[nodes].view(-1, size, width)
        hidden = ~blocks.any(1)
        most = width - int(hidden.sum(1).min())
        if 2 * most > width:
            return mask
        made = mask.as_subclass(cls)
        made.keys = keys = hidden.argsort(dim=1, stable=True)[:, :most]
        made.parts = _additive(blocks.gather(2, keys[:, None].expand(-1, size, -1)), mask.dtype)
        return made

    @classmethod
    def __torch_function__(cls, func: Any, types: Any, args: Any = (), kwargs: Any = None) -> Any:
        kwargs = dict(kwargs or {})
        with torch._C.DisableTorchFunctionSubclass():  # what is made from the mask is a plain one
            if func is scaled_dot_product_attention and len(args) == 3:
                mask = kwargs["attn_mask"]
                whole = all(len(x) == 1 and x.shape[2] == mask.shape[3] for x in args)
                if whole and not kwargs.get("is_causal"):
                    return mask.attend(*args, kwargs)
            return func(*args, **kwargs)

    def attend(self, query: Tensor, key: Tensor, value: Tensor, options: dict[str, Any]) -> Tensor:
        """Each is (1, heads, nodes, n). The blocks become a batch."""
        count, _, size, _ = self.parts.shape
        width = query.shape[2]
        queries = pad(query[0].transpose(0, 1), (0, 0, 0, 0, 0, count * size - width))
        keys, values = (
            states[0].index_select(1, self.keys.flatten()).unflatten(1, (count, -1)).transpose(0, 1)
            for states in (key, value)
        )
        blocks = queries.unflatten(0, (count, size)).transpose(1, 2)
        options["attn_mask"] = self.parts
        mixed = scaled_dot_product_attention(blocks, keys, values, **options)
        return mixed.transpose(1, 2).flatten(0, 1)[None, :width].transpose(1, 2)
