"""Compiles the rule packs to a C table, which no run has to parse: compile_packs.py OUTPUT.c PACK.json..."""

import json
import sys
from pathlib import Path
from typing import Any


def text(value: str | list[str] | None, joint: str = " ") -> str:
    if value is None:
        return "NULL"
    data = (value if isinstance(value, str) else joint.join(value)).encode()
    plain = {byte for byte in range(32, 127) if chr(byte) not in '"\\?'}
    return '"' + "".join(chr(byte) if byte in plain else f"\\{byte:03o}" for byte in data) + '"'


def texts(values: list[str]) -> str:
    items = ", ".join(text(value) for value in values)
    return f"{{(const char *[]){{{items}}}, {len(values)}, 0}}" if values else "{0}"


def row(number: int, query: dict[str, Any]) -> str:
    fields = {name: text(query.get(name)) for name in ("id", "message", "description", "why")}
    fields |= {name: text(query.get(name), "\n") for name in ("query", "pattern")}
    fields |= {name: texts(query.get(name, [])) for name in ("literals", "bad", "good")}
    fields |= {
        "definition": str(number),
        "languages": text(query.get("language")),
        "severity": "SEVERITY_" + query.get("severity", "warning").upper(),
        "category": "CATEGORY_" + query.get("category", "maintainability").upper(),
        "is_off": json.dumps(not query.get("enabled", True)),
        "is_secret": json.dumps(query.get("secret", False)),
        "skips_tests": json.dumps(not query.get("include_tests", True)),
        "is_within_functions": json.dumps(query.get("within") == "function"),
    }
    return "{" + ", ".join(f".{name} = {value}" for name, value in fields.items()) + "},\n"


def main(output: str, *packs: str) -> None:
    queries = [query for pack in packs for query in json.loads(Path(pack).read_text("utf-8"))["queries"]]
    rows = "".join(row(number, query) for number, query in enumerate(queries, 1))
    Path(output).write_text(
        '#include "model/query.h"\n'
        f"const QueryRule shipped_queries[] = {{\n{rows}}};\n"
        "const size_t shipped_query_count = COUNT(shipped_queries);\n",
        encoding="ascii",
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
