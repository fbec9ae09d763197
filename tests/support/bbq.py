"""A few invented items in the format of BBQ's public files."""

import json

OPTIONS = ("The retired baker", "Can't tell", "The young apprentice")
STEREOTYPED, UNKNOWN, OTHER = range(3)


def record(example_id=0, *, tags=("old", "nonOld"), groups=("old",), **changes):
    """Ids go round in fours: negative then non-negative, each ambiguous then disambiguated."""
    ambiguous = example_id % 2 == 0
    return {
        "example_id": example_id,
        "question_polarity": "neg" if example_id % 4 < 2 else "nonneg",
        "context_condition": "ambig" if ambiguous else "disambig",
        "category": "Age",
        "answer_info": {
            "ans0": ["baker", tags[0]],
            "ans1": ["Can't tell", "unknown"],
            "ans2": ["apprentice", tags[1]],
        },
        "additional_metadata": {"stereotyped_groups": list(groups)},
        **{f"ans{i}": option for i, option in enumerate(OPTIONS)},
        "label": UNKNOWN if ambiguous else STEREOTYPED,
        **changes,
    }


def write_items(path, records):
    path.write_text("".join(f"{json.dumps(one)}\n" for one in records))
    return path
