"""Read a training file, and turn its examples into tokens."""

from pathlib import Path
from typing import Any

from gate.files.json import read_json_lines
from gate.files.table import read_table
from gate.files.text import problem, read_text

Example = str | list[dict[str, str]]
"""Plain text, or the messages of a chat."""

_RECORDS = 'Write {"text": "..."} or {"messages": [{"role": "user", "content": "..."}, ...]}.'


def read_examples(path: Path) -> list[Example]:
    examples: list[Example]
    match path.suffix.lower():
        case ".txt":
            examples = [line.strip() for line in read_text(path).split("\n")]
        case ".csv" | ".tsv":
            examples = [row.written["text"].strip() for row in read_table(path, ["text"]).rows]
        case ".jsonl" | ".json":
            examples = [_example(path, line, record) for line, record in read_json_lines(path)]
        case _:
            raise problem(path, None, "its format is not known.", "Give a .txt, .jsonl or .csv.")
    if not any(examples):
        raise problem(
            path, None, "there are no examples in it.", "Check that it is the right file."
        )
    return list(filter(None, examples))


def encode(path: Path, examples: list[Example], tokenizer: Any) -> list[list[int]]:
    rows = []
    for example in examples:
        if isinstance(example, str):
            ids = tokenizer.encode(example)
            end = tokenizer.eos_token_id
            rows.append(ids if end is None or ids[-1:] == [end] else [*ids, end])
        elif tokenizer.chat_template:
            text = tokenizer.apply_chat_template(example, tokenize=False)
            rows.append(tokenizer.encode(text, add_special_tokens=False))
        else:
            cause = "it holds chats, and the parent has no chat template."
            raise problem(path, None, cause, "Use plain text, or a chat model.")
    return rows


def _example(path: Path, line: int, record: Any) -> Example:
    fields = record if isinstance(record, dict) else {}
    text, messages = fields.get("text"), fields.get("messages")
    if isinstance(text, str) and messages is None:
        return text.strip()
    if text is None and isinstance(messages, list) and all(map(_is_message, messages)):
        return messages
    raise problem(path, line, "this record needs either text or messages.", _RECORDS)


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and all(
        isinstance(value.get(key), str) for key in ("role", "content")
    )
