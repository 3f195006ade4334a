"""Writes the manual page and the completions from the command table: describe.py ASSAY MAN BASH ZSH FISH"""

import json
import re
import shlex
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Table = dict[str, Any]
HERE = Path(__file__).parent


def roff(text: str) -> str:
    return re.sub(r"(?m)^(?=[.'])", r"\\&", text.replace("\\", r"\e").replace("-", r"\-"))


def manual(commands: list[Table]) -> Iterator[str]:
    for command in commands:
        yield f'.SS "{roff("assay " + command["name"] + " [OPTIONS] " + command["operands"]).strip()}"'
        yield roff(command["summary"]) + "."
        for option in command["options"]:
            names = ", ".join(filter(None, [option["short"], option["name"]]))
            formats = ": " + ", ".join(command["formats"]) if option["name"] == "--format" else ""
            yield f".TP\n\\fB{roff(names)}\\fR \\fI{roff(option['value'] or '')}\\fR"
            yield roff(option["help"] + formats)
        yield f".PP\n.EX\n{roff(command['examples'])}.EE"


def actions(command: Table) -> list[str]:
    """The fixed words of operands such as `install | uninstall`."""
    return re.findall(r"(?:^|\| )([a-z]+)\b", command["operands"])


def takes_path(option: Table) -> bool:
    return bool(re.search("FILE|DIR|PATH", option["value"] or ""))


def bash(commands: list[Table]) -> Iterator[str]:
    for command in commands:
        lists = {
            "options": [option["name"] for option in command["options"]],
            "formats": command["formats"],
            "actions": actions(command),
        }
        values = " ".join(f"{name}={shlex.quote(' '.join(words))}" for name, words in lists.items())
        yield f"    {command['name']}) {values} ;;"


def zsh_option(option: Table, formats: list[str]) -> str:
    described = re.sub(r"([\[\]:])", r"\\\1", option["help"])
    if not option["value"]:
        return f"{option['name']}[{described}]"
    values = f"({' '.join(formats)})" if option["name"] == "--format" else "_files" * takes_path(option)
    return f"*{option['name']}=[{described}]:{option['value'].replace(':', ' ')}:{values or ' '}"


def zsh(commands: list[Table]) -> Iterator[str]:
    for command in commands:
        specs = [zsh_option(option, command["formats"]) for option in command["options"]]
        specs += [f"1:action:({' '.join(actions(command))})"] if actions(command) else []
        yield f"{command['name']}) _arguments {shlex.join([*specs, '*:file:_files'])} ;;"


def fish(commands: list[Table]) -> Iterator[str]:
    for command in commands:
        yield shlex.join(
            ["complete", "-c", "assay", "-n", "__fish_use_subcommand", "-f"]
            + ["-a", command["name"], "-d", command["summary"]]
        )
        within = ["complete", "-c", "assay", "-n", f"__fish_seen_subcommand_from {command['name']}"]
        if actions(command):
            yield shlex.join([*within, "-f", "-a", " ".join(actions(command))])
        for option in command["options"]:
            value = ["-r" if takes_path(option) else "-x"] if option["value"] else []
            value += ["-a", " ".join(command["formats"])] if option["name"] == "--format" else []
            yield shlex.join([*within, "-l", option["name"][2:], *value, "-d", option["help"]])


def main(assay: str, *outputs: str) -> None:
    table = json.loads(subprocess.check_output([Path(assay).resolve(), "help", "--format", "json"]))
    commands = table["commands"]
    values = {
        "@VERSION@": table["tool"]["version"],
        "@NAMES@": " ".join(command["name"] for command in commands),
        "@SUMMARIES@": shlex.join(f"{command['name']}:{command['summary']}" for command in commands),
    }
    writers = {"assay.1": manual, "assay.bash": bash, "assay.zsh": zsh, "assay.fish": fish}
    for output, (template, writer) in zip(outputs, writers.items()):
        text = (HERE / f"{template}.in").read_text(encoding="utf-8")
        for mark, value in {**values, "@COMMANDS@": "\n".join(writer(commands))}.items():
            text = text.replace(mark, value)
        Path(output).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
