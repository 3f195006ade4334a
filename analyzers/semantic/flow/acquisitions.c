/* Which resources are owned. The function itself shows which calls are a pair: it releases with one what the
 * other gave it. */
#include "analyzers/semantic/flow/ownership.h"
#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/words.h"

static const Term *release_after(Flow *flow, const Term *name, const Term *place) {
    return find_release(flow->callees, name->variable, (Span){place->span.end, flow->function->span.end});
}

static void learn_owned(const Flow *flow, const Term *name, Path *paths) {
    Belief belief = belief_in(flow_topic(flow, name), IS_OWNED, name);
    belief.reads &= ~IN_MEMORY;
    paths_learn(paths, belief);
}

static bool is_followed(const Term *name) {
    return !name->variable->is_captured && name->variable->mentions.count <= MOST_MENTIONS &&
           name->variable->declaration->parent->slot != AS_PARAMETER;
}

/* Whatever the callee is called, the function has to release its result if it does so on an error and again
 * later. */
static bool is_released_on_errors(Flow *flow, const Term *name, const Term *release) {
    const Term *block = term_enclosing(release, TERM_BLOCK);
    return name->variable->writes <= 2 && block->parent->kind == TERM_IF &&
           block->span.start > name->span.end && term_is_jump(term_last(block)) &&
           release_after(flow, name, block) &&
           !name_has_word(term_name(flow->code, call_filling(name)),
                          "get find lookup search peek first next last entry priv data load of") &&
           !(flow_traits(flow, call_filling(name)) & CALLEE_IS_MACRO);
}

static bool is_pointer(const Term *name) {
    return name->variable->declaration->parent->flags & TERM_IS_POINTER;
}

/* Whether what the call gives is what is released later. */
static bool is_paired(Flow *flow, const Term *name, unsigned traits) {
    const Term *release = release_after(flow, name, name);
    /* A structure that is returned by value may hold nothing yet. */
    if (!release || (term_is(release->parent, TERM_UNARY, OP_BIT_AND) && !is_pointer(name)))
        return false;
    if (!(flow->code->dialect & DIALECT_HAS_MACROS))
        return traits & CALLEE_OPENS;
    return (traits & CALLEE_ACQUIRES) || is_released_on_errors(flow, name, release);
}

void flow_note_acquired(Flow *flow, const Term *name, Path *paths) {
    unsigned traits =
        flow->code->dialect & DIALECT_OWNS_RESOURCES ? flow_traits(flow, call_filling(name)) : 0;
    if (traits && is_followed(name) && !value_goes_on(name) &&
        ((traits & CALLEE_ALLOCATES) || is_paired(flow, name, traits)))
        learn_owned(flow, name, paths);
}

/* Whether nothing has set it or passed it on before, so that this call is the one that fills it. */
static bool is_first_use(const Flow *flow, const Term *name) {
    for (const Term *const *earlier = name->variable->mentions.items + 1; *earlier != name; earlier++) {
        const Term *call = call_given(*earlier);
        bool only_clears = (*earlier)->slot == AS_TARGET
                               ? call_filling(*earlier) == no_term
                               : name_has_word(term_name(flow->code, call), "init memset memzero bzero");
        if (!only_clears && !term_is((*earlier)->parent, TERM_UNARY, OP_TYPEOF))
            return false;
    }
    return true;
}

/* A search lends what it finds, and a message is set only when the call fails. */
static bool may_fill(Flow *flow, const Term *call, const Term *name) {
    return !(flow_traits(flow, call) & (CALLEE_RELEASES | CALLEE_KEEPS_NOTHING)) &&
           !name_has_word(term_name(flow->code, call),
                          "init memzero bzero find peek next pop remove contains get") &&
           !name_has_word(term_text(flow->code, name), "cause err error errmsg errstr errors");
}

/* To close a structure that is no pointer is often only to end what it writes. */
static bool is_freed_later(Flow *flow, const Term *name, const Term *call) {
    const Term *release = release_after(flow, name, call);
    return release && (is_pointer(name) || release->slot == AS_ARGUMENT ||
                       !name_has_word(term_name(flow->code, call_given(release)), "close"));
}

void flow_note_filled(Flow *flow, const Term *name, Path *paths) {
    const Term *call = call_filling(name);
    if (!(flow->code->dialect & DIALECT_HAS_MACROS) || !is_followed(name) ||
        name == name->variable->declaration || !may_fill(flow, call, name))
        return;
    const Belief *owned = paths_suspect(paths, flow_topic(flow, name).key, IS_OWNED);
    /* A second attempt shows that the first may have failed. */
    if (owned && terms_are_alike(term_first(call_filling(owned->origin)), call->first) && is_pointer(name))
        paths_forget(paths, storage_of(name->variable), 1U << IS_OWNED);
    else if (is_first_use(flow, name) && is_freed_later(flow, name, call))
        learn_owned(flow, name, paths);
}

/* The first of several arguments is what things are added to. Outside C, any function may close an object. */
static bool may_be_kept(const Flow *flow, const Term *name, unsigned traits) {
    const Term *first = term_part(call_given(name), AS_ARGUMENT);
    bool is_container = first->next && span_holds(first->span, name->span.start);
    return ((traits & CALLEE_MAY_KEEP) && !is_container) || (traits & CALLEE_RELEASES) ||
           !(flow->code->dialect & DIALECT_HAS_MACROS);
}

static void mark_lent(Path *paths, Storage storage) {
    for (; paths; paths = paths->next)
        for (uint32_t i = 0; i < paths->count; i++)
            paths->beliefs[i].is_lent |= (paths->beliefs[i].reads & storage) != 0;
}

void flow_lend(const Flow *flow, const Term *name, unsigned traits, Path *paths) {
    if (may_be_kept(flow, name, traits))
        paths_forget(paths, storage_of(name->variable), 1U << IS_OWNED);
    else if (!(traits & CALLEE_KEEPS_NOTHING))
        mark_lent(paths, storage_of(name->variable));
}

void flow_note_method_call(Flow *flow, const Term *call, Path *paths) {
    const Term *object = term_first(call);
    while (object->kind == TERM_MEMBER)
        object = term_first(object);
    if (!flow_is_local(flow, object))
        return;
    bool may_release =
        is_release(flow->callees, object) || (flow_traits(flow, call) & CALLEE_RELEASES) ||
        name_has_word(term_name(flow->code, call), "abort cancel shutdown kill rollback commit");
    if (may_release)
        paths_forget(paths, storage_of(object->variable), 1U << IS_OWNED);
}

void flow_lend_to_loop(Flow *flow, const Term *loop, Path *paths) {
    bool is_c = flow->code->dialect & DIALECT_HAS_MACROS;
    for (const Term *name = loop; name; name = term_following(name, loop)) {
        if (!name->variable || (is_c && name->slot == AS_OBJECT) || term_is_comparison(name->parent))
            continue;
        unsigned traits = flow_traits(flow, call_given(name));
        flow_lend(flow, name, traits && !(traits & CALLEE_IS_MACRO) ? traits : CALLEE_RELEASES, paths);
    }
}
