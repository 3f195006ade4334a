#include "rules/rules.h"

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (size_t i = 0; i < facts->dead_code.count; i++) {
        const DeadFacts *dead = &facts->dead_code.items[i];
        Finding *finding =
            report_at(check, dead->line, dead->column,
                      arena_printf(check->arena,
                                   "this code cannot be reached, because the `%s` at line %u always leaves",
                                   facts_text(facts, dead->cause), dead->cause_line));
        finding->end_line = dead->end_line;
        finding->identity.signature = 0;
        finding->identity.body = dead->body;
    }
}

const Rule rule_unreachable_code = {
    .id = "unreachable-code",
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .cost = {5, 0, PART_DEAD_CODE, 1},
    .what = "A statement can never run, because every way to it has already left the block.",
    .why = "It is either left over, or it was meant to run and a bug stands in its way.",
    .bad = "--- total.py\n"
           "def finish(total):\n"
           "    return total\n"
           "    log(\"done\")\n",
    .good = "--- total.py\n"
            "def finish(total):\n"
            "    log(\"done\")\n"
            "    return total\n",
    .action = "Delete the unreachable code in",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
