#include "analyzers/semantic/flow/ownership.h"
#include "rules/bugs/inspection.h"

enum { MOST_MEMBERS = 64 };

/* What one file does with members. */
typedef struct {
    Callees *callees;
    Array(const Term *) allocated; /* each a `a->b` that is assigned to */
    Array(const Term *) freed;     /* each a variable that is freed */
    Map passed_on;                 /* the names of members that are released or stored somewhere */
} Members;

/* The variable that a member, or a member of a member, belongs to; else NULL. */
static const Variable *owner_of(const Term *member) {
    while (member->kind == TERM_MEMBER && member->op != OP_ARROW)
        member = term_first(member);
    return member->kind == TERM_MEMBER ? member->first->variable : NULL;
}

static bool is_argument(const Term *term) {
    return term->variable && term->slot == AS_ARGUMENT;
}

static bool is_passed_on(Members *members, const Term *member) {
    const Term *value = member->parent->op == OP_CAST ? member->parent : member;
    return value->slot == AS_VALUE || value->parent->kind == TERM_RETURN ||
           value->parent->kind == TERM_OPAQUE ||
           (callee_traits(members->callees, call_given(member)) &
            (CALLEE_RELEASES | CALLEE_IS_MACRO | CALLEE_MAY_KEEP));
}

static void note(const Inspection *inspection, Members *members, const Term *term) {
    if (is_argument(term) &&
        (callee_traits(members->callees, term->parent) & (CALLEE_FREES | CALLEE_DESTROYS)) == CALLEE_FREES)
        array_push(inspection->arena, members->freed, term);
    if (term->kind != TERM_MEMBER)
        return;
    if (is_passed_on(members, term))
        *map_at(&members->passed_on, term->last->hash) = 1;
    if (owner_of(term) && term->slot == AS_TARGET && members->allocated.count < MOST_MEMBERS &&
        (callee_traits(members->callees, call_filling(term)) & CALLEE_ALLOCATES) && !value_goes_on(term))
        array_push(inspection->arena, members->allocated, term);
}

/* Whether anything between the two may release the member, or show that it was not allocated. */
static bool may_be_settled(const Term *member, const Term *pointer) {
    if (term_find(term_enclosing(pointer, TERM_BLOCK), member))
        return true;
    for (const Term *choice = term_enclosing(pointer, TERM_IF); choice->span.end > member->span.start;
         choice = term_enclosing(choice, TERM_IF))
        if (term_find(term_part(choice, AS_CONDITION), member))
            return true;
    for (size_t i = 0;
         i < pointer->variable->mentions.count && pointer->variable->mentions.items[i] != pointer; i++) {
        const Term *name = pointer->variable->mentions.items[i];
        if (name->span.start > member->span.end && name->slot != AS_OBJECT && name->parent->op != OP_TYPEOF &&
            name->parent->op != OP_TIMES)
            return true;
    }
    return false;
}

/* It was allocated a little above, on the way to this error. */
static bool is_abandoned(const Term *member, const Term *pointer) {
    const Term *statement = member->parent;
    while (statement->parent->kind != TERM_BLOCK && statement->kind < TERM_BLOCK)
        statement = statement->parent;
    return owner_of(member) == pointer->variable && member->span.end < pointer->span.start &&
           statement->parent->kind == TERM_BLOCK &&
           span_holds(statement->parent->span, pointer->span.start) &&
           term_enclosing(pointer, TERM_IF)->span.start > statement->span.start &&
           !may_be_settled(member, pointer);
}

/* The function frees a sibling that is allocated beside it, and nothing in the file frees this one. */
static bool is_forgotten(const Members *members, const Term *member, const Term *pointer) {
    const Term *function = pointer->variable->function, *maker = owner_of(member)->function;
    if (map_get(&members->passed_on, member->last->hash) || function == maker ||
        !terms_are_alike(member->first, pointer))
        return false;
    for (size_t i = 0; i < pointer->variable->mentions.count; i++)
        if (pointer->variable->mentions.items[i]->slot == AS_ARGUMENT &&
            pointer->variable->mentions.items[i] != pointer)
            return false;
    for (size_t i = 0; i < members->allocated.count; i++) {
        const Term *sibling = term_find(function, members->allocated.items[i]);
        if (sibling && sibling->slot == AS_ARGUMENT)
            return true;
    }
    return false;
}

static void inspect_freed(const Inspection *inspection, const Members *members, const Term *pointer) {
    for (size_t i = 0; i < members->allocated.count && pointer->variable->mentions.count <= MOST_MENTIONS;
         i++) {
        const Term *member = members->allocated.items[i];
        if (is_abandoned(member, pointer) || is_forgotten(members, member, pointer)) {
            report_bug_with(
                inspection, pointer->parent,
                SAY("%s is freed, and %s is not", spelt(inspection, pointer), spelt(inspection, member)),
                member, "it is allocated here");
            return;
        }
    }
}

static void inspect(const Inspection *inspection, const Term *term) {
    if (term != inspection->code->top || !str_contains(inspection->code->outline->text, "free("))
        return;
    Members members = {survey_callees(inspection), .passed_on = {.arena = inspection->arena}};
    for (const Term *part = term; part; part = term_following(part, term))
        note(inspection, &members, part);
    for (size_t i = 0; i < members.freed.count; i++)
        inspect_freed(inspection, &members, members.freed.items[i]);
}

const Rule rule_leaked_member = {
    .id = "leaked-member",
    .category = CATEGORY_BUG,
    .severity = SEVERITY_WARNING,
    .options = {{&option_include_tests, false}},
    .what = "A structure is freed, and a member of it that was allocated is not.",
    .why = "Its only pointer goes with the structure.",
    .bad = "--- user.c\n"
           "User *user_new(void) {\n"
           "    User *user = malloc(sizeof *user);\n"
           "    user->name = strdup(\"a\");\n"
           "    user->home = strdup(\"b\");\n"
           "    return user;\n"
           "}\n"
           "void user_free(User *user) {\n"
           "    free(user->name);\n"
           "    free(user);\n"
           "}\n",
    .good = "--- user.c\n"
            "User *user_new(void) {\n"
            "    User *user = malloc(sizeof *user);\n"
            "    user->name = strdup(\"a\");\n"
            "    user->home = strdup(\"b\");\n"
            "    return user;\n"
            "}\n"
            "void user_free(User *user) {\n"
            "    free(user->name);\n"
            "    free(user->home);\n"
            "    free(user);\n"
            "}\n",
    .inspect = inspect,
    .kinds = ON(GROUP),
    .languages = "c",
    .hidden_by = HIDDEN_BY_UNREAD_FILE | HIDDEN_BY_PARSE_ERROR,
};
