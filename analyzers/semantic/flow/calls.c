/* What a call does to the beliefs. */
#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/words.h"

void flow_note_released(const Flow *flow, const Term *pointer, const Term *origin, Path *paths) {
    if (!term_is_place(pointer))
        return;
    Belief belief = belief_in(flow_topic(flow, pointer), IS_RELEASED, origin);
    for (Path *path = paths; path; path = path->next)
        if (!path_belief(path, belief.key, IS_NULL))
            path_learn(path, belief);
}

static Path *pass_address(Flow *flow, const Term *address, unsigned traits, Path *paths) {
    const Term *owner = term_first(address);
    while (owner->kind == TERM_MEMBER || owner->kind == TERM_INDEX)
        owner = term_first(owner);
    paths_forget(paths, flow_topic(flow, address).reads | IN_MEMORY,
                 ALL_KINDS & ~(1U << IS_LOCKED | 1U << IS_OWNED));
    /* Releasing a member does not release its owner. */
    if (flow_is_local(flow, owner))
        flow_lend(flow, owner, owner == address->first ? traits : traits & ~CALLEE_RELEASES, paths);
    if (flow_is_local(flow, term_first(address)))
        flow_note_filled(flow, address->first, paths);
    return paths;
}

static Path *pass(Flow *flow, Term *argument, unsigned traits, Path *paths) {
    Term *value = (Term *)term_without_casts(argument);
    if ((traits & (CALLEE_FREES | CALLEE_KEEPS_NOTHING)) &&
        !str_contains(term_name(flow->code, argument->parent), "printf"))
        flow_report(flow, value, paths, IS_RELEASED, ANOMALY_RELEASED);
    if (term_is(value, TERM_UNARY, OP_BIT_AND))
        return pass_address(flow, value, traits, paths);
    if (!flow_is_local(flow, value))
        return flow_evaluate(flow, argument, paths);
    /* What no path has set is being set here, by a macro or through a reference. */
    if ((flow->code->dialect & DIALECT_HAS_MACROS) && !(traits & CALLEE_FREES) &&
        (value->variable->writes <= 1 || paths_agree(paths, flow_topic(flow, value).key, IS_UNSET)))
        paths_forget(paths, storage_of(value->variable), 1U << IS_UNSET);
    paths = flow_inspect(flow, value, paths);
    flow_lend(flow, value, traits, paths);
    return paths;
}

static void take_effects(Flow *flow, const Term *call, unsigned traits, Path *paths) {
    Storage passed = 0;
    for (const Term *argument = call->first; argument; argument = argument->next)
        passed |= argument->variable && argument->slot == AS_ARGUMENT ? storage_of(argument->variable) : 0;
    if (term_first(call)->kind == TERM_MEMBER || term_first(call)->variable)
        flow_note_method_call(flow, call, paths);
    if ((traits & CALLEE_FREES) && term_count(call, AS_ARGUMENT) == 1)
        flow_note_released(flow, term_without_casts(term_last(call)), call, paths);
    else if (!(traits & CALLEE_KEEPS_NOTHING))
        paths_forget(paths, IN_MEMORY, 1U << IS_RELEASED | 1U << WAS_USED);
    paths_forget(paths, IN_MEMORY | passed, KINDS_OF_VALUE);
    flow_follow_locks(flow, call, traits, paths);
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
    flow_follow_locks(flow, call, traits, paths);
    if ((traits & CALLEE_ASSERTS) && (traits & CALLEE_IS_MACRO)) {
        paths_forget(paths, flow_topic(flow, call).reads, ALL_KINDS & ~(1U << IS_LOCKED | 1U << IS_OWNED));
        return paths;
    }
    return flow_skim(flow, call, paths);
}

Path *flow_call(Flow *flow, Term *call, Path *paths) {
    unsigned traits = flow_traits(flow, call);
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

static void check_belief(Flow *flow, Term *jump, const Belief *belief) {
    bool is_lost = belief->kind == IS_OWNED
                       ? flow_leaks(flow, jump, belief)
                       : belief->kind == IS_LOCKED && flow_stays_locked(flow, jump, belief);
    if (!is_lost)
        return;
    jump->anomaly = belief->kind == IS_OWNED ? ANOMALY_LEAK : ANOMALY_LOCKED;
    jump->origin = belief->origin;
}

void flow_check_held(Flow *flow, Term *jump, Path *paths) {
    for (Path *path = flow->cleaning ? NULL : paths; path; path = path->next)
        for (uint32_t i = 0; !path->is_unlikely && i < path->count; i++)
            if (!path->beliefs[i].doubt)
                check_belief(flow, jump, &path->beliefs[i]);
    /* It is told once. */
    if (jump->anomaly == ANOMALY_LEAK)
        paths_forget(paths, storage_of(jump->origin->variable), 1U << IS_OWNED);
}
