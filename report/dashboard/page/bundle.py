"""Joins the page's files into one: bundle.py OUTPUT.html DEPFILE

Each module becomes a function that returns its exports. Only `import {a, b} from './x.js'` and
`export` before a function or a constant are understood; any other form stops the build.
"""

import base64
import hashlib
import re
import sys
from collections.abc import Iterable
from pathlib import Path

SOURCE = Path(__file__).resolve().parent / "src"
PACKAGES = SOURCE.parent / "node_modules"
GRAMMARS = (
    "core clike c cpp python javascript typescript go rust java csharp ruby markup markup-templating php"
    " kotlin bash swift scala dart"
)
LIBRARIES = {
    "uplot": ["dist/uPlot.iife.min.js"],
    "d3-hierarchy": ["dist/d3-hierarchy.min.js"],
    "diff": ["dist/diff.min.js"],
    "prismjs": [f"components/prism-{name}.min.js" for name in GRAMMARS.split()],
}
STYLES = ["theme", "layout", "parts", "overview", "graphics", "code"]
IMPORT = re.compile(r"^import (\{[\w\s,]+\}) from '(\.[\w./]+)';\n", re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async function|function|const) (\w+))", re.MULTILINE)


class Bundle:
    def __init__(self) -> None:
        self.inputs: list[Path] = []
        self.modules: dict[Path, str] = {}

    def read(self, path: Path) -> str:
        self.inputs.append(path)
        return path.read_text(encoding="utf-8")

    def link(self, path: Path) -> str:
        """Adds the module after all that it imports, and returns the name of its exports."""
        path = path.resolve()
        name = "module_" + re.sub(r"\W", "_", str(path.relative_to(SOURCE)))
        if path not in self.modules:
            text = self.read(path)
            exports = ", ".join(match[2] for match in EXPORT.finditer(text))
            text = IMPORT.sub(lambda m: f"const {m[1]} = {self.link(path.parent / m[2])};\n", text)
            text = EXPORT.sub(r"\1", text)
            if rest := re.search(r"^(import|export)\b.*", text, re.MULTILINE):
                sys.exit(f"{path}: cannot bundle `{rest[0]}`. See {__file__} for the forms that it reads.")
            self.modules[path] = f"const {name} = (() => {{\n{text}return {{{exports}}};\n}})();\n"
        return name

    def script(self, entry: str = "main.js", packages: Iterable[str] = tuple(LIBRARIES)) -> str:
        parts = ["window.Prism = {manual: true};"]
        for package in packages:
            parts.append(f"/* {package}\n{self.read(PACKAGES / package / 'LICENSE')}*/")
            parts += [self.read(PACKAGES / package / file) for file in LIBRARIES[package]]
        self.link(SOURCE / entry)
        parts.append("(() => {\n'use strict';\n" + "".join(self.modules.values()) + "})();")
        return inert("\n".join(parts))

    def style(self) -> str:
        paths = [PACKAGES / "uplot/dist/uPlot.min.css", *(SOURCE / f"styles/{name}.css" for name in STYLES)]
        return "\n".join(self.read(path) for path in paths)

    def write(self, output: str, template: str, script: str, style: str, **values: str) -> None:
        for name, text in {"script": inert(script), "style": style}.items():
            values |= {name: text, f"{name}_hash": policy_hash(text)}
        page = re.sub(r"\{\{(\w+)\}\}", lambda match: values[match[1]], self.read(SOURCE / template))
        Path(output).write_text(page, encoding="utf-8")

    def write_inputs(self, depfile: str, output: str) -> None:
        inputs = " ".join(str(path).replace(" ", "\\ ") for path in self.inputs)
        Path(depfile).write_text(f"{output}: {inputs}\n", encoding="utf-8")


def inert(script: str) -> str:
    """Either would change how the HTML parser finds the script's end."""
    return re.sub(r"<(?=!--|/script)", r"\\x3c", script)


def policy_hash(text: str) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()


def main(output: str, depfile: str) -> None:
    bundle = Bundle()
    bundle.write(output, "page.html", bundle.script(), bundle.style())
    bundle.write_inputs(depfile, output)


if __name__ == "__main__":
    main(*sys.argv[1:])
