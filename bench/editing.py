"""From an edit to its diagnostics in `assay lsp`, on a million lines of Linux, beside jscpd: editing.py"""

import json
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

from change import EDITED, linux_repository
from harness import ASSAY, build_assay, compare, jscpd, meets

EDITS = 10_000


class Editor:
    def __init__(self, repository: Path) -> None:
        self.process = subprocess.Popen(
            [ASSAY, "lsp"], cwd=repository, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.send({"id": 1, "method": "initialize", "params": {}})

    def send(self, message: dict[str, object]) -> None:
        assert self.process.stdin
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, version: int) -> None:
        assert self.process.stdout
        while True:
            size = int(self.process.stdout.readline().split()[1])
            if json.loads(self.process.stdout.read(size + 2)).get("params", {}).get("version") == version:
                return

    def megabytes(self) -> float:
        return (
            int(re.findall(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1024
        )


def main() -> bool:
    build_assay()
    repository = linux_repository()
    file = repository / EDITED[0]
    editor, text = Editor(repository), file.read_text()
    document = {"uri": file.as_uri(), "version": 0, "text": text + "\n"}
    editor.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
    editor.wait_for(0)
    last = text.count("\n")
    line = {"start": {"line": last, "character": 0}, "end": {"line": last, "character": 999}}
    seconds, sizes = [], []
    for version in range(1, EDITS + 1):
        change = {"range": line, "text": f"int added(int x) {{ return x ? {version} : 0; }}"}
        params = {"textDocument": {"uri": file.as_uri(), "version": version}, "contentChanges": [change]}
        started = time.perf_counter()
        editor.send({"method": "textDocument/didChange", "params": params})
        editor.wait_for(version)
        seconds.append(time.perf_counter() - started)
        sizes.append(editor.megabytes())
    editor.process.communicate()
    (peer,) = compare([jscpd()], repository, rounds=3)
    usual, fifth = statistics.median(seconds), EDITS // 5
    print(
        f"An edit: {usual * 1000:.1f} ms; 99 in 100 within {sorted(seconds)[EDITS * 99 // 100] * 1000:.0f} ms"
    )
    return all(
        [
            meets("times as fast as jscpd", peer.seconds / usual, least=300),
            meets("most megabytes", max(sizes), most=300),
            meets(
                "memory in the last fifth, beside the second",
                max(sizes[-fifth:]) / max(sizes[fifth : 2 * fifth]),
                most=1.1,
            ),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
