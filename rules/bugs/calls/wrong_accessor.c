#include "base/hash.h"
#include "rules/bugs/inspection.h"

enum { HABIT = 3 };

/* Equal for `getWidth`, `_width` and `WIDTH`. */
static uint64_t property_of(Str name) {
    uint64_t hash = 0;
    bool is_first = true;
    for (Str rest = name, word; name_next_word(&rest, &word); is_first = false)
        hash =
            is_first && rest.size && name_has_word(word, "get is m") ? hash : hash_mix(hash, word_hash(word));
    return hash_mix(hash,
                    name.size && is_digit(name.data[name.size - 1]) ? (uint64_t)name.data[name.size - 1] : 0);
}

static const Term *name_term(const Term *method) {
    return term_part(method, term_part(method, AS_NAME) != no_term ? AS_NAME : AS_KEY);
}

/* The field or the call that is all that a method returns, or `no_term`. */
static const Term *returned_by(const Inspection *inspection, const Term *method) {
    const Term *body = term_part(method, AS_BODY), *value = term_first(term_first(body));
    return method->kind == TERM_FUNCTION && body->first == body->last &&
                   term_first(body)->kind == TERM_RETURN && name_of(inspection, value).size
               ? value
               : no_term;
}

static const Term *members_of(const Term *class) {
    const Term *body = term_part(class, AS_BODY);
    return (body->kind == TERM_BLOCK ||
                    (body->kind == TERM_GROUP && !body->next && term_first(body)->kind != TERM_DECLARE)
                ? body
                : class)
        ->first;
}

/* Whether the class has a field, or reads one, that goes with the method's name. */
static bool has_field_for(const Inspection *inspection, const Term *class, uint64_t property) {
    for (const Term *term = class; term; term = term_following(term, class)) {
        bool is_field = term->kind == TERM_DECLARE
                            ? term->parent->kind == TERM_GROUP && term->parent->parent == class
                            : term->kind == TERM_MEMBER && term->slot == AS_TARGET &&
                                  str_in(text_of(inspection, term->first), "this self $this");
        if (is_field && property_of(name_of(inspection, term->kind == TERM_DECLARE ? term_first(term)
                                                                                   : term)) == property)
            return true;
    }
    return false;
}

static size_t count_words(Str name) {
    size_t count = 0;
    for (Str word; name_next_word(&name, &word);)
        count++;
    return count;
}

/* Other names for one thing are common. A slip is one word in a long name. */
static bool differ_in_one_word(Str a, Str b) {
    size_t words = count_words(a), differences = 0;
    if (words < HABIT || words != count_words(b))
        return false;
    for (Str first, second; name_next_word(&a, &first) && name_next_word(&b, &second);)
        differences += word_hash(first) != word_hash(second);
    return differences == 1;
}

static bool is_own(const Inspection *inspection, const Term *method, const Term *value) {
    return property_of(name_of(inspection, value)) == property_of(text_of(inspection, name_term(method)));
}

static bool is_slip(const Inspection *inspection, const Term *class, const Term *method, size_t delegations) {
    const Term *value = returned_by(inspection, method);
    Str name = text_of(inspection, name_term(method));
    if (value->kind != TERM_CALL)
        return has_field_for(inspection, class, property_of(name));
    return delegations >= HABIT && term_first(value)->kind == TERM_MEMBER &&
           differ_in_one_word(name, name_of(inspection, value));
}

/* The methods that return what they are named for. */
typedef struct {
    Map positions; /* from the hash of what is returned */
    Array(const Term *) methods;
    size_t delegations;
} Originals;

static Originals originals_of(const Inspection *inspection, const Term *class) {
    Originals originals = {{.arena = inspection->arena}};
    for (const Term *method = members_of(class); method; method = method->next) {
        const Term *value = returned_by(inspection, method);
        if (value == no_term || !is_own(inspection, method, value))
            continue;
        originals.delegations += value->kind == TERM_CALL;
        array_push(inspection->arena, originals.methods, method);
        *map_at(&originals.positions, value->hash) = (uint32_t)originals.methods.count;
    }
    return originals;
}

static void inspect(const Inspection *inspection, const Term *term) {
    enum { MOST_SUSPECTS = 16 };
    Originals originals = originals_of(inspection, term);
    size_t suspects = 0;
    for (const Term *method = members_of(term); method && suspects < MOST_SUSPECTS; method = method->next) {
        const Term *value = returned_by(inspection, method);
        uint32_t position = value == no_term ? 0 : map_get(&originals.positions, value->hash);
        if (!position || is_own(inspection, method, value))
            continue;
        suspects++;
        const Term *original = originals.methods.items[position - 1];
        if (is_slip(inspection, term, method, originals.delegations))
            report_bug_with(inspection, value,
                            SAY("%s gives the same as %s", spelt(inspection, name_term(method)),
                                spelt(inspection, name_term(original))),
                            original, "this is the original");
    }
}

const Rule rule_wrong_accessor = {
    .id = "wrong-accessor",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A getter or a delegating method has the body of its neighbour.",
    .why = "It was copied and renamed, and still gives the other value.",
    .bad = "--- Box.java\n"
           "class Box {\n"
           "    int width, height;\n"
           "    int getWidth() { return width; }\n"
           "    int getHeight() { return width; }\n"
           "}\n",
    .good = "--- Box.java\n"
            "class Box {\n"
            "    int width, height;\n"
            "    int getWidth() { return width; }\n"
            "    int getHeight() { return height; }\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(CLASS),
    .languages = "python javascript typescript java csharp php",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
