#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/words.h"
#include "base/hash.h"

static Path *run_slot(Flow *flow, const Term *term, TermSlot slot, Path *paths) {
    for (Term *child = term->first; child; child = child->next)
        paths = child->slot == slot ? flow_run(flow, child, paths) : paths;
    return paths;
}

static Path *run_all(Flow *flow, Term *term, Path *paths) {
    flow->previous = no_term;
    for (Term *child = term->first; child; child = child->next) {
        paths = flow_run(flow, child, paths);
        flow->previous = child;
    }
    return paths;
}

static bool may_not_return(Flow *flow, const Term *statement, const Term *call) {
    if (statement->next)
        return statement->next->kind == TERM_RETURN &&
               name_has_word(term_name(flow->code, call), "exit abort");
    const Term *level = term_part(call, AS_ARGUMENT);
    return (flow_traits(flow, call) & (CALLEE_MAY_NOT_RETURN | CALLEE_ASSERTS | CALLEE_IS_MACRO)) ||
           (!level->variable && name_has_word(term_name(flow->code, level), "fatal panic"));
}

static Path *run_expression(Flow *flow, Term *statement, Path *paths) {
    for (Term *child = statement->first; child; child = child->next)
        paths = child->kind >= TERM_BLOCK ? flow_run(flow, child, paths) : flow_inspect(flow, child, paths);
    const Term *call = term_without_casts(term_first(statement));
    if (call->kind == TERM_CALL && may_not_return(flow, statement, call))
        paths_mark_unlikely(paths);
    return paths;
}

/* In `status = call(); if (status)`, the answer cannot be tied to a choice that was made before. */
static bool tests_fresh_result(const Flow *flow, const Term *choice) {
    const Term *assignment = term_first(flow->previous), *condition = term_part(choice, AS_CONDITION);
    return flow->previous->next == choice && assignment->op == OP_ASSIGN &&
           term_last(assignment)->kind == TERM_CALL && !term_is_logical(condition) &&
           term_find(condition, assignment->first);
}

static Path *run_if(Flow *flow, Term *term, Path *paths) {
    bool is_fresh = tests_fresh_result(flow, term);
    Split split = (is_fresh ? flow_test : flow_decide)(flow, term_part(term, AS_CONDITION),
                                                       run_slot(flow, term, AS_INIT, paths));
    Path *first = run_slot(flow, term, AS_BODY, split.yes);
    /* A chain with no `else` is mostly meant to cover every case. */
    if (term->slot == AS_ELSE && term_part(term, AS_ELSE) == no_term)
        paths_mark_unlikely(split.no);
    return paths_join(&flow->pool, first, run_slot(flow, term, AS_ELSE, split.no));
}

static bool is_endless(const Flow *flow, const Term *loop) {
    const Term *condition = term_part(loop, AS_CONDITION);
    return condition == no_term
               ? term_part(loop, AS_VALUE) == no_term
               : condition->op == OP_TRUE || str_in(term_text(flow->code, condition), "1 TRUE");
}

static Split enter_loop(Flow *flow, const Term *loop, Path *paths) {
    if (is_endless(flow, loop) || (loop->flags & TERM_TESTS_LAST))
        return (Split){paths, NULL};
    Path *skipping = NULL;
    if (term_part(loop, AS_CONDITION) != no_term) {
        Split split = flow_decide(flow, term_part(loop, AS_CONDITION), paths);
        paths = split.yes;
        skipping = split.no;
        /* A search mostly finds what it looks for, and leaves by `break`. */
        paths_doubt_origin(skipping, term_part(loop, AS_CONDITION)->span);
    } else {
        skipping = paths_copy(&flow->pool, paths);
    }
    /* A loop that does not run at all may be what keeps a null from being used. */
    paths_doubt_for_good(paths);
    return (Split){paths, skipping};
}

/* A loop that sets a variable under a test and uses it under none finds it unset, or stale. Where both depend
 * on tests, the order of the items is what keeps it right. */
static bool is_set_in_passing(const Term *loop, const Variable *variable) {
    const Term *choice = term_enclosing(variable->declaration, TERM_IF),
               *last = array_last(variable->mentions);
    return choice->parent->parent == loop && variable->mentions.items[0] == variable->declaration &&
           span_holds(loop->span, last->span.start) && last->span.start > choice->span.end &&
           term_enclosing(last, TERM_IF)->span.start < loop->span.start;
}

static void note_unset_in(const Flow *flow, const Term *loop, Path *paths) {
    const Term *body = term_part(loop, AS_BODY);
    for (const Term *term = flow->code->dialect & DIALECT_ASSIGNMENT_DECLARES ? body : NULL; term;
         term = term_following(term, body))
        if (term->variable && term->variable->declaration == term &&
            term->variable->scope == flow->function && is_set_in_passing(loop, term->variable))
            flow_note_unset(flow, term, 0, paths);
}

/* One round stands for all, since it starts with nothing known of what any round can change. */
static Path *run_loop(Flow *flow, Term *loop, Path *paths) {
    paths = run_slot(flow, loop, AS_VALUE, run_slot(flow, loop, AS_INIT, paths));
    bool runs_once = (loop->flags & TERM_TESTS_LAST) &&
                     str_in(term_text(flow->code, term_part(loop, AS_CONDITION)), "0 false");
    Storage changed = runs_once ? 0 : flow_writes(flow, loop);
    /* A macro that loops may set any variable that its body reads. */
    if (term_first(loop)->kind == TERM_OPAQUE)
        paths_forget(paths, flow_topic(flow, loop).reads, 1U << IS_UNSET);
    paths_forget(paths, changed, ALL_KINDS & ~(1U << IS_OWNED));
    if (paths_own_any(paths))
        flow_lend_to_loop(flow, loop, paths);
    note_unset_in(flow, loop, paths);
    Exit exit = {loop, .outer = flow->exit};
    flow->exit = &exit;
    Split split = enter_loop(flow, loop, paths);
    Path *round = run_slot(flow, loop, AS_BODY, split.yes);
    flow->exit = exit.outer;
    round = run_slot(flow, loop, AS_STEP, paths_join(&flow->pool, round, exit.continues));
    if ((loop->flags & TERM_TESTS_LAST) && !is_endless(flow, loop)) {
        split = flow_decide(flow, term_part(loop, AS_CONDITION), round);
        round = split.yes;
    }
    paths_drop(&flow->pool, round);
    return paths_join(&flow->pool, run_slot(flow, loop, AS_ELSE, split.no), exit.breaks);
}

static Path *run_case(Flow *flow, Term *arm, Path *paths) {
    for (Term *child = arm->first; child; child = child->next)
        paths = child->slot == AS_VALUE ? flow_skim(flow, child, paths) : flow_run(flow, child, paths);
    for (const Path *path = paths; path; path = path->next)
        arm->anomaly = path->is_unlikely ? arm->anomaly : ANOMALY_FALLS_OUT;
    return paths;
}

static Path *run_switch(Flow *flow, Term *term, Path *paths) {
    paths = run_slot(flow, term, AS_VALUE, run_slot(flow, term, AS_INIT, paths));
    /* The cases say what the value is, and Go's `select` lets other code run. */
    flow_skim(flow, term_part(term, AS_VALUE), paths);
    paths_doubt_for_good(paths);
    Exit exit = {term, .outer = flow->exit};
    flow->exit = &exit;
    Path *falling = NULL, *defaulting = paths_copy(&flow->pool, paths);
    for (Term *arm = term->first; arm; arm = arm->next) {
        if (arm->kind != TERM_CASE)
            continue;
        Path *entering = paths_copy(&flow->pool, paths);
        if (term_part(arm, AS_VALUE) == no_term) {
            defaulting = paths_drop(&flow->pool, defaulting);
            paths_mark_unlikely(entering);
        }
        falling = run_case(flow, arm, paths_join(&flow->pool, entering, falling));
        if (!(flow->code->dialect & DIALECT_FALLS_THROUGH) || arm->op == OP_ARROW) {
            exit.breaks = paths_join(&flow->pool, exit.breaks, falling);
            falling = NULL;
        }
    }
    flow->exit = exit.outer;
    paths_drop(&flow->pool, paths);
    paths_mark_unlikely(defaulting);
    return paths_join(&flow->pool, paths_join(&flow->pool, exit.breaks, falling), defaulting);
}

/* Whatever the last statement of the body assigns is still unset in a handler. Earlier ones may have run. */
static void forget_attempt(const Flow *flow, const Term *term, Path *paths) {
    const Term *body = term_part(term, AS_BODY);
    for (const Term *statement = body->first; statement; statement = statement->next) {
        bool is_last = !statement->next && statement->kind == TERM_STATEMENT;
        paths_forget(paths, flow_writes(flow, statement), is_last ? ~(1U << IS_UNSET) : ALL_KINDS);
    }
    paths_forget(paths, ALL_STORAGE, 1U << IS_LOCKED | 1U << IS_OWNED);
}

static Path *run_handler(Flow *flow, const Term *handler, Path *paths) {
    for (Term *child = handler->first; child; child = child->next)
        paths = child->kind == TERM_BLOCK ? flow_run(flow, child, paths) : flow_skim(flow, child, paths);
    /* A function that is handed the exception may well raise it again. */
    const Term *call = term_first(term_last_statement(term_last(handler))),
               *caught = term_part(term_first(handler), AS_TARGET);
    if (call->kind == TERM_CALL && term_find(call, caught) &&
        !name_has_word(term_text(flow->code, call->first),
                       "log logger logging print warn warning debug append"))
        paths_mark_unlikely(paths);
    return paths;
}

static Path *run_try(Flow *flow, Term *term, Path *paths) {
    Term *cleanup = term_part(term, AS_FINALLY);
    paths = run_slot(flow, term, AS_INIT, paths);
    Path *failing = paths_copy(&flow->pool, paths);
    forget_attempt(flow, term, failing);
    paths_doubt_for_good(failing);
    flow->cleaning++;
    paths = run_slot(flow, term, AS_ELSE, run_slot(flow, term, AS_BODY, paths));
    for (const Term *handler = term->first; handler; handler = handler->next)
        if (handler->kind == TERM_CATCH)
            paths =
                paths_join(&flow->pool, paths, run_handler(flow, handler, paths_copy(&flow->pool, failing)));
    flow->cleaning--;
    paths_drop(&flow->pool, failing);
    if (cleanup == no_term)
        return paths;
    /* It runs on every way out, so nothing is known in it, and what it changes may be carried by any jump. */
    paths_drop(&flow->pool, flow_run(flow, cleanup, path_new(&flow->pool)));
    for (Exit *exit = flow->exit; exit; exit = exit->outer)
        flow_skim(flow, cleanup, exit->breaks);
    paths_forget(paths, ALL_STORAGE, 1U << IS_LOCKED);
    return flow_skim(flow, cleanup, paths);
}

/* A context may swallow an exception, and then the code goes on from anywhere in its body. */
static Path *run_with(Flow *flow, Term *term, Path *paths) {
    Path *swallowing = flow_skim(flow, term, paths_copy(&flow->pool, paths));
    paths_mark_unlikely(swallowing);
    paths_forget(paths, IN_MEMORY, KINDS_OF_VALUE);
    return paths_join(&flow->pool, run_all(flow, term, paths), swallowing);
}

static bool has_jump(const Term *within) {
    const Term *term = within;
    while (term && !term_is_jump(term))
        term = term_following(term, within);
    return term != NULL;
}

static Path *run_maybe(Flow *flow, Term *term, Path *paths) {
    Path *inside = run_all(flow, term, path_new(&flow->pool));
    if (!inside)
        paths_mark_unlikely(paths);
    paths = paths || !inside ? paths : path_new(&flow->pool);
    paths_drop(&flow->pool, inside);
    if (has_jump(term))
        paths_doubt_for_good(paths);
    paths_forget(paths, ALL_STORAGE, term->flags & TERM_HAS_LABEL ? ALL_KINDS : 1U << IS_LOCKED);
    return flow_skim(flow, term, paths);
}

static Path *run_return(Flow *flow, Term *term, Path *paths) {
    for (Term *child = term->first; child; child = child->next)
        paths = flow_evaluate(flow, child, paths);
    if (term->kind == TERM_RETURN)
        flow_check_held(flow, term, paths);
    return paths_drop(&flow->pool, paths);
}

/* A jump with a label may end at any statement around it. */
static bool may_end_at(const Term *jump, const Term *statement) {
    return jump->first || statement->kind == TERM_LOOP ||
           (jump->kind == TERM_BREAK && statement->kind == TERM_SWITCH);
}

static Path *run_break(Flow *flow, Term *term, Path *paths) {
    bool is_break = term->kind == TERM_BREAK;
    if (term->first)
        paths_mark_unlikely(paths);
    else if (flow->exit)
        flow_check_held(flow, term, paths);
    for (Exit *exit = flow->exit; exit; exit = exit->outer) {
        bool is_target = may_end_at(term, exit->term);
        Path **side = is_break ? &exit->breaks : &exit->continues;
        if (is_target)
            *side = paths_join(&flow->pool, *side, paths_copy(&flow->pool, paths));
        if (is_target && !term->first)
            break;
    }
    return paths_drop(&flow->pool, paths);
}

static PendingJump *jumps_to(Flow *flow, const Term *term) {
    uint32_t label = term_first(term)->hash;
    size_t index = map_index(&flow->labels, hash_mix((uintptr_t)flow->function, label), flow->jumps.count);
    if (index == flow->jumps.count)
        array_push(flow->code->arena, flow->jumps, (PendingJump){0});
    return &flow->jumps.items[index];
}

uint32_t flow_label_offset(Flow *flow, const Term *jump) {
    return jumps_to(flow, jump)->label;
}

static Path *run_goto(Flow *flow, Term *term, Path *paths) {
    flow_check_held(flow, term, paths);
    PendingJump *jump = jumps_to(flow, term);
    jump->paths = paths_join(&flow->pool, jump->paths, paths);
    return NULL;
}

static Path *run_label(Flow *flow, Term *term, Path *paths) {
    PendingJump *jump = jumps_to(flow, term);
    paths = paths_join(&flow->pool, paths, jump->paths);
    jump->paths = NULL;
    /* A jump from below, or one that a macro hides, brings what is not known here. */
    if (jump->last_goto == 0 || jump->last_goto > term->span.start) {
        paths_drop(&flow->pool, paths);
        paths = path_new(&flow->pool);
    }
    Exit exit = {term, .outer = flow->exit};
    flow->exit = &exit;
    paths = run_slot(flow, term, AS_PART, paths);
    flow->exit = exit.outer;
    paths_drop(&flow->pool, exit.continues);
    return paths_join(&flow->pool, paths, exit.breaks);
}

static Path *run_unfollowed(Flow *flow, Term *term, Path *paths) {
    bool is_macro = term->kind == TERM_OPAQUE && (flow->code->dialect & DIALECT_HAS_MACROS);
    if (term->kind != TERM_DEFER)
        paths_doubt_for_good(paths);
    paths_forget(paths, ALL_STORAGE, is_macro ? ALL_KINDS : 1U << IS_LOCKED);
    if (term->kind == TERM_ASSERT && !term->next)
        paths_mark_unlikely(paths);
    flow->defers += term->kind == TERM_DEFER;
    return flow_skim(flow, term, paths);
}

Path *flow_run(Flow *flow, Term *term, Path *paths) {
    static Path *(*const steps[TERM_KIND_COUNT])(Flow *, Term *, Path *) = {[TERM_BLOCK] = run_all,
                                                                            [TERM_GROUP] = run_all,
                                                                            [TERM_STATEMENT] = run_expression,
                                                                            [TERM_IF] = run_if,
                                                                            [TERM_LOOP] = run_loop,
                                                                            [TERM_SWITCH] = run_switch,
                                                                            [TERM_TRY] = run_try,
                                                                            [TERM_WITH] = run_with,
                                                                            [TERM_MAYBE] = run_maybe,
                                                                            [TERM_RETURN] = run_return,
                                                                            [TERM_THROW] = run_return,
                                                                            [TERM_BREAK] = run_break,
                                                                            [TERM_CONTINUE] = run_break,
                                                                            [TERM_GOTO] = run_goto,
                                                                            [TERM_LABEL] = run_label,
                                                                            [TERM_DEFER] = run_unfollowed,
                                                                            [TERM_ASSERT] = run_unfollowed,
                                                                            [TERM_OPAQUE] = run_unfollowed};
    if (!paths && !(term->flags & TERM_HAS_LABEL))
        return NULL;
    return steps[term->kind] ? steps[term->kind](flow, term, paths) : flow_evaluate(flow, term, paths);
}

Flow *flow_open(const Code *code, Callees *callees) {
    Flow flow = {code, {.arena = code->arena}, .callees = callees, .labels = {.arena = code->arena}};
    return arena_copy(code->arena, &flow, sizeof flow);
}

/* False if the function has a `case` that is not directly in its switch. */
static bool survey(Flow *flow, const Term *body, Path *entry) {
    bool declares_all = flow->code->dialect & DIALECT_ASSIGNMENT_DECLARES;
    for (const Term *term = body; term; term = term_following(term, body)) {
        if (term->kind == TERM_CASE && term->parent->kind != TERM_SWITCH)
            return false;
        if (term->kind == TERM_GOTO)
            flow->last_goto = jumps_to(flow, term)->last_goto = term->span.start;
        if (term->kind == TERM_LABEL)
            jumps_to(flow, term)->label = term->span.start;
        if (declares_all && term->variable && term->variable->declaration == term &&
            term->variable->scope == flow->function)
            flow_note_unset(flow, term, 0, entry);
    }
    return true;
}

void flow_follow(Flow *flow, Term *function) {
    Term *body = term_part(function, AS_BODY);
    if ((function->flags & TERM_IS_UNCLEAR) || !(flow->code->dialect & DIALECT_HAS_SCOPES) || body == no_term)
        return;
    flow->function = function;
    flow->previous = no_term;
    flow->last_goto = flow->cleaning = flow->defers = flow->tests = 0;
    Path *paths = path_new(&flow->pool);
    if (!survey(flow, body, paths)) {
        paths_drop(&flow->pool, paths);
        return;
    }
    paths = flow_run(flow, body, paths);
    for (const Path *path = paths; path; path = path->next)
        function->anomaly = path->is_unlikely ? function->anomaly : ANOMALY_FALLS_OUT;
    paths_drop(&flow->pool, paths);
}
