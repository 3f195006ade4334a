#include "rules/bugs/inspection.h"

enum { MOST_ARGUMENTS = 12, SHORTEST_NAME = 3 };

typedef struct {
    uint32_t names[MOST_ARGUMENTS];
    size_t count;
} Names;

static Names names_in(const Inspection *inspection, const Term *owner, TermSlot slot) {
    Names list = {0};
    for (const Term *child = owner->first; child && list.count < MOST_ARGUMENTS; child = child->next) {
        const Term *name = child->kind == TERM_DECLARE  ? term_first(child)
                           : child->kind == TERM_MEMBER ? child->last
                                                        : child;
        if (child->slot == slot &&
            !(list.count == 0 && slot == AS_PARAMETER && str_is(text_of(inspection, name), "self")))
            list.names[list.count++] = name->span.end - name->span.start >= SHORTEST_NAME ? name->hash : 0;
    }
    return list;
}

/* Where one function is called twice, the second call is often the mirror image on purpose. */
static bool is_mirrored(const Term *call, const Term *function) {
    const Term *within = term_enclosing(call, TERM_FUNCTION);
    for (const Term *term = within; term; term = term_following(term, within))
        if (term->kind == TERM_CALL && term != call && terms_are_alike(term->first, call->first))
            return true;
    return within == function;
}

/* A reply goes from the destination to the source, so such names are crossed on purpose. */
static bool names_an_end(Str name) {
    return name_has_word(
        name,
        "src dst source dest destination saddr daddr sport dport ssap dsap from to local remote left right old new");
}

static bool are_crossed(const Names *given, const Names *wanted, size_t i, size_t j) {
    return given->names[i] && given->names[j] && given->names[i] != given->names[j] &&
           given->names[i] == wanted->names[j] && given->names[j] == wanted->names[i];
}

static void inspect(const Inspection *inspection, const Term *term) {
    const Term *function =
        term_nth(term, AS_ARGUMENT, 1) == no_term ? no_term : survey_callee(inspection, term);
    if (function == no_term)
        return;
    Names given = names_in(inspection, term, AS_ARGUMENT),
          wanted = names_in(inspection, function, AS_PARAMETER);
    for (size_t i = 0; i < given.count; i++)
        for (size_t j = i + 1; j < given.count; j++)
            if (are_crossed(&given, &wanted, i, j) && !is_mirrored(term, function) &&
                !names_an_end(name_of(inspection, term_nth(term, AS_ARGUMENT, i))))
                report_bug_with(inspection, term_nth(term, AS_ARGUMENT, i),
                                SAY("%s and %s are in each other's place",
                                    spelt(inspection, term_nth(term, AS_ARGUMENT, i)),
                                    spelt(inspection, term_nth(term, AS_ARGUMENT, j))),
                                function, "the parameters are named here");
}

const Rule rule_swapped_arguments = {
    .id = "swapped-arguments",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "Two arguments are named like each other's parameter.",
    .why = "They are most likely in the wrong order.",
    .bad = "--- draw.js\n"
           "function resize(width, height) { apply(width, height); }\n"
           "export function fit(width, height) { resize(height, width); }\n",
    .good = "--- draw.js\n"
            "function resize(width, height) { apply(width, height); }\n"
            "export function fit(width, height) { resize(width, height); }\n",
    .notes = "It is off by default, since code that has been in use mostly crosses them on purpose.",
    .is_off = true,
    .inspect = inspect,
    .kinds = ON(CALL),
    .languages = EVERY_LANGUAGE_WITH_FLOW,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
