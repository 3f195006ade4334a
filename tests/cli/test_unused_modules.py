"""`unused-export` and `unused-file`: what no entry point reaches, and silence where that is not sure."""

import json

import pytest


def unused(project, manifest, files):
    project.write_all({"package.json": json.dumps(manifest), **files})
    found = [
        item for item in project.analyze()["findings"] if item["rule"] in ("unused-export", "unused-file")
    ]
    return sorted((item["path"], item["line"] if item["rule"] == "unused-export" else 0) for item in found)


TWO = "export const a = 1;\nexport const b = 2;\n"


@pytest.mark.parametrize(
    "entry, expected",
    [
        ("import {a} from './x.js'; f(a);", [("src/x.ts", 2)]),
        ("import * as x from './x'; f(x.b);", [("src/x.ts", 1)]),
        ("import * as x from './x'; f(x);", []),
        ("export * from './x';", []),
        ("export {b as c} from './x';", [("src/x.ts", 1)]),
        ("import('./x').then(f);", []),
        ("const {a: c} = await import('./x'); f(c);", [("src/x.ts", 2)]),
        ("import('./x').then(({b}) => f(b));", [("src/x.ts", 1)]),
        ("const {a, ...rest} = await import('./x'); f(a, rest);", []),
        ("f(require('./x'));", []),
        ("new Worker(new URL('./x.ts', import.meta.url));", []),
        ("f(import.meta.glob('./*.ts'));", []),
        ("f();", [("src/x.ts", 0)]),
    ],
)
def test_what_an_entry_point_reaches(project, entry, expected):
    assert unused(project, {"main": "dist/start.js"}, {"src/start.ts": entry, "src/x.ts": TWO}) == expected


def test_an_export_is_followed_through_a_barrel(project):
    files = {
        "src/index.ts": "import {a} from './all'; f(a);",
        "src/all.ts": "export * from './x';",
        "src/x.ts": TWO,
    }
    assert unused(project, {}, files) == [("src/x.ts", 2)]


def test_used_only_by_tests_is_told_apart(project):
    files = {
        "src/index.ts": "f();",
        "src/x.ts": TWO,
        "src/y.ts": TWO,
        "src/x.test.ts": "import {a, b} from './x'; f(a, b);",
    }
    assert unused(project, {}, files) == [("src/x.ts", 0), ("src/y.ts", 0)]
    assert ["tests" in item["message"] for item in project.analyze()["findings"]].count(True) == 1


def test_workspaces_use_each_other(project):
    files = {
        "packages/a/package.json": '{"name": "a", "main": "src/index.ts"}',
        "packages/a/src/index.ts": "import {a} from 'b/src/x'; f(a);",
        "packages/b/package.json": '{"name": "b", "main": "src/index.ts"}',
        "packages/b/src/index.ts": "f();",
        "packages/b/src/x.ts": TWO,
    }
    assert unused(project, {"workspaces": ["packages/*"]}, files) == [("packages/b/src/x.ts", 2)]


def test_a_frameworks_routes_are_entry_points_and_a_tools_filters_are_not(project):
    files = {"src/app/shop/page.tsx": TWO, "src/app/shop/spare.tsx": TWO}
    files["vite.config.ts"] = "export default {test: {include: ['src/**/*.test.ts']}};"
    assert unused(project, {"dependencies": {"next": "15"}}, files) == [("src/app/shop/spare.tsx", 0)]


@pytest.mark.parametrize(
    "manifest",
    [
        {},
        {"main": "src/start.ts", "dependencies": {"nuxt": "3"}},
        {"main": "src/start.ts", "bin": {"tool": "out/bundled.js"}},
        {"main": "src/start.ts", "scripts": {"seed": "tsx src/x.ts"}},
    ],
)
def test_silence_where_the_entry_points_are_not_sure(project, manifest):
    assert unused(project, manifest, {"src/start.ts": "f();", "src/x.ts": TWO}) == []


def test_a_pattern_of_declarations_opens_only_types(project):
    exports = {".": "./dist/index.js", "./*": {"types": "./dist/*.d.ts"}}
    files = {"src/index.ts": "import './x';", "src/x.ts": "export type A = 1;\nexport const b = 2;\n"}
    assert unused(project, {"exports": exports}, files) == [("src/x.ts", 2)]


def test_a_helper_of_tests_has_unused_exports_too(project):
    files = {
        "src/index.ts": "f();",
        "tests/help.ts": TWO,
        "tests/a.test.ts": "import {a} from './help'; f(a);",
    }
    assert unused(project, {}, files) == [("tests/help.ts", 2)]


def test_a_build_script_in_another_language_names_entry_points(project):
    files = {"src/index.ts": "f();", "src/admin/x.ts": TWO, "bundle.py": 'bundle("admin/x.ts")\n'}
    assert unused(project, {}, files) == []


def test_a_page_of_markdown_uses_its_layout(project):
    files = {"src/pages/index.astro": "<p/>", "src/layouts/Text.astro": "<slot/>"}
    files["src/pages/terms.md"] = "---\nlayout: '~/layouts/Text.astro'\n---\n"
    assert unused(project, {"dependencies": {"astro": "5"}}, files) == []


@pytest.mark.parametrize(
    "files, script, expected",
    [
        ({}, "node src/db", []),
        ({}, "generate --out-dir src/db", [("src/db/index.ts", 0)]),
        ({"Dockerfile": "COPY db ./db\n"}, "true", [("src/db/index.ts", 0)]),
        ({"registry.json": '{"files": [{"path": "src/db/index.ts"}]}'}, "true", []),
    ],
)
def test_a_command_that_only_writes_or_copies_a_folder_does_not_run_it(project, files, script, expected):
    sources = {"src/index.ts": "f();", "src/db/index.ts": TWO}
    assert unused(project, {"scripts": {"a": script}}, sources | files) == expected


def test_a_folder_that_code_names_may_be_loaded_whole(project):
    files = {"src/index.ts": "loadAll('./src/models');", "src/models/a.ts": TWO, "src/b.ts": TWO}
    assert unused(project, {}, files) == [("src/b.ts", 0)]


def test_outside_the_source_a_file_without_exports_is_a_script(project):
    files = {"src/index.ts": "f();", "src/old.ts": "f();", "extra/run.ts": "f();", "extra/old.ts": TWO}
    assert unused(project, {}, files) == [("extra/old.ts", 0), ("src/old.ts", 0)]
