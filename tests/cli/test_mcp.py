"""`assay mcp`, through the official SDK's client and a bare one."""

import json

import pytest
from harness import ASSAY, made_up_token
from protocols import Client
from repair import RUNNERS, install_node_packages, needs_sandbox, needs_tool

META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


@pytest.fixture
def till(repo):
    repo.write_all(
        {
            "till.py": "def amount_due(price):\n    return price\n",
            "shop.py": "import os\nfrom till import amount_due\n\namount_due(1)\n",
            "assay.json": '{"test_command": ["cat", "till.py"]}',
        }
    )
    repo.commit()
    repo.write("till.py", "import sys\n\ndef amount_owed(price):\n    return price\n")
    return repo


def call(client, name, **arguments):
    return client.ask("tools/call", name=name, arguments=arguments, _meta=META)["result"]


@needs_sandbox
@needs_tool("npm")
@pytest.mark.parametrize("revision", ["2026-07-28", "legacy"])
def test_the_official_client_calls_each_tool(till, revision):
    install_node_packages()
    calls = {
        "check": {},
        "explain": {"path": "till.py", "line": 3},
        "search": {"query": "owed"},
        "verify": {},
    }
    replies = json.loads(
        till.execute("node", RUNNERS / "mcp_client.mjs", ASSAY, revision, json.dumps(calls)).stdout
    )
    assert replies.pop("tools") == list(calls)
    check, explain, search, verify = (reply["structuredContent"] for reply in replies.values())
    assert [(each["path"], each["rule"]) for each in check["findings"]] == [
        ("shop.py", "broken-import"),
        ("till.py", "unused-import"),
    ]
    assert "amount_owed" in json.dumps(explain) and search["hits"][0]["name"] == "amount_owed"
    assert verify["verdict"] == "gate_failed"


def test_a_reply_is_short_and_the_change_cannot_loosen_the_rules(till):
    till.configure(rules={"broken-import": "off"})
    client = Client(till, "mcp")
    reply = call(client, "check", limit=1)
    assert not reply["structuredContent"]["passed"] and reply["structuredContent"]["omitted"] >= 1
    text = reply["content"][0]["text"]
    assert text.startswith("shop.py:2: error: ") and "Why: " in text and "Not shown: " in text
    assert "markdown" in call(client, "explain", rule="broken-import")["structuredContent"]
    assert client.end() == 0


def test_no_tool_reads_outside_the_project_or_takes_an_option(till):
    outside = till.home / "private.py"
    outside.write_text("def private():\n    return 1\n")
    (till.path / "link.py").symlink_to(outside)
    client = Client(till, "mcp")
    for path in (str(outside), "../" * 20 + str(outside), "link.py", ".git/config", "/no/such/file"):
        for reply in (call(client, "explain", path=path, line=1), call(client, "check", paths=[path])):
            assert reply["isError"] and "outside the project" in reply["content"][0]["text"]
    assert call(client, "explain", rule=f"{outside}:1")["isError"]
    assert not call(client, "search", query="--like=link.py:1 private")["structuredContent"]["hits"]
    for arguments in ({"config": "assay:strict"}, {"limit": 0}, {"paths": "a"}, {"since": "--output=a"}):
        assert call(client, "check", **arguments)["isError"]
    assert call(client, "verify", command=["true"])["isError"] and client.end() == 0


@needs_sandbox
def test_no_tool_shows_a_secret(till):
    token = made_up_token()
    till.write("till.py", f'def amount_due(price):\n    raise ValueError("{token}")\n')
    client = Client(till, "mcp", "--", "python3", "shop.py")
    replies = [
        call(client, "check"),
        call(client, "explain", path="till.py", line=1),
        call(client, "search", query="amount due"),
        call(client, "verify"),
    ]
    assert not any(reply["isError"] for reply in replies) and token[8:] not in json.dumps(replies)
    assert replies[-1]["structuredContent"]["diagnoses"][0]["path"] == "till.py" and client.end() == 0


@needs_sandbox
def test_it_answers_while_the_tests_run_and_can_cancel_them(till):
    client = Client(till, "mcp", "--", "sleep", "500")
    client.ask("initialize", protocolVersion="2025-06-18")
    client.send(b'{"id": "slow", "method": "tools/call", "params": {"name": "verify"}}')
    assert client.ask("ping")["result"] == {}
    client.notify("notifications/cancelled", requestId="slow")
    assert client.ask("ping")["result"] == {} and client.end() == 0 and client.inbox.empty()


def test_bad_messages_get_the_protocols_errors_and_it_goes_on(till):
    client = Client(till, "mcp")
    assert client.ask("tools/list")["error"]["code"] == -32602
    for data, code in [(b"{", -32700), (b"[]", -32600), (b"1" * (65 << 20), -32600)]:
        client.send(data)
        assert client.refusal() == code
    assert client.ask("tools/list", _meta={**META, next(iter(META)): "1999"})["error"]["code"] == -32022
    assert client.ask("prompts/list", _meta=META)["error"]["code"] == -32601
    assert client.ask("tools/call", name="run", _meta=META)["error"]["code"] == -32602
    assert call(client, "search")["isError"] and client.end() == 0
