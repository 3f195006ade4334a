"""The import graph, its cycles and its layers."""

import pytest
from harness import IS_SANITIZED, blamed, findings

pytestmark = pytest.mark.usefixtures("fragments")

# For each project: its files, then "importer target target ..." for each file that has edges.
GRAPHS = {
    "python": (
        {
            "src/shop/__init__.py": "",
            "src/shop/json.py": "import json\n",
            "src/shop/cart/__init__.py": "from .items import Item\nfrom .. import json as own\n",
            "src/shop/cart/items.py": "import json, shop.gone\nfrom shop import VERSION\n",
            "tests/test_cart.py": "import helper\nfrom shop.cart import items\n",
            "tests/helper.py": "",
        },
        [
            "src/shop/cart/__init__.py src/shop/cart/items.py src/shop/json.py",
            "src/shop/cart/items.py src/shop/__init__.py",
            "tests/test_cart.py tests/helper.py src/shop/cart/items.py",
        ],
    ),
    "typescript": (
        {
            "base.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["gone/*", "web/src/*"],}}}',
            "web/tsconfig.json": '// a comment\n{"extends": "../base"}',
            "web/src/main.ts": 'import "@/ui"; import "./a.js"; import "./a.css"; '
            'import "react"; import "@x/kit";',
            "web/src/a.ts": 'const b = require("../../kit/src/b"); export * from "web/src/ui/index";',
            "web/src/ui/index.tsx": "",
            "kit/package.json": '{"name": "@x/kit"}',
            "kit/src/index.js": "",
            "kit/src/b.js": "",
        },
        [
            "web/src/a.ts kit/src/b.js web/src/ui/index.tsx",
            "web/src/main.ts web/src/ui/index.tsx web/src/a.ts kit/src/index.js",
        ],
    ),
    "c": (
        {
            "app/main.c": '#include "util.h"\n#include <string.h>\n'
            '#include <lib/api.h>\n# include "only.h"\n',
            "app/util.h": '#include "../other/util.h"\n',
            "other/util.h": "",
            "other/string.h": "",
            "other/only.h": "",
            "include/lib/api.h": "",
        },
        ["app/main.c app/util.h include/lib/api.h other/only.h", "app/util.h other/util.h"],
    ),
    "go": (
        {
            "go.mod": "module example.org/shop // ours\n",
            "main.go": 'package main\nimport ("fmt"; "example.org/shop/cart"; "example.org/shopping")\n',
            "cart/a.go": "package cart\n",
            "cart/b.go": "package cart\n",
            "cart/a_test.go": "package cart\n",
        },
        ["main.go cart/a.go cart/b.go"],
    ),
    "rust": (
        {
            "app/src/main.rs": "mod cart;\nuse my_kit::tools::Saw;\nuse std::fmt;\n",
            "app/src/cart/mod.rs": "mod items;\nuse crate::Config;\n",
            "app/src/cart/items.rs": "use super::{Cart, self};\nmod tests { use super::*; }\n",
            "kit/Cargo.toml": '[package]\nname = "my-kit"\n',
            "kit/src/lib.rs": "",
            "kit/src/tools.rs": "",
        },
        [
            "app/src/cart/items.rs app/src/cart/mod.rs",
            "app/src/cart/mod.rs app/src/cart/items.rs app/src/main.rs",
            "app/src/main.rs app/src/cart/mod.rs kit/src/tools.rs",
        ],
    ),
    "jvm": (
        {
            "A.java": "package a; import b.*; import static c.C.Inner.run; "
            "import java.util.List; class A { B x; }",
            "B.java": "package b; public class B {}",
            "Other.java": "package b; public class Other {}",
            "c.kt": "package c\nimport d.helper\nclass C\n",
            "d.kt": "package d\nfun helper() {}\n",
        },
        ["A.java B.java c.kt", "c.kt d.kt"],
    ),
    "csharp": (
        {
            "a.cs": 'using Shop.Data;\nnamespace Shop.Web;\n'
            'class Page { Store store; string name = "Other"; }\n',
            "b.cs": "namespace Shop { namespace Data { class Store {} } }\n",
            "c.cs": "namespace Shop.Data { class Other {} }\n",
        },
        ["a.cs b.cs"],
    ),
    "scripts": (
        {
            "lib/shop.rb": "require 'json'\nrequire 'shop/cart'\nrequire_relative 'tax'\n",
            "lib/shop/cart.rb": "",
            "lib/tax.rb": "",
            "a.php": "<?php use Shop\\Cart; require __DIR__ . '/inc/b.php';",
            "inc/b.php": "<?php ",
            "Cart.php": "<?php namespace Shop; class Cart {}",
            "bin/run.sh": '. "$(dirname "$0")/common.sh"\n',
            "bin/common.sh": "",
        },
        ["a.php Cart.php inc/b.php", "bin/run.sh bin/common.sh", "lib/shop.rb lib/shop/cart.rb lib/tax.rb"],
    ),
}


@pytest.mark.parametrize("name", GRAPHS)
def test_imports_resolve_to_the_projects_own_files(project, name):
    files, edges = GRAPHS[name]
    project.write_all(files)
    report = project.analyze()
    assert [
        " ".join([file["path"], *file["imports"]]) for file in report["files"] if file["imports"]
    ] == edges
    assert findings(report, "import-cycle") == []


def test_fan_and_what_could_not_be_resolved(project):
    project.write_all(
        {
            "ui/a.js": 'import "./b"; import "../core/x";\nimport "./gone";\nimport "react";',
            "ui/b.js": 'import "../core/x";\nimport "../core/y";',
            "core/x.js": 'import "./y";',
            "core/y.js": "",
        }
    )
    report = project.analyze()
    fans = {
        item["path"]: (item["fan_in"], item["fan_out"], item["instability"])
        for item in report["files"] + report["folders"]
    }
    assert fans == {
        "core/x.js": (2, 1, 0.33),
        "core/y.js": (2, 0, 0),
        "ui/a.js": (0, 2, 1),
        "ui/b.js": (1, 2, 0.67),
        "core": (2, 0, 0),
        "ui": (0, 2, 1),
    }
    assert [report["summary"][f"{kind}_imports"] for kind in ("resolved", "external", "unresolved")] == [
        5,
        1,
        1,
    ]


def modules(**imports):
    return {
        f"{name}.py": "".join(f"import {other}\n{other}.{name}()\n" for other in others)
        for name, others in imports.items()
    }


def test_a_tangle_is_one_finding_with_its_shortest_cycle_and_the_cut_that_helps_most(project):
    project.write_all(modules(a="b", b="c", c="de", d="a", e="bf", f="a"))
    (finding,) = findings(project.analyze(), "import-cycle")
    assert (finding["path"], finding["line"], finding["value"]) == ("b.py", 1, 6)
    assert (
        "b.py → c.py → e.py → b.py" in finding["message"] and "Cut this import of c.py" in finding["message"]
    )


@pytest.mark.parametrize(
    "files, has_cycle",
    [
        ({"a.py": "import b", "b.py": "def f():\n import a"}, False),
        ({"a.py": "import b", "b.py": "if TYPE_CHECKING:\n import a"}, False),
        ({"a.py": "import b", "b.py": "if TYPE_CHECKING:\n pass\nelse:\n import a"}, True),
        ({"a.ts": 'import "./b"', "b.ts": 'import type { A } from "./a"'}, False),
        ({"a.ts": 'import "./b"', "b.ts": 'import { A } from "./a"; let x: A'}, False),
        ({"a.ts": 'import "./b"', "b.ts": 'import { A } from "./a"; let x: A = new A()'}, True),
        ({"a.py": "import b", "b.pyi": "import a"}, False),
        ({"a.js": 'import "./b"', "b.js": 'import("./a")'}, False),
        ({"a.h": '#include "b.h"', "b.h": '#include "a.h"'}, True),
        (
            {"A.java": "package a; import a.B; class A {}", "B.java": "package a; import a.A; class B {}"},
            False,
        ),
        (
            {"A.java": "package a; import b.B; class A {}", "B.java": "package b; import a.A; class B {}"},
            True,
        ),
        (
            {
                "go.mod": "module m",
                "a/a.go": 'package a\nimport "m/b"\n',
                "b/b.go": 'package b\nimport "m/a"\n',
            },
            True,
        ),
    ],
)
def test_which_imports_make_a_cycle(project, files, has_cycle):
    project.write_all(files)
    assert len(findings(project.analyze(), "import-cycle")) == has_cycle


@pytest.mark.skipif(IS_SANITIZED, reason="too slow under the sanitizers; the optimised build runs it")
def test_a_ring_of_100000_imports(project):
    count = 100_000
    for n in range(count):
        (project.path / f"m{n}.h").write_text(f'#include "m{(n + 1) % count}.h"\n')
    text = project.run("check", "--no-cache").stdout
    assert "import cycle of 100000 files" in text and len(text) < 2000


@pytest.fixture
def tangled(repo):
    repo.write_all(modules(a="b", b="c", c="a", d="a", x="y", y=""))
    repo.run("baseline")
    repo.commit()
    return repo


@pytest.mark.parametrize(
    "imports, where", [({"y": "x"}, "y.py"), ({"c": "ad"}, "c.py"), ({"b": "ca"}, "b.py")]
)
def test_a_new_cycle_is_blamed_on_the_import_that_closes_it(tangled, imports, where):
    tangled.write_all(modules(**imports))
    assert blamed(tangled.staged()) == [("import-cycle", where, "new")]


def test_an_old_cycle_stays_old_when_its_files_move_and_is_resolved_when_cut(tangled):
    (tangled.path / "moved").mkdir()
    tangled.git("mv", "a.py", "b.py", "c.py", "d.py", "moved")
    for report in (tangled.staged(), tangled.report("check")):
        assert [item["state"] for item in report["findings"]] == ["old"]
    tangled.write("moved/c.py", "")
    assert [item["rule"] for item in tangled.staged()["resolved"]] == ["import-cycle"]


def test_the_baseline_accepts_a_tangle_but_not_its_growth(tangled):
    tangled.write_all(modules(c="ad"))
    assert [state for _, _, state in blamed(tangled.report("check"))] == ["new"]


def test_any_import_of_the_cycle_can_suppress_it(tangled):
    tangled.write("c.py", "import a  # assay-ignore import-cycle: meant\na.f()\n")
    assert [item["state"] for item in tangled.analyze()["findings"]] == ["suppressed"]


def test_a_folder_sees_a_cycle_that_leaves_it(repo):
    repo.write_all({"one/a.js": 'import "../two/b"', "two/b.js": 'import "../one/a"'})
    for folder in ("one", "two"):
        assert findings(repo.analyze(folder), "import-cycle")[0]["path"].startswith(folder)


LAYERS = [
    {"name": "web", "paths": ["web/"], "may_use": ["core"]},
    {"name": "core", "paths": ["core/"], "may_use": []},
]


@pytest.fixture
def layered(repo):
    repo.configure(layers=LAYERS)
    repo.write_all(
        {
            "web/page.js": 'import "../core/a"; import "../free";',
            "web/form.js": "",
            "free.js": 'import "./web/form"',
        }
    )
    repo.write_all(
        {
            "core/a.js": 'import "./b"; import "../free";',
            "core/b.js": "",
            "core/b.test.js": 'import "../web/form"',
        }
    )
    repo.run("check")
    repo.commit()
    repo.write("core/b.js", 'export function f() {\n  return require("../web/form");\n}\n')
    return repo


def test_a_layer_may_use_only_those_that_it_lists(layered):
    (finding,) = layered.staged(expect=1)["findings"]
    assert (finding["rule"], finding["path"], finding["line"]) == ("layer-violation", "core/b.js", 2)
    assert finding["message"] == "layer core may not use layer web, but imports web/form.js"


def test_an_old_violation_stays_old_when_both_ends_are_renamed_and_a_second_is_new(layered):
    layered.commit()
    layered.git("mv", "web/form.js", "web/sheet.js")
    layered.git("mv", "core/b.js", "core/c.js")
    layered.write("core/c.js", (layered.path / "core/c.js").read_text().replace("form", "sheet"))
    assert blamed(layered.staged()) == []
    layered.write("core/d.js", 'import "../web/sheet";')
    assert blamed(layered.staged(expect=1)) == [("layer-violation", "core/d.js", "new")]


def test_loosening_the_layers_says_so(layered):
    layered.configure(layers=LAYERS[1:])
    assert "loosens the layers" in findings(layered.staged(), "new-suppression")[0]["message"]


@pytest.mark.parametrize(
    "layers, words",
    [
        ([{**LAYERS[0], "may_use": ["cor"]}, LAYERS[1]], 'Did you mean "core"'),
        ([LAYERS[1], LAYERS[1]], "already"),
        ([{"name": "core"}], '"paths"'),
    ],
)
def test_a_mistake_in_the_layers(project, layers, words):
    project.configure(layers=layers)
    assert words in project.refusal("rules")
