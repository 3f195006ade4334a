"""The latest forms of each language parse, and their functions are measured."""

import pytest

FORMS = [
    ("a.c", "int twice [[nodiscard]] (int n) [[reproducible]] { return n * 2; }", "twice"),
    ("a.cs", "static class E { extension(int n) { public int Twice() => n * 2; } }", "Twice"),
    ("a.cs", "class A { void F(bool async, B b) { if (async) b?.Count = 1; } }", "F"),
    ("a.cs", "class A { void F<T>() where T : allows ref struct { P p = (a, out b) => G(a, out b); } }", "F"),
    ("a.go", "package p\nfunc f(make func(...int), xs []int) { make(xs...); _ = new(4) }", "f"),
    ("a.java", "import module java.sql;\nclass A extends B { A(int n) { check(n); super(n); } }", "A"),
    (
        "a.java",
        "class A { int f(O o) { return switch (o) { case P.Q(final int n) -> n; case X _, Y _ -> 0; }; } }",
        "f",
    ),
    ("a.java", "class A { void f(int @Positive ... sizes) {} }", "f"),
    ("a.js", 'export { f as new };\nexport * from "./a.json" with { type: "json" };\nfunction f() {}', "f"),
    ("a.jsx", 'function F() { return <label for="a" class="b" /> }', "F"),
    (
        "a.js",
        "// @flow\ntype T = {+a: ?string, [string]: (number) => void, ...};\nfunction f(t: T): void {}",
        "f",
    ),
    (
        "a.js",
        "// @flow\nopaque type Id = string;\n"
        "declare export function g(Id): void;\ncomponent F(id: Id) { return <b /> }",
        "F",
    ),
    ("a.js", "function f(path: string) { for (const key: string in path) {} }", "f"),
    ("a.kt", "context(db: Db)\nfun f(x: Any) = when (x) {\n  is Int if x > 0 -> 1\n  else -> 0\n}", "f"),
    (
        "a.kt",
        'fun f() {\n  val a = $$"${b}"\n  get("/") { suspend { (g)(a) } }\n  catch { open = !inside }\n}',
        "f",
    ),
    (
        "a.kt",
        "class A(@all:Id val id: Int) { var n: Int\n  get() = 1\n  @Sync set(v) {}\n  fun f() = Int?::plus }",
        "get set f",
    ),
    ("a.kt", '@A(1)\ndata class B(val a: Int)\nfun f() { if (a) for (b in c) { d("""""e""""") } }', "f"),
    ("a.kt", "fun f() {\n  val id = insert { } get T.id\n  where?.run()\n}", "f"),
    ("a.rs", "fn f(#[a] #[b] d: &(dyn 'a + T)) { let char @ P { 0: x } = try!(g()); P { x, .. } = y; }", "f"),
    (
        "a.php",
        "<?php use A\\{B,};\n"
        "class C { const MIXED = 1; function f(final public private(set) int $n) { "
        "(void) clone($this, []); } }",
        "f",
    ),
    ("a.py", 'def f[T = int](a):\n    return *(b for b in a), f"{a:=^9}"', "f"),
    ("a.rb", 'def f = puts "a"\ndef self.g(a) = raise E, a\ndef h\n  ->(a; b) { a }\nend', "f g h"),
    (
        "a.rs",
        'unsafe extern "C" { safe static N: i32; }\n'
        'fn f(raw: S) where (): T { let S { #[cfg(a)] b } = g::<-1>(&raw); }',
        "f",
    ),
    ("a.rs", "cfg_if! { if #[cfg(a)] { fn f() {} } else { cfg_rt! { fn g() {} } } }", "f g"),
    ("a.rs", "fn f() { quote! { fn generated() {} } }\ntable! { 1 => fn }", "f"),
    ("a.sh", 'f() for a in b; do [ \\( "$a" \\< c \\) ]; done\ng() { if { a; } then b; fi; }', "f g"),
    (
        "a.ts",
        "interface I<in A, out B> {\n"
        "  <T>(x: T): T\n  <T, U>(x: T): U\n  in2?: 1\n  abstract: 2\n}\nfunction f() {}",
        "f",
    ),
    (
        "a.ts",
        'export type * from "a";\n'
        'import defer * as b from "b";\nfunction f() { return g<typeof import("c")>() }',
        "f",
    ),
    ("a.ts", "type A = ({\n  b\n}: {\n  b: 1\n}) => void\nfunction f() {}", "f"),
    *[(name, "function f() { return String.raw`\\u{${a}} \\xZ` }", "f") for name in ("a.js", "a.ts")],
    ("a.tsx", 'function f(a: import("a").B<1>[]) { for (await using b of a) sql<[symbol: 1]>`c` }', "f"),
]


@pytest.mark.parametrize(
    "name, source, functions", FORMS, ids=[f"{form[0]}-{n}" for n, form in enumerate(FORMS)]
)
def test_it_parses(project, name, source, functions):
    project.write(name, source + "\n")
    (file,) = project.analyze()["files"]
    named = [function["name"] for function in file["functions"] if function["name"] != "<anonymous>"]
    assert (file["parse_errors"], named) == (0, functions.split())


def test_an_item_in_a_macro_is_never_called_unused(project):
    project.write("a.rs", "export! { use std::fs; fn hidden() {} }\n")
    assert project.analyze()["findings"] == []
