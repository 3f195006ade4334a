#include "rules/bugs/inspection.h"

/* A long text is wrapped at a space or a sign, or because it is much longer than the items. */
static bool looks_wrapped(Str first, Str second, size_t longest_item) {
    return !first.size || !second.size || !is_word_byte(first.data[first.size - 1]) ||
           str_ends(str_slice(first, 0, first.size - 1), "\\") || is_among(second.data[0], " \\") ||
           first.size > longest_item + longest_item / 2 || first.size > 50;
}

/* 0 unless all the others are plain strings. */
static size_t longest_other(const Inspection *inspection, const Term *joined) {
    size_t longest = 0, count = 0;
    for (const Term *item = joined->parent->first; item; item = item->next, count++) {
        if (item != joined && item->op != OP_STRING && item->op != OP_NULL)
            return 0;
        longest = item == joined ? longest : max_size(longest, string_content(inspection, item).size);
    }
    return count >= 3 ? longest : 0;
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term->parent->kind != TERM_LIST || (term->flags & TERM_IS_BRACKETED) ||
        term->first->next != term->last)
        return;
    size_t longest = longest_other(inspection, term);
    if (!longest || looks_wrapped(string_content(inspection, term->first),
                                  string_content(inspection, term->last), longest))
        return;
    report_bug_with(inspection, term->first, "no comma follows this string, so it is joined to the next",
                    term->last, "this is the next");
    offer_insertion(inspection, term->first, term->first->span.end, ",");
}

const Rule rule_missing_comma = {
    .id = "missing-comma",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "Two strings of a list have no comma between them.",
    .why = "They become one, so the list lacks both.",
    .bad = "--- days.py\n"
           "DAYS = [\n"
           "    \"Monday\",\n"
           "    \"Tuesday\"\n"
           "    \"Wednesday\",\n"
           "    \"Thursday\",\n"
           "]\n",
    .good = "--- days.py\n"
            "DAYS = [\n"
            "    \"Monday\",\n"
            "    \"Tuesday\",\n"
            "    \"Wednesday\",\n"
            "    \"Thursday\",\n"
            "]\n",
    .inspect = inspect,
    .kinds = ON(JOINED),
    .languages = "c cpp python",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
