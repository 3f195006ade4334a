#include "analyzers/syntax/decisions.h"

/* What a node takes from its parent and hands to its children. */
typedef struct {
    NodeId node;
    uint32_t level, in_switch;
    uint32_t expression; /* the frame of the logical expression that the node is part of, or NO_INDEX */
    Roles last_operator; /* in that frame only */
} Frame;

typedef struct {
    const Syntax *syntax;
    DecisionList *list;
    Array(Frame) stack;
    Arena *arena;
} Walk;

static const struct {
    Roles role;
    DecisionKind kind;
} kinds_by_role[] = {
    {ROLE_IF, DECISION_IF},         {ROLE_ELSE_IF, DECISION_ELSE_IF},
    {ROLE_ELSE, DECISION_ELSE},     {ROLE_CONDITIONAL, DECISION_CONDITIONAL},
    {ROLE_LOOP, DECISION_LOOP},     {ROLE_SWITCH, DECISION_SWITCH},
    {ROLE_CASE, DECISION_CASE},     {ROLE_CATCH, DECISION_CATCH},
    {ROLE_CLAUSE, DECISION_CLAUSE}, {ROLE_DEFAULTING, DECISION_DEFAULTING},
    {ROLE_JUMP, DECISION_JUMP},
};

#define DECIDING_ROLES                                                                                       \
    (ROLE_IF | ROLE_ELSE_IF | ROLE_ELSE | ROLE_CONDITIONAL | ROLE_LOOP | ROLE_SWITCH | ROLE_CASE |           \
     ROLE_CATCH | ROLE_CLAUSE | ROLE_DEFAULTING | ROLE_JUMP)

/* The node's roles, once `else` and what follows it are read together. */
static Roles effective_roles(const Syntax *syntax, NodeId node) {
    Roles roles = syntax->nodes[node].roles;
    if (node_has(syntax, node_previous(syntax, node), ROLE_ELSE))
        return roles & ROLE_IF ? (roles & ~ROLE_IF) | ROLE_ELSE_IF : roles | ROLE_BODY;
    if ((roles & ROLE_ELSE) && node_has(syntax, node_next(syntax, node), ROLE_IF))
        return roles & ~ROLE_ELSE;
    return roles;
}

static Frame enter(const Walk *walk, NodeId node, Roles roles) {
    Frame frame = array_last(walk->stack);
    const Node *parent = &walk->syntax->nodes[frame.node];
    frame.node = node;
    frame.last_operator = 0;
    if (roles & ROLE_BODY) {
        frame.level++;
        frame.in_switch = parent->roles & ROLE_SWITCH ? parent->span.start : frame.in_switch;
    }
    if (!(roles & (ROLE_LOGIC | ROLE_PARENTHESES | ROLE_AND | ROLE_OR)))
        frame.expression = NO_INDEX;
    else if (frame.expression == NO_INDEX)
        frame.expression = (uint32_t)walk->stack.count;
    return frame;
}

static void add(Walk *walk, const Frame *frame, DecisionKind kind) {
    const Node *node = &walk->syntax->nodes[frame->node];
    Span span = node->span;
    if (!node->is_named) /* a keyword stands for the rest of its construct */
        span.end = walk->syntax->nodes[node->parent].span.end;
    array_push(walk->arena, *walk->list, (Decision){kind, span, frame->level, frame->in_switch, NO_INDEX});
}

static void add_decisions(Walk *walk, const Frame *frame, Roles roles) {
    Roles logic = roles & (ROLE_AND | ROLE_OR);
    if (logic) {
        Roles *last = &walk->stack.items[frame->expression].last_operator;
        add(walk, frame, *last == logic ? DECISION_LOGIC_MORE : DECISION_LOGIC_START);
        *last = logic;
    }
    for (size_t i = 0; (roles & DECIDING_ROLES) && i < COUNT(kinds_by_role); i++)
        if (roles & kinds_by_role[i].role)
            add(walk, frame, kinds_by_role[i].kind);
}

void decisions_collect(DecisionList *list, const Syntax *syntax, Arena *arena) {
    Walk walk = {.syntax = syntax, .list = list, .arena = arena};
    array_push(arena, walk.stack, (Frame){ROOT_NODE, 0, NO_INDEX, NO_INDEX, 0});
    for (NodeId node = ROOT_NODE + 1; node < syntax->count; node++) {
        if (!syntax->nodes[node].roles && !node_first(syntax, node))
            continue;
        while (array_last(walk.stack).node != node_parent(syntax, node))
            walk.stack.count--;
        Roles roles = effective_roles(syntax, node);
        Frame frame = enter(&walk, node, roles);
        if (roles & ROLE_FUNCTION)
            frame = (Frame){node, 0, NO_INDEX, NO_INDEX, 0};
        array_push(arena, walk.stack, frame);
        add_decisions(&walk, &frame, roles);
    }
}
