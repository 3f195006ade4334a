#include "analyzers/syntax/syntax.h"

#include <tree_sitter/api.h>

bool node_is(const Syntax *syntax, NodeId node, const char *kinds) {
    return node &&
           str_in(str_of(ts_language_symbol_name(syntax->grammar, syntax->nodes[node].symbol)), kinds);
}

NodeId node_field(const Syntax *syntax, NodeId node, const char *field) {
    for (NodeId child = node_first(syntax, node); child; child = node_next(syntax, child)) {
        uint8_t id = syntax->nodes[child].field;
        if (id && strcmp(ts_language_field_name_for_id(syntax->grammar, id), field) == 0)
            return child;
    }
    return NO_NODE;
}

NodeId node_child(const Syntax *syntax, NodeId node, const char *kinds) {
    NodeId child = node_first(syntax, node);
    while (child && !node_is(syntax, child, kinds))
        child = node_next(syntax, child);
    return child;
}

NodeId node_child_with(const Syntax *syntax, NodeId node, Roles any_of) {
    NodeId child = node_first(syntax, node);
    while (child && !node_has(syntax, child, any_of))
        child = node_next(syntax, child);
    return child;
}

static NodeId named_from(const Syntax *syntax, NodeId node) {
    while (node && !syntax->nodes[node].is_named)
        node = node_next(syntax, node);
    return node;
}

NodeId node_first_named(const Syntax *syntax, NodeId node) {
    return named_from(syntax, node_first(syntax, node));
}

NodeId node_next_named(const Syntax *syntax, NodeId node) {
    return named_from(syntax, node_next(syntax, node));
}
