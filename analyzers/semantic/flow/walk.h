/* The steps of flow.h, which call each other. Each takes over the paths that reach a term, and returns those
 * that leave it. */
#pragma once

#include "analyzers/semantic/flow/callees.h"
#include "analyzers/semantic/flow/flow.h"
#include "analyzers/semantic/flow/paths.h"

/* A statement that `break` or `continue` can leave. */
typedef struct Exit {
    const Term *term;
    Path *breaks, *continues;
    struct Exit *outer;
} Exit;

typedef struct {
    Path *paths;
    uint32_t last_goto, label; /* offsets; 0 for none */
} PendingJump;

struct Flow {
    const Code *code;
    PathPool pool;
    Callees *callees;
    Map labels; /* it leads into `jumps` */
    const Term *function;
    const Term *previous; /* the statement before the one being run */
    Exit *exit;
    Array(PendingJump) jumps;
    uint32_t tests;     /* how many were numbered */
    unsigned guarded;   /* inside the right side of && or ||, where only what is certain counts */
    unsigned cleaning;  /* inside a `try` */
    uint32_t last_goto; /* an offset */
    unsigned defers;    /* how many went by */
};

typedef struct {
    Path *yes, *no;
} Split;

Path *flow_run(Flow *flow, Term *term, Path *paths);
Path *flow_evaluate(Flow *flow, Term *term, Path *paths);
/* Evaluates it without handing its value to anything. */
Path *flow_inspect(Flow *flow, Term *term, Path *paths);
Path *flow_call(Flow *flow, Term *call, Path *paths);
Split flow_test(Flow *flow, Term *term, Path *paths);
/* Likewise, for a whole condition that chooses between two ways. */
Split flow_decide(Flow *flow, Term *condition, Path *paths);
/* For a term that is not followed: forgets all about the names in it. */
Path *flow_skim(Flow *flow, const Term *term, Path *paths);

/* Whether it is the name of a variable that only this function changes. */
bool flow_is_local(const Flow *flow, const Term *term);
Topic flow_topic(const Flow *flow, const Term *term);
/* What anything inside the term could change. */
Storage flow_writes(const Flow *flow, const Term *term);
/* Marks the term if the belief is suspected, and then forgets that, so that it is told once. */
void flow_report(Flow *flow, Term *term, Path *paths, BeliefKind kind, Anomaly anomaly);
/* The variable has no value yet. `first_use` counts among its mentions. */
void flow_note_unset(const Flow *flow, const Term *name, size_t first_use, Path *paths);
/* The name was assigned to, or its address is passed to a call. */
void flow_note_acquired(Flow *flow, const Term *name, Path *paths);
void flow_note_filled(Flow *flow, const Term *name, Path *paths);
/* The name, or something in it, is an argument of a call with those traits. */
void flow_lend(const Flow *flow, const Term *name, unsigned traits, Path *paths);
void flow_lend_to_loop(Flow *flow, const Term *loop, Path *paths);
void flow_note_method_call(Flow *flow, const Term *call, Path *paths);
void flow_follow_locks(Flow *flow, const Term *call, unsigned traits, Path *paths);
void flow_note_released(const Flow *flow, const Term *pointer, const Term *origin, Path *paths);
/* After a macro that stands as a statement, and may change variables that it does not name. */
void flow_forget_for_macro(const Flow *flow, Path *paths);
/* At a jump: marks what is still held. */
void flow_check_held(Flow *flow, Term *jump, Path *paths);

bool flow_leaks(Flow *flow, const Term *jump, const Belief *belief);
bool flow_stays_locked(Flow *flow, const Term *jump, const Belief *belief);
/* Where a `goto` leads; 0 if its label is not known. */
uint32_t flow_label_offset(Flow *flow, const Term *jump);

static inline unsigned flow_traits(Flow *flow, const Term *term) {
    return callee_traits(flow->callees, term);
}

static inline Str flow_function_name(const Flow *flow) {
    const Term *name = term_part(flow->function, AS_KEY);
    return term_text(flow->code, name != no_term ? name : term_part(flow->function, AS_NAME));
}

static inline bool flow_is_early(const Flow *flow, const Term *jump) {
    return term_enclosing(jump, TERM_IF)->span.start > flow->function->span.start;
}

static inline Storage storage_of(const Variable *variable) {
    return (Storage)1 << variable->number % 63;
}

static inline Belief belief_in(Topic topic, BeliefKind kind, const Term *origin) {
    return (Belief){topic.reads, origin, topic.key, .kind = (uint8_t)kind, .divides = kind >= IS_UNSET};
}
