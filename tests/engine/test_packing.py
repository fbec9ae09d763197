from hypothesis import given, settings
from hypothesis import strategies as st

from gate.engine.jobs import Job
from gate.engine.packing import Budget, pack

paths = st.lists(st.integers(0, 2), min_size=1, max_size=8).map(tuple)


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(
    st.lists(paths, min_size=1, max_size=20),
    st.sampled_from(["trie", "chain", "none"]),
    st.integers(0, 40),
    st.integers(1, 10),
)
def test_every_job_sees_its_own_path_within_the_budget(paths, sharing, tokens, predictions):
    jobs = [Job(index, "next", path) for index, path in enumerate(paths)]
    seen = []
    for rows in pack(jobs, sharing, 16, Budget(tokens, predictions)):
        if sum(len(row.jobs) for row in rows) > 1:
            assert len(rows) * max(map(len, rows)) <= tokens
            assert sum(len(row.predicting) for row in rows) <= predictions
        for row in rows:
            for job, [last] in row.jobs:
                nodes = [node for node, end in enumerate(row.ends()) if node <= last < end]
                assert tuple(row.tokens[node] for node in nodes) == job.path
                assert [row.depths[node] for node in nodes] == list(range(len(job.path)))
                assert sharing == "trie" or nodes == list(range(len(job.path)))
                seen.append(job.request)
    assert sorted(seen) == list(range(len(jobs)))


def test_rows_break_between_items_so_that_no_context_is_computed_twice():
    paths = [(item,) * 10 + (ending,) for item in range(6) for ending in range(3)]
    jobs = [Job(index, "next", path) for index, path in enumerate(paths)]
    batches = pack(jobs, "trie", 38, Budget(1000, 1000))
    assert sum(len(row) for rows in batches for row in rows) == 6 * 13
