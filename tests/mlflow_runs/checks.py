"""Reports to publish, and the folders that go with them."""

from tests.support.reports import sample_report


def check(kind="fail", *, minute=0, child=None, **overrides):
    """A sample report. Each `minute` is another check, and `child` edits the child's identity."""
    report = sample_report(kind, **overrides)
    provenance = {"check_id": f"{kind}-{minute}", "created": f"2026-01-15T09:{minute:02}:00+00:00"}
    return report.model_copy(
        update={
            "provenance": report.provenance.model_copy(update=provenance),
            "child": report.child.model_copy(update=child or {}),
        }
    )


def rendered(report, folder):
    from gate.outputs.files import render

    folder.mkdir(parents=True, exist_ok=True)
    render(report, folder)
    return folder
