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

/* False if one of them is not read, or is a macro that may stand for several. */
static bool can_be_counted(const Inspection *inspection, const Term *owner, TermSlot slot) {
    for (const Term *part = owner->first; part; part = part->next) {
        Str name = name_of(inspection, part->kind == TERM_DECLARE ? term_first(part) : part);
        bool is_unread = slot == AS_PARAMETER ? part->kind != TERM_DECLARE : part->kind == TERM_OPAQUE;
        if (part->slot == slot && (is_unread || (str_is_shouted(name) && !str_is(name, "NULL"))))
            return false;
    }
    return true;
}

static bool has_directive(const Inspection *inspection, const Term *function) {
    return str_contains(str_slice(inspection->code->outline->text, function->span.start,
                                  term_part(function, AS_BODY)->span.start),
                        "#");
}

/* No compiler checks a call that the build at hand leaves out. An empty list of parameters takes any. */
static void inspect_c(const Inspection *inspection, const Term *call, const Term *function) {
    size_t wanted = term_count(function, AS_PARAMETER), given = term_count(call, AS_ARGUMENT);
    if (wanted == given || wanted == 0 || term_first(call)->kind != TERM_NAME ||
        (callee_traits(survey_callees(inspection), call) & CALLEE_IS_MACRO))
        return;
    if (can_be_counted(inspection, function, AS_PARAMETER) && can_be_counted(inspection, call, AS_ARGUMENT) &&
        !has_directive(inspection, function))
        report_bug_with(
            inspection, call,
            SAY("%s takes %zu arguments, and is given %zu", spelt(inspection, call->first), wanted, given),
            function, "it is defined here");
}

static bool runs_first(const Term *term, const Term *function) {
    while (term->parent->kind != TERM_BLOCK && term->parent != function &&
           (term == term->parent->first || term->slot == AS_VALUE))
        term = term->parent;
    return term == term_part(function, AS_BODY)->first;
}

/* Any may be left out, but not one whose member is the first thing that the function asks for. */
static void inspect_javascript(const Inspection *inspection, const Term *call, const Term *function) {
    const Variable *missing = term_nth(function, AS_PARAMETER, term_count(call, AS_ARGUMENT))->variable;
    if (!missing || missing->mentions.count < 2 || missing->writes > 1 ||
        term_last(call)->kind == TERM_SPREAD || term_first(call)->kind != TERM_NAME)
        return;
    const Term *use = missing->mentions.items[1];
    if (use->slot == AS_OBJECT && !(use->parent->flags & TERM_IS_OPTIONAL) && runs_first(use, function) &&
        !is_expected_to_fail(call))
        report_bug_with(
            inspection, call,
            SAY("%s needs the argument %s", spelt(inspection, call->first), spelt(inspection, use)), use,
            "it is used here");
}

static void inspect_python(const Inspection *inspection, const Term *term, const Term *function) {
    if (is_expected_to_fail(term))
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

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *function = survey_callee(inspection, term);
    if (function != no_term)
        (is_in(inspection, "python") ? inspect_python
         : is_in(inspection, "c")    ? inspect_c
                                     : inspect_javascript)(inspection, term, function);
}

static void check(const Check *check) {
    const Facts *facts = check->file->facts;
    for (const UseFacts *use = facts->uses.items; use < array_end(facts->uses); use++) {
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
    .languages = "c python javascript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
