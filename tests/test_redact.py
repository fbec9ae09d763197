import pytest

from gate.redact import redact


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("postgresql://me:p@ss@db:5432/runs", "postgresql://***@db:5432/runs"),
        ("postgresql://me:Xy7/k9#Q?p@db/runs", "postgresql://***@db/runs"),
        ("https://host/x?X-Amz-Signature=abc&part=2", "https://host/x?X-Amz-Signature=***&part=2"),
        ("https://host/x?api_key=abc&sig=def", "https://host/x?api_key=***&sig=***"),
        ("denied for hf_" + "a" * 34, "denied for ***"),
        ("sent the-value-of-a-secret twice", "sent *** twice"),
    ],
)
def test_secrets_are_masked(text, shown, monkeypatch):
    monkeypatch.setenv("PGPASSWORD", "the-value-of-a-secret")
    assert redact(text) == shown


@pytest.mark.parametrize(
    "text",
    [
        "models:/support@champion",
        "org/model@main",
        "http://host:5000/models/a@b",
        "http://host/#/runs?viewStateShareKey=checks",
    ],
)
def test_references_and_links_are_left_whole(text):
    assert redact(text) == text
