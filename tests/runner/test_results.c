/* Forms that the end-to-end tests, which drive the real tools, do not reach. */
#include "support.h"

#include "base/buffer.h"
#include "runner/diagnose/diagnoser.h"
#include "runner/log/lines.h"
#include "runner/results/results.h"

#define PYTEST "=== test session starts ===\n"

static const struct reading {
    const char *name, *output, *expected; /* marked as in test_verdict.c */
} readings[] = {
    {"pytest: parameters with spaces and brackets",
     PYTEST
     "t.py::p[a b - c] FAILED [ 41%]\nt.py::p[x]] PASSED\nt.py::s SKIPPED (see [1])\nt.py::x XFAIL\n"
     "=== short test summary info ===\nPASSED t.py::p[x]]\nXFAIL t.py::x\nFAILED t.py::p[a b - c] - assert [1] == [2]\n"
     "=== 1 failed in 0.09s ===\n",
     "t.py::p[a b - c]-|t.py::p[x]]+|t.py::ss|t.py::xs|"},
    {"pytest: what a test prints is no result",
     PYTEST
     "t.py::a hello\nPASSED\nt.py::b FAILED\n=== FAILURES ===\nok 1 - inner\nt.py::c PASSED\n=== 1 failed in 0.1s ===\n",
     "t.py::a+|t.py::b-|"},
    {"pytest: an error in teardown", PYTEST "t.py::a PASSED\nt.py::a ERROR\n", "t.py::a-|"},
    {"pytest: an inherited test", PYTEST "t.py::T::a[1] <- base.py PASSED\n", "t.py::T::a[1]+|"},
    {"pytest: workers",
     PYTEST "t.py::a\nt.py::b[1]\n[gw0] [ 50%] PASSED t.py::a\n[gw1] [100%] FAILED t.py::b[1]\n",
     "t.py::a+|t.py::b[1]-|"},
    {"pytest: terse",
     PYTEST
     "t.py .F.\n=== short test summary info ===\nFAILED t.py::b - x\nERROR u.py\n=== 1 failed, 2 passed in 0.1s ===\n",
     "t.py::b-|u.pyu|2 unnamed"},
    {"unittest: before 3.11, and noisy",
     "test_a (m.T)\nIts doc. ... ok\ntest_b (m.T) ... noise\nFAIL\ntest_c (m.T) ... skipped 'x'\ntest_d (m.T) ... dotsok\n"
     "FAIL: test_b (m.T)\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)\n",
     "m.T.test_a+|m.T.test_b-|m.T.test_cs|m.T.test_d+|"},
    {"pytest: very quiet",
     ".F\n=== short test summary info ===\nFAILED t.py::b\nPASSED t.py::a\n1 failed, 1 passed in 0.1s\nok 1 - next\n",
     "t.py::b-|t.py::a+|next+|"},
    {"unittest: terse",
     ".Fs.\nFAIL: test_b (m.T.test_b)\nRan 4 tests in 0.001s\n\nFAILED (failures=1, skipped=1)\n",
     "m.T.test_b-|2 unnamed"},
    {"go: two packages and one that does not build",
     "=== RUN   TestA\n--- PASS: TestA (0.00s)\nPASS\nok  \tm/a\t0.1s\nFAIL\tm/c [build failed]\n"
     "=== RUN   TestA\n=== RUN   TestA/x\n--- FAIL: TestA (0.00s)\n    --- SKIP: TestA/x (0.00s)\nFAIL\tm/b\t0.1s\n",
     "m/a.TestA+|m/cu|m/b.TestA-|m/b.TestA/xs|"},
    {"go: without -v there are only packages", "--- FAIL: TestA (0.00s)\nFAIL\tm\t0.1s\nok  \tn\t0.1s\n",
     "mu|n+|"},
    {"go: events",
     "{\"Time\":\"t\",\"Action\":\"run\",\"Package\":\"m\",\"Test\":\"TestA\"}\n{\"Time\":\"t\",\"Action\":\"pass\",\"Package\":\"m\",\"Test\":\"TestA\"}\n",
     "m.TestA+|"},
    {"cargo: a documentation test keeps its name as it moves",
     "running 3 tests\ntest src/lib.rs - f (line 1) ... ok\ntest src/lib.rs - f (line 9) ... ignored\ntest p - should panic ... ok\ntest result: ok. 2 passed; 0 failed;\n",
     "src/lib.rs - f+|src/lib.rs - f (2)s|p+|"},
    {"cargo: terse",
     "running 3 tests\n.F.\nfailures:\n\n---- b stdout ----\ntest x ... ok\ntest result: FAILED. 2 passed; 1 failed;\n",
     "b-|2 unnamed"},
    {"GoogleTest",
     "[==========] Running 2 tests from 1 test suite.\n[ RUN      ] S.A\n[       OK ] S.A (0 ms)\n[ RUN      ] S.B\n[  FAILED  ] S.B (0 ms)\n"
     "[==========] 2 tests from 1 test suite ran.\n[  FAILED  ] S.B\n",
     "S.A+|S.B-|"},
    {"TAP: directives, no names, and details",
     "1..5\nok\nok 2 a # skip no\nnot ok 3 - b # TODO later\nnot ok 4\n  ---\n  error: |-\n    ok 9 - quoted\n  ...\nBail out! now\n",
     "test +|as|bs|test 4-|Bail out!u|"},
    {"TAP: a stray ok", "ok\nok then\n", ""},
    {"node: spec",
     "✔ a (1.2ms)\n﹣ s (4.4ms) # SKIP\n✖ t (0.2ms) # TODO\n▶ g\n  ✖ b (x) (0.1ms)\n✖ g (0.6ms)\nℹ tests 4\n✖ failing tests:\n✖ b (x) (0.1ms)\n",
     "a+|ss|ts|g > b (x)-|g-|"},
    {"meson",
     "1/2 p:unit / a OK   0.01s\n2/2 b    FAIL   0.02s   exit status 1\nnot ok 1 - inner\nSummary of Failures:\n2/2 b FAIL   0.02s   exit status 1\n",
     "p:unit / a+|b-|"},
    {"ctest", "1/2 Test #1: a ......   Passed    0.00 sec\n2/2 Test #2: b ......***Failed    0.00 sec\n",
     "a+|b-|"},
    {"JUnit in the output",
     "<testsuites>\n<testsuite name=\"s\">\n<testcase name=\"a\"/>\n<testcase classname=\"C\" name=\"b\"><error/></testcase>\n"
     "<testcase name=\"c\"><skipped/><failure/></testcase></testsuite>\n</testsuites>\n",
     "s.a+|C.b-|s.cs|"},
    {"colour, timestamps and CRLF",
     "2024-05-17T09:30:00.1234567Z \033[32mok\033[0m 1 - a\r\n[09:30:01] not ok 2 - b\r\n", "a+|b-|"},
};

static void take(void *reader, Str line) {
    result_reader_take(reader, line);
}

static const char *read_in_steps(Str output, size_t step) {
    TestResults results = test_results_start(&test_arena);
    LineReader lines = {take, result_reader_start(&results)};
    for (size_t at = 0; at < output.size; at += step)
        lines_feed(&lines, str_slice(output, at, min_size(at + step, output.size)));
    lines_finish(&lines);
    result_reader_finish(lines.context);
    Buffer text = {.arena = &test_arena};
    for (size_t i = 0; i < results.tests.count; i++)
        buffer_printf(&text, "%s%c|", results.tests.items[i].name, " +-s?u"[results.tests.items[i].outcome]);
    if (results.unnamed)
        buffer_printf(&text, "%zu unnamed", results.unnamed);
    return buffer_str(&text).data;
}

static void test_reading(void **state) {
    const struct reading *row = *state;
    assert_string_equal(read_in_steps(str_of(row->output), strlen(row->output)), row->expected);
    assert_string_equal(read_in_steps(str_of(row->output), 1), row->expected);
}

static const char failures[] =
    "Traceback (most recent call last):\n  File \"a.py\", line 1, in f\nKeyError: 1\n___ t ___\na.py:1: in f\nE   assert 0\n"
    "TypeError: x\n    at f (/a.js:1:2)\nCaused by: E\n\tat a.B.c(B.java:3)\nnot ok 1 - t\n  ---\n  error: 'x'\n  stack: |-\n    f (a.js:1:1)\n"
    "panic: x\nmain.f()\n\t/a.go:3 +0x1\n--- FAIL: T (0s)\n    a_test.go:1: x\nthread 'm' panicked at a.rs:1:2:\nx\n  left: 1\n 0: f\n  at a.rs:1:2\n"
    "error[E1]: x\n --> a.rs:1:1\n  | ^^ help: try: `y`\nhelp: x\n1 - a\n1 + b\n\na.c:1:1: error: x\nfix-it:\"a.c\":{1:1-1:2}:\"\\n\"\n"
    "==1==ERROR: AddressSanitizer: x\n    #0 0x1 in f a.c:1\n[  ERROR   ] --- 1\n[   LINE   ] --- a.c:1: error: x\n\033]8;;x\a\033[0m\n";

/* Pieces of every format in any order. The sanitizers are the other half of this test. */
static void test_scrambled_output_is_read_safely(void **state) {
    (void)state;
    uint64_t seed = 1;
    size_t diagnoses = 0;
    for (int round = 0; round < 1000; round++) {
        Buffer text = {.arena = &test_arena};
        for (int piece = 0; piece < 20; piece++) {
            Str sample = str_of(piece % 2 ? failures : readings[next_random(&seed, COUNT(readings))].output);
            size_t start = next_random(&seed, sample.size);
            buffer_add(&text,
                       str_slice(sample, start, min_size(start + next_random(&seed, 120), sample.size)));
        }
        assert_string_equal(read_in_steps(buffer_str(&text), text.size), read_in_steps(buffer_str(&text), 7));
        LineReader lines = {diagnoser_take, diagnoser_start()};
        lines_feed(&lines, buffer_str(&text));
        diagnoses +=
            diagnoser_finish(lines.context, &(SourceTree){.top = "/", .here = ""}, &test_arena).list.count;
        arena_reset(&test_arena);
    }
    assert_true(diagnoses > 1000);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(test_scrambled_output_is_read_safely)};
    return RUN_ROWS(test_reading, readings) + cmocka_run_group_tests(tests, NULL, NULL);
}
