#include "rules/rules.h"

static void check(const Check *check) {
    const ReviewFile *file = check->file;
    for (size_t i = 0; file->is_unused && i < file->facts->unnamed.count; i++) {
        uint32_t function = file->facts->unnamed.items[i].function;
        if (file->is_unused[i])
            report_whole(check, function,
                         arena_printf(check->arena, "%s is private, and nothing that could reach it names it",
                                      facts_text(file->facts, file->facts->functions.items[function].name)));
    }
}

const Rule rule_unused_function = {
    .id = "unused-function",
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .cost = {5, 0, PART_DEAD_CODE, 1},
    .what = "A private, static or unexported function is named nowhere that could reach it.",
    .why = "It is still read, kept compiling and changed along with the rest, for nothing.",
    .bad = "--- hash.c\n"
           "static int old_hash(const char *text) { return text[0]; }\n"
           "int hash(const char *text) { return crc(text); }\n",
    .good = "--- hash.c\n"
            "int hash(const char *text) { return crc(text); }\n",
    .action = "Delete",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .known_by = KNOWN_BY_FUNCTION,
    .needs_all_files = true,
};
