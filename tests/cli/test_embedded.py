"""Code inside other files: the scripts of components and the cells of notebooks."""

import json

import pytest
from harness import branchy, findings, made_up_token, paths, plain

COMPONENTS = {
    "a.vue": '<template>\n  <p>if (x) {{ y }}</p>\n</template>\n<script setup lang="ts">\n%s\n</script>\n',
    "a.svelte": '<!-- <script>not( code</script> -->\n<p>a</p>\n\n<script lang="ts">\n%s\n</script>\n',
    "a.astro": "---\n\n\n\n%s\n---\n<p>if (x) y</p>\n",
}


def notebook(*cells, outputs=(), language="python", indent=1):
    code = [{"cell_type": "code", "outputs": outputs, "source": cell.splitlines(True)} for cell in cells]
    prose = {"cell_type": "markdown", "source": ["def not( code\n"]}
    metadata = {"kernelspec": {"language": language}}
    return json.dumps({"cells": [prose, *code], "metadata": metadata, "nbformat": 4}, indent=indent)


def functions(report):
    return [(item["name"], item["cyclomatic"]) for file in report["files"] for item in file["functions"]]


@pytest.mark.parametrize("name", COMPONENTS)
def test_a_script_is_measured_at_its_place_in_the_file(project, name):
    project.write(name, COMPONENTS[name] % "export function f(a: number) { if (a > 1 && a > 1) g(); }")
    report = project.analyze()
    (found,) = findings(report, "identical-operands")
    assert functions(report) == [("f", 3)] and report["summary"]["files_with_parse_errors"] == 0
    assert (found["line"], found["column"]) == (5, 45)


def test_names_in_a_template_are_uses(project):
    script = "".join(f"import {name} from './{name}.vue';\n" for name in ("MyItem", "Other", "Spare"))
    project.write("a.vue", f'<script setup>\n{script}</script>\n<template><my-item :is="Other"/></template>')
    assert [item["line"] for item in findings(project.analyze(), "unused-import")] == [4]


def test_a_component_imports_and_is_imported(project):
    project.write("a.vue", "<script>\nimport {b} from './b.js';\nexport default {b};\n</script>")
    project.write("b.js", "import A from './a.vue';\nexport const b = A;\n")
    assert [(file["fan_in"], file["fan_out"]) for file in project.analyze()["files"]] == [(1, 1), (1, 1)]


def test_a_component_without_a_script_is_fine(project):
    project.write("a.vue", "<template><p>a</p></template>\n")
    assert project.report("check")["findings"] == []


@pytest.mark.parametrize(
    "name, text",
    [("a.vue", "<script>\nf();\n"), ("a.astro", "---\nf();\n"), ("a.ipynb", "<<<<<<< HEAD\n{}")]
    + [("a.ipynb", notebook("x = 1")[:-9]), ("a.ipynb", notebook("x = 1").replace(" ", "\xa0", 1))],
)
def test_a_broken_host_is_not_reviewed(project, name, text):
    project.write(name, text)
    assert paths(findings(project.report("check", expect=1), "unreviewed-file")) == [name]


@pytest.mark.parametrize("indent", [1, None])
def test_a_finding_in_a_notebook_has_its_cell_and_its_line(project, indent):
    text = notebook("import os\n", "print(os)\n\n" + branchy("tangled", 16), indent=indent)
    project.write("a.ipynb", text)
    report = project.report("check", expect=1)
    (found,) = findings(report, "cyclomatic-complexity")
    assert found["cell"] == 3 and not findings(report, "unused-import")
    assert text.splitlines()[found["line"] - 1][found["column"] - 1 :].startswith(("def tangled", "tangled"))


def test_magics_and_shell_escapes_are_no_errors(project):
    first = "%matplotlib inline\n!pip install a\nfiles = !ls\nfiles?\nif files:\n    %time print(1)\n"
    project.write("a.ipynb", notebook(first, "%%bash\nfor a in b; do c; done", "%%time\n" + branchy("f", 3)))
    report = project.report("check")
    assert report["findings"] == [] and functions(project.analyze()) == [("f", 3)]


def test_outputs_are_not_code(project):
    outputs = [{"source": [branchy("shown", 20)], "data": {"image/png": "QUJD" * 5_000_000}}]
    project.write("a.ipynb", notebook(branchy("f", 2), outputs=outputs))
    assert functions(project.analyze()) == [("f", 2)]


def test_a_cell_can_be_a_copy_of_a_module(project):
    project.write_all({"a.ipynb": notebook(plain("f", 30)), "b.py": plain("f", 30)})
    (clone,) = project.analyze()["clones"]
    assert paths(clone["places"]) == ["a.ipynb", "b.py"]


def test_a_notebook_of_another_language_is_not_read_as_python(project):
    project.write_all({"a.ipynb": notebook("x <- function(a) { a }", language="R"), "b.py": "x = 1\n"})
    report = project.analyze()
    assert paths(report["files"]) == ["b.py"] and not findings(report, "syntax-error")


def test_secrets_are_found_in_cells_and_in_markup(project):
    project.write("a.ipynb", notebook(f'token = "{made_up_token()}"'))
    project.write("b.vue", f'<template><a key="{made_up_token()}"/></template>')
    assert paths(findings(project.analyze(), "secret")) == ["a.ipynb", "b.vue"]


def test_cuda_and_arduino_are_cpp(project):
    project.write("a.cu", "__global__ void k(int *a) { if (a) *a = 1; }\nvoid f() { k<<<1, 2>>>(0); }\n")
    project.write("b.ino", "void loop() { while (Serial.available()) delay(1); }\n")
    report = project.analyze()
    assert functions(report) == [("k", 2), ("f", 1), ("loop", 2)] and not findings(report, "syntax-error")
    assert {file["language"] for file in report["files"]} == {"cpp"}


def test_astro_has_scripts_inside_expressions(project):
    project.write("a.astro", "{live && <script>function f() {}</script>}\n{'<script>not( code</script>'}\n")
    assert functions(project.analyze()) == [("f", 1)]


def test_search_shows_the_code_of_a_cell(project):
    text = notebook("x = 1\n", 'class Shelf:\n    def fill(self):\n        return "é"\n')
    project.write("a.ipynb", text)
    shelf, fill = (project.report("search", f"sym:{name}")["hits"][0] for name in ("Shelf", "fill"))
    assert fill["snippet"] == '    def fill(self):\n        return "é"'
    assert "class Shelf" in text.splitlines()[shelf["line"] - 1] and fill["line"] == shelf["line"] + 1
