"""In each project, exactly the imports and functions with "dead" in their names are unused."""

import re

import pytest
from harness import blamed, findings

pytestmark = pytest.mark.usefixtures("fragments")

IMPORTS = {
    "a.py": """
from __future__ import annotations
import dead_module, used.sub, dead_member, dead_keyword, other as dead_alias
import quiet  # noqa: F401
import dead_despite  # noqa: E402
from x import exported, same as same, Quoted, Nested, Cast, decorator, formatted, dead_string, DeadLiteral
from y import *
try:
    import optional
except ImportError:
    pass
__all__ = ["exported"]
@decorator
def f(a: "Quoted", b: list["Nested"], c: Literal["DeadLiteral"]):
    import dead_local, local
    local(used.sub, a.dead_member, dead_keyword=cast("Cast", b), text=f"{formatted} dead_string")
""",
    "a.tsx": """
import React from "react";
import "side-effect";
import deadDefault, { deadNamed, x as deadAlias, type OnlyType, Element, short, again, InDoc, Deco } from "m";
import * as deadSpace from "n";
import * as space from "o";
export { passedOn } from "p";
export { again };
/** See {@link InDoc}. */
@Deco class A { f(a: OnlyType): space.T { return <Element x={{ short, deadNamed: a.deadAlias }} />; } }
""",
    "a.js": """
const deadRequired = require("a"), { used, deadPart } = require("b"), { left, ...rest } = require("c");
// eslint-disable-next-line no-unused-vars
const meant = require("d");
require("e");
used(rest);
""",
    "a.go": """package p
import (
\t"fmt"
\t_ "embed"
\tdeadAlias "example.org/a"
\t"example.org/go-yaml"
)
func F() { fmt.Println(yaml.X) }
""",
    "a.rs": """
use std::{collections::HashMap as DeadMap, io::Write, fmt};
use crate::{dead_function, maybe::Trait, inner, LIMIT, by_macro};
use inner::deeper;
use crate::Extension as _;
pub use crate::passed_on;
pub fn f() -> fmt::Result { by_macro!(deeper(), "{LIMIT}") }
""",
    "A.java": """
import java.util.DeadList;
import java.util.*;
import a.InDoc;
import a.Marker;
import static a.B.called;
import static a.B.deadStatic;
/** {@link InDoc} */
@Marker class A { void f() { called(); } }
""",
    "a.kt": """
import a.DeadClass
import a.extension
import a.getValue
import a.inTemplate
import a.Other as DeadAlias
fun f() = x.extension("$inTemplate")
""",
    "a.cs": "using System;\nusing DeadAlias = A.B;\nusing Used = A.C;\nclass A { Used x; }\n",
    "a.php": r"""<?php
use A\{DeadClass, User, InDoc};
use A\Folded;
use A\DeadByVariable;
/** @param InDoc $x */
function f($deadbyvariable) { return "a" . User::NAME . new folded(); }
""",
    "pkg/__init__.py": "from .a import passed_on\n",
}

FUNCTIONS = {
    "c": {
        "a.c": """
#include "a.h"
static int dead_plain(void);
static void by_attribute(void) __attribute__((constructor));
static int dead_plain(void) { return 1; }
static int dead_recursive(int n) { return dead_recursive(n); }
static void by_attribute(void) {}
static void __maybe_unused meant(void) {}
static void callback(void) {}
static void by_header_macro(void) {}
static void speed_show(void) {}
static void op_add(void) {}
#define RUN(name) op_##name()
DEVICE_ATTR_RO(speed);
struct ops ops = {.run = callback};
void exported(void) {}
""",
        "a.h": "#define CALL() by_header_macro()\nstatic inline void for_others(void) {}\n",
        "b.c": "static int dead_plain(void) { return 2; }\n",
        "d.c": '#define TYPE list\nstatic void list_add(void) {}\n#include "a.h"\n',
        "e.c": "static void decode_copy(void) {}\n",
        "f.c": '#include "e.c"\n#define DECODER(name) decode_##name\n',
        "c.c": 'static void by_table(void) {}\n#include "table.def"\n',
    },
    "cpp": {
        "a.cpp": "namespace { void dead() {} struct A { static void m() {} }; void PrintTo(A) {} }\n"
        "TEST(A, B) {}\n"
    },
    "python": {
        "a.py": """
def _dead(): pass
def _by_other_file(): pass
def _by_string(): pass
@register
def _decorated(): pass
def public():
    def dead_inner(): pass
    getattr(module, "_by_string")
class A:
    def _dead_method(self): pass
    def _on_click(self): pass
    def __eq__(self, event): getattr(self, "_on_" + event)
class B(Library):
    def _hook(self): pass
    def __dead_mangled(self): pass
""",
        "b/c.py": "from a import _by_other_file\n_by_other_file()\n",
        "d.py": "def _get_by_prefix(): pass\ndef _by_extension(): pass\n",
        "e.py": "def read(a, name): return getattr(a, '_get_' + name)\n",
        "f.c": 'void f(void) { call(module, "_by_extension"); }\n',
        "g.pyi": "def _described(): ...\n",
    },
    "typescript": {
        "a.tsx": """
function dead() {}
const deadArrow = () => deadArrow();
function Element() {}
function later() {}
export default function main() { return <Element />; }
export const arrow = () => {};
export { later };
class A { private deadPrivate() {} #deadHash() {}
  @Input() private bound() {} private constructor() {} open() {} }
""",
        "script.js": "function calledFromHtml() { function deadInner() {} }\n",
    },
    "go": {
        "p/a.go": """package p
func dead() {}
func init() {}
func byNeighbour() {}
func (T) byInterface() {}
func (T) deadMethod() {}
//export byC
func byC() {}
""",
        "p/b_test.go": "package p\ntype I interface{ byInterface() }\nfunc TestA() { byNeighbour() }\n",
        "q/a.go": "package q\nfunc A() { dead() }\n",
        "r/a.go": "package r\nfunc byGenerated() {}\n",
        "r/a.pb.go": "package r\nvar x = byGenerated\n",
    },
    "rust": {
        "main.rs": """
fn main() {}
fn dead() {}
fn by_child() {}
fn by_serde() {}
#[test] fn a_test() {}
#[inline] pub(crate) fn dead_in_crate() {}
pub fn public() {}
impl Display for A { fn fmt(&self) {} }
impl A { fn dead_method(&self) {} }
#[serde(default = "by_serde")] struct A;
mod child;
""",
        "child.rs": "pub fn f() { super::by_child() }\n",
    },
    "java": {
        "A.java": """class A {
  private A() {}
  private void dead() {}
  private void referenced() {}
  @Inject private void injected() {}
  private void readObject(In in) {}
  void f() { run(this::referenced); }
}"""
    },
    "csharp": {
        "a.cs": """class A : I { void Dead() {} static void Main() {} void I.Run() {}
  [Hook] void Hooked() {} }
partial class Form { private void ButtonClick() {} }"""
    },
    "kotlin": {"a.kt": "private fun dead() {}\nprivate operator fun A.plus(b: A) = b\nfun open() {}\n"},
    "ruby": {
        "a.rb": """class A
  before :by_symbol
  def open; end
  private
  def dead?; end
  def by_symbol; end
  def initialize; end
  def self.build; end
end
class B < Library
  private
  def hook; end
end
"""
    },
    "php": {
        "a.php": """<?php class A {
  private function dead() {}
  private function __construct() { usort($x, [$this, 'byString']); $this->FOLDED(); }
  private function byString() {}
  private function folded() {}
}"""
    },
}


def expected(files):
    marked = r"(?<![\w$])[#_]*dead\w*\??"
    return {(name, word) for name in files for word in re.findall(marked, files[name], re.IGNORECASE)}


def reported(project, rule):
    report = project.analyze()
    assert report["summary"]["files_with_parse_errors"] == 0
    return {(item["path"], item["message"].split()[0]) for item in findings(report, rule)}


@pytest.mark.parametrize("name", IMPORTS)
def test_imports(project, name):
    project.write(name, IMPORTS[name])
    assert reported(project, "unused-import") == expected({name: IMPORTS[name]})


@pytest.mark.parametrize("language", FUNCTIONS)
def test_functions(project, language):
    project.write_all(FUNCTIONS[language])
    assert reported(project, "unused-function") == expected(FUNCTIONS[language]) - {("q/a.go", "dead")}


def test_an_import_for_a_type_comment_says_so(project):
    project.write("a.py", "from typing import Set\nx = set()  # type: Set[str]\n")
    assert "only for a type comment" in findings(project.analyze(), "unused-import")[0]["message"]


DEAD = "import os\ndef _f():\n    return\n    g()\n"


def test_broken_source_gives_no_dead_code_finding_and_its_repair_no_blame(repo):
    repo.write("a.py", DEAD + "def broken(:\n")
    assert [finding["rule"] for finding in repo.analyze()["findings"]] == ["syntax-error"]
    repo.commit()
    repo.write("a.py", DEAD)
    assert [item["state"] for item in repo.staged()["findings"]] == ["old"] * 3


def test_naming_only_a_file_is_silent_about_what_others_could_use(project):
    project.write("a.py", DEAD)
    assert [item["rule"] for item in project.analyze("a.py")["findings"]] == [
        "unused-import",
        "unreachable-code",
    ]


def test_a_function_that_loses_its_last_caller_is_new_in_the_file_that_was_not_touched(repo):
    repo.write_all({"a.py": "def _f(): pass\n", "b.py": "import a\na._f()\n"})
    repo.commit()
    repo.write("b.py", "import a\n")
    assert blamed(repo.staged()) == [("unused-function", "_f", "new"), ("unused-import", "b.py", "new")]
    assert "a.py:1:5" in repo.run("check", "--staged").stdout


@pytest.mark.parametrize("mode", [["--staged"], []], ids=["base", "baseline"])
def test_old_dead_code_stays_old_when_it_moves(repo, mode):
    repo.write("a.py", DEAD)
    repo.run("baseline")
    repo.commit()
    repo.git("rm", "-q", "a.py")
    repo.write("b.py", "\n" + DEAD.replace("_f", "_g"))
    repo.git("add", "-A")
    assert [item["state"] for item in repo.report("check", *mode)["findings"]] == ["old"] * 3


def test_each_can_be_suppressed(project):
    marks = ["unused-import", "unused-function", None, "unreachable-code"]
    project.write(
        "a.py",
        "".join(
            f"{line}  # assay-ignore {mark}: x\n" if mark else line + "\n"
            for line, mark in zip(DEAD.splitlines(), marks)
        ),
    )
    assert [item["state"] for item in project.analyze()["findings"]] == ["suppressed"] * 3
