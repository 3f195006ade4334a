#include "analyzers/testing/diff.h"
#include "rules/comparison.h"

static TestFile test_file(const ReviewFile *file) {
    return (TestFile){file->project_path, file->facts, file->is_test};
}

static bool is_touched(const Lineage *lineage, uint32_t file) {
    return lineage->files[file].origins != NULL;
}

/* A file that is deleted has no place for a finding, and shows in the diff as it is. */
static void report(const Check *check, const Lineage *lineage, const TestFault *fault) {
    for (uint32_t i = 0; i < lineage->head->files.count; i++) {
        const ReviewFile *file = &lineage->head->files.items[i];
        if (!is_touched(lineage, i) || strcmp(file->project_path, fault->path) != 0 ||
            !rule_covers(file, check->rule))
            continue;
        uint32_t line = (uint32_t)max_size(1, min_size(fault->line, file->facts->file.lines.total));
        report_at(&(Check){check->review, check->rule, file, i, check->arena}, line, 1, fault->message)
            ->identity.signature = (uint32_t)hash_str(str_of(fault->message));
    }
}

static void check_change(const Check *check, const Comparison *comparison) {
    const Lineage *lineage = &comparison->lineage;
    TestFileList before = {0}, after = {0};
    for (uint32_t i = 0; i < lineage->base->files.count; i++)
        if (lineage->claimed[i])
            array_push(check->arena, before, test_file(&lineage->base->files.items[i]));
    for (uint32_t i = 0; i < lineage->head->files.count; i++)
        if (is_touched(lineage, i))
            array_push(check->arena, after, test_file(&lineage->head->files.items[i]));
    TestDiff diff = tests_compare(before, after, check->arena);
    for (size_t i = 0; i < diff.faults.count; i++)
        report(check, lineage, &diff.faults.items[i]);
}

const Rule rule_weakened_test = {
    .id = "weakened-test",
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "The change makes the tests check less, or adds a test that checks nothing.",
    .why =
        "A test loses an assertion or a row of its table, accepts more, is skipped or is gone. Or a new one "
        "asserts nothing, shadows another or never runs, or the code asks whether it is under test. That may "
        "be right, and a reviewer should see it. The rule needs `--staged` or `--since`.",
    .notes = "Tests are paired by their bodies, so a rename or a move is no finding. "
             "[`verify`](repair.md) refuses a change that takes a check away.",
    .before = "--- test_till.py\n"
              "def test_coupon():\n"
              "    assert due(10, 3) == 7\n",
    .bad = "--- test_till.py\n"
           "def test_coupon():\n"
           "    assert due(10, 3) is not None\n",
    .good = "--- test_till.py\n"
            "def test_a_coupon_is_taken_off():\n"
            "    assert due(10, 3) == 7\n",
    .check_change = check_change,
};
