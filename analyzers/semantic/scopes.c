/* Two walks: the first declares, so that hoisted names are known when the second resolves. */
#include "analyzers/semantic/scopes.h"

#include "base/hash.h"
#include "base/map.h"

typedef struct Frame {
    Term *term;
    const struct Frame *outer;
    const struct Frame *function; /* the nearest function or class, or the top */
} Frame;

typedef struct {
    const Code *code;
    Map positions; /* from a scope and a name to an index plus one */
    Map rebound;   /* the names that `global` or `nonlocal` lists */
    Array(Variable *) variables;
    const Frame *top;
    bool is_resolving;
} Resolver;

static uint64_t key_of(const Term *scope, const Term *name) {
    return hash_mix((uintptr_t)scope, name->hash);
}

static const Term *function_of(const Frame *frame) {
    return frame->function->term->kind == TERM_FUNCTION ? frame->function->term : no_term;
}

static void declare(Resolver *resolver, const Frame *frame, const Term *name) {
    if (map_index(&resolver->positions, key_of(frame->term, name), resolver->variables.count) <
        resolver->variables.count)
        return;
    Variable variable = {name, function_of(frame), frame->term, .number = (uint32_t)resolver->variables.count,
                         .is_shared = name->parent->flags & TERM_IS_STATIC};
    array_push(resolver->code->arena, resolver->variables,
               arena_copy(resolver->code->arena, &variable, sizeof variable));
    frame->term->flags |= TERM_HAS_SCOPE;
}

/* In `err := wrap(err)`, the second name is still the outer one. */
static bool is_declared_yet(const Code *code, const Variable *variable, const Term *name) {
    const Term *own = variable->declaration;
    if (!(code->dialect & DIALECT_DECLARES_IN_ORDER) || variable->function == no_term || own == name)
        return true;
    bool waits = !(code->dialect & DIALECT_HAS_MACROS) &&
                 (own->parent->kind == TERM_DECLARE || own->parent->kind == TERM_LOOP);
    return name->span.start >= (waits ? term_part(own->parent, AS_VALUE)->span.end : 0) &&
           name->span.start > own->span.start;
}

static Variable *look_up(const Resolver *resolver, const Frame *frame, const Term *name) {
    for (const Frame *own = frame->function; frame; frame = frame->outer) {
        /* A method does not see the names of its class. */
        if (!(frame->term->flags & TERM_HAS_SCOPE) || (frame->term->kind == TERM_CLASS && frame != own))
            continue;
        uint32_t position = map_get(&resolver->positions, key_of(frame->term, name));
        if (position && is_declared_yet(resolver->code, resolver->variables.items[position - 1], name))
            return resolver->variables.items[position - 1];
    }
    return NULL;
}

bool term_dereferences(const Code *code, const Term *term) {
    if (term->flags & TERM_IS_OPTIONAL)
        return false;
    if (code->dialect & DIALECT_HAS_MACROS)
        return term_is(term, TERM_MEMBER, OP_ARROW) || term->kind == TERM_INDEX ||
               term_is(term, TERM_UNARY, OP_TIMES);
    if (code->dialect & DIALECT_CALLS_ON_NULL)
        return (term->kind == TERM_MEMBER && term->slot != AS_CALLEE) || term_is(term, TERM_UNARY, OP_TIMES);
    return term->kind == TERM_MEMBER || term->kind == TERM_INDEX;
}

static void note_mention(const Resolver *resolver, const Frame *frame, const Term *name) {
    Variable *variable = name->variable;
    bool is_written = name->flags & TERM_IS_WRITTEN, is_elsewhere = variable->function != function_of(frame);
    array_push(resolver->code->arena, variable->mentions, name);
    variable->writes += is_written;
    variable->is_addressed |=
        term_is(name->parent, TERM_UNARY, OP_BIT_AND) ||
        (name->parent->kind == TERM_OPAQUE && (resolver->code->dialect & DIALECT_HAS_MACROS));
    variable->is_captured |= is_elsewhere;
    variable->is_shared |= (is_elsewhere && is_written) || map_get(&resolver->rebound, name->hash);
    if (name == name->parent->first && term_dereferences(resolver->code, name->parent))
        variable->last_dereference = name->span.start;
}

static void resolve(const Resolver *resolver, const Frame *frame, Term *name) {
    Variable *variable = name->variable = look_up(resolver, frame, name);
    if (!variable)
        return;
    if (name == variable->declaration && frame->term == variable->scope && frame->outer)
        variable->shadows = look_up(resolver, frame->outer, name);
    note_mention(resolver, frame, name);
}

static void walk(Resolver *resolver, const Frame *frame, Term *term);

static bool is_pattern(const Term *term) {
    return term->kind == TERM_LIST || term->kind == TERM_MAP || term->kind == TERM_SPREAD ||
           term->kind == TERM_PAIR || term->kind == TERM_ASSIGN || term->kind == TERM_DECLARE;
}

/* `home` is the scope that the target's names are declared in, or NULL if they only get a value. */
static void walk_target(Resolver *resolver, const Frame *frame, const Frame *home, Term *target) {
    if (target->kind == TERM_NAME) {
        target->flags |= TERM_IS_WRITTEN;
        if (home && !resolver->is_resolving)
            declare(resolver, home, target);
    }
    if (!is_pattern(target)) {
        walk(resolver, frame, target);
        return;
    }
    bool sees_outside =
        target->slot == AS_PARAMETER && (resolver->code->dialect & DIALECT_ASSIGNMENT_DECLARES);
    for (Term *child = target->first; child; child = child->next) {
        if (child->slot == (target->kind == TERM_PAIR ? AS_KEY : AS_VALUE))
            walk(resolver, sees_outside ? frame->outer : frame, child);
        else
            walk_target(resolver, frame, home, child);
    }
}

static const Frame *home_of_targets(const Resolver *resolver, const Frame *frame, const Term *term) {
    if (resolver->code->dialect & DIALECT_ASSIGNMENT_DECLARES)
        return term->kind == TERM_LOOP ? frame : frame->function;
    if (!(term->flags & TERM_DECLARES))
        return NULL;
    bool is_hoisted =
        (term->flags | (term->kind == TERM_DECLARE ? term->parent->flags : 0)) & TERM_IS_HOISTED;
    return is_hoisted && !(resolver->code->dialect & DIALECT_DECLARES_IN_ORDER) ? frame->function : frame;
}

static bool opens_scope(const Code *code, const Term *term) {
    if (term->kind == TERM_FUNCTION || term->kind == TERM_CLASS || term->kind == TERM_COMPREHENSION)
        return true;
    return !(code->dialect & DIALECT_ASSIGNMENT_DECLARES) && term->kind >= TERM_BLOCK &&
           term->kind <= TERM_WITH && term->kind != TERM_GROUP && term->kind != TERM_STATEMENT &&
           term->parent->kind != TERM_FUNCTION;
}

/* The names are the file's, or an outer function's, so the function has none of its own by them. */
static void rebind(Resolver *resolver, const Term *statement) {
    for (const Term *name = statement->first; name; name = name->next) {
        *map_at(&resolver->rebound, name->hash) = 1;
        declare(resolver, resolver->top, name);
    }
}

static void walk_child(Resolver *resolver, const Frame *around, const Frame *frame, Term *child) {
    const Term *term = child->parent;
    if (child->slot == AS_TARGET)
        walk_target(resolver, frame, home_of_targets(resolver, frame, term), child);
    else if (child->slot == AS_PARAMETER)
        walk_target(resolver, frame, frame, child);
    else if (child->slot == AS_NAME)
        walk_target(resolver, around, around->function, child);
    else
        walk(resolver, term->kind == TERM_CLASS && child->slot != AS_BODY ? around : frame, child);
}

static void walk(Resolver *resolver, const Frame *frame, Term *term) {
    if (term->kind == TERM_NAME && resolver->is_resolving)
        resolve(resolver, frame, term);
    if (!term->first)
        return;
    if (term->kind == TERM_GLOBAL)
        rebind(resolver, term);
    if (term->op == OP_STEP)
        term->first->flags |= TERM_IS_WRITTEN;
    Frame own = {term, frame, frame->function};
    if (term->kind == TERM_FUNCTION || term->kind == TERM_CLASS)
        own.function = &own;
    const Frame *inner = opens_scope(resolver->code, term) ? &own : frame;
    for (Term *child = term->first; child; child = child->next)
        walk_child(resolver, frame, inner, child);
}

void scopes_resolve(const Code *code) {
    if (!(code->dialect & DIALECT_HAS_SCOPES))
        return;
    Frame top = {code->top, NULL, &top};
    Resolver resolver = {code, {.arena = code->arena}, {.arena = code->arena}, .top = &top};
    walk(&resolver, &top, code->top);
    resolver.is_resolving = true;
    walk(&resolver, &top, code->top);
}

size_t mentions_before(const Variable *variable, uint32_t offset) {
    size_t low = 0, high = variable->mentions.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (variable->mentions.items[middle]->span.start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
