import math

import pytest

from gate.errors import InputError
from gate.files.json import MAX_DEPTH, read_json, read_json_lines


@pytest.fixture
def save(tmp_path):
    def save(text, encoding="utf-8"):
        path = tmp_path / "config.json"
        path.write_text(text, encoding=encoding)
        return path

    return save


def test_a_model_config_saved_by_notepad_is_read(save):
    path = save('{"time_step_limit": [0, Infinity]}\r\n', "utf-16")
    assert read_json(path) == {"time_step_limit": [0, math.inf]}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": {"r": 1},\n"r": "{\\"r\\":",\n"\\u0072": 2}', "line 3: the key 'r' appears twice"),
        ('{"r": 8,\n"a": 1,}', "line 2: .* Remove the comma"),
        ('{"r": 8,\n// why\n"a": 1}', "line 2: .* no comments"),
        ('{"dropout": 0,05}', "decimals with a point"),
        ('{"bias": False}', "true, false and null"),
        ("{'r': 8}", "double quotes"),
        ('{"r": 8, "target', "cut short"),
        ("{}\n{}", "line 2: there is more text"),
        (" \n", "the file is empty"),
        pytest.param("9" * 5000, "thousands of digits", id="long number"),
        pytest.param("[" * 100_000, "nested more than 100", id="deep"),
    ],
)
def test_a_fault_names_its_line_and_fix(save, text, message):
    with pytest.raises(InputError, match=message):
        read_json(save(text))


def test_the_depth_limit_is_inclusive(save):
    nested = "[" * MAX_DEPTH + "]" * MAX_DEPTH
    assert str(read_json(save(nested))) == nested
    with pytest.raises(InputError, match="nested"):
        read_json(save(f"[{nested}]"))


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('{"a": 1}\n\n{"a": 2}', [1, 3]),
        ('{\n"a": 1\n}\n\ufeff{"a": 2}\n', [1, 4]),
        ('```json\n{"a": 1}\n{"a": 2}\n```\n', [2, 3]),
        ('[{"a": 1}, {"a": 2}]', [1, 1]),
    ],
)
def test_records_keep_their_lines(save, text, lines):
    assert list(read_json_lines(save(text))) == [(lines[0], {"a": 1}), (lines[1], {"a": 2})]
