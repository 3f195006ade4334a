"""A local server that keeps comments as GitHub's and GitLab's REST APIs document it."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "a-token"


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        size = int(self.headers.get("Content-Length", 0))
        body = json.loads(self.rfile.read(size))["body"] if size else None
        status, content, headers = self.server.answer(self.command, urlsplit(self.path), self.headers, body)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(content).encode())

    do_GET = do_POST = do_PATCH = do_PUT = answer

    def log_message(self, *arguments):
        pass


class Forge(HTTPServer):
    def __init__(self, is_github):
        super().__init__(("127.0.0.1", 0), Handler)
        self.is_github, self.is_read_only, self.head = is_github, False, ""
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.comments, self.refusals, self.paths = [], [], []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def add(self, body, is_own=False):
        author = {"id": 1, "type": "Bot"} if is_own else {"id": 2, "type": "User"}
        self.comments.append(
            {"id": len(self.comments), "body": body, "user" if self.is_github else "author": author}
        )

    def write(self, method, path, body):
        if self.is_read_only:
            return 403
        if len(body) > (65536 if self.is_github else 1_000_000):
            return 422 if self.is_github else 400
        update = (
            "PATCH /repos/o/r/issues/comments/"
            if self.is_github
            else "PUT /projects/5/merge_requests/7/notes/"
        )
        if match := re.fullmatch(update + r"(\d+)", f"{method} {path}"):
            self.comments[int(match[1])]["body"] = body
            return 200
        if (method, path) != ("POST", self.list_path()):
            return 404
        self.add(body, is_own=True)
        return 201

    def list_path(self):
        return "/repos/o/r/issues/7/comments" if self.is_github else "/projects/5/merge_requests/7/notes"

    def answer(self, method, url, headers, body):
        self.paths.append(url.path)
        if self.refusals:
            return self.refusals.pop(0)
        given = headers.get("Authorization" if self.is_github else "PRIVATE-TOKEN")
        if given != (f"Bearer {TOKEN}" if self.is_github else TOKEN):
            return 401, {}, {}
        if method != "GET":
            return self.write(method, url.path, body), {}, {}
        return self.read(url)

    def read(self, url):
        if url.path == self.list_path():
            query = {name: int(value) for name, (value,) in parse_qs(url.query).items()}
            size = min(query.get("per_page", 20), 100)
            start = (query.get("page", 1) - 1) * size
            return 200, self.comments[start:][:size], {}
        if url.path == "/user":
            return (403, {}, {}) if self.is_github else (200, {"id": 1}, {})
        if url.path == ("/repos/o/r/pulls/7" if self.is_github else "/projects/5/merge_requests/7"):
            return 200, {"head": {"sha": self.head}} if self.is_github else {"sha": self.head}, {}
        return 404, {}, {}
