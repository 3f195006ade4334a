#include "model/embedding.h"
#include "rules/bugs/inspection.h"

/* Any object may have a method with the name of a string's, so the value must be one that is still of use. */
static bool is_read_again(const Variable *object, const Term *call) {
    return object && object->function != no_term && array_last(object->mentions)->span.start > call->span.end;
}

static bool is_pure_in_python(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call);
    if (term_first(call)->kind != TERM_MEMBER)
        return str_is(name, "sorted") && !term_first(call)->variable;
    return str_in(name, "strip lstrip rstrip upper capitalize removeprefix removesuffix") ||
           (str_is(name, "format") && call->first->first->op == OP_STRING);
}

static bool is_pure_call(const Inspection *inspection, const Term *call) {
    Str name = name_of(inspection, call);
    if (is_in(inspection, "python"))
        return is_pure_in_python(inspection, call);
    if (term_first(call)->kind != TERM_MEMBER)
        return false;
    if (is_in(inspection, "go"))
        return str_is(text_of(inspection, call->first->first), "strings") &&
               name_starts_with(name, "trim replace to join");

    return !(inspection->code->dialect & DIALECT_HAS_MACROS) &&
           is_read_again(call->first->first->variable, call) &&
           str_in(name,
                  "toLowerCase toUpperCase substring substr trimStart trimEnd ToLower ToUpper Substring");
}

/* `ERROR_NO_MEMORY;`, in a file that elsewhere returns it. */
static bool is_lost_code(const Inspection *inspection, const Term *name) {
    return name->kind == TERM_NAME && name->parent->slot == AS_BODY &&
           str_is_shouted(text_of(inspection, name)) &&
           str_contains(inspection->code->outline->text, SAY("return %s;", spelt(inspection, name)));
}

static bool is_shown_by_notebook(const Inspection *inspection, const Term *term) {
    return term->parent == inspection->code->top && outline_is_notebook(inspection->code->outline);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *value = term_first(term);
    /* Inside these, an expression may be there to see whether it raises. */
    if (value->next || term->parent->op == OP_ARROW || term->parent->parent->kind == TERM_TRY ||
        term->parent->parent->kind == TERM_WITH)
        return;
    if (is_shown_by_notebook(inspection, term))
        return;
    if (term_is(value, TERM_BINARY, OP_EQUAL))
        report_bug(inspection, value, "this comparison has no effect. Was = or an assertion meant?");
    else if (value->kind == TERM_CALL && is_pure_call(inspection, value))
        report_bug(inspection, value,
                   SAY("%.*s gives a new value, which is dropped", STR_ARG(name_of(inspection, value))));
    else if (is_lost_code(inspection, value))
        report_bug(inspection, value, "this value is dropped. Was it meant to be returned?");
}

const Rule rule_discarded_result = {
    .id = "discarded-result",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A statement computes something that has no effect, and drops it.",
    .why = "An `=` or a `return` is missing, or the author took a copy for a change in place.",
    .bad = "--- name.py\n"
           "def clean(name):\n"
           "    name.strip()\n"
           "    return name\n",
    .good = "--- name.py\n"
            "def clean(name):\n"
            "    return name.strip()\n",
    .inspect = inspect,
    .kinds = ON(STATEMENT),
    .languages = EVERY_LANGUAGE_WITH_FLOW " dart",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
