#include "rules/bugs/inspection.h"

/* As "limit must be positive: " announces the value of `limit`. */
static bool announces(Str words, const char *checked, const char *shown) {
    return words.data && str_starts(words, checked) && str_ends(str_trim(words), ":") &&
           !str_contains(words, shown);
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *choice = term->parent->kind == TERM_IF ? term->parent : term->parent->parent;
    const Term *test = term_part(choice, AS_CONDITION), *checked = term_first(test),
               *text = term_part(term_first(term), AS_ARGUMENT);
    if (!term_is_comparison(test) || !checked->variable || test->last->op != OP_NUMBER ||
        term_find(term, checked))
        return;
    while (term_is(term_first(text), TERM_BINARY, OP_PLUS))
        text = text->first;
    Str words = string_content(inspection, term_first(text));
    const Term *shown = term_last(text);
    if (shown->variable && announces(words, spelt(inspection, checked), spelt(inspection, shown)))
        report_bug_with(inspection, shown,
                        SAY("the message is about %s, and prints %s", spelt(inspection, checked),
                            spelt(inspection, shown)),
                        test, "this is the check");
}

const Rule rule_wrong_value_in_message = {
    .id = "wrong-value-in-message",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "An error names the value that was checked, and prints another.",
    .why = "The check was pasted, and its message now misleads whoever has to debug it.",
    .bad = "--- Pool.java\n"
           "class Pool { Pool(int size, int limit) {\n"
           "    if (limit < 0) throw new IllegalArgumentException(\"limit: \" + size);\n"
           "} }\n",
    .good = "--- Pool.java\n"
            "class Pool { Pool(int size, int limit) {\n"
            "    if (limit < 0) throw new IllegalArgumentException(\"limit: \" + limit);\n"
            "} }\n",
    .inspect = inspect,
    .kinds = ON(THROW),
    .languages = "python javascript typescript java csharp",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
