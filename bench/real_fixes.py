"""The verdicts of `assay verify`, given no command, on merged fixes: real_fixes.py FOLDER [PROJECT...]

FOLDER holds a clone of each project of real_fixes.tsv, under its last name. The clones are reset.
"""

import csv
import json
import os
import re
import subprocess
import sys
from pathlib import Path

from harness import ASSAY, ROOT, meets

DEBIAN_MAVEN = "/usr/share/maven-repo"
LIBRARIES = (
    "junit:junit:4.x",
    "com.jayway.jsonpath:json-path:debian",
    "net.minidev:accessors-smart:debian",
    "org.mockito:mockito-core:debian",
    "org.ow2.asm:asm:debian",
)
PACKAGES = ("mocha", "should", "safe-buffer")
PLUGINS = (("resources", "3.3.0"), ("compiler", "3.10.1"), ("surefire", "2.22.3"))


def git(clone: Path, *arguments: str) -> None:
    identity = ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid"]
    subprocess.run(["git", *identity, *arguments], cwd=clone, check=True, stdout=subprocess.DEVNULL)


def use_debian_libraries(pom: Path) -> None:
    """So that the benchmark needs no Maven registry."""
    fields = (
        "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version><exclusions>"
        "<exclusion>"
        "<groupId>*</groupId><artifactId>accessors-smart</artifactId></exclusion></exclusions></dependency>"
    )
    plugin = "<plugin><artifactId>maven-{}-plugin</artifactId><version>{}</version></plugin>"
    pom.write_text(
        "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>a</artifactId>"
        "<version>1</version><properties><project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>"
        "<maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target>"
        f"</properties><dependencies>{''.join(fields.format(*name.split(':')) for name in LIBRARIES)}"
        f"</dependencies><build><plugins>{''.join(plugin.format(*each) for each in PLUGINS)}</plugins>"
        "</build>"
        "</project>\n"
    )


def install_test_packages(manifest: Path) -> None:
    """Without the linters, which take minutes to install."""
    own = manifest.read_bytes()
    listed = json.loads(own)["devDependencies"]
    wanted = {name: version for name, version in listed.items() if name in PACKAGES}
    manifest.write_text(json.dumps({"devDependencies": wanted}))
    install = ["npm", "install", "--ignore-scripts", "--no-package-lock", "--no-audit", "--silent"]
    subprocess.run(install, cwd=manifest.parent, check=True)
    manifest.write_bytes(own)


def set_up(clone: Path, commit: str) -> None:
    """Leaves the fix in the working tree, with its parent at HEAD and its packages installed."""
    git(clone, "checkout", "-qf", commit + "^")
    git(clone, "clean", "-qfd", "-e", "node_modules")
    if (clone / "pom.xml").exists():
        use_debian_libraries(clone / "pom.xml")
        git(clone, "commit", "-qam", "Use Debian's libraries")
    git(clone, "cherry-pick", "-n", commit)
    if (clone / "index.js").exists():
        install_test_packages(clone / "package.json")


def verdict_of(clone: Path) -> tuple[str, str]:
    # Today's `go vet` objects to some of the old tests.
    environment = {**os.environ, "MAVEN_REPOSITORY": DEBIAN_MAVEN, "GOFLAGS": "-vet=off"}
    command = [ASSAY, "verify", "--format", "json"]
    done = subprocess.run(command, cwd=clone, env=environment, capture_output=True, text=True)
    if not done.stdout:
        return "none", done.stderr.strip()
    report = json.loads(done.stdout)
    return report["verdict"], report["reason"]


def main(folder: Path, projects: list[str]) -> bool:
    with open(ROOT / "bench" / "real_fixes.tsv", newline="") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    wrong = 0
    for row in rows:
        clone = folder / re.sub(".*/", "", row["project"])
        if projects and clone.name not in projects:
            continue
        set_up(clone, row["commit"])
        verdict, reason = verdict_of(clone)
        wrong += verdict != row["verdict"]
        remark = "" if verdict == row["verdict"] else f"  WRONG, not {row['verdict']}: {reason}"
        print(f"{clone.name:<16} {row['commit']} {verdict}{remark}", flush=True)
    return meets("wrong verdicts", wrong, most=0)


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]).resolve(), sys.argv[2:]))
