#include "rules/bugs/inspection.h"
#include "rules/bugs/interface.h"
#include "rules/bugs/signatures.h"

/* A method that only raises is there to be overridden, and an attribute of the object may hide one. */
static bool may_run_another(const Inspection *inspection, const Term *call, const Term *function) {
    bool is_method = function->parent->parent->kind == TERM_CLASS;
    if (is_method != (term_first(call)->kind == TERM_MEMBER))
        return true;
    return is_method ? term_last_statement(term_part(function, AS_BODY))->kind == TERM_THROW ||
                           str_contains(inspection->code->outline->text,
                                        SAY("self.%.*s =", STR_ARG(name_of(inspection, call))))
                     : survey_is_open(inspection);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *function = survey_callee(inspection, term);
    if (function == no_term || is_expected_to_fail(term))
        return;
    const char *signature = signature_text(inspection, function),
               *arguments = arguments_text(inspection, term);
    if (!signature || !arguments)
        return;
    if (term_first(term)->kind == TERM_MEMBER)
        arguments = SAY("-%s%s", *arguments ? " " : "", arguments);
    const char *misfit = signature_misfit(str_of(signature), str_of(arguments), inspection->arena);
    if (misfit && !may_run_another(inspection, term, function))
        report_bug_with(inspection, term, SAY("%.*s %s", STR_ARG(name_of(inspection, term)), misfit),
                        function, "it is defined here");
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
