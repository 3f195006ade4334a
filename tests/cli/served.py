"""A running `assay serve`. Every reply is checked against its OpenAPI document."""

import http.client
import json
import re
import socket
import subprocess
from dataclasses import dataclass

import jsonschema
from harness import ROOT

DOCUMENT = json.loads((ROOT / "app" / "http" / "openapi.json").read_text())
PATIENCE = 120


@dataclass
class Reply:
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)

    @property
    def message(self):
        return self.json["error"]["message"]


def validate(value, schema):
    jsonschema.Draft202012Validator({**schema, "components": DOCUMENT["components"]}).validate(value)


def documented(method, path, status):
    for pattern, operations in DOCUMENT["paths"].items():
        if (
            re.fullmatch(pattern.replace("{id}", "[^/]*"), path.split("?")[0])
            and method.lower() in operations
        ):
            described = operations[method.lower()]["responses"][str(status)]
            return DOCUMENT["components"]["responses"].get(
                described.get("$ref", "").split("/")[-1], described
            )
    assert status in (404, 405)
    return DOCUMENT["components"]["responses"]["NotFound"]


def check(method, path, reply, expect):
    assert reply.status == expect, reply.text[:2000]
    described = documented(method, path, reply.status)
    kind = reply.headers["content-type"].split(";")[0]
    validate(reply.json if kind == "application/json" else reply.text, described["content"][kind]["schema"])
    assert all(name.lower() in reply.headers for name in described.get("headers", []))
    return reply


class Served:
    def __init__(self, process):
        """`process` has `--port 0` and a pipe for its output."""
        self.process = process
        first = process.stdout.readline().decode()
        assert first.startswith("listening on http://127.0.0.1:"), first
        self.url = first.split()[-1]
        self.port = int(self.url.split(":")[-1])
        self.token = process.stdout.readline().decode().split()[-1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.terminate()
            try:
                assert self.process.wait(PATIENCE) == 0
            finally:
                self.process.kill()

    def curl(self, method, path, body=None, expect=200, headers=None):
        headers = {"Authorization": f"Bearer {self.token}", "Expect": "", **(headers or {})}
        command = ["curl", "-q", "-sSi", "--noproxy", "*", "--path-as-is", "-X", method, self.url + path]
        command += [f"-H{name}: {value}".strip() for name, value in headers.items()]
        if body is not None:
            command += ["--data-binary", "@-"]
            body = body if isinstance(body, bytes) else json.dumps(body).encode()
        output = subprocess.run(command, input=body, stdout=subprocess.PIPE, timeout=PATIENCE).stdout
        head, text = output.decode().split("\r\n\r\n", 1)
        first, *lines = head.split("\r\n")
        fields = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
        return check(method, path, Reply(int(first.split()[1]), fields, text), expect)

    def send(self, method, path, body=None):
        """Does not wait. Pass the result to `receive`, or close it."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.asked = (method, path)
        data = None if body is None else json.dumps(body).encode()
        connection.request(method, path, data, {"Authorization": f"Bearer {self.token}"})
        return connection

    def receive(self, connection, expect=200):
        response = connection.getresponse()
        fields = {name.lower(): value for name, value in response.getheaders()}
        reply = Reply(response.status, fields, response.read().decode())
        connection.close()
        return check(*connection.asked, reply, expect)

    def ask(self, method, path, body=None, expect=200):
        """As `curl`, without the cost of a process."""
        return self.receive(self.send(method, path, body), expect)

    def connect(self, start=""):
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=PATIENCE)
        connection.sendall(start.encode())
        return connection

    def gauge(self, name):
        return float(re.search(rf"^{re.escape(name)} (.*)", self.ask("GET", "/metrics").text, re.M)[1])
