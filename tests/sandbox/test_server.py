import json
import os
import re
import signal
import subprocess
from pathlib import Path
from urllib.parse import quote

import pytest
from harness import ROOT, branchy, plain
from machine import GUEST, MEGABYTE, descendants, eventually
from served import DOCUMENT, validate

pytestmark = pytest.mark.skipif(bool(GUEST), reason="it does not depend on the kernel's set-up")

OPERATIONS = [
    (method.upper(), path, operation)
    for path, operations in DOCUMENT["paths"].items()
    for method, operation in operations.items()
]
SLEEP = {"language": "bash", "code": "sleep 600"}


@pytest.fixture
def server(serve, machine):
    machine.write(
        "sums.py", "# Adds two numbers.\ndef add(a, b):\n    return a + b\n" + plain("one") + plain("two")
    )
    return serve()


def execute(server, code, expect=200, language="bash", **more):
    return server.curl("POST", "/v1/execute", {"language": language, "code": code, **more}, expect)


def test_the_document_has_every_route_and_its_examples_work(server):
    table = re.findall(r'\{"([A-Z]+)", "(/[^"]*)"', (ROOT / "app/http/routes.c").read_text())
    assert sorted(table) == sorted((method, path) for method, path, _ in OPERATIONS)
    assert server.curl("GET", "/openapi.json").json == DOCUMENT
    for method, path, operation in OPERATIONS:
        session = (
            "{id}" in path and server.ask("POST", "/v1/sessions", {"language": "python"}, 201).json["id"]
        )
        path = path.replace("{id}", session or "") + "?path=sums.py&line=2" * (path == "/v1/source")
        body = operation.get("requestBody", {}).get("content", {}).get("application/json")
        if body:
            validate(body["example"], body["schema"])
        reply = server.curl(method, path, body and body["example"], int(min(operation["responses"])))
        assert not body or reply.json.get("status", "ok") == "ok"


def test_every_route_that_reads_or_runs_code_wants_the_token(server):
    public = {path for _, path, operation in OPERATIONS if operation.get("security") == []}
    assert public == {"/", "/docs", "/health", "/metrics", "/openapi.json"}
    for method, path, _ in OPERATIONS:
        reply = server.curl(
            method, path.replace("{id}", "a"), None, 200 if path in public else 401, {"Authorization": ""}
        )
        assert path in public or reply.headers["www-authenticate"] == "Bearer"
    token = server.token
    for wrong in ("Bearer", f"Bearer {token[:-1]}", f"Bearer {token}{token}", f"Basic {token}", token):
        server.curl("GET", f"/v1/sessions?token={token}", expect=401, headers={"Authorization": wrong})


def test_a_given_token_is_used_and_never_printed(machine):
    with machine.start(
        machine.assay, "serve", "--port=0", "--format=json", env={"ASSAY_TOKEN": "k1"}
    ) as process:
        try:
            told = json.loads(process.stdout.readline())
            command = [
                "curl",
                "-q",
                "-sf",
                "--noproxy",
                "*",
                "--oauth2-bearer",
                "k1",
                told["url"] + "/v1/sessions",
            ]
            assert json.loads(subprocess.check_output(command))["sessions"] == []
        finally:
            process.terminate()
        assert told["token"] is None and b"k1" not in b"".join(process.communicate())


def test_a_wrong_host_or_a_foreign_origin_is_refused(serve):
    server = serve("--allow-host", "review.invalid")
    for host in (
        "other.invalid",
        f"other.invalid:{server.port}",
        "localhost.invalid",
        "127.0.0.1.invalid",
        "",
    ):
        server.curl("GET", "/health", expect=403, headers={"Host": host})
    for origin in ("http://other.invalid", "null", "http://127.0.0.1:1", server.url + ".invalid", "http:/"):
        server.curl("GET", "/v1/sessions", expect=403, headers={"Origin": origin})
    for host in ("localhost:9", "[::1]:9", "Review.invalid"):
        server.curl("GET", "/v1/sessions", headers={"Host": host, "Origin": f"https://{host}"})


def test_execute(server):
    result = execute(server, "print(input()[::-1]); exit(3)", language="python", stdin="aé\n").json
    assert [result[key] for key in ("status", "exit_code", "stdout")] == ["runtime_error", 3, "éa\n"]
    assert execute(server, "wc -c", stdin="x" * 500_000).json["stdout"] == "500000\n"
    late = execute(server, "sleep 9", limits={"time_seconds": 0.1}).json
    assert late["status"] == "time_limit" and "limits.time_seconds in the request" in late["message"]
    assert execute(server, r"printf '\0\377'").json["stdout"] == "\0\ufffd"
    seen = execute(server, "env; ls /proc/self/fd; ls -a . $OLDPWD").json["stdout"]
    assert server.token not in seen and "sums.py" not in seen


def test_a_request_cannot_raise_limits_or_leave_the_sandbox(serve, machine):
    server = serve("--time-limit", "0.3", "--memory-limit", "64M", "--cpu-limit", "5")
    assert execute(server, "sleep 9").json["status"] == "time_limit"
    for limits in (
        {"time_seconds": 1},
        {"memory_bytes": 65 * MEGABYTE},
        {"processes": 65},
        {"cpu_seconds": 6},
        {"cpu_seconds": 0},
        {"time_seconds": -1},
        {"time_seconds": "1"},
        {"network": True},
    ):
        execute(server, "true", 400, limits=limits)
        server.ask("POST", "/v1/sessions", {"language": "python", "limits": limits}, 400)
    for more in ({"network": True}, {"backend": "none"}, {"mounts": ["/"]}, {"image": "x"}):
        assert "unknown" in execute(server, "true", 400, **more).message
    assert "network" in execute(server, "true").json["isolation"]["enforced"]
    assert "only in a sandbox" in machine.refusal("serve", "--port", "0", "--backend", "none")
    assert "does not take --network" in machine.refusal("serve", "--network")
    assert "--port 0" in machine.refusal("serve", "--port", server.port)


def test_malformed_bodies_get_400(server):
    good = b'{"language": "bash", "code": "true"'
    bodies = [b"", b"{", b"[]", b"null", b"\xff\xfe", b"[" * 99999, b"[" + b"0," * 200_000 + b"0]", b"{}"]
    tails = [
        b",}",
        b"} x",
        b"/**/}",
        b', "code": "b"}',
        b', "stdin": 1}',
        b', "stdin": "\xff"}',
    ]
    tails += [
        b', "limits": {"time_seconds": %s}}' % number for number in (b"+1", b"1e999", b"NaN")
    ]
    for body in bodies + [good + tail for tail in tails] + [good.replace(b"bash", b"cobol") + b"}"]:
        assert server.curl("POST", "/v1/execute", body, 400).json["error"]["code"] == "bad_request"
    server.curl("POST", "/v1/execute", b"\xef\xbb\xbf" + good + b"}\r\n")
    server.curl("POST", "/v1/sessions", {"language": "c"}, 400)


def test_unknown_routes_methods_and_sessions(server):
    for path in ("/v1", "/../sums.py", "/docs/../../sums.py", "/v1/sessions/a/b", "/health/x"):
        server.curl("GET", path, expect=404)
    assert server.curl("PUT", "/v1/sessions", expect=405).headers["allow"] == "POST, GET"
    server.curl("POST", "/v1/sessions/nobody/execute", {"code": "1"}, 404)
    server.curl("DELETE", "/v1/sessions/" + "x" * 999, expect=404)


def head(server, size):
    fields = ["Host: localhost", f"Authorization: Bearer {server.token}", f"Content-Length: {size}"]
    return "\r\n".join(["POST /v1/execute HTTP/1.1", *fields, "", ""])


def test_an_oversized_body_is_refused_before_it_is_read(server):
    with server.connect(head(server, 8 * MEGABYTE + 1)) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"
    server.curl("POST", "/v1/execute", b" " * 9 * MEGABYTE, 413, {"Transfer-Encoding": "chunked"})


def analyze(server, files, expect=200, **more):
    listed = [{"path": path, "content": content} for path, content in files.items()]
    return server.curl("POST", "/v1/analyze", {"files": listed, **more}, expect)


def test_analyze_gives_the_report_of_the_command_line(server, machine):
    files = {"new/b.py": "import os\n" + plain("copy"), "new/a.py": branchy("hard", 20) + plain("first")}
    served = analyze(server, {**files, "notes.txt": "x"}).json
    assert not (machine.cwd / "new").exists()
    machine.write("assay.json", "{}")
    for name, content in files.items():
        machine.write(name, content)
    local = machine.report("check", *files, expect=1)
    assert {**served, "timing": 0} == {**local, "timing": 0} and len(served["clones"]) == 1


def test_analyze_takes_rules_from_the_request_or_the_project(server, machine):
    files, lax = {"a.py": branchy("f", 12)}, {"rules": {"cyclomatic-complexity": {"max": 5}}}
    assert analyze(server, files).json["passed"]
    machine.write("rules/team.json", json.dumps(lax))
    for config in (lax, "assay:strict", "rules/team.json", {"extends": ["rules/team.json"]}):
        assert not analyze(server, files, config=config).json["passed"]
    machine.write("assay.json", json.dumps(lax))
    assert not analyze(server, files).json["passed"]
    assert (
        "cyclomatic-complexity"
        in analyze(server, files, 400, config={"rules": {"cyclomatic": "off"}}).message
    )
    for files in ({}, {"": "x"}, {"a.py": "1", "./a.py": "2"}, {"a.py": None}):
        analyze(server, files, 400)


def test_no_path_or_config_reaches_outside_the_project(server, machine):
    rules = machine.write("../outside.json", '{"hidden": 1}').resolve()
    code = machine.write("../outside.py", "def hidden(): pass\n").resolve()
    os.symlink(rules, machine.cwd / "link.json")
    os.symlink(code, machine.cwd / "link.py")
    os.symlink(machine.folder, machine.cwd / "up")
    machine.write("hop.json", '{"extends": ["../outside.json"]}')
    machine.write(".env", "hidden")
    for name in (
        str(rules),
        "../outside.json",
        "link.json",
        "up/outside.json",
        "hop.json",
        ".env",
        "../absent.json",
    ):
        for config in (name, {"extends": [name]}, {"overrides": [{"paths": ["*"], "extends": [name]}]}):
            assert "inside the project" in analyze(server, {"a.py": ""}, 400, config=config).message
    for path in (str(code), "../outside.py", "a/../../outside.py"):
        analyze(server, {path: ""}, 400)
    for path in (str(code), "../outside.py", "link.py", "up/outside.py"):
        server.ask("GET", f"/v1/source?path={quote(path)}&line=1", expect=404)
        server.ask("GET", f"/v1/search?like={quote(path)}:1", expect=404)
        server.ask("POST", "/v1/search/run", {"path": path, "line": 1, "call": "1"}, 404)
    assert server.ask("GET", "/v1/search?q=hidden").json["hits"] == []


def test_search_read_and_run(server, machine):
    hits = server.curl("GET", "/v1/search?q=add+numbers").json["hits"]
    assert hits == machine.report("search", "add numbers")["hits"] and hits[0]["name"] == "add"
    source = server.curl("GET", "/v1/source?path=sums.py&line=3").json
    assert (source["source_line"], source["source"]) == (
        1,
        "# Adds two numbers.\ndef add(a, b):\n    return a + b",
    )
    assert server.curl("GET", "/v1/search?like=sums.py:4&limit=1").json["hits"][0]["name"] == "two"
    call = {"path": "sums.py", "line": 2, "call": "add(2, 3)"}
    assert server.curl("POST", "/v1/search/run", call).json["value"] == "5"
    machine.write("sums.py", "\ndef add(a, b):\n    return a * b\n")
    assert server.curl("POST", "/v1/search/run", call).json["value"] == "6"
    for query in ("", "?q", "?q=", "?q=%22", "?q=*", "?q=NEAR(", "?q=%ff%00", "?q=operator%3C%3C"):
        assert server.ask("GET", "/v1/search" + query).json["hits"] == []
    for query in ("q=a&limit=0", "q=a&limit=x", "q=lang:x", "like=sums.py", "like="):
        server.ask("GET", "/v1/search?" + query, expect=400)
    for wrong in ({"line": "2"}, {"line": 1.5}, {"line": -1}, {"call": ""}):
        server.ask("POST", "/v1/search/run", {**call, **wrong}, 400)


def test_a_full_server_says_429_stays_healthy_and_drops_vanished_clients(serve):
    server = serve("--workers", "1")
    held = [server.send("POST", "/v1/execute", SLEEP) for _ in range(17)]
    assert eventually(
        lambda: server.gauge("assay_queue_length") == server.gauge("assay_queue_capacity") == 16
    )
    assert execute(server, "true", 429).headers["retry-after"] == "1"
    assert server.curl("GET", "/health").json["status"] == "ok"
    for connection in held[::-1]:
        connection.close()
    assert eventually(lambda: server.gauge("assay_queue_length") + server.gauge("assay_workers_busy") == 0)
    assert descendants(server.process) == []
    assert execute(server, "echo free").json["stdout"] == "free\n"
    assert server.gauge('assay_requests_total{method="POST",route="/v1/execute",status="499"}') == 17


def test_slow_clients_hold_no_worker(serve):
    server = serve("--workers", "1")
    slow = [server.connect(start) for start in ["", "POST /v1/ex", head(server, 100) + "{"] * 10]
    deaf = server.send("POST", "/v1/execute", {"language": "bash", "code": "head -c 999999 /dev/zero"})
    assert execute(server, "echo free").json["stdout"] == "free\n"
    for connection in slow + [deaf]:
        connection.close()


def test_sigterm_finishes_what_was_accepted_and_leaves_nothing(serve):
    server = serve("--workers", "1")
    server.ask("POST", "/v1/sessions", {"language": "python"}, 201)
    assert eventually(lambda: server.gauge("assay_workers_busy") == 0)
    blocking = server.send("POST", "/v1/execute", SLEEP)
    assert eventually(lambda: server.gauge("assay_workers_busy") == 1)
    work = [server.send("POST", "/v1/execute", {"language": "bash", "code": "echo done"}) for _ in "ab"]
    assert eventually(lambda: server.gauge("assay_queue_length") == 2)
    processes = descendants(server.process)
    server.process.send_signal(signal.SIGTERM)
    assert eventually(lambda: not is_listening(server))
    blocking.close()
    assert [server.receive(connection).json["stdout"] for connection in work] == ["done\n"] * 2
    assert server.process.wait(30) == 0
    assert processes and not any(Path("/proc", pid).exists() for pid in processes)


def is_listening(server):
    try:
        server.connect().close()
    except ConnectionError:
        return False
    return True


def test_a_second_signal_ends_the_work(server):
    work = server.send("POST", "/v1/execute", SLEEP)
    assert eventually(lambda: server.gauge("assay_workers_busy") == 1)
    server.process.send_signal(signal.SIGTERM)
    assert eventually(lambda: not is_listening(server))
    server.process.send_signal(signal.SIGINT)
    server.receive(work, 503)
    assert server.process.wait(30) == 0


def test_the_log_has_one_line_a_request_and_nothing_that_was_sent(server, machine):
    execute(server, "echo private")
    server.curl("GET", f"/v1/search?q=private&token={server.token}")
    server.curl("PRIVATE", f"/private%0a/{server.token}", expect=404)
    assert eventually(lambda: machine.log.read_text().count("\n") == 3)
    assert re.sub(r"\S+Z | [\d.]+ms", "", machine.log.read_text()).splitlines() == [
        "127.0.0.1 POST /v1/execute 200 ok",
        "127.0.0.1 GET /v1/search 200 -",
        "127.0.0.1 OTHER - 404 -",
    ]


def test_a_log_that_nobody_reads_does_not_stop_the_server(serve):
    server = serve(stderr=subprocess.PIPE)
    subprocess.run(
        ["curl", "-q", "-sf", "--noproxy", "*", f"{server.url}/health?[1-1500]"],
        stdout=subprocess.DEVNULL,
        check=True,
        timeout=60,
    )
    assert server.gauge("assay_log_lines_dropped_total") > 0
