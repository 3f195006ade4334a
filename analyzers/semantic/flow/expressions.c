#include "analyzers/semantic/flow/walk.h"
#include "analyzers/semantic/scopes.h"
#include "analyzers/semantic/words.h"

bool flow_is_local(const Flow *flow, const Term *term) {
    return term->variable && term->variable->function == flow->function && !term->variable->is_shared;
}

static Storage read_by(const Flow *flow, const Term *term) {
    if (flow_is_local(flow, term))
        return storage_of(term->variable) | (term->variable->is_addressed ? IN_MEMORY : 0);
    bool is_computed = term->kind == TERM_LITERAL || term->kind == TERM_WORD || term->kind == TERM_BINARY ||
                       (term->kind == TERM_UNARY && term->op != OP_TIMES);
    return is_computed ? 0 : IN_MEMORY;
}

Topic flow_topic(const Flow *flow, const Term *term) {
    Topic topic = {0, term->hash};
    for (const Term *part = term; part; part = term_following(part, term)) {
        topic.reads |= read_by(flow, part);
        topic.key += part->variable ? (part->variable->number + 1) * 0x9E3779B1U : 0;
    }
    return topic;
}

/* A macro may assign to what looks like its argument, and C# and C++ pass by reference. */
static bool may_be_written(const Flow *flow, const Term *name) {
    if ((name->flags & TERM_IS_WRITTEN) || name->parent->kind == TERM_OPAQUE || name->variable->is_addressed)
        return true;
    if (name->slot == AS_OBJECT)
        return (flow->code->dialect & DIALECT_HAS_MACROS) && !term_dereferences(flow->code, name->parent);
    return name->slot == AS_ARGUMENT || term_is(name->parent, TERM_BINARY, OP_OTHER) ||
           name->parent->op == OP_DELETE;
}

Storage flow_writes(const Flow *flow, const Term *term) {
    Storage storage = IN_MEMORY;
    for (const Term *part = term; part; part = term_following(part, term))
        if (part->variable && may_be_written(flow, part))
            storage |= storage_of(part->variable);
    return storage;
}

Path *flow_skim(Flow *flow, const Term *term, Path *paths) {
    paths_forget(paths, flow_topic(flow, term).reads | IN_MEMORY, ALL_KINDS & ~(1U << IS_LOCKED));
    return paths;
}

void flow_report(Flow *flow, Term *term, Path *paths, BeliefKind kind, Anomaly anomaly) {
    uint32_t key = flow_topic(flow, term).key;
    const Belief *belief = paths_suspect(paths, key, kind);
    if (!belief || (flow->guarded && !paths_agree(paths, key, kind)))
        return;
    term->anomaly = (uint8_t)anomaly;
    term->origin = belief->origin;
    paths_forget_belief(paths, key, kind);
}

static bool is_error_name(const Flow *flow, const Term *term) {
    return term->kind == TERM_NAME &&
           name_has_word(term_text(flow->code, term), "err error cerr perr rerr serr werr");
}

/* `if other != nil { return err }`, where `err` was found to be nil before. */
static void check_returned_error(const Flow *flow, Term *name, Path *paths) {
    const Term *jump = name->parent->kind == TERM_CALL ? name->parent->parent : name->parent;
    const Term *test = term_part(jump->parent->parent, AS_CONDITION);
    if (jump->kind != TERM_RETURN || jump->parent->slot != AS_BODY ||
        !term_is(test, TERM_BINARY, OP_UNEQUAL) || !is_error_name(flow, name) ||
        !is_error_name(flow, test->first) || term_find(jump->parent, test->first))
        return;
    const Belief *belief = paths_agree(paths, flow_topic(flow, name).key, IS_NULL);
    if (belief && belief->is_tested) {
        name->anomaly = ANOMALY_NIL_ERROR;
        name->origin = belief->origin;
    }
}

Path *flow_inspect(Flow *flow, Term *term, Path *paths) {
    if (term->kind != TERM_NAME)
        return flow_evaluate(flow, term, paths);
    if (!flow_is_local(flow, term))
        return paths;
    flow_report(flow, term, paths, IS_UNSET, ANOMALY_UNSET);
    if (flow->code->dialect & DIALECT_CALLS_ON_NULL)
        check_returned_error(flow, term, paths);
    return paths;
}

/* Whoever gets the value may be the one to release it. */
static Path *evaluate_name(Flow *flow, Term *name, Path *paths) {
    if (name->variable)
        paths_forget(paths, storage_of(name->variable), 1U << IS_OWNED);
    if (name->parent->kind == TERM_RETURN)
        flow_report(flow, name, paths, IS_RELEASED, ANOMALY_RELEASED);
    return flow_inspect(flow, name, paths);
}

/* A handler may be there to catch it, and Python's None and C#'s nullable values have members. */
static bool is_null_expected(const Flow *flow, const Term *pointer) {
    const Term *handler =
        flow->cleaning ? term_next(term_part(term_enclosing(pointer, TERM_TRY), AS_BODY)) : no_term;
    return str_in(term_name(flow->code, term_first(handler)), "AttributeError TypeError") ||
           str_in(term_name(flow->code, pointer->parent), "__class__ __doc__") ||
           ((flow->code->dialect & DIALECT_CALLS_ON_NULL) &&
            str_is(term_name(flow->code, pointer->parent), "HasValue"));
}

static void dereference(Flow *flow, Term *pointer, Path *paths) {
    if (pointer->flags & TERM_HAS_EFFECT)
        return;
    if (flow->code->dialect & DIALECT_HAS_MACROS)
        flow_report(flow, pointer, paths, IS_RELEASED, ANOMALY_RELEASED);
    if (is_null_expected(flow, pointer))
        return;
    flow_report(flow, pointer, paths, IS_NULL, ANOMALY_NULL);
    if (!flow_is_local(flow, pointer))
        return;
    Topic topic = flow_topic(flow, pointer);
    paths_forget_belief(paths, topic.key, IS_NULL);
    paths_learn(paths, belief_in(topic, WAS_USED, pointer->parent));
}

static Path *evaluate_access(Flow *flow, Term *access, Path *paths) {
    Term *object = term_first(access);
    bool follows_pointer = term_dereferences(flow->code, access);
    /* In C, a struct is set member by member. */
    if (!follows_pointer && object->variable && (flow->code->dialect & DIALECT_HAS_MACROS))
        paths_forget(paths, storage_of(object->variable), 1U << IS_UNSET);
    /* A member that is stored elsewhere may be an array, and so point into its owner. */
    if (object->variable && access->slot == AS_VALUE && !term_first(access->parent)->variable)
        paths_forget(paths, storage_of(object->variable), 1U << IS_OWNED);
    paths = flow_inspect(flow, object, paths);
    if (follows_pointer)
        dereference(flow, object, paths);
    for (Term *index = object->next; index && access->kind == TERM_INDEX; index = index->next)
        paths = flow_evaluate(flow, index, paths);
    return paths;
}

static void learn_value(Flow *flow, const Term *name, const Term *value, Path *paths) {
    bool is_c = flow->code->dialect & DIALECT_HAS_MACROS;
    Belief belief = belief_in(flow_topic(flow, name), IS_NULL, name->parent);
    belief.divides = value->op == OP_NULL && name->variable->last_dereference > name->span.start;
    if (value->kind == TERM_LITERAL && value->op == OP_NULL)
        paths_learn(paths, belief);
    bool is_false = str_in(term_text(flow->code, value), "0 false False FALSE");
    bool is_true = str_in(term_text(flow->code, value), "1 -1 true True TRUE");
    belief.kind = is_c ? (is_false ? IS_NULL : IS_NOT_NULL) : (is_false ? IS_FALSE : IS_TRUE);
    if (is_false || is_true)
        paths_learn(paths, belief);
}

static Path *store(Flow *flow, Term *target, Path *paths) {
    if (target->kind == TERM_MEMBER || target->kind == TERM_INDEX || term_is(target, TERM_UNARY, OP_TIMES)) {
        paths = evaluate_access(flow, target, paths);
        paths_forget(paths, IN_MEMORY, ALL_KINDS & ~(1U << IS_LOCKED));
    } else if (flow_is_local(flow, target)) {
        paths_forget(paths, storage_of(target->variable), ALL_KINDS);
    } else {
        flow_skim(flow, target, paths);
    }
    return paths;
}

/* Where the first use is a plain assignment whose block holds all the others, no path can miss it. */
static bool is_plainly_set(const Flow *flow, const Variable *variable, size_t first) {
    const Term *use = first < variable->mentions.count ? variable->mentions.items[first] : no_term;
    const Term *statement = use->parent->parent;
    return use == no_term ||
           (!(flow->function->flags & TERM_HAS_LABEL) && (use->flags & TERM_IS_WRITTEN) &&
            term_is(use->parent, TERM_ASSIGN, OP_ASSIGN) && statement->kind == TERM_STATEMENT &&
            !term_find(term_last(use->parent), use) &&
            span_holds(statement->parent->span, array_last(variable->mentions)->span.start));
}

void flow_note_unset(const Flow *flow, const Term *name, size_t first_use, Path *paths) {
    if (!flow_is_local(flow, name) || name->variable->is_captured ||
        is_plainly_set(flow, name->variable, first_use))
        return;
    Belief belief = belief_in(flow_topic(flow, name), IS_UNSET, name);
    belief.reads &= ~IN_MEMORY;
    paths_learn(paths, belief);
}

static Path *evaluate_and_store(Flow *flow, Term *term, Path *paths) {
    for (Term *child = term->first; child; child = child->next)
        if (child->slot != AS_TARGET || (term->op == OP_UPDATE && child->kind == TERM_NAME))
            paths = flow_evaluate(flow, child, paths);
    for (Term *child = term->first; child; child = child->next)
        paths = child->slot == AS_TARGET ? store(flow, child, paths) : paths;
    return paths;
}

static Path *evaluate_assignment(Flow *flow, Term *term, Path *paths) {
    Term *target = term_part(term, AS_TARGET), *value = term_part(term, AS_VALUE);
    paths = evaluate_and_store(flow, term, paths);
    if (value == no_term && (term->flags & TERM_IS_SCALAR))
        flow_note_unset(flow, target, 1, paths);
    if (term_count(term, AS_TARGET) == 1 && term->op != OP_UPDATE && flow_is_local(flow, target))
        learn_value(flow, target, value, paths);
    for (; target != no_term && target->slot == AS_TARGET; target = term_next(target))
        if (term->op != OP_UPDATE && flow_is_local(flow, target))
            flow_note_acquired(flow, target, paths);
    return paths;
}

static Path *evaluate_delete(Flow *flow, Term *term, Path *paths) {
    if (!(flow->code->dialect & DIALECT_HAS_MACROS))
        return flow_skim(flow, term, paths);
    flow_report(flow, term_first(term), paths, IS_RELEASED, ANOMALY_RELEASED);
    flow_note_released(flow, term_first(term), term, flow_skim(flow, term, paths));
    return paths;
}

static Path *evaluate_parts(Flow *flow, Term *term, Path *paths) {
    bool keeps_values = !term_is_comparison(term) && term->op != OP_NOT;
    for (Term *child = term->first; child; child = child->next)
        paths = (keeps_values ? flow_evaluate : flow_inspect)(flow, child, paths);
    return paths;
}

/* `(void)unused;` */
static bool only_quiets_compiler(const Term *term) {
    return term->op == OP_CAST && term->parent->kind == TERM_STATEMENT && !(term->flags & TERM_HAS_EFFECT);
}

static Path *evaluate_unary(Flow *flow, Term *term, Path *paths) {
    if (term->op == OP_TIMES)
        return evaluate_access(flow, term, paths);
    if (term->op == OP_DELETE)
        return evaluate_delete(flow, term, paths);
    if (term->op == OP_TYPEOF)
        return paths;
    if (term->op == OP_BIT_AND || only_quiets_compiler(term))
        return flow_skim(flow, term, paths);
    paths = evaluate_parts(flow, term, paths);
    if (term->op == OP_AWAIT)
        paths_forget(paths, IN_MEMORY, KINDS_OF_VALUE);
    return term->op == OP_STEP ? store(flow, term_first(term), paths) : paths;
}

static Path *evaluate_choice(Flow *flow, Term *term, Path *paths) {
    Split split = flow_decide(flow, term_part(term, AS_CONDITION), paths);
    Path *first = flow_evaluate(flow, term_part(term, AS_BODY), split.yes);
    return paths_join(&flow->pool, first, flow_evaluate(flow, term_part(term, AS_ELSE), split.no));
}

static Path *evaluate_binary(Flow *flow, Term *term, Path *paths) {
    if (term_is_logical(term)) {
        Split split = flow_test(flow, term, paths);
        return paths_join(&flow->pool, split.yes, split.no);
    }
    /* The first may not be evaluated, and `>>` may read into a variable. */
    bool is_unsure = term->op == OP_DEFAULTING ||
                     (term->op == OP_OTHER && (flow->code->dialect & DIALECT_OVERLOADS_OPERATORS));
    return is_unsure ? flow_skim(flow, term, paths) : evaluate_parts(flow, term, paths);
}

Path *flow_evaluate(Flow *flow, Term *term, Path *paths) {
    static Path *(*const steps[TERM_KIND_COUNT])(Flow *, Term *, Path *) = {
        [TERM_NAME] = evaluate_name,          [TERM_MEMBER] = evaluate_access,
        [TERM_INDEX] = evaluate_access,       [TERM_CALL] = flow_call,
        [TERM_UNARY] = evaluate_unary,        [TERM_BINARY] = evaluate_binary,
        [TERM_CONDITIONAL] = evaluate_choice, [TERM_ASSIGN] = evaluate_assignment,
        [TERM_DECLARE] = evaluate_assignment, [TERM_LITERAL] = evaluate_parts,
        [TERM_JOINED] = evaluate_parts,       [TERM_LIST] = evaluate_parts,
        [TERM_MAP] = evaluate_parts,          [TERM_PAIR] = evaluate_parts,
        [TERM_SPREAD] = evaluate_parts,       [TERM_GROUP] = evaluate_parts};
    if (!paths || term->kind == TERM_WORD || term == no_term)
        return paths;
    return steps[term->kind] ? steps[term->kind](flow, term, paths) : flow_skim(flow, term, paths);
}
