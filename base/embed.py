"""Writes a C file that holds other files: embed.py OUTPUT.c FILE..."""

import re
import sys
from pathlib import Path

BYTES_PER_LINE = 24


def definition(path: Path) -> str:
    name = "embedded_" + re.sub(r"\W", "_", path.name)
    data = path.read_bytes() + b"\0"
    rows = (data[start : start + BYTES_PER_LINE] for start in range(0, len(data), BYTES_PER_LINE))
    body = ",\n".join(",".join(str(byte) for byte in row) for row in rows)
    return (
        f"static const unsigned char {name}_bytes[] = {{\n{body}}};\n"
        f"const char *const {name} = (const char *){name}_bytes;\n"
        f"const __SIZE_TYPE__ {name}_size = {len(data) - 1};\n"
    )


def main(output: str, *inputs: str) -> None:
    Path(output).write_text("".join(definition(Path(name)) for name in inputs), encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
