/* A walk over the nodes that a tree-sitter cursor would visit, in under half its time. It reads the private
 * structures of the pinned runtime, and a test holds it to the cursor. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct TSTree;

typedef struct {
    uint32_t start, end;
    uint32_t depth; /* 0 for the root */
    uint16_t symbol, field;
    bool is_named, is_extra, is_error, is_missing, has_children;
} TreeNode;

/* Returns whether to visit the node's children. */
typedef bool TreeVisitor(void *context, const TreeNode *node);

/* Visits parents before their children. Its memory comes from tree-sitter's allocator. */
void subtrees_visit(const struct TSTree *tree, TreeVisitor *visit, void *context);
