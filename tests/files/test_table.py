import pytest

from gate.errors import InputError
from gate.files.table import MAX_LINES, read_table


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8", newline="")
        return read_table(tmp_path / "table.csv", ("p_a", "p_b"))

    return read


@pytest.mark.parametrize(
    "text",
    [
        "p_a,p_b\n0.25,1\n1250.5,0.5\n",
        "sep=;\r\nP A;P(b) \r\n0,25;1,0\r\n1.250,5;0,5\r\n;\r\n",
        "sep=^\np_a^p_b\n0.25^1\n1250.5^.5",
        'Run "7, final\n\n,p_b,note,p_a\n0,1,"x\ny",2.5E-1\n\n1,0.5,,"1,250.5"\n',
        "p_a\tp_b\t\n25%\t100%\t\n1\xa0250,5\t50%\t\n",
        '# p_a, p_b\n"0.25" , "1" \n# p_a, p_b\n1250.5, 0.5',
        "```csv\np_a|p_b\n0.25|\uff11\n\x1b[32m1250.5\x1b[0m|0.5\n```\n",
    ],
)
def test_ways_of_saving_one_table(read, text):
    assert read(text).numbers("p_a", "p_b") == [[0.25, 1], [1250.5, 0.5]]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("p_a;p_b\n1,250;0,5", 1.25),
        ("p_a;p_b\n1,250;0.5", 1250),
        ("p_a;p_b\n1.250;0,5", 1250),
        ("p_a;p_b\n1.250;0.5", 1.25),
        ("p_a,p_b\n1.250,2", 1.25),
    ],
)
def test_an_unclear_number_is_read_as_its_neighbours_are(read, text, value):
    assert read(text).numbers("p_a", "p_b")[0][0] == value


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p_a;p_b\n1,250;2", "line 2: p_a '1,250' is ambiguous: it could be 1.25 or 1250"),
        ("p_a;p_b\n1.250;2", "line 2: p_a '1.250' is ambiguous"),
        ("p_a;p_b\n0.5;0,5\n1.250;2", "line 3: p_a '1.250' is ambiguous"),
        ("p_a,p_b\n0,25,0,5", "line 2: this row has 4 cells, and the header has 2"),
        ('title\np_a,p_b,note\n1,2,"x\ny"\n1,NaN,', "line 5: p_b 'NaN' is not a finite number"),
        ("p_a,p_b\n1,1e999", "is not a finite number"),
        ("p_a,p_b\n1", "line 2: p_b is empty"),
        ('p_a,p_b,note\n1,2,"open\n3,4,x\n', "line 2: this row has a stray double quote"),
        ("p_a,p_b,P_A\n1,2,3", "line 1: two columns are named p_a"),
        ("p_a,pb2\n1,2", "line 1: the header has no p_b column"),
        ("1,2\n3,4", "no header was found"),
        ("p_a,p_b\n\n", "no rows below the header"),
        ("", "the file is empty"),
        pytest.param("p_a,p_b" + "\n" * (MAX_LINES + 1), "more than 1,000,000 lines", id="long"),
    ],
)
def test_a_fault_names_its_line(read, text, message):
    with pytest.raises(InputError, match=message):
        read(text).numbers("p_a", "p_b")
