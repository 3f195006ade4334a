#include "analyzers/syntax/flatten.h"

#include <tree_sitter/api.h>

#include "analyzers/syntax/tree_sitter/subtrees.h"

typedef struct {
    Syntax *syntax;
    const RoleTable *roles;
    Arena *arena;
    NodeId parent, previous;
    uint32_t depth; /* of the children of `parent` */
    bool has_errors;
} Walk;

static void climb_to(Walk *walk, uint32_t depth) {
    for (; walk->depth > depth; walk->depth--) {
        Node *finished = &walk->syntax->nodes[walk->parent];
        finished->after = walk->syntax->count;
        walk->previous = walk->parent;
        walk->parent = finished->parent;
    }
}

/* Returns false if the node is left out of the tree. */
static bool add_node(void *context, const TreeNode *node) {
    Walk *walk = context;
    Syntax *syntax = walk->syntax;
    Span span = {node->start, node->end};
    if (walk->has_errors && (node->is_error || node->is_missing))
        array_push(walk->arena, syntax->errors, span);
    if (roles_is_comment(walk->roles, node->symbol)) {
        array_push(walk->arena, syntax->comments, span);
        return false;
    }
    if (node->is_extra && !node->is_error && !node->has_children)
        return false;
    climb_to(walk, node->depth);
    NodeId id = syntax->count++;
    syntax->nodes[id] = (Node){.span = span,
                               .parent = walk->parent,
                               .previous = walk->previous,
                               .after = id + 1,
                               .symbol = node->symbol,
                               .field = (uint8_t)node->field,
                               .is_named = node->is_named};
    walk->previous = node->has_children ? NO_NODE : id;
    walk->parent = node->has_children ? id : walk->parent;
    walk->depth += node->has_children;
    return true;
}

void flatten_tree(Syntax *syntax, const TSTree *tree, const RoleTable *roles, Arena *arena) {
    TSNode root = ts_tree_root_node(tree);
    Walk walk = {syntax, roles, arena, NO_NODE, NO_NODE, 0, ts_node_has_error(root)};
    syntax->nodes = arena_take(arena, ((size_t)ts_node_descendant_count(root) + 2) * sizeof(Node));
    syntax->nodes[NO_NODE] = (Node){0};
    syntax->count = ROOT_NODE;
    subtrees_visit(tree, add_node, &walk);
    climb_to(&walk, 0);
    if (walk.has_errors && syntax->errors.count == 0) /* a missing token of a hidden kind */
        array_push(arena, syntax->errors, (Span){ts_node_start_byte(root), ts_node_start_byte(root)});
}
