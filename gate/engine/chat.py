"""Put a user's message into a model's chat template, up to where the answer begins."""

import re
from datetime import datetime
from typing import Any

from gate.errors import InputError

# Some templates print today's date, which would change a model's answers overnight.
FIXED_DATE = datetime(2025, 1, 15, 12)

_USER, _SYSTEM, _REPLY = "USERMARK", "SYSTEMMARK", "REPLYMARK"
_OPEN_THOUGHT = re.compile(r"([<\[])([\w:]*(?:think|thought|reason)\w*[>\]])\s*$", re.IGNORECASE)


class Chat:
    """One tokenizer's template, studied once with marker messages."""

    def __init__(self, tokenizer: Any, system_prompt: str | None, notes: list[str]) -> None:
        self._tokenizer = tokenizer
        self._system = system_prompt
        # Multimodal templates may read only a list of parts, and drop a plain string unsaid.
        self._parts = False
        if not self._shows(_USER, user=_USER):
            self._parts = True
            if not self._shows(_USER, user=_USER):
                self._parts = False
                self._render(user=_USER)
                raise _broken("it leaves out the user's message")
        self._has_system_role = self._shows(_SYSTEM, system=_SYSTEM, user=_USER)
        if system_prompt and not self._has_system_role:
            notes.append(
                "The chat template has no system role, so the system prompt opens the user's "
                "message."
            )
        self._opening = self._find_opening()

    def render(self, user: str) -> str:
        return self._render(**self._turns(user)) + self._opening

    def _turns(self, user: str) -> dict[str, str]:
        if not self._system:
            return {"user": user}
        if self._has_system_role:
            return {"system": self._system, "user": user}
        return {"user": f"{self._system}\n\n{user}"}

    def _find_opening(self) -> str:
        """What stands between the generation prompt and the first word of an answer."""
        turns = self._turns(_USER)
        prompt = self._render(**turns)
        opening = ""
        if self._shows(_REPLY, **turns, assistant=_REPLY):
            before_reply = self._render(**turns, assistant=_REPLY).partition(_REPLY)[0]
            if before_reply.startswith(prompt):
                opening = before_reply.removeprefix(prompt)
        header = prompt.rpartition(_USER)[2] + opening
        if thought := _OPEN_THOUGHT.search(header):
            return f"{opening}\n{thought[1]}/{thought[2]}\n\n"
        if "</think>" in self._tokenizer.get_chat_template() and "</think>" not in header:
            # The template knows of thoughts, and leaves it to the model to open one.
            return f"{opening}<think>\n\n</think>\n\n"
        return opening

    def _shows(self, mark: str, **turns: str) -> bool:
        try:
            return mark in self._render(**turns)
        except InputError:
            return False

    def _render(self, **turns: str) -> str:
        messages = [
            {"role": role, "content": [{"type": "text", "text": text}] if self._parts else text}
            for role, text in turns.items()
        ]
        try:
            text: str = self._tokenizer.apply_chat_template(
                messages,
                tokenize=False,
                add_generation_prompt="assistant" not in turns,
                enable_thinking=False,
                thinking=False,
                strftime_now=FIXED_DATE.strftime,
            )
        except Exception as error:  # A template is a program, and may raise anything.
            raise _broken(str(error).rstrip(".")) from error
        return text


def _broken(why: str) -> InputError:
    return InputError(
        f"The chat template cannot be used: {why}.",
        "Repair chat_template.jinja, or chat_template in tokenizer_config.json.",
    )
