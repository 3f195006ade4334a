#include "rules/bugs/inspection.h"

static void note(const Inspection *inspection, Map *seen, const Term *key, const char *thing) {
    if (key == no_term || (key->flags & TERM_HAS_EFFECT) || key->kind == TERM_OPAQUE)
        return;
    uint32_t *first = map_at(seen, key->hash);
    if (!*first) {
        *first = key->span.start + 1;
        return;
    }
    /* Only the place of the first is kept. */
    Term earlier = {.span = {*first - 1, *first}, .parent = key->parent};
    report_bug_with(inspection, key, SAY("this %s is there already", thing), &earlier, "this is the first");
}

/* Bash's `*"a"` is two terms, and Dart's `> 1` has none for its sign. */
static bool is_whole_pattern(const Inspection *inspection, const Term *value) {
    const char *text = inspection->code->outline->text.data;
    if (is_in(inspection, "dart"))
        return str_is(str_trim(str_slice(inspection->code->outline->text, value->parent->span.start,
                                         value->span.start)),
                      "case") &&
               text[value->span.end] == ':';
    return !is_in(inspection, "bash") ||
           (is_among(text[value->span.start - 1], " \t\n(|") && is_among(text[value->span.end], " )|"));
}

/* After Bash's `;;&`, the later cases are tried too. */
static bool may_repeat(const Inspection *inspection, const Term *term) {
    return term->first != term->last &&
           !(is_in(inspection, "bash") && str_contains(text_of(inspection, term), ";;&"));
}

/* With a guard, two cases may share their pattern. */
static bool is_plain_case(const Term *entry) {
    return entry->kind == TERM_CASE && entry->op != OP_ARROW && term_part(entry, AS_CONDITION) == no_term;
}

static void inspect(const Inspection *inspection, const Term *term) {
    Map seen = {.arena = inspection->arena};
    for (const Term *entry = may_repeat(inspection, term) ? term->first : NULL; entry; entry = entry->next) {
        if (entry->kind == TERM_PAIR && term_part(entry, AS_VALUE) != no_term)
            note(inspection, &seen, term_part(entry, AS_KEY), "key");

        for (const Term *value = is_plain_case(entry) ? entry->first : NULL; value && value->slot == AS_VALUE;
             value = value->next)
            note(inspection, &seen, is_whole_pattern(inspection, value) ? value : no_term, "case");
    }
}

const Rule rule_duplicate_key = {
    .id = "duplicate-key",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A map has the same key twice, or a switch the same case.",
    .why = "One of the two is silently lost.",
    .bad = "--- ports.py\n"
           "PORTS = {\"http\": 80, \"http\": 443}\n",
    .good = "--- ports.py\n"
            "PORTS = {\"http\": 80, \"https\": 443}\n",
    .inspect = inspect,
    .kinds = ON(MAP) | ON(SWITCH),
    .languages = "c cpp python javascript typescript go java php ruby bash dart swift",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
