import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gate.checkpoints import precheck
from gate.checkpoints.references import ArtifactUri, HubId, parse
from gate.errors import InputError

seeded = settings(
    derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
names = st.from_regex(r"[A-Za-z0-9]{1,6}([._-][0-9]{1,3})?", fullmatch=True)


@pytest.mark.parametrize(
    ("ref", "expected"),
    [
        ("gpt2", HubId("gpt2", "", None, True)),
        (" org/name\n", HubId("org/name", "", None, True)),
        ("org/name@refs/pr/3", HubId("org/name", "", "refs/pr/3", True)),
        ("org/name/runs/checkpoint-5@v1.0", HubId("org/name", "runs/checkpoint-5", "v1.0", True)),
        ("hf://org/name", HubId("org/name")),
        ("models:/my model@champion", ArtifactUri("models:/my model@champion")),
        ("S3://bucket/Key/", ArtifactUri("s3://bucket/Key")),
        ("runs:/abc123/model", ArtifactUri("runs:/abc123/model")),
    ],
)
def test_forms(ref, expected):
    assert parse(ref) == expected


@pytest.mark.parametrize(
    "ref",
    [
        "./out",
        "../out",
        "/no/such/model",
        "~/no-such-model",
        "~nobody-here/model",
        "out/",
        "C:\\models\\out",
        "my model",
        "checkpoint-500",
        "out/model.safetensors",
        "outputs/run-7",
        "file:///no/such/model",
    ],
)
def test_what_can_only_be_a_path_is_never_sent_to_the_hub(ref):
    Path("outputs").mkdir()
    with pytest.raises(InputError, match="There is no folder"):
        precheck(ref)


@pytest.mark.parametrize(
    ("ref", "cause"),
    [
        ("", "is empty"),
        ("a\0b", "cannot be the name"),
        ("a" * 5000, "cannot be the name"),
        ("models:/name", "does not name one model"),
        ("models:/name@", "does not name one model"),
        ("s3://", "names no model"),
        ("hf://a b", "not a Hub id"),
        ("https://me:hunter22@example.com/model", r"cannot be read from https://\*\*\*@"),
    ],
    ids=range(8),
)
def test_malformed_references(ref, cause):
    with pytest.raises(InputError, match=cause):
        precheck(ref)


def test_a_folder_wins_over_a_hub_id_unless_the_hub_is_asked_for():
    Path("org/name").mkdir(parents=True)
    assert parse("org/name") == Path("org/name")
    assert parse(Path("org/name").absolute().as_uri()) == Path("org/name").absolute()
    assert parse("hf://org/name") == HubId("org/name")


@seeded
@given(names, names, st.lists(names, max_size=2), st.none() | names)
def test_a_hub_id_is_read_back_as_its_parts(owner, name, folders, revision):
    ref = "/".join([owner, name, *folders]) + (f"@{revision}" if revision else "")
    assert parse(ref) == HubId(f"{owner}/{name}", "/".join(folders), revision, True)


@seeded
@given(
    st.sampled_from(["", "hf://", "models:/", "runs:/", "s3://", "file://", "~", "a/"]),
    st.text(max_size=12) | st.text("ab/@.:-[%", max_size=12),
)
def test_any_text_is_a_reference_or_a_refusal(start, rest):
    try:
        reference = parse(start + rest)
    except InputError:
        return
    if isinstance(reference, Path):
        assert reference.exists()
    if isinstance(reference, HubId):  # its parts become paths in the Hub's cache
        assert ".." not in f"{reference.repo}/{reference.folder}/{reference.revision}"


def test_resolving_needs_no_heavy_library(parent, adapter):
    code = (
        "import sys; from gate.cache import Cache; from gate.checkpoints import resolve;"
        "import gate.engine.traits; resolve(sys.argv[1], cache=Cache());"
        "print(*{'torch', 'transformers', 'mlflow'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code, adapter], capture_output=True, text=True)
    assert (done.returncode, done.stdout.strip()) == (0, ""), done.stderr
