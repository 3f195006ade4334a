#include "rules/bugs/inspection.h"

enum { MOST_NAMES = 48 };

/* The names of two terms of one shape, place by place. */
typedef struct {
    const Term *original[MOST_NAMES], *copy[MOST_NAMES];
    size_t count;
} Pairing;

static bool look_alike(const Term *a, const Term *b) {
    return a->kind == b->kind && a->op == b->op && a->height == b->height;
}

static bool pair_up(Pairing *pairing, const Term *a, const Term *b) {
    if (!look_alike(a, b) || pairing->count == MOST_NAMES)
        return false;
    if (a->kind == TERM_NAME || a->kind == TERM_WORD) {
        pairing->original[pairing->count] = a;
        pairing->copy[pairing->count++] = b;
    }
    for (a = a->first, b = b->first; a && b; a = a->next, b = b->next)
        if (!pair_up(pairing, a, b))
            return false;
    return !a && !b;
}

/* The new name, if the one at `kept` was changed to it everywhere else and is nowhere in the original. */
static const Term *intended_name(const Pairing *pairing, size_t kept, size_t least) {
    const Term *intended = NULL;
    size_t renamed = 0;
    for (size_t i = 0; i < pairing->count; i++) {
        bool was_it = pairing->original[i]->hash == pairing->copy[kept]->hash;
        bool is_it = pairing->copy[i]->hash == pairing->copy[kept]->hash;
        if (i == kept || !(was_it || is_it))
            continue;
        if (is_it || (intended && !terms_are_alike(intended, pairing->copy[i])) ||
            pairing->copy[i]->kind != pairing->copy[kept]->kind)
            return NULL;
        intended = pairing->copy[i];
        renamed++;
    }
    return renamed >= least ? intended : NULL;
}

static bool is_original_name(const Pairing *pairing, const Term *name) {
    for (size_t i = 0; i < pairing->count; i++)
        if (terms_are_alike(pairing->original[i], name))
            return true;
    return false;
}

/* A name that the next copy keeps too is meant to stay. */
static bool is_kept_again(const Term *copy, size_t place) {
    Pairing next;
    next.count = 0;
    return copy->next && pair_up(&next, copy, copy->next) &&
           terms_are_alike(next.original[place], next.copy[place]);
}

static bool are_akin(Str a, Str b) {
    static const char axes[] =
        "x y z i j k width height left right top bottom min max row col rows cols red green blue";
    size_t shorter = min_size(a.size, b.size);
    return (str_in(a, axes) && str_in(b, axes)) ||
           (shorter >= 2 &&
            (memcmp(a.data, b.data, (shorter + 1) / 2) == 0 ||
             str_equal(str_from(a, a.size - (shorter + 1) / 2), str_from(b, b.size - (shorter + 1) / 2))));
}

/* Another object's member of the same name is most likely meant, unless it names an axis. */
static bool is_plausible(const Inspection *inspection, const Pairing *pairing, size_t kept,
                         const Term *intended) {
    const Term *name = pairing->copy[kept];
    bool has_same_object = name->slot != AS_FIELD || text_of(inspection, name).size == 1;
    for (size_t i = 0; i < pairing->count; i++)
        has_same_object |= terms_are_alike(pairing->copy[i], intended) &&
                           terms_are_alike(term_first(pairing->copy[i]->parent), term_first(name->parent));
    /* `dx * dy` after `dy * dy` is a product of its own. */
    bool is_product = name->parent->op == OP_TIMES && term_find(name->parent, intended);
    return has_same_object && !is_product && !is_original_name(pairing, intended) &&
           are_akin(text_of(inspection, name), text_of(inspection, intended));
}

/* Whether an earlier copy changed the name at that place too, which makes it a habit. */
static bool was_changed_before(const Term *earlier, const Term *original, size_t place) {
    Pairing before;
    before.count = 0;
    return earlier && pair_up(&before, earlier, original) &&
           !terms_are_alike(before.original[place], before.copy[place]);
}

static bool are_at_odds(const Inspection *inspection, const Term *copy, const Term *tested,
                        const Term *used) {
    const Term *test = term_part(copy, AS_CONDITION);
    return tested->variable && used->variable && tested->slot != AS_OBJECT &&
           used->span.start >= test->span.end && !term_find(term_part(copy, AS_BODY), tested) &&
           !term_find(test, used) && are_akin(text_of(inspection, tested), text_of(inspection, used));
}

/* `if (a) use(a)` is copied to `if (b) use(a)` or to `if (a) use(b)`: what was one name is now two. */
static bool report_guard(const Inspection *inspection, const Pairing *pairing, const Term *original,
                         const Term *copy) {
    const Term *test = copy->kind == TERM_IF ? term_part(copy, AS_CONDITION) : no_term;
    for (size_t i = 0; i < pairing->count && span_holds(test->span, pairing->copy[i]->span.start); i++)
        for (size_t j = i + 1; j < pairing->count; j++) {
            const Term *tested = pairing->copy[i], *used = pairing->copy[j];
            if (!terms_are_alike(pairing->original[i], pairing->original[j]) ||
                !are_at_odds(inspection, copy, tested, used))
                continue;
            report_bug_with(
                inspection, used,
                SAY("this copy tests %s and uses %s", spelt(inspection, tested), spelt(inspection, used)),
                original, "the original tests what it uses");
            return true;
        }
    return false;
}

static bool is_copy(Pairing *pairing, const Term *original, const Term *copy) {
    return original->height >= 2 && pair_up(pairing, original, copy);
}

static void inspect_copy(const Inspection *inspection, const Term *earlier, const Term *original,
                         const Term *copy) {
    Pairing pairing;
    pairing.count = 0;
    if (!is_copy(&pairing, original, copy) || report_guard(inspection, &pairing, original, copy))
        return;
    for (size_t i = 0; i < pairing.count; i++) {
        const Term *intended =
            terms_are_alike(pairing.original[i], pairing.copy[i]) ? intended_name(&pairing, i, 1) : NULL;
        if (intended && !is_kept_again(copy, i) && is_plausible(inspection, &pairing, i, intended) &&
            (intended_name(&pairing, i, 2) || was_changed_before(earlier, original, i)))
            report_bug_with(inspection, pairing.copy[i],
                            SAY("everywhere else in this copy, %s became %s",
                                spelt(inspection, pairing.copy[i]), spelt(inspection, intended)),
                            original, "this is the original");
    }
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term_is_logical(term))
        inspect_copy(inspection, NULL,
                     term_is(term->first, TERM_BINARY, term->op) ? term->first->last : term->first,
                     term->last);
    for (const Term *earlier = NULL, *statement = term->kind == TERM_BLOCK ? term->first : NULL;
         statement && statement->next; earlier = statement, statement = statement->next)
        inspect_copy(inspection, earlier, statement, statement->next);
}

const Rule rule_copy_paste_slip = {
    .id = "copy-paste-slip",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A line was copied and a name changed in it, except in one place.",
    .why = "That place still does the work of the original.",
    .bad = "--- clamp.js\n"
           "export function clamp(p, limit) {\n"
           "    if (p.x > limit.x) p.x = limit.x;\n"
           "    if (p.y > limit.y) p.y = limit.x;\n"
           "}\n",
    .good = "--- clamp.js\n"
            "export function clamp(p, limit) {\n"
            "    if (p.x > limit.x) p.x = limit.x;\n"
            "    if (p.y > limit.y) p.y = limit.y;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(BLOCK) | ON(BINARY),
    .languages = EVERY_LANGUAGE_WITH_TERMS,
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
