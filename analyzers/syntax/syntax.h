/* A syntax tree laid out as one array in source order, so that walking it needs no recursion and
 * a node's parent and siblings are one step away. Comments are not in it. */
#pragma once

#include "base/error.h"
#include "model/outline.h"

typedef struct TSLanguage TSLanguage;
typedef uint64_t Roles;

/* Node 0 is empty and stands for "none". Every function here accepts it and may return it, so a
 * hook can follow a path through a broken parse without checking each step. */
typedef uint32_t NodeId;
enum { NO_NODE = 0, ROOT_NODE = 1 };

typedef struct {
    Roles roles;
    Span span;
    NodeId parent, previous;
    NodeId after; /* the first node that is not inside this one */
    uint16_t symbol;
    uint8_t field;
    bool is_named;
} Node;

typedef struct {
    const TSLanguage *grammar;
    Str text;
    Node *nodes;
    NodeId count;
    SpanList comments;
    SpanList errors;
} Syntax;

static inline NodeId node_parent(const Syntax *syntax, NodeId node) {
    return syntax->nodes[node].parent;
}

static inline NodeId node_previous(const Syntax *syntax, NodeId node) {
    return syntax->nodes[node].previous;
}

static inline NodeId node_first(const Syntax *syntax, NodeId node) {
    return syntax->nodes[node].after > node + 1 ? node + 1 : NO_NODE;
}

static inline NodeId node_next(const Syntax *syntax, NodeId node) {
    NodeId after = syntax->nodes[node].after;
    return after < syntax->nodes[node_parent(syntax, node)].after ? after : NO_NODE;
}

static inline bool node_has(const Syntax *syntax, NodeId node, Roles any_of) {
    return (syntax->nodes[node].roles & any_of) != 0;
}

static inline Str node_text(const Syntax *syntax, NodeId node) {
    return str_slice(syntax->text, syntax->nodes[node].span.start, syntax->nodes[node].span.end);
}

/* Whether the node's kind is one of the space-separated `kinds`. */
bool node_is(const Syntax *syntax, NodeId node, const char *kinds);
/* The first child in that field. */
NodeId node_field(const Syntax *syntax, NodeId node, const char *field);
/* The first child whose kind is one of `kinds`. */
NodeId node_child(const Syntax *syntax, NodeId node, const char *kinds);
/* The first child that has one of the roles. */
NodeId node_child_with(const Syntax *syntax, NodeId node, Roles any_of);
NodeId node_first_named(const Syntax *syntax, NodeId node);
NodeId node_next_named(const Syntax *syntax, NodeId node);
