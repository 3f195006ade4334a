#include "rules/rules.h"

static void check(const Check *check) {
    const ReviewFile *file = check->file;
    if (file->is_test || file->reach.file == USED_BY_PRODUCT || file->problem ||
        (!file->facts->file.lines.code && !file->facts->file.is_embedded))
        return;
    bool is_tested = file->reach.file == USED_BY_TESTS;
    Finding *finding = report_whole(
        check, NO_INDEX, is_tested ? "this file is used only by tests" : "no entry point leads to this file");
    finding->identity.body = file->facts->file.body;
    finding->end_line = (uint32_t)max_size(file->facts->file.lines.total, 1);
    finding->severity = is_tested ? SEVERITY_NOTE : finding->severity;
}

const Rule rule_unused_file = {
    .id = "unused-file",
    .severity = SEVERITY_WARNING,
    .cost = {5, 0, PART_DEAD_CODE, 1, 20},
    .what = "No entry point of its package leads to a module of JavaScript or TypeScript.",
    .why = "It is still searched, checked and changed along with the rest, and never runs.",
    .notes =
        "One that only tests use is a note. [Structure](structure.md#unused-exports-and-files) lists the entry points.",
    .bad = "--- package.json\n"
           "{\"main\": \"src/index.js\"}\n"
           "--- src/index.js\n"
           "export const price = 5;\n"
           "--- src/old_prices.js\n"
           "export const price = 4;\n",
    .good = "--- package.json\n"
            "{\"main\": \"src/index.js\"}\n"
            "--- src/index.js\n"
            "export const price = 5;\n",
    .action = "Delete",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .needs_all_files = true,
};
