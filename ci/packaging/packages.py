"""The npm packages that are built into the program: packages.py notices OUTPUT | dist

`notices` gathers their licences. `dist`, which Meson runs, copies them into the release tarball.
"""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = ["analyzers/syntax/tree_sitter", "report/dashboard/page"]
STAMP = ".fetched-lock.json"  # with it, ci/fetch-packages asks for no npm
NOT_BUILT = [
    "node_modules",
    "prebuilds",
    "bindings",
    "*.wasm",
    "*.map",
    "babel.js",
    "grammar.json",
    "node-types.json",
]


def packages() -> Iterator[Path]:
    for folder in FOLDERS:
        for name in json.loads((ROOT / folder / "package.json").read_text())["dependencies"]:
            yield ROOT / folder / "node_modules" / name


def notice_files(package: Path) -> list[Path]:
    files = (path for pattern in ("LICENSE*", "NOTICE*") for path in package.rglob(pattern))
    return sorted(path for path in files if "node_modules" not in path.relative_to(package).parts)


def write_notices(output: str) -> None:
    parts = ["These are built into assay, under the licences that follow."]
    for package in packages():
        manifest = json.loads((package / "package.json").read_text())
        if not notice_files(package):
            sys.exit(f"{package} has no licence file, so it cannot be shipped.")
        for path in notice_files(package):
            title = f"{manifest['name']} {manifest['version']}: {path.relative_to(package)}"
            parts.append(f"==== {title}\n\n{path.read_text(encoding='utf-8-sig').strip()}")
    Path(output).write_text("\n\n".join(parts) + "\n", encoding="utf-8")


def copy_into_tarball() -> None:
    target = Path(os.environ["MESON_DIST_ROOT"])
    for package in packages():
        shutil.copytree(
            package, target / package.relative_to(ROOT), ignore=shutil.ignore_patterns(*NOT_BUILT)
        )
    for folder in FOLDERS:
        shutil.copy(ROOT / folder / "node_modules" / STAMP, target / folder / "node_modules")


if __name__ == "__main__":
    if sys.argv[1:2] == ["notices"]:
        write_notices(sys.argv[2])
    elif sys.argv[1:] == ["dist"]:
        copy_into_tarball()
    else:
        sys.exit(__doc__)
