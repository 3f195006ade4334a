#include "rules/bugs/inspection.h"

/* What stands before the term on its line, if that is only white space. `data` is NULL otherwise. */
static Str margin_of(const Inspection *inspection, const Term *term) {
    Str text = inspection->code->outline->text;
    size_t start = term->span.start;
    while (start && is_among(text.data[start - 1], " \t"))
        start--;
    return start == 0 || text.data[start - 1] == '\n' ? str_slice(text, start, term->span.start) : (Str){0};
}

static bool stands_apart(const Inspection *inspection, const Term *body, const Term *next) {
    return term_line(inspection, next) > outline_line(inspection->code->outline, body->span.end - 1) + 1;
}

static bool is_deeper(Str margin, Str outer) {
    return outer.data && margin.size > outer.size && memcmp(outer.data, margin.data, outer.size) == 0;
}

/* `if (a) b = 1; c = 2;` on a line of its own. */
static bool shares_line(const Inspection *inspection, const Term *term, const Term *next) {
    uint32_t line = term_line(inspection, term);
    return term_first(term->last)->kind == TERM_ASSIGN && term_first(next)->kind == TERM_ASSIGN &&
           term_line(inspection, next) == line && margin_of(inspection, term).data &&
           term_line(inspection, term_next(next)) != line;
}

static bool shares_margin(const Inspection *inspection, const Term *term, const Term *next) {
    Str inner = margin_of(inspection, term->last), after = margin_of(inspection, next);
    return is_deeper(inner, margin_of(inspection, term)) && after.data && str_equal(inner, after) &&
           !stands_apart(inspection, term->last, next);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *body = term_last(term), *next = term_next(term);
    if (body->kind != TERM_STATEMENT || !body->first || next == no_term || next->kind == TERM_OPAQUE ||
        term->parent->kind != TERM_BLOCK)
        return;
    if (shares_margin(inspection, term, next) || shares_line(inspection, term, next))
        report_bug_with(inspection, next, "this is laid out like the statement before, but runs in any case",
                        term, "this governs one statement only");
}

const Rule rule_misleading_indentation = {
    .id = "misleading-indentation",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A statement is indented as if an `if` or a loop governed it, and none does.",
    .why = "The braces are missing, so it always runs.",
    .bad = "--- check.c\n"
           "void check(Job *job) {\n"
           "    if (job->failed)\n"
           "        log_failure(job);\n"
           "        abort_job(job);\n"
           "}\n",
    .good = "--- check.c\n"
            "void check(Job *job) {\n"
            "    if (job->failed) {\n"
            "        log_failure(job);\n"
            "        abort_job(job);\n"
            "    }\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(IF) | ON(LOOP),
    .languages = "c cpp javascript typescript java csharp php dart",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
