#include "rules/rules.h"

static void check(const Check *check) {
    const FileFacts *facts = &check->file->facts->file;
    if (check->file->problem) {
        const char *message = arena_printf(
            check->arena, "not reviewed: %s. Fix that, or add it to \"exclude\" in the rule file.",
            check->file->problem);
        report_whole(check, NO_INDEX, message)->identity.body = facts->body;
    } else if (file_loses_code(check->file)) {
        const char *message = arena_printf(
            check->arena,
            "%u %s not reviewed, for a syntax error at line %u. Fix that, or add the file to \"exclude\" in the rule file.",
            facts->lost_lines, facts->lost_lines == 1 ? "line is" : "lines are", facts->first_error_line);
        Finding *finding = report_whole(check, NO_INDEX, message);
        finding->line = finding->end_line = facts->first_lost_line;
        /* So it stays old while the rest of the file is edited, and is new once the lost code is. */
        finding->identity.body = facts->lost_body;
    }
}

const Rule rule_unreviewed_file = {
    .id = "unreviewed-file",
    .severity = SEVERITY_ERROR,
    .cost = {10},
    .what = "Source could not be read, passed a limit of size, memory or parse time, or was lost to a "
            "syntax error.",
    .why = "Nothing is known about such code, so it must not count as clean. Make it readable, or exclude "
           "it. Lost code stays old until that code itself is edited.",
    .bad = "--- sign.js\n"
           "function sign(x {{\n"
           "  if (x < 0) return -1;\n",
    .good = "--- sign.js\n"
            "function sign(x) {\n"
            "  return x < 0 ? -1 : 1;\n"
            "}\n",
    .check = check,
    .known_by = KNOWN_BY_BODY,
    .is_about_parsing = true,
    .is_unsuppressible = true,
    .is_essential = true,
};
