"""Puts what programs.py built into FOLDER/out, with checksums, an npm package and wheels: wrap.py FOLDER"""

import base64
import hashlib
import json
import platform
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from programs import LIBRARIES, MACHINES, ROOT, run

SUMMARY = "Code review and quality gates: bugs, duplication and complexity"
NPM_LAUNCHER = """#!/bin/sh
program=$(dirname "$(readlink -f "$0")")/assay-$(uname -m)
if [ ! -x "$program" ]; then
    echo "assay: this package has no program for $(uname -m). Build assay from source." >&2
    exit 2
fi
exec "$program" "$@"
"""


def notices(folder: Path) -> str:
    machine = platform.machine()
    sysroot = folder / f"sysroot-{machine}"
    texts = [(folder / machine / "ci/packaging/NOTICES").read_text()]
    for _, package, library in LIBRARIES:
        own = sysroot / "usr/share/doc" / package / "copyright"
        if library:
            # Some packages only link to the notice of their shared library.
            texts.append(
                f"{package}\n\n{(own if own.exists() else Path('/') / own.relative_to(sysroot)).read_text()}"
            )
    texts.append(f"glibc\n\n{Path('/usr/share/doc/libc6/copyright').read_text()}")
    texts.append(f"glibc and GNU libiconv\n\n{Path('/usr/share/common-licenses/LGPL-2.1').read_text()}")
    return "\n\n".join(texts)


def make_npm_package(out: Path, version: str) -> None:
    manifest = {"name": "assay", "version": version, "description": SUMMARY, "bin": {"assay": "bin/assay"}}
    with tempfile.TemporaryDirectory() as name:
        package = Path(name)
        (package / "bin").mkdir()
        (package / "package.json").write_text(
            json.dumps({**manifest, "os": ["linux"], "cpu": ["x64", "arm64"]})
        )
        (package / "bin/assay").write_text(NPM_LAUNCHER)
        (package / "bin/assay").chmod(0o755)
        for machine in MACHINES:
            shutil.copy(out / f"assay-linux-{machine}", package / f"bin/assay-{machine}")
        for file in out / "NOTICES", ROOT / "README.md":
            shutil.copy(file, package)
        run("npm", "pack", "--silent", "--pack-destination", out, cwd=package)


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def make_wheel(out: Path, version: str, machine: str) -> None:
    """The program is the wheel's script, so no Python starts before it."""
    systems = [f"manylinux_2_17_{machine}", f"musllinux_1_1_{machine}"]
    info = f"assay-{version}.dist-info"
    tags = "".join(f"Tag: py3-none-{system}\n" for system in systems)
    metadata = f"Metadata-Version: 2.1\nName: assay\nVersion: {version}\nSummary: {SUMMARY}\n"
    files = {
        f"assay-{version}.data/scripts/assay": (out / f"assay-linux-{machine}").read_bytes(),
        f"{info}/METADATA": metadata.encode(),
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nGenerator: assay\nRoot-Is-Purelib: false\n{tags}".encode(),
        f"{info}/NOTICES": (out / "NOTICES").read_bytes(),
    }
    record = "".join(record_line(*file) for file in files.items()) + f"{info}/RECORD,,\n"
    with zipfile.ZipFile(out / f"assay-{version}-py3-none-{'.'.join(systems)}.whl", "w") as wheel:
        for name, content in {**files, f"{info}/RECORD": record.encode()}.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if "/scripts/" in name else 0o100644) << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)


def main(folder: Path) -> None:
    out = folder / "out"
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    version = json.loads(run("meson", "introspect", "--projectinfo", folder / platform.machine()))["version"]
    (out / "NOTICES").write_text(notices(folder))
    for machine in MACHINES:
        shutil.copy(folder / machine / "assay", out / f"assay-linux-{machine}")
        make_wheel(out, version, machine)
    make_npm_package(out, version)
    sums = [
        f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}\n" for file in sorted(out.iterdir())
    ]
    (out / "SHA256SUMS").write_text("".join(sums))


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
