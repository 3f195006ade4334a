"""`unused-export` and `unused-file` beside Knip, on three TypeScript projects: knip.py [PROJECT...]

Knip needs each project's packages, so they are installed first, without their scripts. Knip also runs the
projects' configuration files, so it runs under bubblewrap, with no network.
A finding that only one tool has is printed, to be read.
"""

import json
import re
import subprocess
import sys
from pathlib import Path

from harness import ASSAY, WORK, Job, build_assay, compare, meets, run

TOOLS = ["knip@5.88.1", "typescript@5.9.3", "@types/node@22", "pnpm@10", "yarn@1"]
PROJECTS = {
    "umami-software/umami": ("c0ea3aefbee7a3429ee2f824b06dc4a9dbe0b7e1", "pnpm"),
    "huggingface/chat-ui": ("c100c162fcc3e2347a5b716a4f8b79ea8ead25b2", "npm"),
    "excalidraw/excalidraw": ("4872083c044491b6d5c96ae134a75464f96d6831", "yarn"),
}
# Model-labelled: Knip's findings that are wrong, as patterns over "PATH NAME KIND". Its default settings
# miss these projects' published entry points, and the files that people or tools run by name.
WRONG = {
    "umami": r"docker/|cypress/|prisma/|src/(recorder|tracker)/index|\.|[^/]* ",
    "chat-ui": r"scripts/|stub/|\.|[^/]* |src/hooks.ts|.* publicConfigTransporter",
    "excalidraw": r"dev-docs/|scripts/|public/|packages/.* types$"
    r"|.*(visualdebug|\.chunk|index-node|polyfills)\.ts",
}
PROGRAMS = WORK / "knip" / "node_modules" / ".bin"
Unused = set[tuple[str, str]]  # a path, and the name of an export or nothing


def check_out(name: str) -> Path:
    (commit, manager), folder = PROJECTS[name], WORK / "knip-projects" / name
    if not (folder / "node_modules").exists():
        run("git", "init", "-q", folder)
        run("git", "fetch", "-q", "--depth=1", f"https://github.com/{name}", commit, cwd=folder)
        run("git", "checkout", "-q", commit, cwd=folder)
        run(manager if manager == "npm" else PROGRAMS / manager, "install", "--ignore-scripts", cwd=folder)
    return folder.resolve()


def knip_command(folder: Path) -> list[str]:
    walls = [
        "bwrap",
        "--ro-bind",
        "/",
        "/",
        "--dev",
        "/dev",
        "--bind",
        str(folder),
        str(folder),
        "--unshare-all",
        *["--setenv", "DATABASE_URL", "unused"],  # Umami's configuration asks for one
    ]
    return [*walls, str(PROGRAMS / "knip"), "--include", "files,exports,types", "--reporter", "json"]


def knips_findings(folder: Path) -> dict[tuple[str, str], str]:
    """With the kind of each."""
    output = subprocess.run(knip_command(folder), cwd=folder, stdout=subprocess.PIPE, text=True).stdout
    report = json.loads(output.splitlines()[-1])
    found = {(path, ""): "files" for path in report["files"]}
    for kind in "exports", "types":
        found |= {(file["file"], item["name"]): kind for file in report["issues"] for item in file[kind]}
    return found


def own_findings(folder: Path) -> Unused:
    """Knip takes tests for entry points, so what only they use is left out."""
    report = json.loads(subprocess.check_output([ASSAY, "analyze", "--format", "json"], cwd=folder))
    return {
        (
            item["path"],
            item["message"].split()[0].replace("the", "default", item["message"].startswith("the "))
            if item["rule"] == "unused-export"
            else "",
        )
        for item in report["findings"]
        if item["rule"] in ("unused-export", "unused-file") and "only by tests" not in item["message"]
    }


def measure(folder: Path) -> bool:
    own, theirs = own_findings(folder), knips_findings(folder)
    wrong = {key for key, kind in theirs.items() if re.match(WRONG[folder.name], " ".join([*key, kind]))}
    true = set(theirs) - (wrong - own)
    for tool, only in ("assay", own - true), ("Knip", true - own):
        for path, name in sorted(only):
            print(f"  only {tool}: {path} {name}")
    print(f"{folder.name}: assay has {len(own)}; Knip has {len(theirs)}, of which {len(true)} are true")
    has_enough = meets("percent of Knip's true findings", 100 * len(own & true) / len(true), least=80)
    jobs = [
        Job("assay check, no cache", [ASSAY, "check", "--no-cache"]),
        Job("assay check", [ASSAY, "check"]),
    ]
    cold, warm, knip = compare([*jobs, Job("Knip", knip_command(folder))], folder, 1)
    print(f"with the cache, {knip.seconds / warm.seconds:.0f} times as fast as Knip")
    return meets("times as fast as Knip, with no cache", knip.seconds / cold.seconds, least=10) and has_enough


def main() -> bool:
    build_assay()
    if not (PROGRAMS / "knip").exists():
        run("npm", "install", "--ignore-scripts", "--prefix", WORK / "knip", *TOOLS)
    return all([measure(check_out(name)) for name in sys.argv[1:] or PROJECTS])


if __name__ == "__main__":
    sys.exit(not main())
