"""`assay lsp`, through a bare client. A code with a question mark is a hint."""

import json
import random
import subprocess

import pytest
from harness import Project, branchy, plain
from protocols import Client, Editor, codes_of, span_of

CALLEE = "def due(price):\n    return price\n"
CALLER = "from till import due\n\nprint(due(1))\n"
UNUSED = "import os\n"


@pytest.fixture
def till(repo):
    repo.write_all({"till.py": CALLEE, "shop.py": CALLER, "old.py": UNUSED, "sums.py": plain("sums", 30)})
    repo.commit()
    return repo


@pytest.fixture
def editor(till):
    editor = Editor(till, window={"showDocument": {"support": True}})
    yield editor
    editor.quit()


def actions_at(editor, name, line):
    answer = editor.ask("textDocument/codeAction", **editor.document(name), range=span_of(line, 0, line, 0))
    return {action["title"].split()[0].rstrip(":"): action for action in answer["result"]}


def apply(editor, name, action):
    (edit,) = action["edit"]["changes"][editor.uri(name)]
    start, end = edit["range"]["start"], edit["range"]["end"]
    return editor.change(
        name, edit["newText"].replace("REASON", "it is meant"), *start.values(), *end.values()
    )


def test_only_what_the_branch_adds_is_more_than_a_hint(till, editor):
    till.git("checkout", "-qb", "topic")
    till.git("branch", "-f", "main")
    till.write("new.py", "import re\n")
    till.commit()
    assert codes_of(editor.open("old.py")) == ["unused-import?"]
    assert codes_of(editor.shown("new.py")) == ["unused-import"]
    assert codes_of(editor.change("old.py", "import sys\n", 1, 0, 1, 0)) == [
        "unused-import",
        "unused-import?",
    ]
    till.git("checkout", "-q", "main")
    editor.until("new.py", [])


def test_a_broken_caller_shows_in_its_own_file_until_the_buffer_is_closed(editor):
    editor.open("old.py")
    editor.open("till.py")
    editor.change("till.py", "owed", 0, 4, 0, 7)
    assert codes_of(editor.shown("shop.py")) == ["broken-import"]
    editor.notify("textDocument/didClose", **editor.document("till.py"))
    editor.until("shop.py", [])


def test_a_block_pasted_into_an_unsaved_file_links_to_its_original(editor):
    (copy,) = editor.open("a b é.py", plain("more", 30))
    assert copy["code"] == "duplicate-code"
    assert [place["location"]["uri"] for place in copy["relatedInformation"]] == [editor.uri("sums.py")]


def test_the_first_document_may_be_unsaved_and_closed_again(till, editor):
    editor.open("note.txt", "")
    till.write("b.py", "print(1)\n")
    editor.open("a.py", UNUSED)
    editor.notify("textDocument/didClose", **editor.document("note.txt"))
    assert codes_of(editor.change("a.py", "nowhere()\n")) == ["undefined-name"]


def test_half_typed_code_keeps_its_findings_and_moves_them(editor):
    editor.open("till.py", CALLEE + UNUSED)
    broken = editor.change("till.py", "def half(:\n  if (\n", 0, 0, 0, 0)
    assert codes_of(broken) == ["syntax-error?", "unused-import"] and not editor.shown("shop.py")
    assert broken[0]["range"]["start"]["line"] == 4
    assert codes_of(editor.change("till.py", CALLEE)) == []


@pytest.mark.parametrize("encoding, width", [("utf-16", 2), ("utf-8", 4)])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_positions_count_in_the_agreed_units(till, encoding, width, end):
    editor = Editor(till, general={"positionEncodings": [encoding]})
    assert editor.answer["capabilities"]["positionEncoding"] == encoding
    editor.open("a.py", f'def f(a):{end}    return "😀", a{end}')
    start = len('    return "", ') + width
    (found,) = editor.change("a.py", "nowhere", 1, start, 1, start + 1)
    assert found["range"] == span_of(1, start, 1, start + len("nowhere"))
    editor.quit()


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "text, line", [("import os\nprint(1)\n", 0), ('def f(a):\n    if a:\n        ValueError("é")\n', 2)]
)
@pytest.mark.parametrize("kind", ["Fix", "Suppress"])
def test_an_action_ends_its_finding(editor, text, line, kind, end):
    assert len(editor.open("a.py", text.replace("\n", end))) == 1
    left = apply(editor, "a.py", actions_at(editor, "a.py", line)[kind])
    assert codes_of(left) == ([] if kind == "Fix" else ["new-suppression"])


def test_a_fix_in_a_component_leaves_its_markup(editor):
    text = "<template><B/></template>\n<script setup>\nimport {B, c} from 'b'\n</script>\n"
    assert len(editor.open("a.vue", text)) == 1
    assert apply(editor, "a.vue", actions_at(editor, "a.vue", 2)["Fix"]) == []
    assert len(editor.open("b.vue", "<script>import c from 'b'\nrun()\n</script>\n")) == 1
    assert "Fix" not in actions_at(editor, "b.vue", 0)


def test_no_action_edits_the_json_of_a_notebook(editor):
    editor.open("a.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["import os"]}]}))
    assert list(actions_at(editor, "a.ipynb", 0)) == ["Open"]


def test_a_rules_page_opens(editor):
    editor.open("old.py")
    editor.send(
        json.dumps(
            {
                "id": "a",
                "method": "workspace/executeCommand",
                "params": actions_at(editor, "old.py", 0)["Open"]["command"],
            }
        ).encode()
    )
    uri = editor.wait(lambda message: message.get("method") == "window/showDocument")["params"]["uri"]
    with open(uri.removeprefix("file://")) as page:
        assert page.read().startswith("# unused-import\n")


def test_hover_and_hints_show_where_complexity_comes_from(editor):
    editor.open("till.py", "def due(price):\n    for a in price:\n        if a:\n            return a\n")
    at = editor.document("till.py")
    hover = editor.ask("textDocument/hover", **at, position={"line": 0, "character": 5})["result"]
    assert "cognitive complexity: 3 (was 0)\n" in hover["contents"]["value"]
    hints = editor.ask("textDocument/inlayHint", **at, range=span_of(0, 0, 9, 0))["result"]
    assert [(hint["position"]["line"], hint["label"]) for hint in hints] == [(1, "+1 loop"), (2, "+2 if")]


def test_it_follows_the_rule_file_and_the_disk(till, editor):
    editor.open("shop.py", CALLER + UNUSED)
    till.write("assay.json", '{\n"rules": 1}')
    assert codes_of(editor.settled("shop.py")) == ["unreviewed-file"]
    assert editor.shown("assay.json")[0]["range"]["start"]["line"] == 1
    till.configure(rules={"unused-import": "off"})
    editor.until("shop.py", [])
    till.write("till.py", "def other():\n    return 1\n")
    editor.until("shop.py", ["broken-import"])
    till.write("deep/er/new.py", "print(nowhere)\n")
    editor.until("deep/er/new.py", ["undefined-name"])


def test_folders_outside_git_and_stray_files(tmp_path):
    one, other = (Project(tmp_path / name, tmp_path / "home") for name in ("one", "other"))
    other.write_all({"sums.py": plain("sums", 30), "more.py": plain("more", 30) + UNUSED})
    editor = Editor(one)
    assert codes_of(editor.open(other.path / "more.py")) == ["unused-import"]
    editor.notify("workspace/didChangeWorkspaceFolders", event={"added": [{"uri": other.path.as_uri()}]})
    assert codes_of(editor.settled(other.path / "more.py")) == ["duplicate-code", "unused-import"]
    editor.quit()


def test_bad_messages_get_the_protocols_errors_and_it_goes_on(till):
    client = Client(till, "lsp")
    assert client.ask("shutdown")["error"]["code"] == -32002
    assert "result" in client.ask("initialize")
    for data, code in [
        (b"{", -32700),
        (b"[1]", -32600),
        (b'{"id": 1}', -32600),
        (b" " * (64 << 20) + b"1", -32600),
    ]:
        client.send(data)
        assert client.refusal() == code
    client.write(b"Content-Length: many\r\n\r\n{}")
    assert client.refusal() == -32700
    assert client.ask("textDocument/rename")["error"]["code"] == -32601
    assert client.ask("textDocument/hover", position=1)["error"]["code"] == -32602
    assert client.end() == 1


def test_it_ends_with_its_client(till):
    parent, client = subprocess.Popen(["cat"], stdin=subprocess.PIPE), Client(till, "lsp")
    client.ask("initialize", processId=parent.pid)
    parent.communicate()
    assert client.process.wait(60) == 1


PIECES = [
    UNUSED,
    CALLEE,
    CALLER,
    plain("sums", 30),
    plain("more", 30),
    branchy("tangle", 20),
    "import a\na.f()\n",
]
NAMES = ["till.py", "shop.py", "old.py", "sums.py", "a.py"]


def disturb(project, editor, unsaved, chance):
    name, other = chance.sample(NAMES, 2)
    text = "".join(chance.sample(PIECES, chance.randint(0, 3)))
    step = chance.choice(["type", "type", "save", "delete", "rename"])
    if step == "type":
        (editor.change if name in unsaved else editor.open)(name, text)
        unsaved[name] = text
        return
    if unsaved.pop(name, None) is not None:
        editor.notify("textDocument/didClose", **editor.document(name))
    if step == "save" or not (project.path / name).exists():
        project.write(name, text)
    elif step == "delete":
        (project.path / name).unlink()
    else:
        (project.path / name).rename(project.path / other)


def mirror(project, unsaved, cold):
    for name in NAMES:
        (cold.path / name).unlink(missing_ok=True)
        if name in unsaved or (project.path / name).exists():
            cold.write(name, unsaved[name] if name in unsaved else (project.path / name).read_text())


@pytest.mark.parametrize("seed", range(3))
def test_a_warm_review_equals_a_cold_one(till, editor, tmp_path, seed):
    cold = Project(tmp_path / "cold", till.home)
    cold.git("clone", "-q", till.path, ".")
    chance, unsaved = random.Random(seed), {}
    editor.open("note.txt", "")
    for _ in range(15):
        disturb(till, editor, unsaved, chance)
        editor.settled("note.txt")
        mirror(till, unsaved, cold)
        report = cold.report("check", "--since", "HEAD", "--no-cache", expect=(0, 1))
        warm = [
            (name, each["range"]["start"]["line"] + 1, each["code"], each["message"].split("\n")[0])
            for name in NAMES
            for each in editor.shown(name)
            if each["severity"] != 4
        ]
        fresh = [each for each in report["findings"] if each["state"] in ("new", "worse")]
        assert sorted(warm) == sorted((it["path"], it["line"], it["rule"], it["message"]) for it in fresh)
