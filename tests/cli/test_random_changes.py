"""Seeded edits, renames and moves in a repository of real code: assay's own, and part of Python's library."""

import random
import re
import shutil
import sysconfig
from pathlib import Path

import pytest
from harness import ROOT, blamed, branchy, plain

pytestmark = pytest.mark.usefixtures("fragments")

# Low limits give most functions a finding to lose track of.
RULES = {
    "cyclomatic-complexity": {"max": 3},
    "cognitive-complexity": {"max": 3},
    "function-length": {"max": 12},
    "duplicate-code": {"min_tokens": 50, "min_lines": 5},
    # Moving a function away really does lengthen a file, or leave code unused.
    **dict.fromkeys(["file-length", "unused-import", "unused-function"], "off"),
}
MODULES = "bdb calendar cmd fileinput ftplib gzip lzma bz2 pprint sched shlex textwrap".split()


class Workshop:
    def __init__(self, repo, seed):
        self.repo, self.chance, self.serial = repo, random.Random(seed), 0

    def fresh_name(self):
        self.serial += 1
        return f"fresh{self.serial}"

    def files(self):
        return [file for file in self.repo.analyze()["files"] if file["functions"]]

    def pick_function(self):
        """A function at the top level: its file, that file's lines, and its facts."""
        while True:
            file = self.chance.choice(self.files())
            path = self.repo.path / file["path"]
            lines, function = path.read_text().splitlines(True), self.chance.choice(file["functions"])
            if not lines[function["start_line"] - 1][0].isspace():
                return path, lines, function

    def rename_file(self):
        path = self.repo.path / self.chance.choice(self.files())["path"]
        self.repo.write(f"{self.fresh_name()}/{self.fresh_name()}{path.suffix}", path.read_text())
        path.unlink()

    def move_function(self):
        path, lines, function = self.pick_function()
        moved = lines[function["start_line"] - 1 : function["end_line"]]
        path.write_text("".join(lines[: function["start_line"] - 1] + lines[function["end_line"] :]))
        others = [self.repo.path / file["path"] for file in self.files()]
        targets = [other for other in others if other.suffix == path.suffix]
        with self.chance.choice(targets + [path.with_stem(self.fresh_name())]).open("a") as target:
            target.writelines(["\n"] + moved)

    def rename_function(self):
        path, lines, function = self.pick_function()
        path.write_text(re.sub(rf"\b{function['name']}\b", self.fresh_name(), "".join(lines)))

    def shift_lines(self):
        path, lines, function = self.pick_function()
        lines.insert(function["start_line"] - 1, "\n" * self.chance.randrange(1, 9))
        path.write_text("".join(lines))

    def edit_lines(self):
        """Drops or repeats a stretch, whether or not the result parses."""
        path, lines, function = self.pick_function()
        start = self.chance.randrange(function["start_line"] - 1, function["end_line"])
        stretch = slice(start, start + self.chance.randrange(1, 25))
        lines[stretch] = lines[stretch] * self.chance.choice([0, 2])
        path.write_text("".join(lines))

    def refactorings(self):
        return [self.rename_file, self.move_function, self.rename_function, self.shift_lines]


@pytest.fixture
def real(repo):
    shutil.copytree(ROOT / "gates", repo.path / "gates", ignore=shutil.ignore_patterns("*.h"))
    for module in MODULES:
        shutil.copy(Path(sysconfig.get_path("stdlib"), f"{module}.py"), repo.path)
    repo.configure(rules=RULES)
    repo.commit()
    return repo


@pytest.mark.parametrize("seed", range(3))
def test_pure_moves_and_renames_give_no_new_finding(real, seed):
    workshop, start = Workshop(real, seed), real.git("rev-parse", "HEAD")
    for _ in range(12):
        for step in workshop.chance.choices(workshop.refactorings(), k=3):
            step()
        report = real.staged()
        assert blamed(report) == [] and len(report["findings"]) > 200
        real.commit()
    assert blamed(real.report("check", "--since", start)) == []


@pytest.mark.parametrize("seed", range(2))
def test_the_warm_result_equals_the_cold_one(real, seed):
    workshop = Workshop(real, seed)
    for _ in range(10):
        workshop.chance.choice(workshop.refactorings() + [workshop.edit_lines] * 4)()
        real.git("add", "-A")
        workshop.edit_lines()
        mode = workshop.chance.choice([[], ["--staged"], ["--since", "HEAD"]])
        assert real.analyze(*mode) == real.analyze(*mode, "--no-cache")
        real.commit()


def java_class(name, body):
    return f"package shop;\nimport stock.*;\nclass {name} {{ {body} }}\n"


VERSIONS = {
    "a.py": ["import b\nb.f()\n", plain("sums", 30), "def _lone():\n    pass\n", plain("more", 30, "b")],
    "b.py": ["import a\na.g()\n", plain("again", 30), "import a\na._lone()\n", plain("other", 30, "b")],
    "c.py": [plain("third", 30) + plain("fourth", 30, "b"), branchy("tangle", 20)],
    "tsconfig.json": [f'{{"compilerOptions": {{"paths": {{"it": ["./{name}"]}}}}}}' for name in "xy"],
    "x.ts": ["import 'it'\n", "import './y'\n"],
    "y.ts": ["import 'it'\n", "import './x'\n"],
    "Till.java": [java_class("Till", "Box b;"), java_class("Till", "Bag b;")],
    "Box.java": [
        f"package stock;\nimport shop.Till;\nclass {name} {{ Till t; }}\n" for name in ("Box", "Bag")
    ],
    "Tag.java": ["package stock;\nclass Tag {}\n"],
}


def across_files(report):
    return (
        sorted(it["rule"] for it in report["findings"] if not it["rule"].startswith("broken")),
        [[(place["path"], place["line"]) for place in clone["places"]] for clone in report["clones"]],
        [(folder["summary"]["unresolved_imports"], folder["fan_out"]) for folder in report["folders"]],
        [
            report["summary"][name]
            for name in ("duplicated_lines", "resolved_imports", "max_fan_out", "score")
        ],
    )


@pytest.mark.parametrize("seed", range(3))
def test_a_head_that_starts_from_its_base_equals_one_reviewed_whole(repo, seed):
    chance = random.Random(seed)
    repo.write_all({name: chance.choice(texts) for name, texts in VERSIONS.items()})
    for _ in range(20):
        repo.commit()
        for name in chance.sample(sorted(VERSIONS), 2):
            repo.write(name, chance.choice(VERSIONS[name]))
            if chance.random() < 0.1:
                (repo.path / name).unlink()
        whole = repo.report("check", expect=(0, 1))
        assert across_files(repo.staged(expect=(0, 1))) == across_files(whole)
