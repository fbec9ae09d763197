from pathlib import Path

from pipelines.examples import read_examples


def test_training_text_in_a_csv_is_not_tidied():
    text = "At 16 ℃:\n\tcall 👩\u200d🔧, twice."
    Path("data.csv").write_text(f'id,text\n1,"{text}"\n\n2\n', encoding="utf-8")
    assert read_examples(Path("data.csv")) == [text]
