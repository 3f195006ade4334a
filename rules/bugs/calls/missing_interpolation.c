#include "base/hash.h"
#include "rules/bugs/inspection.h"

static bool is_message(const Inspection *inspection, const Term *string) {
    const Term *value = string->parent->kind == TERM_JOINED ? string->parent : string, *call = value->parent;
    if (value->kind == TERM_JOINED && value->height > 1)
        return call->kind != TERM_MEMBER;
    return call->kind == TERM_CALL && term_count(call, AS_ARGUMENT) == 1 &&
           (call->parent->kind == TERM_THROW ||
            str_in(name_of(inspection, call), "print log debug info warn warning error exception"));
}

static bool is_in_reach(const Term *string, Str name) {
    const Term *function = term_enclosing(string, TERM_FUNCTION);
    const Term *found = function == no_term
                            ? NULL
                            : term_find(function, &(Term){TERM_NAME, .hash = (uint32_t)hash_str(name)});
    return found && found->variable && found->variable->function == function;
}

static bool has_placeholder(const Term *string, Str text, const char *opening) {
    Str name = str_from(text, str_find(text, opening) + strlen(opening));
    size_t size = str_leading_word(name).size;
    return size < name.size && is_among(name.data[size], "}.![") &&
           is_in_reach(string, str_slice(name, 0, size));
}

static void report_placeholder(const Inspection *inspection, const Term *string, bool is_python) {
    report_bug(inspection, string,
               is_python ? "this string has a placeholder, and no f"
                         : "this string has a placeholder, and no backticks");
    if (is_python)
        offer_insertion(inspection, string, string->span.start, "f");
}

static void inspect(const Inspection *inspection, const Term *term) {
    Str text = string_content(inspection, term);
    if (!text.data || !str_contains(text, "{") || str_contains(text, "{{") ||
        !is_among(text_of(inspection, term).data[0], "\"'"))
        return;
    bool is_python = is_in(inspection, "python");
    const char *opening = is_python ? "{" : "${";
    if (!str_contains(text, opening) || !is_message(inspection, term) ||
        !has_placeholder(term, text, opening))
        return;
    report_placeholder(inspection, term, is_python);
}

const Rule rule_missing_interpolation = {
    .id = "missing-interpolation",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A plain string holds a placeholder for a variable that is in reach.",
    .why = "The `f` or the backticks are missing, so the reader sees the name and not the value.",
    .bad = "--- load.py\n"
           "def load(path):\n"
           "    raise OSError(\"cannot read {path}\")\n",
    .good = "--- load.py\n"
            "def load(path):\n"
            "    raise OSError(f\"cannot read {path}\")\n",
    .inspect = inspect,
    .kinds = ON(LITERAL),
    .languages = "python javascript typescript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
