#include "rules/bugs/inspection.h"
#include "rules/bugs/names/globals.h"

typedef struct {
    const Term *first, *function; /* the latest function that began by assigning to it */
    bool is_read, is_shared;
} Use;

typedef Array(Use) UseList;

static void note_use(Use *use, const Term *name) {
    bool is_set =
        (name->flags & TERM_IS_WRITTEN) && name->parent->op != OP_UPDATE && name->parent->op != OP_STEP;
    const Term *function = term_enclosing(name, TERM_FUNCTION);
    if (span_holds(use->function->span, name->span.start)) {
        use->is_read |= !is_set;
        return;
    }
    /* Whoever reads it before setting it takes it for state that others keep. */
    use->is_shared |= !is_set || function == no_term || term_find(term_last(name->parent), name);
    use->function = function;
}

/* A capital or a sign is how a script names what it offers to others. */
static bool is_meant_as_local(const Inspection *inspection, const Use *use) {
    Str name = text_of(inspection, use->first);
    return use->is_read && !use->is_shared &&
           (is_lower(name.data[0]) || (name.size > 1 && name.data[0] == '_')) &&
           !str_in(name, javascript_globals);
}

static void inspect(const Inspection *inspection, const Term *term) {
    Map positions = {.arena = inspection->arena};
    UseList uses = {0};
    for (const Term *name = term == inspection->code->top ? term : NULL; name;
         name = term_following(name, term)) {
        if (name->kind != TERM_NAME || name->variable)
            continue;
        size_t index = map_index(&positions, name->hash, uses.count);
        if (index == uses.count)
            array_push(inspection->arena, uses, (Use){name, no_term});
        note_use(&uses.items[index], name);
    }
    for (const Use *use = uses.items; use < array_end(uses); use++)
        if (is_meant_as_local(inspection, use) && !survey_is_open(inspection))
            report_bug(inspection, use->first,
                       SAY("%s is not declared. Give it a let or a const.", spelt(inspection, use->first)));
}

const Rule rule_implicit_global = {
    .id = "implicit-global",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, true}},
    .what = "A function assigns to a name that nothing declares, and uses it as if it were its own.",
    .why = "In a module or in strict mode that throws. Elsewhere it makes a global, which calls that "
           "overlap then share.",
    .bad = "--- sum.js\n"
           "export function sum(items) {\n"
           "    total = 0;\n"
           "    for (const item of items) total += item;\n"
           "    return total;\n"
           "}\n",
    .good = "--- sum.js\n"
            "export function sum(items) {\n"
            "    let total = 0;\n"
            "    for (const item of items) total += item;\n"
            "    return total;\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(GROUP),
    .languages = "javascript",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
