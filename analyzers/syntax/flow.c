/* Children come after their parent in the array, so one pass from the end sees them first. */
#include "analyzers/syntax/flow.h"

enum { LEAVES = 1, HOLDS_BREAK = 2, HOLDS_LABEL = 4, HAS_ARMS = 8, HAS_FALLBACK = 16, HAS_OPEN_ARM = 32 };

#define FLOW_ROLES (ROLE_BLOCK | ROLE_EXIT | ROLE_TAIL | ROLE_ARM | ROLE_FALLBACK | ROLE_LABEL)

typedef struct {
    const Syntax *syntax;
    uint8_t *states;
    DeadCodeList *list;
    Arena *arena;
} Flow;

bool is_last_named(const Syntax *syntax, NodeId node) {
    return !node_next_named(syntax, node);
}

static void add_dead(const Flow *flow, NodeId cause, NodeId statement, bool *is_open) {
    Span span = flow->syntax->nodes[statement].span;
    /* A `break` after a `return` is a habit that guards against later edits. */
    if (node_has(flow->syntax, statement, ROLE_HOISTED) ||
        str_in(node_text(flow->syntax, statement), "break break;"))
        return;
    if (*is_open)
        array_last(*flow->list).span.end = span.end;
    else
        array_push(flow->arena, *flow->list, (DeadCode){span, flow->syntax->nodes[cause].span});
    *is_open = true;
}

static bool run_block(const Flow *flow, NodeId block) {
    NodeId cause = NO_NODE;
    bool is_open = false;
    for (NodeId child = node_first_named(flow->syntax, block); child;
         child = node_next_named(flow->syntax, child)) {
        if (node_has(flow->syntax, child, ROLE_ENTRY) || (flow->states[child] & HOLDS_LABEL)) {
            cause = NO_NODE;
            is_open = false;
        }
        if (cause)
            add_dead(flow, cause, child, &is_open);
        else if (flow->states[child] & LEAVES)
            cause = child;
    }
    return cause != NO_NODE;
}

static bool tail_leaves(const Flow *flow, NodeId node) {
    NodeId last = NO_NODE;
    for (NodeId child = node_first_named(flow->syntax, node); child;
         child = node_next_named(flow->syntax, child))
        last = child;
    return flow->states[last] & LEAVES;
}

static bool leaves(const Flow *flow, NodeId node, Roles roles) {
    uint8_t state = flow->states[node];
    bool ends_dead = (roles & ROLE_BLOCK) && run_block(flow, node);
    if ((roles & ROLE_SWITCH) && (state & HOLDS_BREAK))
        return false;
    if (state & HAS_ARMS)
        return (state & HAS_FALLBACK) && !(state & HAS_OPEN_ARM);
    return ends_dead || (roles & ROLE_EXIT) || ((roles & ROLE_TAIL) && tail_leaves(flow, node));
}

/* What a node's parent learns from it. */
static uint8_t passed_up(uint8_t state, Roles roles) {
    unsigned passed = state & (HOLDS_LABEL | HOLDS_BREAK); /* a break may name a switch further out */
    if (roles & ROLE_ARM)
        passed |= HAS_ARMS | (state & LEAVES ? 0 : HAS_OPEN_ARM);
    return (uint8_t)(passed | (roles & ROLE_FALLBACK ? HAS_FALLBACK : 0));
}

void flow_collect(DeadCodeList *list, const Syntax *syntax, Arena *arena) {
    Flow flow = {syntax, arena_new(arena, uint8_t, syntax->count), list, arena};
    for (NodeId node = syntax->count - 1; node > ROOT_NODE; node--) {
        Roles roles = syntax->nodes[node].roles;
        if (!(roles & FLOW_ROLES) && !flow.states[node])
            continue;
        flow.states[node] |= (roles & ROLE_BREAK ? HOLDS_BREAK : 0) | (roles & ROLE_LABEL ? HOLDS_LABEL : 0);
        flow.states[node] |= leaves(&flow, node, roles) ? LEAVES : 0;
        flow.states[node_parent(syntax, node)] |= passed_up(flow.states[node], roles);
    }
    run_block(&flow, ROOT_NODE);
}
