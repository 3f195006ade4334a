"""A bare client for each of the two servers."""

import json
import queue
import subprocess
import threading

from harness import ASSAY

PATIENCE = 60


class Client:
    def __init__(self, project, *arguments):
        self.project, self.is_lsp, self.count = project, arguments[0] == "lsp", 0
        self.process = subprocess.Popen(
            [ASSAY, *arguments],
            cwd=project.path,
            env=project.env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.inbox, self.published = queue.Queue(), {}
        threading.Thread(target=self.listen, daemon=True).start()

    def listen(self):
        for line in self.process.stdout:
            if self.is_lsp:
                assert self.process.stdout.readline() == b"\r\n"
                line = self.process.stdout.read(int(line.removeprefix(b"Content-Length: ")))
            self.inbox.put(json.loads(line))

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def send(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) if self.is_lsp else body + b"\n")

    def notify(self, method, **params):
        self.send(json.dumps({"jsonrpc": "2.0", "method": method, "params": params}).encode())

    def wait(self, is_wanted):
        while True:
            message = self.inbox.get(timeout=PATIENCE)
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            if is_wanted(message):
                return message

    def ask(self, method, **params):
        self.count += 1
        self.send(
            json.dumps({"jsonrpc": "2.0", "id": self.count, "method": method, "params": params}).encode()
        )
        return self.wait(lambda message: message.get("id") == self.count and "method" not in message)

    def refusal(self):
        return self.wait(lambda message: "error" in message)["error"]["code"]

    def end(self):
        self.process.stdin.close()
        return self.process.wait(PATIENCE)


class Editor(Client):
    def __init__(self, project, *options, **capabilities):
        super().__init__(project, "lsp", *options)
        self.versions = {}
        self.answer = self.ask("initialize", rootUri=project.path.as_uri(), capabilities=capabilities)[
            "result"
        ]

    def uri(self, name):
        return (self.project.path / name).as_uri()

    def document(self, name, **more):
        return {"textDocument": {"uri": self.uri(name), **more}}

    def open(self, name, text=None):
        text = (self.project.path / name).read_bytes().decode() if text is None else text
        self.versions[name] = 1
        self.notify("textDocument/didOpen", **self.document(name, version=1, text=text))
        return self.settled(name)

    def change(self, name, text, *span):
        self.versions[name] += 1
        change = {"text": text, **({"range": span_of(*span)} if span else {})}
        self.notify(
            "textDocument/didChange",
            **self.document(name, version=self.versions[name]),
            contentChanges=[change],
        )
        return self.settled(name)

    def settled(self, name):
        """Its diagnostics, once all that is due has been published. A hover waits for the review."""
        self.ask("textDocument/hover", **self.document(name), position={"line": 0, "character": 0})
        assert self.published[self.uri(name)]["version"] == self.versions[name]
        return self.shown(name)

    def shown(self, name):
        return self.published.get(self.uri(name), {"diagnostics": []})["diagnostics"]

    def until(self, name, codes):
        """Waits, without asking, until the file has just those."""
        if codes_of(self.shown(name)) != codes:
            self.wait(lambda _: codes_of(self.shown(name)) == codes)

    def quit(self):
        assert self.ask("shutdown")["result"] is None
        self.notify("exit")
        assert self.process.wait(PATIENCE) == 0


def span_of(line, character, end_line, end_character):
    return {
        "start": {"line": line, "character": character},
        "end": {"line": end_line, "character": end_character},
    }


def codes_of(diagnostics):
    return sorted(each["code"] + "?" * (each["severity"] == 4) for each in diagnostics)
