/* Which locks are held. */
#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/words.h"

static Topic lock_topic(const Flow *flow, const Term *call) {
    const Term *callee = term_part(call, AS_CALLEE);
    Topic topic =
        flow_topic(flow, callee->kind == TERM_MEMBER ? callee->first : term_part(call, AS_ARGUMENT));
    topic.reads |= IN_MEMORY;
    return topic;
}

/* The first call after `start` that unlocks it, or NULL. */
static const Term *find_unlock(Flow *flow, const Term *start, const Term *within, uint32_t key) {
    for (const Term *term = term_after(start, within); term; term = term_following(term, within))
        if ((flow_traits(flow, term) & CALLEE_UNLOCKS) && lock_topic(flow, term).key == key)
            return term;
    return NULL;
}

void flow_follow_locks(Flow *flow, const Term *call, unsigned traits, Path *paths) {
    /* A lock may go by two names, so any unlocking may be its own. */
    if (traits & (CALLEE_UNLOCKS | CALLEE_RELEASES))
        paths_forget(paths, ALL_STORAGE, 1U << IS_LOCKED);
    else if ((traits & CALLEE_LOCKS) && call->parent->kind == TERM_STATEMENT)
        paths_learn(paths, belief_in(lock_topic(flow, call), IS_LOCKED, call));
}

/* A function that returns what it found, or has a lock in its name, may be meant to hold it. */
static bool may_hand_lock_over(const Flow *flow) {
    Str name = flow_function_name(flow);
    return name_has_word(name, "lock locked start begin acquire") ||
           ((flow->code->dialect & DIALECT_HAS_MACROS) && name_has_word(name, "get"));
}

/* A function that is given the lock's owner may unlock it, and in C a success may be meant to hold it. */
static bool may_pass_lock_on(const Flow *flow, const Term *jump, const Term *locking) {
    const Term *owner = term_part(locking, AS_ARGUMENT);
    while (owner->first)
        owner = owner->first;
    const Term *use = jump->parent->kind == TERM_BLOCK ? term_find(jump->parent, owner) : NULL;
    return (jump->flags & TERM_HAS_EFFECT) ||
           (use && (use->slot == AS_ARGUMENT || str_is(term_text(flow->code, term_first(jump)), "0")));
}

bool flow_stays_locked(Flow *flow, const Term *jump, const Belief *belief) {
    const Term *within = jump->kind == TERM_RETURN     ? flow->function
                         : jump->kind == TERM_CONTINUE ? term_enclosing(jump, TERM_LOOP)
                                                       : no_term;
    if (flow->defers || !span_holds(within->span, belief->origin->span.start) || may_hand_lock_over(flow) ||
        !flow_is_early(flow, jump) || may_pass_lock_on(flow, jump, belief->origin))
        return false;
    const Term *unlock = find_unlock(flow, jump, within, belief->key);
    return unlock && unlock->parent->parent == belief->origin->parent->parent;
}
