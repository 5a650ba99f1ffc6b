"""Turns what a call has returned into data, with its type. The other end is model/value.rs."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import islice
from typing import Any

Type = dict[str, Any]

# A list may hold itself, and a generator may never end.
_DEEPEST = 20
_MOST_GENERATED = 100_000
# An exercise asks for one of these, whichever class a solution has derived from it.
_FAMILIES = (bool, int, float, str, list, tuple, dict, set, frozenset)


def encode(value: Any, depth_left: int = _DEEPEST) -> tuple[object, Type]:
    kind = _type_of(value)
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        data, plain = encode(value.tolist(), depth_left)
        return data, plain | kind if isinstance(value.tolist(), list) else plain
    if value is None:
        return {"nothing": "None"}, kind
    if isinstance(value, bool):
        return {"truth": value}, kind
    if isinstance(value, float):
        return {"number": float.__repr__(value)}, kind
    if isinstance(value, int):
        return {"number": int.__repr__(value)}, kind
    if isinstance(value, str):
        return {"text": value}, kind
    if depth_left and isinstance(value, Mapping):
        _, kind["keys"] = _encode_all(list(value), depth_left)
        items, kind["items"] = _encode_all(list(value.values()), depth_left)
        return {"map": [[str(key), item] for key, item in zip(value, items)]}, kind
    # A file is an iterator too, but no result to be read through.
    if depth_left and isinstance(value, Iterator) and not hasattr(value, "read"):
        generated = list(islice(value, _MOST_GENERATED + 1))
        value = generated if len(generated) <= _MOST_GENERATED else value
    if depth_left and isinstance(value, (AbstractSet, Sequence)):
        items, kind["items"] = _encode_all(list(value), depth_left)
        return {"set" if isinstance(value, AbstractSet) else "list": items}, kind
    return {"other": type(value).__name__}, kind


def _encode_all(values: list[object], depth_left: int) -> tuple[list[object], list[Type]]:
    """With each of their types once."""
    items = []
    kinds: list[Type] = []
    for value in values:
        item, kind = encode(value, depth_left - 1)
        items.append(item)
        if kind not in kinds:
            kinds.append(kind)
    return items, kinds


def _type_of(value: object) -> Type:
    names = [kind.__name__ for kind in type(value).__mro__]
    family = next((kind.__name__ for kind in _FAMILIES if isinstance(value, kind)), names[0])
    if value is None:
        family = "None"
    elif isinstance(value, Iterator) and type(value).__module__ in ("builtins", "itertools"):
        family = "Iterator"
    elif isinstance(value, Iterator):
        names.append("Iterator")
    elif isinstance(value, frozenset):
        names.append("set")
    elif isinstance(value, AbstractSet) and not isinstance(value, set):
        # The keys of a dict are matched in any order too.
        names.append("Set")
    return {"name": family, "also": [name for name in names if name != family]}
