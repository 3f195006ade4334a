#include "rules/rules.h"

static const char *complaint(const BindingFacts *binding, UsedBy usage) {
    bool is_used_here = binding->flags & BINDING_IS_USED_HERE;
    if (usage == USED_BY_TESTS)
        return is_used_here ? NULL : "is used only by tests";
    if (binding->import != NO_INDEX)
        return "is passed on here, and nothing imports it from here";
    return is_used_here ? "is exported, but only this file uses it" : "is exported, and nothing uses it";
}

/* A component's exports are its properties, and the finding for an unused file stands for all in it. */
static bool has_exports_to_judge(const ReviewFile *file) {
    return file->reach.bindings && !file->facts->file.is_embedded && !file->facts->file.parse_errors &&
           file->reach.file != USED_BY_NOTHING;
}

static void check(const Check *check) {
    const ReviewFile *file = check->file;
    const Facts *facts = file->facts;
    if (!has_exports_to_judge(file))
        return;
    for (size_t i = 0; i < facts->bindings.count; i++) {
        const BindingFacts *binding = &facts->bindings.items[i];
        UsedBy usage = file->reach.bindings[i];
        const char *name = facts_text(facts, binding->name), *problem = complaint(binding, usage);
        if (usage <= file->reach.file || !problem || (binding->flags & BINDING_IS_PUBLIC))
            continue;
        Finding *finding =
            report_at(check, binding->line, binding->column,
                      arena_printf(check->arena, "%s %s",
                                   strcmp(name, "default") == 0 ? "the default export" : name, problem));
        finding->identity = (Identity){file->project_path, "", binding->key, binding->key};
        if (usage == USED_BY_TESTS || (binding->flags & BINDING_IS_USED_HERE))
            finding->severity = SEVERITY_NOTE;
    }
}

const Rule rule_unused_export = {
    .id = "unused-export",
    .severity = SEVERITY_WARNING,
    .cost = {2, 0, PART_DEAD_CODE, 1},
    .what = "A module of JavaScript or TypeScript exports a name that no entry point of its package needs.",
    .why = "An export looks like an interface, so nobody dares to change or delete it.",
    .notes = "One that only tests use, or only its own file, is a note. `@public` in its comment keeps it. "
             "[Structure](structure.md#unused-exports-and-files) lists the entry points.",
    .bad = "--- package.json\n"
           "{\"main\": \"src/index.js\"}\n"
           "--- src/index.js\n"
           "import { price } from './money.js';\n"
           "console.log(price);\n"
           "--- src/money.js\n"
           "export const price = 5;\n"
           "export const oldPrice = 4;\n",
    .good = "--- package.json\n"
            "{\"main\": \"src/index.js\"}\n"
            "--- src/index.js\n"
            "import { price } from './money.js';\n"
            "console.log(price);\n"
            "--- src/money.js\n"
            "export const price = 5;\n",
    .action = "Delete unused exports in",
    .check = check,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
    .is_about_imports = true,
    .needs_all_files = true,
};
