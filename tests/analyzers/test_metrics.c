/* Each row gives "name cyclomatic/cognitive/nesting/parameters", worked out from docs/metrics.md. */
#include "support.h"

#include <math.h>

static const FunctionCase python[] = {
    {"elif stays level", "a.py", "def f(a):\n if a: pass\n elif a: pass\n else:\n  if a: pass\n",
     "f 4/5/2/1"},
    {"else on a loop", "a.py", "def f():\n for x in y: pass\n else: pass\n", "f 2/2/1/0"},
    {"else on a try", "a.py", "def f():\n try: g()\n except E: pass\n else:\n  if a: pass\n", "f 3/2/1/0"},
    {"comprehension clauses are flat", "a.py", "def f():\n if a: return [x for x in y if x if z]\n",
     "f 5/4/1/0"},
    {"a capture is a catch-all", "a.py",
     "def f(v):\n match v:\n  case K.A: pass\n  case n if n: pass\n  case other: pass\n", "f 3/2/1/1"},
    {"a condition does not nest", "a.py", "def f():\n return a if (b if c else d) else (e if g else h)\n",
     "f 4/4/2/0"},
    {"a lambda nests", "a.py", "def f():\n return lambda x: 1 if x else 2\n", "f 2/2/2/0"},
    {"receivers", "a.py",
     "class A:\n def m(me, x): pass\n @staticmethod\n def s(x, *, y): pass\n def v(*a): pass\n",
     "A.m 1/0/0/1; A.s 1/0/0/2; A.v 1/0/0/1"},
    {"a bound lambda", "a.py", "pick = lambda a, b: a or b\n", "pick 2/1/0/2"},
    {"a lambda as a method", "a.py",
     "class A:\n m = lambda me, x: x\n p = property(lambda self: 1)\n k = sorted(a, key=lambda x: x)\n",
     "A.m 1/0/0/1; A.<anonymous> 1/0/0/0; A.<anonymous> 1/0/0/1"},
    {"default arguments", "a.py", "def f(a=1, b=c if d else e): pass\n", "f 2/1/1/2"},
    {"a continuation left of its block", "a.py",
     "def f():\n    if a:\n        x = (b +\n  c. # (\nd or \\\n e)\n        if x: pass\n", "f 4/4/2/0"},
    {"brackets and hashes in strings", "a.py",
     "def f():\n    x = '(#', \"\"\"\n\"[\\\"\"\"\", f'{{{a:#x}{b['#']:{w}}', rf'\\{c}('\n    if (a +\n b): pass\n",
     "f 2/1/1/0"},
};

static const FunctionCase javascript[] = {
    {"runs of operators", "a.js", "function f() { return a && (b && c) || !(d || e) || g(h || i); }",
     "f 7/4/0/0"},
    {"defaulting", "a.js", "function f(a = 1) { a ?\?= b?.c ?? d; a ||= e; }", "f 4/0/0/1"},
    {"a callback is its own", "a.js", "function f() { if (a) g(x => x ? 1 : 2); }",
     "f 2/1/1/0; f.<anonymous> 2/1/1/1"},
    {"bound names", "a.mjs", "a.b.c = function () {}; const o = { 'k': (() => 1), m() {} };",
     "c 1/0/0/0; o.k 1/0/0/0; o.m 1/0/0/0"},
    {"a labelled break", "a.js", "function f() { x: for (;;) { if (a) break x; else break; } }", "f 3/5/2/0"},
    {"JSX", "a.jsx", "const C = ({a}) => <p>if || {a && <b/>}</p>;", "C 2/1/0/1"},
    {"ampersands in JSX", "a.jsx", "const C = () => <a b='?x&y=1'>Q&A && &amp; {c && d || e & f && g} &</a>;",
     "C 4/3/0/0"},
    {"ampersands in TSX", "a.tsx", "const C = (p: A & B) => <a b=\"&c\">R & D {(p.a &&= b && c)}</a>;",
     "C 3/1/0/1"},
    {"default arguments", "a.js", "function f(a = 1, b = c ? d : e) {}", "f 2/1/1/2"},
    {"types decide nothing", "a.ts",
     "function f<T>(this: X, a?: T extends U ? 1 : 2): void {}\ndeclare function g(): void;", "f 1/0/0/1"},
    {"namespaces qualify", "a.ts", "namespace N { class A { m(...r: number[]) {} } }", "N.A.m 1/0/0/1"},
    {"TSX", "a.tsx", "const C = (p: P) => p.a ? <A/> : <B/>;", "C 2/1/1/1"},
};

static const FunctionCase others[] = {
    {"Go: grouped parameters", "a.go", "package p\nfunc (s *S[T]) M(a, b int, c ...string) {}\n",
     "S.M 1/0/0/3"},
    {"Go: select", "a.go", "package p\nfunc f() {\n select {\n case <-a:\n  if b {}\n default:\n }\n}\n",
     "f 3/3/2/0"},
    {"Go: a literal nests", "a.go", "package p\nfunc f() { go func() { for a && b {} }() }\n", "f 3/3/2/0"},
    {"Go: a list of names", "a.go", "package p\nvar a, n, b = func() {}, 1, func(x int) {}\n",
     "a 1/0/0/0; b 1/0/0/1"},
    {"Go: new of a value", "a.go",
     "package p\nvar a, b, c, d = new(1), new(g(x)), new(chan int), new([]T)\nfunc f() {}\n", "f 1/0/0/0"},
    {"Rust: let else", "a.rs", "fn f() { let Some(x) = y else { if a { return } }; g()?; }", "f 3/3/2/0"},
    {"Rust: a binding is a catch-all", "a.rs", "fn f() { match a { None => 0, n if n > 1 => 1, rest => 2 } }",
     "f 3/2/1/0"},
    {"Rust: references and closures are not logic", "a.rs",
     "impl<T> A<T> { fn m(self: Box<Self>, x: &&u8) { g(|| &&x); } }", "A::m 1/0/0/1"},
    {"Java: arrows and guards", "A.java",
     "class A { int m(Object o) { return switch (o) { case B b when b.x() -> 1; case C c -> 2; default -> 3; }; } }",
     "A.m 4/2/1/1"},
    {"Java: an anonymous class", "A.java",
     "class A { void m() { if (a) new R() { void run() { if (b) {} } }; } abstract void n(); }",
     "A.m 2/1/1/0; A.m.run 2/1/1/0"},
};

static const struct LineCase {
    const char *name, *path, *source;
    LineCounts lines;
} line_cases[] = {
    {"code wins over a comment",
     "a.c",
     "int a; // x\n\n/* y\n\n z */\n#define B \\\n  1 /* w */\n",
     {7, 3, 2, 2}},
    {"a comment in a directive", "a.c", "#define A 1 /* x\n y */\n", {2, 1, 1, 0}},
    {"a docstring is a comment",
     "a.py",
     "def f():\n    \"\"\"a\n    b\"\"\"\n    return \"\"\"c\n    # d\"\"\"\n",
     {5, 3, 2, 0}},
    {"Python comments", "a.py", "# a\nx = [ # b\n  # c\n\n  '#',\n]\n", {6, 3, 2, 1}},
    {"an empty file", "a.go", "", {0, 0, 0, 0}},
};

static void test_lines(void **state) {
    const struct LineCase *row = *state;
    Facts facts = measure_source(row->path, row->source);
    assert_memory_equal(&facts.file.lines, &row->lines, sizeof row->lines);
}

static void test_extent_and_length(void **state) {
    Facts facts =
        measure_source("a.py", "@mark\ndef f():\n    # note\n    def g():\n        pass\n\n    return g\n");
    const FunctionFacts *outer = &facts.functions.items[0];
    (void)state;
    assert_int_equal(outer->start_line, 1);
    assert_int_equal(outer->line, 2);
    assert_int_equal(outer->column, 5);
    assert_int_equal(outer->end_line, 7);
    assert_int_equal(outer->code_lines, 3);
}

static void test_halstead_and_maintainability(void **state) {
    /* int f ( int a { return a + 1 ; are 11 tokens, 9 of them distinct. */
    Facts facts = measure_source("a.c", "int f(int a) { return a + 1; }\n");
    (void)state;
    assert_float_equal(facts.functions.items[0].halstead_volume, 11 * log2(9), 1e-4);
    assert_float_equal(facts.functions.items[0].maintainability_index, 89.065, 1e-2);
}

static void test_flat_switch(void **state) {
    Facts facts = measure_source(
        "a.c",
        "void flat(void) { switch (a && b) { case 1: case 2: goto x; case 3: default: break; } }\n"
        "void deep(void) { switch (a) { case 1: if (b) g(); case 2: switch (c) { case 1: case 2: ; } } }\n");
    (void)state;
    assert_int_equal(facts.functions.items[0].cyclomatic, 5);
    assert_int_equal(facts.functions.items[0].charged[CHARGE_FLAT_CYCLOMATIC], 3);
    assert_int_equal(facts.functions.items[1].cyclomatic, 6);
    assert_int_equal(facts.functions.items[1].charged[CHARGE_FLAT_CYCLOMATIC], 5);
}

static const struct TestCodeCase {
    const char *name, *source;
    uint32_t test_lines;
} test_code_cases[] = {
    {"a module", "use a;\n#[cfg(test)]\nmod tests {\n // b\n #[test]\n fn f() {}\n}\nuse c;\n", 5},
    {"among other attributes", "#[inline]\n#[cfg(all(unix, test))]\n#[cold]\nfn f() {}\n", 4},
    {"a runtime's test", "#[tokio::test(a)]\nasync fn f() {}\n", 2},
    {"a whole file", "#![allow(a)]\n#![cfg(test)]\nfn f() {}\n", 1},
    {"outside tests too",
     "#[cfg(any(test, unix))]\n#[cfg(all(not(test), a))]\n#[cfg(feature = \"test\")]\nfn f() {}\n", 0},
};

static void test_test_code(void **state) {
    const struct TestCodeCase *row = *state;
    Facts facts = measure_source("a.rs", row->source);
    assert_int_equal(facts.file.test_lines, row->test_lines);
    assert_int_equal(facts.functions.items[0].is_test, row->test_lines > 0);
}

static void test_todos(void **state) {
    Facts facts = measure_source(
        "a.js",
        "// TODO one\nx = 'TODO no'; /* see FIXME(a): two */\n// the TODO list, TODOS, mastodon\n/**\n * @todo three\n */\n");
    (void)state;
    assert_int_equal(facts.todos.count, 3);
    assert_string_equal(facts_text(&facts, facts.todos.items[1].text), "FIXME(a): two");
    assert_int_equal(facts.todos.items[1].column, 23);
    assert_int_equal(facts.todos.items[2].line, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_extent_and_length), TEST(test_halstead_and_maintainability),
                                       TEST(test_flat_switch), TEST(test_todos)};
    return RUN_ROWS(test_functions, python) + RUN_ROWS(test_functions, javascript) +
           RUN_ROWS(test_functions, others) + RUN_ROWS(test_lines, line_cases) +
           RUN_ROWS(test_test_code, test_code_cases) + cmocka_run_group_tests(tests, NULL, NULL);
}
