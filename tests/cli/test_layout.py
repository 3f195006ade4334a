"""`layers` in assay.json holds the order of the folders. These tests hold the rest of the layout."""

import json
import re
from collections import Counter

from harness import ROOT, product_sources

ONLY_IN = {
    "<git2.h>": "sources/git",
    "<expat.h>": "analyzers/external",
    "<clang-c/Index.h>": "analyzers/external/clang",
    "<tree_sitter/api.h>": "analyzers",
    "<json-c/json.h>": "base",
    "<microhttpd.h>": "app/http",
    "<curl/curl.h>": "search",
    "<pcre2.h>": "base",
}


def folder_of(path):
    return str(path.parent.relative_to(ROOT))


def test_a_library_is_known_to_one_folder():
    for header, folder in ONLY_IN.items():
        users = [path for path in product_sources() if header in path.read_text()]
        assert users, header
        assert all(path.is_relative_to(ROOT / folder) for path in users), header


def test_no_folder_is_a_heap():
    sizes = Counter(folder_of(path) for path in product_sources() if path.suffix == ".c")
    assert {name: size for name, size in sizes.items() if size > 20 and name != "base"} == {}


def test_each_folder_is_a_layer_that_uses_only_earlier_ones():
    text = re.sub(r"^ *//.*", "", (ROOT / "assay.json").read_text(), flags=re.MULTILINE)
    earlier = set()
    for layer in json.loads(text)["layers"]:
        assert set(layer["may_use"]) <= earlier, layer["name"]
        earlier.add(layer["name"])
    assert {folder_of(path) for path in product_sources() if path.name != "scanner.c"} <= earlier
