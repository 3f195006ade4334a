/* What a call does to the beliefs, and what is acquired and released. */
#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/words.h"

static unsigned traits_of(Flow *flow, const Term *term) {
    return term->kind == TERM_CALL ? callee_traits(&flow->callees, flow->code, term) : 0;
}

static bool is_released_later(Flow *flow, const Variable *variable, uint32_t offset) {
    for (size_t i = variable->mentions.count; i-- > 0 && variable->mentions.items[i]->span.start > offset;)
        if (traits_of(flow, variable->mentions.items[i]->parent) & CALLEE_RELEASES)
            return true;
    return false;
}

/* In `x = y = alloc()` the value goes on to another owner, and `alloc(&status)` tells of failure in its own
 * way. */
static bool is_beyond_following(const Term *name, const Term *call) {
    for (const Term *argument = call->first; argument; argument = argument->next)
        if (term_is(argument, TERM_UNARY, OP_BIT_AND) && argument->first->variable && !argument->next)
            return true;
    return name->parent->slot == AS_VALUE || name->parent->slot == AS_ARGUMENT ||
           name->parent->parent->kind == TERM_RETURN;
}

/* The function itself shows which calls are a pair: it releases the result of one with the other. */
void flow_note_acquired(Flow *flow, const Term *name, const Term *value, Path *paths) {
    unsigned traits = flow->code->dialect & DIALECT_HAS_MACROS ? traits_of(flow, value) : 0;
    if (!traits || is_beyond_following(name, value))
        return;
    if ((traits & CALLEE_ALLOCATES) ||
        ((traits & CALLEE_ACQUIRES) && is_released_later(flow, name->variable, name->span.start))) {
        Belief belief = belief_in(flow_topic(flow, name), IS_OWNED, name->parent);
        belief.reads &= ~IN_MEMORY;
        paths_learn(paths, belief);
    }
}

void flow_note_released(const Flow *flow, const Term *pointer, const Term *origin, Path *paths) {
    if (!term_is_place(pointer))
        return;
    Belief belief = belief_in(flow_topic(flow, pointer), IS_RELEASED, origin);
    for (Path *path = paths; path; path = path->next)
        if (!path_belief(path, belief.key, IS_NULL))
            path_learn(path, belief);
}

static void lend(const Flow *flow, const Term *name, unsigned traits, Path *paths) {
    if (traits & (CALLEE_RELEASES | CALLEE_MAY_KEEP))
        paths_forget(paths, storage_of(name->variable), 1U << IS_OWNED);
    uint32_t key = flow_topic(flow, name).key;
    for (; paths && !(traits & CALLEE_KEEPS_NOTHING); paths = paths->next) {
        Belief *owned = path_belief(paths, key, IS_OWNED);
        if (owned)
            owned->is_lent = true;
    }
}

static Path *pass(Flow *flow, Term *argument, unsigned traits, Path *paths) {
    Term *value = (Term *)term_without_casts(argument);
    if ((traits & (CALLEE_FREES | CALLEE_KEEPS_NOTHING)) &&
        !str_contains(term_name(flow->code, argument->parent), "printf"))
        flow_report(flow, value, paths, IS_RELEASED, ANOMALY_RELEASED);
    if (!flow_is_local(flow, value))
        return flow_evaluate(flow, argument, paths);
    /* What no path has set is being set here, by a macro or through a reference. */
    if ((flow->code->dialect & DIALECT_HAS_MACROS) && !(traits & CALLEE_FREES) &&
        (value->variable->writes <= 1 || paths_agree(paths, flow_topic(flow, value).key, IS_UNSET)))
        paths_forget(paths, storage_of(value->variable), 1U << IS_UNSET);
    paths = flow_inspect(flow, value, paths);
    lend(flow, value, traits, paths);
    return paths;
}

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
        if ((traits_of(flow, term) & CALLEE_UNLOCKS) && lock_topic(flow, term).key == key)
            return term;
    return NULL;
}

static void follow_locks(Flow *flow, const Term *call, unsigned traits, Path *paths) {
    /* A lock may go by two names, so any unlocking may be its own. */
    if (traits & (CALLEE_UNLOCKS | CALLEE_RELEASES))
        paths_forget(paths, ALL_STORAGE, 1U << IS_LOCKED);
    else if ((traits & CALLEE_LOCKS) && call->parent->kind == TERM_STATEMENT)
        paths_learn(paths, belief_in(lock_topic(flow, call), IS_LOCKED, call));
}

static void take_effects(Flow *flow, const Term *call, unsigned traits, Path *paths) {
    Storage passed = 0;
    for (const Term *argument = call->first; argument; argument = argument->next)
        passed |= argument->variable && argument->slot == AS_ARGUMENT ? storage_of(argument->variable) : 0;
    if (traits & CALLEE_FREES)
        flow_note_released(flow, term_without_casts(term_last(call)), call, paths);
    else if (!(traits & CALLEE_KEEPS_NOTHING))
        paths_forget(paths, IN_MEMORY, 1U << IS_RELEASED | 1U << WAS_USED);
    paths_forget(paths, IN_MEMORY | passed, KINDS_OF_VALUE);
    follow_locks(flow, call, traits, paths);
}

/* A variable that nothing else sets, or a status, may be the macro's to set. */
static bool is_for_macro(const Flow *flow, const Belief *belief) {
    return belief->kind == IS_UNSET &&
           (belief->origin->variable->writes <= 1 ||
            str_in(term_text(flow->code, belief->origin), "result ret rc err error status"));
}

void flow_forget_for_macro(const Flow *flow, Path *paths) {
    paths_forget(paths, ALL_STORAGE, ALL_KINDS & ~(1U << IS_UNSET | 1U << IS_OWNED));
    for (Path *path = paths; path; path = path->next)
        for (uint32_t i = path->count; i-- > 0;)
            if (is_for_macro(flow, &path->beliefs[i]))
                path->beliefs[i] = path->beliefs[--path->count];
}

/* A macro may not evaluate its arguments, and as a statement it may do anything. */
static Path *skim_call(Flow *flow, const Term *call, unsigned traits, Path *paths) {
    Str name = term_name(flow->code, call);
    if (traits & CALLEE_ASSERTS)
        paths_doubt_for_good(paths);
    else if (call->parent->kind == TERM_STATEMENT &&
             !name_has_word(name, "debug debugf log trace trc warn printf info"))
        flow_forget_for_macro(flow, paths);
    follow_locks(flow, call, traits, paths);
    return flow_skim(flow, call, paths);
}

Path *flow_call(Flow *flow, Term *call, Path *paths) {
    unsigned traits = traits_of(flow, call);
    if (traits & (CALLEE_IS_MACRO | CALLEE_ASSERTS))
        return skim_call(flow, call, traits, paths);
    bool may_be_skipped = (call->flags | term_first(call)->flags) & TERM_IS_OPTIONAL;
    for (Term *child = call->first; child; child = child->next) {
        if (child->slot == AS_ARGUMENT && may_be_skipped)
            flow_skim(flow, child, paths);
        else
            paths = child->slot == AS_ARGUMENT ? pass(flow, child, traits, paths)
                                               : flow_inspect(flow, child, paths);
    }
    take_effects(flow, call, traits, paths);
    return paths;
}

static bool is_early(const Flow *flow, const Term *jump) {
    return term_enclosing(jump, TERM_IF)->span.start > flow->function->span.start;
}

/* After a success, whatever was given the resource may well have kept it. */
static bool may_report_success(const Flow *flow, const Term *jump) {
    const Term *value = term_first(jump);
    Str text = term_text(flow->code, value);
    const Term *test = term_part(term_enclosing(jump, TERM_IF), AS_CONDITION);
    bool is_found_good = terms_are_alike(term_first(test), value) &&
                         (test->op == OP_NOT || test->op == OP_EQUAL || test->op == OP_GREATER_OR_EQUAL);
    return value == no_term || is_found_good || (value->flags & TERM_HAS_EFFECT) ||
           str_in(text, "0 1 true TRUE") || name_has_word(text, "ok success");
}

static bool leaks(Flow *flow, const Term *jump, const Belief *belief) {
    const Variable *variable = term_part(belief->origin, AS_TARGET)->variable;
    if (jump->kind != TERM_RETURN || str_is(term_text(flow->code, term_part(flow->function, AS_KEY)), "main"))
        return false;
    return !belief->is_lent || (is_early(flow, jump) && !may_report_success(flow, jump) &&
                                is_released_later(flow, variable, jump->span.end));
}

static bool stays_locked(Flow *flow, const Term *jump, const Belief *belief) {
    const Term *within = jump->kind == TERM_RETURN ? flow->function : term_enclosing(jump, TERM_LOOP);
    /* A function that returns what it found, or has a lock in its name, may be meant to hold it. */
    bool may_hand_over = name_has_word(term_text(flow->code, term_part(flow->function, AS_KEY)),
                                       "lock locked start begin get acquire");
    if (may_hand_over || !is_early(flow, jump) || !span_holds(within->span, belief->origin->span.start) ||
        (jump->flags & TERM_HAS_EFFECT))
        return false;
    const Term *unlock = find_unlock(flow, jump, within, belief->key);
    return unlock && unlock->parent->parent == belief->origin->parent->parent;
}

static void check_belief(Flow *flow, Term *jump, const Belief *belief) {
    bool is_lost = belief->kind == IS_OWNED ? leaks(flow, jump, belief)
                                            : belief->kind == IS_LOCKED && stays_locked(flow, jump, belief);
    if (!is_lost || belief->doubt)
        return;
    jump->anomaly = belief->kind == IS_OWNED ? ANOMALY_LEAK : ANOMALY_LOCKED;
    jump->origin = belief->origin;
}

void flow_check_held(Flow *flow, Term *jump, Path *paths) {
    for (Path *path = flow->cleaning ? NULL : paths; path; path = path->next)
        for (uint32_t i = 0; !path->is_unlikely && i < path->count; i++)
            check_belief(flow, jump, &path->beliefs[i]);
}
