"""Writes a C file that lists extensions: registry.py OUTPUT.c FILE... HEADER TYPE NAME

It finds each `const TYPE x = {` in the files, and defines the array NAMEs and its length NAME_count.
"""

import re
import sys
from pathlib import Path


def definitions(path: str, type_name: str) -> list[str]:
    found = re.findall(rf"^const {type_name} (\w+) =", Path(path).read_text("utf-8"), re.MULTILINE)
    if not found:
        sys.exit(f"{path} is in a list of extensions, but has no line that starts `const {type_name} `.")
    return found


def main(output: str, *arguments: str) -> None:
    *paths, header, type_name, name = arguments
    symbols = [symbol for path in paths for symbol in definitions(path, type_name)]
    lines = [f'#include "{header}"', *(f"extern const {type_name} {symbol};" for symbol in symbols)]
    lines.append(f"const {type_name} *const {name}s[] = {{{', '.join('&' + each for each in symbols)}}};")
    lines.append(f"const size_t {name}_count = {len(symbols)};")
    Path(output).write_text("\n".join(lines) + "\n", encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
