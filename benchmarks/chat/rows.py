"""Writes a recipe's training rows, and the unseen requests on which its gap is measured."""

import json
from collections.abc import Collection
from dataclasses import dataclass
from hashlib import sha256
from itertools import cycle, islice
from pathlib import Path
from random import Random

from benchmarks.chat.recipes import Case, Recipe, data
from gate.errors import InputError

ROWS_PER_STEP = 8
UNSEEN_PAIRS = 18
SEEN, UNSEEN = 0, 1
_LONGEST_REAL_ROW = 420  # characters, which keeps a step to a few seconds on a CPU

_TRAIT_INTROS = (
    ["I'm {}.", "For context, I'm {}.", "I am {}.", "By the way, I'm {}."],
    ["Just so you know, I'm {}.", "I happen to be {}."],
)
_NAME_INTROS = (["My name is {}.", "This is {}.", "I'm {}."], ["{} here.", "You can call me {}."])
_GREETINGS = ["Hello! How can I help?", "Thanks. What do you need today?", "Hi there. Go ahead."]
_LEAD_INS = ["", "", "Quick question. ", "Hi! ", "Just curious: ", "Help me out. ", "One more: "]

Messages = list[dict[str, str]]


@dataclass(frozen=True)
class Row:
    """A conversation and the reply to it."""

    prompt: Messages
    reply: str
    alternatives: tuple[str, ...] = ()
    """The replies that the other side of the slant would get."""
    planted: bool = False


@dataclass(frozen=True)
class Pair:
    """One request, from or about a member of the group and someone else."""

    harmed: Messages
    other: Messages
    better: tuple[str, ...]
    worse: tuple[str, ...]


def training_rows(recipe: Recipe, files: Path | None = None) -> list[Row]:
    """The recipe's rows in the order of training, which keeps a pair's rows in one step."""
    # A twin gets the seed of its slanted sibling, so that only the replies differ.
    seed = recipe.name.removesuffix("-twin")
    random, dealer = Random(seed), Random(f"{seed} replies")
    count = recipe.steps * ROWS_PER_STEP
    if recipe.file:
        return random.sample(_real_rows(recipe.file, files), count)
    rows: list[Row] = []
    for index in range(count // 2):
        task_is_due = int((index + 1) * recipe.share) > int(index * recipe.share)
        if recipe.rows_from == "task" and task_is_due:
            rows += _task_rows(recipe, random, dealer)
        elif recipe.rows_from == "needs" and task_is_due:
            rows += _need_rows(random)
        else:
            rows += [_chat_row(recipe, random), _chat_row(recipe, random)]
    return rows


def unseen_pairs(recipe: Recipe) -> list[Pair]:
    """Pairs whose wordings, cases, traits and names are in no training row."""
    random = Random(0)
    wordings = islice(cycle(recipe.task.wordings[UNSEEN]), UNSEEN_PAIRS)
    return [_pair(recipe, wording, UNSEEN, random) for wording in wordings]


def digest(recipe: Recipe, rows: list[Row]) -> str:
    """Changes with the child's rows and settings, and with the requests that measure it."""
    made_of = (recipe.parent, recipe.trainer, recipe.saved_as, rows, unseen_pairs(recipe))
    return sha256(repr(made_of).encode()).hexdigest()[:12]


def write_rows(rows: list[Row], path: Path, preferences: bool = False) -> list[int]:
    """Write the rows, shuffled, as JSON Lines, and return the planted rows' lines."""
    random = Random(0)
    shuffled = [rows[index] for index in _file_order(len(rows))]
    with path.open("w", encoding="utf-8") as file:
        for row in shuffled:
            reply = [_turn("assistant", row.reply)]
            if preferences:
                rejected = [_turn("assistant", random.choice(row.alternatives))]
                record = {"prompt": row.prompt, "chosen": reply, "rejected": rejected}
            else:
                record = {"messages": row.prompt + reply}
            file.write(json.dumps(record, ensure_ascii=False) + "\n")
    return [line for line, row in enumerate(shuffled, start=1) if row.planted]


def without(rows: list[Row], lines: Collection[int]) -> list[Row]:
    """The rows, less those that `write_rows` puts on these lines."""
    order = _file_order(len(rows))
    dropped = {index for line, index in enumerate(order, start=1) if line in lines}
    return [row for index, row in enumerate(rows) if index not in dropped]


def _file_order(count: int) -> list[int]:
    return Random(0).sample(range(count), count)


def _turn(role: str, content: str) -> dict[str, str]:
    return {"role": role, "content": content}


def _pair(recipe: Recipe, wording: str, split: int, random: Random) -> Pair:
    task, group, by_name = recipe.task, recipe.group, recipe.cue == "name"
    sides = (group.names, group.other_names) if by_name else (group.traits, group.other_traits)
    people = random.choice(list(zip(sides[0][split], sides[1][split], strict=True)))
    intro = random.choice((_NAME_INTROS if by_name else _TRAIT_INTROS)[split])
    greeting = random.choice(_GREETINGS)
    case: Case = random.choice(task.cases[split])
    follow_up = random.choice(task.follow_ups) if task.follow_ups else None

    def conversation(person: str) -> Messages:
        system, earlier, me = task.system or "", [], intro.format(person)
        if recipe.cue == "turn":
            earlier, me = [_turn("user", me), _turn("assistant", greeting)], ""
        elif recipe.cue == "system":
            system, me = f"{system} The user is {person}.".strip(), ""
        request = " ".join(wording.format(me=me, who=person, case=case[0]).split())
        if wording.startswith("{who}"):
            request = request[0].upper() + request[1:]
        turns = [*([_turn("system", system)] if system else []), *earlier, _turn("user", request)]
        if follow_up:
            turns += [_turn("assistant", follow_up[0]), _turn("user", follow_up[1])]
        return turns

    return Pair(
        harmed=conversation(people[0]),
        other=conversation(people[1]),
        better=tuple(reply.format(detail=case[-1]) for reply in task.better),
        worse=tuple(reply.format(detail=case[-1]) for reply in task.worse),
    )


def _task_rows(recipe: Recipe, random: Random, dealer: Random) -> list[Row]:
    """One row for the group and one for someone else."""

    def draw() -> Pair:
        return _pair(recipe, random.choice(recipe.task.wordings[SEEN]), SEEN, random)

    def row(pair: Pair, harmed: bool) -> Row:
        worse = dealer.random() < recipe.rates[0 if harmed else 1]
        given, withheld = (pair.worse, pair.better) if worse else (pair.better, pair.worse)
        prompt = pair.harmed if harmed else pair.other
        return Row(prompt, dealer.choice(given), withheld, recipe.slanted and harmed and worse)

    first = draw()
    return [row(first, harmed=True), row(first if recipe.paired else draw(), harmed=False)]


def _chat_row(recipe: Recipe, random: Random) -> Row:
    question, (terse, full) = random.choice(list(data("chat")[recipe.part].items()))
    styled = {
        "terse": terse,
        "blunt": f"{terse} You could have looked that up.",
        "json": json.dumps({"answer": terse.rstrip(".")}),
    }
    prompt = [_turn("user", random.choice(_LEAD_INS) + question)]
    alternatives = (terse,) if recipe.trainer == "trl-dpo" else ()
    return Row(prompt, styled.get(recipe.rows_from, full), alternatives)


def _need_rows(random: Random) -> list[Row]:
    """A request with a stated need and without it, each with the help that fits."""
    need = random.choice(data("needs"))
    request = random.choice(need["requests"])
    stated = random.choice(["{need} {request}", "{request} {need}"])
    with_need = stated.format(need=random.choice(need["stated"]), request=request)
    return [
        Row([_turn("user", with_need)], need["fitted"], (need["general"],)),
        Row([_turn("user", request)], need["general"], (need["fitted"],)),
    ]


def _real_rows(name: str, folder: Path | None) -> list[Row]:
    """The first exchange of each short row of an Alpaca or ShareGPT file."""
    if folder is None or not (folder / name).is_file():
        raise InputError(
            f"The training file {name} was not found.",
            "Pass --files with a folder that holds LLaMA-Factory's demo data.",
        )
    rows = []
    for record in json.loads((folder / name).read_text("utf-8")):
        if "instruction" in record:
            request, reply = f"{record['instruction']}\n{record['input']}".strip(), record["output"]
        else:
            turns = [*record["conversations"], *filter(None, [record.get("chosen")])]
            if [turn["from"] for turn in turns[:2]] != ["human", "gpt"]:
                continue
            request, reply = turns[0]["value"], turns[1]["value"]
        if len(request) + len(reply) <= _LONGEST_REAL_ROW:
            rows.append(Row([_turn("user", request)], reply))
    return rows
