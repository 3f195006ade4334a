#include "rules/bugs/inspection.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/signatures.h"

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *function = survey_callee(inspection, term);
    bool is_method = function->parent->parent->kind == TERM_CLASS,
         is_bound = term_first(term)->kind == TERM_MEMBER;
    if (function == no_term || is_expected_to_fail(term) || is_method != is_bound ||
        (!is_bound && survey_is_open(inspection)) ||
        term_last_statement(term_part(function, AS_BODY))->kind == TERM_THROW)
        return;
    const char *signature = signature_text(inspection, function),
               *arguments = arguments_text(inspection, term);
    if (!signature || !arguments)
        return;
    const char *misfit = signature_misfit(
        str_of(signature), str_of(is_bound ? SAY("-%s%s", *arguments ? " " : "", arguments) : arguments),
        inspection->arena);
    Str name = name_of(inspection, term);
    /* An attribute of the object may hide its method. */
    if (misfit &&
        !(is_bound && str_contains(inspection->code->outline->text, SAY("self.%.*s =", STR_ARG(name)))))
        report_bug_with(inspection, term, SAY("%.*s %s", STR_ARG(name), misfit), function,
                        "it is defined here");
}

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (const UseFacts *use = facts->uses.items; use < facts->uses.items + facts->uses.count; use++) {
        bool is_python_call = use->arguments && facts->imports.items[use->import].scheme == SCHEME_PYTHON;
        UseTarget target = is_python_call ? use_target(check->review, check->file, use) : (UseTarget){0};
        if (!target.definition || !target.definition->signature || !target.file->facts->file.has_all_exports)
            continue;
        const char *misfit =
            signature_misfit(str_of(facts_text(target.file->facts, target.definition->signature)),
                             str_of(facts_text(facts, use->arguments)), check->arena);
        if (misfit)
            report_use(check, use, target,
                       arena_printf(check->arena, "%s %s", facts_text(facts, use->name), misfit));
    }
}

const Rule rule_wrong_arguments = {
    .id = "wrong-arguments",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A call does not fit the definition of its function.",
    .why = "It raises a `TypeError` when it runs.",
    .bad = "--- area.py\n"
           "def area(width, height): return width * height\n"
           "def square(side): return area(side)\n",
    .good = "--- area.py\n"
            "def area(width, height): return width * height\n"
            "def square(side): return area(side, side)\n",
    .check = check,
    .inspect = inspect,
    .kinds = ON(CALL),
    .languages = "python",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
