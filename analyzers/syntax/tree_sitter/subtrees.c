#include "analyzers/syntax/tree_sitter/subtrees.h"

/* tree-sitter's private headers. Their macros clash with those of base/, which therefore stays out. */
#include <src/language.h>
#include <src/tree.h>

/* A subtree whose children are being read. It need not be a visible node. */
typedef struct {
    const Subtree *next, *end;
    uint32_t offset; /* of the padding before `next` */
    uint32_t depth;  /* of the visible nodes among the children */
    uint32_t place;  /* of `next` in the production, which has no extras */
    uint16_t production;
    TSFieldId field; /* what a hidden subtree hands down */
} Level;

typedef struct {
    const TSLanguage *grammar;
    Array(Level) outer;
    Level level;
    TreeVisitor *visit;
    void *context;
} Walk;

static TSFieldId field_of_next(const TSLanguage *grammar, const Level *level) {
    const TSFieldMapEntry *entry, *end;
    for (ts_language_field_map(grammar, level->production, &entry, &end); entry != end; entry++)
        if (entry->child_index == level->place && !entry->inherited)
            return entry->field_id;
    return level->field;
}

static bool report(const Walk *walk, Subtree subtree, TSSymbol alias, TSFieldId field, uint32_t end) {
    TSSymbol symbol = alias ? alias : ts_subtree_symbol(subtree);
    bool is_error = symbol == ts_builtin_sym_error;
    TreeNode node = {.start = end - ts_subtree_size(subtree).bytes,
                     .end = end,
                     .depth = walk->level.depth,
                     .symbol = is_error ? symbol : walk->grammar->public_symbol_map[symbol],
                     .field = field,
                     .is_named =
                         alias ? walk->grammar->symbol_metadata[alias].named : ts_subtree_named(subtree),
                     .is_extra = ts_subtree_extra(subtree),
                     .is_error = is_error,
                     .is_missing = ts_subtree_missing(subtree),
                     .has_children = ts_subtree_visible_child_count(subtree) > 0};
    return walk->visit(walk->context, &node);
}

static void step(Walk *walk) {
    Level *level = &walk->level;
    Subtree subtree = *level->next++;
    uint32_t offset = level->offset;
    level->offset += ts_subtree_padding(subtree).bytes + ts_subtree_size(subtree).bytes;
    TSSymbol alias = 0;
    TSFieldId field = 0;
    if (!ts_subtree_extra(subtree)) {
        alias = ts_language_alias_at(walk->grammar, level->production, level->place);
        field = field_of_next(walk->grammar, level);
        level->place++;
    }
    bool is_visible = alias || ts_subtree_visible(subtree) || level->depth == 0;
    if (is_visible && !report(walk, subtree, alias, field, level->offset))
        return;
    if (ts_subtree_visible_child_count(subtree) == 0)
        return;
    if (level->next != level->end)
        array_push(&walk->outer, *level);
    const Subtree *children = ts_subtree_children(subtree);
    *level = (Level){.next = children,
                     .end = children + subtree.ptr->child_count,
                     .offset = offset,
                     .depth = level->depth + is_visible,
                     .production = subtree.ptr->production_id,
                     .field = is_visible ? 0 : field};
}

void subtrees_visit(const TSTree *tree, TreeVisitor *visit, void *context) {
    Walk walk = {tree->language, array_new(), {&tree->root, &tree->root + 1}, visit, context};
    while (walk.level.next != walk.level.end || walk.outer.size) {
        if (walk.level.next == walk.level.end)
            walk.level = array_pop(&walk.outer);
        step(&walk);
    }
    array_delete(&walk.outer);
}
