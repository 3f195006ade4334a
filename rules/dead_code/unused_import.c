#include "analyzers/languages/languages.h"
#include "rules/rules.h"

static bool is_implied(const ReviewFile *file, size_t import) {
    for (size_t i = 0; i < file->links.implied.count; i++)
        if (file->links.implied.items[i] == import)
            return true;
    return false;
}

static void check(const Check *check) {
    const ReviewFile *file = check->file;
    for (size_t i = 0; i < file->facts->imports.count; i++) {
        const ImportFacts *import = &file->facts->imports.items[i];
        if (!(import->flags & IMPORT_UNUSED) || is_implied(file, i) ||
            language_reexports(file->language, file->project_path))
            continue;
        const char *name = facts_text(file->facts, import->name);
        const char *problem = import->flags & IMPORT_IN_TYPE_COMMENT
                                  ? "only for a type comment. Write that as an annotation."
                                  : "and never used";
        Finding *finding = report_at(check, import->line, import->column,
                                     arena_printf(check->arena, "%s is imported %s", name, problem));
        finding->start_line = import->statement_line;
        finding->identity.body = hash_str(str_of(name));
        finding->identity.signature = (uint32_t)finding->identity.body;
    }
}

const Rule rule_unused_import = {
    .id = "unused-import",
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .cost = {1, 0, PART_DEAD_CODE, 1},
    .what = "A name is imported and never used.",
    .why = "It costs load time, and makes the file seem to depend on something that it does not.",
    .bad = "--- main.py\n"
           "import os, sys\n"
           "print(sys.argv)\n",
    .good = "--- main.py\n"
            "import sys\n"
            "print(sys.argv)\n",
    .action = "Delete unused imports in",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .is_about_imports = true,
};
