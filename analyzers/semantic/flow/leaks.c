/* Whether a jump leaves behind a resource that is owned. */
#include "analyzers/semantic/flow/ownership.h"
#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/scopes.h"
#include "analyzers/semantic/words.h"

static bool may_report_success(const Flow *flow, const Term *jump) {
    const Term *value = term_first(jump);
    Str text = term_text(flow->code, value);
    const Term *test = term_part(term_enclosing(jump, TERM_IF), AS_CONDITION);
    bool is_found_good = terms_are_alike(term_first(test), value) &&
                         (test->op == OP_NOT || test->op == OP_EQUAL || test->op == OP_GREATER_OR_EQUAL);
    return value == no_term || is_found_good || (value->flags & TERM_HAS_EFFECT) ||
           str_in(text, "0 1 true TRUE") || name_has_word(text, "ok success");
}

static const Term *last_use(const Variable *variable, const Term *jump) {
    return variable->mentions.items[mentions_before(variable, jump->span.end) - 1];
}

/* Whether the release is on the way that the function takes when all goes well, so that nothing else keeps
 * it. */
static bool is_temporary(const Term *name, const Term *release) {
    const Term *statement = term_enclosing(release, TERM_STATEMENT),
               *guard = term_enclosing(statement, TERM_IF);
    statement = term_find(term_part(guard, AS_CONDITION), release) ? guard : statement;
    if (!span_holds(statement->parent->span, name->span.start))
        return false;
    for (const Term *before = statement->parent->first; before != statement; before = before->next)
        if (term_is_jump(before) && before->span.start > name->span.start)
            return false;
    return true;
}

static bool is_only_printed(const Flow *flow, const Term *name) {
    return name_has_word(term_name(flow->code, term_enclosing(name, TERM_CALL)),
                         "error err log printf fprintf warn warnx failf infof") &&
           term_count(term_enclosing(name, TERM_CALL), AS_ARGUMENT) > 1;
}

/* The branch that leaves gives it to some function first. */
static bool is_dealt_with(const Flow *flow, const Term *jump, const Term *name) {
    const Term *last = last_use(name->variable, jump), *branch = jump->parent;
    return branch->kind == TERM_BLOCK && branch->span.start > name->span.start &&
           last->span.start > branch->span.start && term_enclosing(last, TERM_CALL) != no_term &&
           !is_only_printed(flow, last);
}

/* Whatever was given the resource last may have kept it. */
static bool may_be_handed_over(const Flow *flow, const Term *jump, const Term *name, const Term *release) {
    const Term *last = last_use(name->variable, jump);

    if (jump->kind == TERM_RETURN && !may_report_success(flow, jump))
        return false;
    return !release || !is_temporary(name, release) || may_follow_failure(flow->code, jump, last);
}

/* Stored or returned further on, so the function still takes itself for the owner. */
static bool is_given_away_later(const Variable *variable, const Term *jump) {
    const Term *last = array_last(variable->mentions);
    return last->span.start > jump->span.end && (last->slot == AS_VALUE || last->parent->kind == TERM_RETURN);
}

/* Where the code that the jump passes over ends. */
static uint32_t landing_of(Flow *flow, const Term *jump) {
    if (jump->kind == TERM_RETURN)
        return flow->function->span.end;
    return jump->kind == TERM_GOTO ? flow_label_offset(flow, jump) : flow->exit->term->span.end;
}

static bool comes_back(const Flow *flow, const Term *jump, const Term *name, uint32_t landing) {
    if (array_last(name->variable->mentions)->span.start >= landing)
        return true;
    if (jump->kind == TERM_GOTO)
        return flow->last_goto > landing;
    const Term *loop = term_enclosing(jump, TERM_LOOP);
    return jump->kind != TERM_RETURN &&
           (flow->exit->term != loop || !span_holds(term_part(loop, AS_BODY)->span, name->span.start));
}

static bool is_excused(const Flow *flow, const Term *jump, const Term *name, uint32_t landing) {
    const Term *returned = term_find(jump, name);
    return str_is(flow_function_name(flow), "main") || comes_back(flow, jump, name, landing) ||
           (returned && returned->slot != AS_OBJECT) || may_follow_failure(flow->code, jump, name) ||
           is_dealt_with(flow, jump, name);
}

/* At a `return` with no release further on. */
static bool is_abandoned(const Flow *flow, const Term *jump, const Belief *belief, bool is_sure) {
    const Term *name = belief->origin;
    if (!belief->is_lent)
        return is_sure || (name->slot == AS_TARGET && flow_is_early(flow, jump) &&
                           (flow->code->dialect & DIALECT_HAS_MACROS));
    return is_sure && is_given_away_later(name->variable, jump) && flow_is_early(flow, jump) &&
           !may_be_handed_over(flow, jump, name, NULL);
}

bool flow_leaks(Flow *flow, const Term *jump, const Belief *belief) {
    const Term *name = belief->origin;
    uint32_t landing = landing_of(flow, jump);
    if (is_excused(flow, jump, name, landing))
        return false;
    const Term *release = find_release(flow->callees, name->variable, (Span){jump->span.end, landing});
    if (!release)
        return jump->kind == TERM_RETURN &&
               is_abandoned(flow, jump, belief, flow_traits(flow, call_filling(name)) & CALLEE_ALLOCATES);
    return flow_is_early(flow, jump) && (!belief->is_lent || !may_be_handed_over(flow, jump, name, release));
}
