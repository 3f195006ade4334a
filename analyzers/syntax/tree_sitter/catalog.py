"""The pinned grammars and our extensions. Run as a script, it prints `name:source folder` for each."""

import hashlib
import json
import re
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
MANIFEST = json.loads((HERE / "package.json").read_text())
CLI_VERSION = "0.26.7"


@dataclass(frozen=True)
class Grammar:
    name: str
    package: str
    sources: Path  # the folder of the pinned parser.c

    @property
    def root(self) -> Path:
        return HERE / "node_modules" / self.package

    @property
    def extension(self) -> Path:
        return HERE / self.name / "grammar.js"

    @property
    def archive(self) -> Path:
        return HERE / self.name / "parser.c.xz"

    @property
    def patch(self) -> Path:
        """The dialects of a package share one scanner, and so one patch."""
        return HERE / self.package.rpartition("tree-sitter-")[2].replace("-", "_") / "scanner.patch"

    @property
    def own_scanner(self) -> Path:
        return HERE / self.name / "scanner.c"


def grammars() -> dict[str, Grammar]:
    found: dict[str, Grammar] = {}
    for package in MANIFEST["dependencies"]:
        root = HERE / "node_modules" / package
        index = root / "tree-sitter.json"
        for entry in json.loads(index.read_text())["grammars"] if index.exists() else []:
            name = entry["name"].replace("-", "_")
            if name not in MANIFEST["unusedGrammars"]:
                found.setdefault(name, Grammar(name, package, root / entry.get("path", ".") / "src"))
    return found


def own_scripts(script: Path) -> list[Path]:
    """The script, and those of ours that it requires."""
    required = re.findall(r"""require\(['"](\.[^'"]*\.js)['"]\)""", script.read_text(encoding="utf-8"))
    paths = [(script.parent / name).resolve() for name in required if "node_modules" not in name]
    return [script] + [nested for path in paths for nested in own_scripts(path)]


def stamp(grammar: Grammar) -> bytes:
    """The first line of a generated parser. Comment lines and spacing do not count as inputs."""
    inputs = [CLI_VERSION, MANIFEST["dependencies"][grammar.package]]
    for script in own_scripts(grammar.extension):
        lines = (line.strip() for line in script.read_text(encoding="utf-8").splitlines())
        inputs += [line for line in lines if line and not line.startswith("//")]
    digest = hashlib.sha256("\n".join(inputs).encode()).hexdigest()
    return f"/* inputs: {digest} */\n".encode()


if __name__ == "__main__":
    for each in grammars().values():
        print(f"{each.name}:{each.sources.relative_to(HERE)}")
