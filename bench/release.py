"""The program that ci/release made, beside the native build and jscpd, and its packages: release.py"""

import platform
import sys
import tempfile
from pathlib import Path

from change import linux_repository
from harness import ASSAY, ROOT, Job, build_assay, compare, jscpd, meets, run, time_once

OUT = ROOT / "build-release" / "out"
PROGRAM = str(OUT / f"assay-linux-{platform.machine()}")


def beside_native(job: str, *options: str) -> bool:
    jobs = [
        Job(f"{name}: {job}", [program, "check", *options])
        for name, program in (("native", ASSAY), ("release", PROGRAM))
    ]
    native, release = compare(jobs, linux_repository(), rounds=7)
    return meets(
        f"the release's time beside the native build's, {job}", release.seconds / native.seconds, most=1.1
    )


def from_packages(folder: Path) -> bool:
    (package,) = OUT.glob("*.tgz")
    run(sys.executable, "-m", "venv", folder / ".env")
    scripts = {
        "npm": f'npm install --offline --no-save --prefix . "{package}" && npx --offline assay check a.py',
        "pip": f'.env/bin/pip install --no-index --find-links "{OUT}" assay && .env/bin/assay check a.py',
    }
    times = {
        name: time_once(Job(name, ["sh", "-c", script], exit_codes=(0,)), folder)
        for name, script in scripts.items()
    }
    return all(
        [meets(f"seconds to install by {name} and check", it.seconds, most=10) for name, it in times.items()]
    )


def main() -> bool:
    build_assay()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "a.py").write_text("".join(f"def f{n}(a):\n    return a.m{n}()\n" for n in range(20)))
        release, peer = compare(
            [Job("release", [PROGRAM, "check", "--no-cache"]), jscpd()], folder, rounds=101
        )
        results = [meets("times as fast as jscpd on one small file", peer.seconds / release.seconds, least=1)]
        results.append(from_packages(folder))
    return all([*results, beside_native("cold", "--no-cache")])


if __name__ == "__main__":
    sys.exit(not main())
