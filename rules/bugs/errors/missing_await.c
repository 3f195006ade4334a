#include "rules/bugs/inspection.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/signatures.h"

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *use = use_as_value(inspection, term);
    const Term *function = use ? survey_callee(inspection, term) : no_term;
    if (is_plain_coroutine(inspection, function))
        report_bug_with(
            inspection, term,
            SAY("%.*s is async, and its result is not awaited", STR_ARG(name_of(inspection, term))), function,
            "it is defined here");
}

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (const UseFacts *use = facts->uses.items; use < array_end(facts->uses); use++) {
        UseTarget target = use->needs_value ? use_target(check->review, check->file, use) : (UseTarget){0};
        if (target.definition && target.definition->is_async)
            report_use(check, use, target,
                       arena_printf(check->arena, "%s is async, and its result is not awaited",
                                    facts_text(facts, use->name)));
    }
}

const Rule rule_missing_await = {
    .id = "missing-await",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "The result of an async function is used as if it were the value.",
    .why = "A promise is always true and has none of the members of its value, and a Python coroutine "
           "does not even run.",
    .bad = "--- user.js\n"
           "async function isAdmin(user) { return lookUp(user); }\n"
           "export function erase(user) { if (isAdmin(user)) eraseAll(); }\n",
    .good = "--- user.js\n"
            "async function isAdmin(user) { return lookUp(user); }\n"
            "export async function erase(user) { if (await isAdmin(user)) eraseAll(); }\n",
    .check = check,
    .inspect = inspect,
    .kinds = ON(CALL),
    .languages = "python javascript typescript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
