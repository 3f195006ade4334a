/* Splits the paths at a test, and notices a test whose answer every path knows. */
#include "analyzers/semantic/flow/walk.h"
#include "base/hash.h"

/* A test with its negations taken off. */
typedef struct {
    Topic topic;
    const Term *subject; /* what is tested for null or for truth, else `no_term` */
    bool is_about_null;  /* it holds if the subject is not null */
    bool is_negated;
    bool is_stable; /* asked again, it would give the same answer */
} Question;

/* `(p = find())` stands for `p`. */
static const Term *value_of(const Term *term) {
    return term_is(term, TERM_ASSIGN, OP_ASSIGN) ? term_part(term, AS_TARGET) : term;
}

static bool is_nothing(const Flow *flow, const Term *term) {
    return term->op == OP_NULL ||
           ((flow->code->dialect & DIALECT_HAS_MACROS) && str_is(term_text(flow->code, term), "0"));
}

static Question ask_about(const Flow *flow, const Term *subject, bool is_about_null, bool is_negated) {
    Question question = {flow_topic(flow, subject), subject, is_about_null, is_negated,
                         !(subject->flags & TERM_HAS_EFFECT)};
    /* A list stops being empty without being assigned. */
    if (!is_about_null && (flow->code->dialect & DIALECT_OVERLOADS_OPERATORS))
        question.topic.reads |= IN_MEMORY;
    return question;
}

static Question ask_comparison(const Flow *flow, const Term *term) {
    const Term *left = value_of(term->first), *right = value_of(term->last);
    bool is_equality = term->op <= OP_UNEQUAL,
         is_swapped = term->op == OP_GREATER || term->op == OP_LESS_OR_EQUAL;
    Str sign = str_slice(flow->code->outline->text, term->first->span.end, term->last->span.start);
    Topic a = flow_topic(flow, is_swapped ? right : left), b = flow_topic(flow, is_swapped ? left : right);
    unsigned manner = is_equality + 2 * (str_contains(sign, "is") || str_contains(sign, "===") ||
                                         str_contains(sign, "!=="));
    Question question = {{a.reads | b.reads, (uint32_t)hash_mix(hash_mix(a.key, manner), b.key)},
                         no_term,
                         .is_negated = term->op == OP_UNEQUAL || term->op == OP_LESS_OR_EQUAL ||
                                       term->op == OP_GREATER_OR_EQUAL,
                         .is_stable = !((left->flags | right->flags) & TERM_HAS_EFFECT)};
    question.topic.reads |= flow->code->dialect & DIALECT_OVERLOADS_OPERATORS ? IN_MEMORY : 0;
    return question;
}

/* What an equality compares with null, or `no_term`. */
static const Term *null_tested(const Flow *flow, const Term *term) {
    if (term->kind != TERM_BINARY || (term->op != OP_EQUAL && term->op != OP_UNEQUAL))
        return no_term;
    return is_nothing(flow, term->last) ? value_of(term->first)
           : term->first->op == OP_NULL ? value_of(term->last)
                                        : no_term;
}

static Question ask(const Flow *flow, const Term *term) {
    const Term *subject = null_tested(flow, term);
    if (subject != no_term && !(flow->code->dialect & DIALECT_HAS_TWO_NULLS))
        return ask_about(flow, subject, true, term->op == OP_EQUAL);
    return term_is_comparison(term)
               ? ask_comparison(flow, term)
               : ask_about(flow, value_of(term), flow->code->dialect & DIALECT_HAS_MACROS, false);
}

/* The belief that answers the question on this path, or NULL. */
static const Belief *recall(Path *path, const Question *question, bool *answer) {
    const Belief *yes =
        path_belief(path, question->topic.key, question->is_about_null ? IS_NOT_NULL : IS_TRUE);
    if (!yes && question->is_about_null)
        yes = path_belief(path, question->topic.key, IS_TRUE);
    const Belief *no = path_belief(path, question->topic.key, IS_NULL);
    if (!no && !question->is_about_null)
        no = path_belief(path, question->topic.key, IS_FALSE);
    *answer = (yes != NULL) != question->is_negated;
    return !question->is_stable ? NULL : yes ? yes : no;
}

static void learn_answer(const Flow *flow, Path *path, const Question *question, const Term *test,
                         bool answer) {
    static const BeliefKind kinds[2][2] = {{IS_FALSE, IS_TRUE}, {IS_NULL, IS_NOT_NULL}};
    Belief belief =
        belief_in(question->topic, kinds[question->is_about_null][answer != question->is_negated], test);
    belief.is_tested = true;
    belief.divides = belief.kind == IS_NULL && flow_is_local(flow, question->subject) &&
                     question->subject->variable->last_dereference > test->span.start;
    if (question->is_stable)
        path_learn(path, belief);
}

static void check_constant(Term *test, const Question *question, Path *paths) {
    bool first = false, answer = false;
    const Belief *reason = recall(paths, question, &first);
    for (Path *path = paths; reason && path; path = path->next) {
        const Belief *own = recall(path, question, &answer);
        if (!own || !own->is_tested || own->origin != reason->origin || answer != first)
            return;
    }
    test->anomaly = !reason ? test->anomaly : first ? ANOMALY_ALWAYS_TRUE : ANOMALY_ALWAYS_FALSE;
    test->origin = reason ? reason->origin : test->origin;
}

static void check_tested_late(const Flow *flow, Term *test, const Term *subject, Path *paths) {
    const Belief *use =
        flow_is_local(flow, subject) ? paths_agree(paths, flow_topic(flow, subject).key, WAS_USED) : NULL;
    if (use && !test->anomaly) {
        test->anomaly = ANOMALY_TESTED_LATE;
        test->origin = use->origin;
    }
}

static bool is_ordering(const Term *test) {
    return term_is_comparison(test) && test->op > OP_UNEQUAL;
}

/* On the side of a test where an acquisition failed, nothing is owned. */
static void settle_ownership(const Flow *flow, const Term *test, const Question *question, Split split) {
    const Term *name = question->subject != no_term ? question->subject : value_of(term_first(test));
    if (!flow_is_local(flow, name))
        name = value_of(term_last(test));
    if (!flow_is_local(flow, name))
        return;
    uint32_t key = flow_topic(flow, name).key;
    bool means_failure = test->op == OP_EQUAL || test->op == OP_LESS || test->op == OP_LESS_OR_EQUAL;
    paths_forget_belief(means_failure ? split.yes : split.no, key, IS_OWNED);
    /* With the name on the right of an ordering, it is not clear which side that is. */
    if (is_ordering(test) && name != value_of(test->first))
        paths_forget_belief(means_failure ? split.no : split.yes, key, IS_OWNED);
}

static Split divide(Flow *flow, const Term *test, const Question *question, Path *paths) {
    Split split = {0};
    for (Path *next = NULL; paths; paths = next) {
        bool answer = true;
        next = paths->next;
        paths->next = NULL;
        if (!recall(paths, question, &answer)) {
            Path *other = paths_copy(&flow->pool, paths);
            learn_answer(flow, paths, question, test, answer = true);
            learn_answer(flow, other, question, test, false);
            other->next = split.no;
            split.no = other;
        }
        Path **side = answer ? &split.yes : &split.no;
        paths->next = *side;
        *side = paths;
    }
    return split;
}

/* With two kinds of null, being one of them is all that a test can show. */
static void learn_either_null(const Flow *flow, const Term *test, const Term *subject, Split split) {
    if (!term_is_place(subject))
        return;
    Question question = ask_about(flow, subject, true, false);
    Path **null_side = test->op == OP_EQUAL ? &split.yes : &split.no;
    paths_forget_belief(test->op == OP_EQUAL ? split.no : split.yes, question.topic.key, IS_NULL);
    for (Path *path = *null_side; path; path = path->next)
        learn_answer(flow, path, &question, test, false);
}

static Split test_simple(Flow *flow, Term *test, Path *paths) {
    paths = flow_inspect(flow, test, paths);
    Question question = ask(flow, test);
    const Term *subject = question.is_about_null ? question.subject : null_tested(flow, test);
    check_constant(test, &question, paths);
    check_tested_late(flow, test, subject, paths);
    Split split = divide(flow, test, &question, paths);
    if (flow->code->dialect & DIALECT_OWNS_RESOURCES)
        settle_ownership(flow, test, &question, split);
    if (subject != no_term && !question.is_about_null)
        learn_either_null(flow, test, subject, split);
    return split;
}

static Split test_both(Flow *flow, Term *term, Path *paths) {
    bool is_and = term->op == OP_AND;
    Split left = flow_test(flow, term->first, paths);
    flow->guarded++;
    Split right = flow_test(flow, term->last, is_and ? left.yes : left.no);
    flow->guarded--;
    return is_and ? (Split){right.yes, paths_join(&flow->pool, left.no, right.no)}
                  : (Split){paths_join(&flow->pool, left.yes, right.yes), right.no};
}

static bool only_hints(const Flow *flow, const Term *term) {
    return term->kind == TERM_CALL && term_count(term, AS_ARGUMENT) == 1 &&
           str_in(term_name(flow->code, term), "likely unlikely LIKELY UNLIKELY G_LIKELY G_UNLIKELY");
}

Split flow_test(Flow *flow, Term *term, Path *paths) {
    if (!paths)
        return (Split){0};
    if (term_is(term, TERM_UNARY, OP_NOT)) {
        Split split = flow_test(flow, term_first(term), paths);
        return (Split){split.no, split.yes};
    }
    if (only_hints(flow, term))
        return flow_test(flow, term->last, paths);
    return term_is_logical(term) ? test_both(flow, term, paths) : test_simple(flow, term, paths);
}

Split flow_decide(Flow *flow, Term *condition, Path *paths) {
    uint32_t test = ++flow->tests;
    paths_note_partial(paths, test);
    Split split = flow_test(flow, condition, paths);
    paths_doubt(split.yes, split.no, test);
    return split;
}
