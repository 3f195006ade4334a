#include "rules/rules.h"

static void check(const Check *check) {
    const FileFacts *facts = &check->file->facts->file;
    if (!facts->parse_errors ||
        (file_loses_code(check->file) && rule_covers(check->file, &rule_unreviewed_file)))
        return;
    const char *message = "this does not parse; the code around it was measured";
    if (facts->parse_errors > 1)
        message =
            arena_printf(check->arena, "%u parse errors, from here on; the code around them was measured",
                         facts->parse_errors);
    Finding *finding = report_whole(check, NO_INDEX, message);
    finding->line = finding->end_line = facts->first_error_line;
    finding->value = facts->parse_errors;
    finding->identity.body = facts->body;
}

const Rule rule_syntax_error = {
    .id = "syntax-error",
    .severity = SEVERITY_WARNING,
    .cost = {5},
    .what = "Some code does not parse, but no function or decision was lost with it.",
    .why = "The code is probably broken. Until it parses, the rules for dead code are silent in this file. "
           "Where code is lost, the finding is `unreviewed-file` instead.",
    .bad = "--- total.js\n"
           "const total = price * * 2;\n",
    .good = "--- total.js\n"
            "const total = price * 2;\n",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_LOST_CODE,
    .is_about_parsing = true,
    .is_unsuppressible = true,
};
