"""`explain` and `init`."""

import re

import pytest
from harness import branchy

SOURCE = """\
def ship(orders, fast):
    if not orders or fast is None:
        return
    for order in orders:
        if order.paid:
            for item in order.items:
                if item.stocked and fast:
                    item.send()
                elif item.late:
                    item.warn()
"""


@pytest.fixture
def shop(repo):
    repo.write("src/a.py", "import x\n" + SOURCE)
    return repo


def test_each_point_is_marked_on_its_line(shop):
    rows = re.findall(
        r"^ *(\d+) +\+(\d) +\+(\d) [|>]", shop.run("explain", "src/a.py:9").stdout, re.MULTILINE
    )
    assert [tuple(map(int, row)) for row in rows] == [
        (3, 2, 2),
        (5, 1, 1),
        (6, 1, 2),
        (7, 1, 3),
        (8, 2, 5),
        (10, 1, 1),
    ]


def test_the_predicted_extraction_is_what_extracting_gives(shop):
    block = shop.report("explain", "src/a.py:2")["extract"]
    lines = SOURCE.splitlines(True)
    moved = lines[block["line"] - 2 : block["end_line"] - 1]
    indent = re.match(" *", moved[0])[0]
    kept = lines[: block["line"] - 2] + [indent + "part()\n"] + lines[block["end_line"] - 1 :]
    shop.write("src/a.py", "".join(kept + ["def part():\n"] + moved))
    measured = [function["cognitive"] for function in shop.analyze()["files"][0]["functions"]]
    assert measured == [block["cognitive_remaining"], block["cognitive_extracted"]] and max(measured) == 5


@pytest.mark.parametrize("place", ["a.py:2", "src/a.py:2:5:"])
def test_a_place_is_taken_as_typed_or_as_reported(shop, place):
    assert shop.report("explain", place, cwd="src")["function"] == "ship"


@pytest.mark.parametrize(
    "subject, words",
    [
        ("src/a.py:1", "Try ship, at line 2"),
        ("src/a.py", "say which line"),
        ("absent.py:1", "cannot read absent.py"),
        ("cognitive", '"cognitive-complexity"'),
    ],
)
def test_what_cannot_be_explained(shop, subject, words):
    assert words in shop.refusal("explain", subject)


def test_init_writes_a_rule_file_that_changes_nothing(shop):
    shop.write("examples/b.py", branchy("f", 17))
    before = shop.analyze()
    assert "assay hook install" in shop.run("init", cwd="src").stdout
    text = (shop.path / "assay.json").read_text()
    assert "2 python files" in text and '// "examples/"' in text
    assert shop.analyze() == before


def test_init_never_overwrites(shop):
    shop.write("assay.json", "// mine\n{}")
    assert "exists already" in shop.refusal("init")
    assert (shop.path / "assay.json").read_text() == "// mine\n{}"
