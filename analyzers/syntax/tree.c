#include "analyzers/syntax/tree.h"

#include <tree_sitter/api.h>

#include "analyzers/syntax/parser.h"
#include "base/map.h"

typedef struct {
    const TSTree *masked, *verbatim; /* NULL until they are parsed */
} Part;

struct Tree {
    const Language *language;
    Outline outline;
    bool has_outline, is_parsing, is_malformed, is_foreign;
    Parser parser;
    Error failure; /* the parser's, which lasts */
    Array(Part) parts;
    Map part_numbers;
    TreeNodes nodes;
    Arena *arena, *heap;
};

static void open_host(Tree *tree) {
    Embedding *embedding = arena_new(tree->arena, Embedding, 1);
    const Language *guest = NULL;
    *embedding = (Embedding){.file = tree->outline.text, .names.arena = tree->arena};
    tree->is_malformed = !tree->language->find_code(&guest, embedding, tree->arena, &tree->failure);
    tree->is_foreign = !tree->is_malformed && !guest;
    if (tree->is_foreign)
        error_set(&tree->failure, "its code is in a language that assay does not read");
    if (tree->is_malformed || tree->is_foreign)
        return;
    tree->language = guest;
    tree->outline = (Outline){embedding->code, .embedding = embedding};
}

Tree *tree_open(const Language *language, Str text, Arena *arena, Arena *parser_heap) {
    Tree *tree = arena_new(arena, Tree, 1);
    tree->language = language;
    tree->outline.text = text;
    tree->arena = tree->part_numbers.arena = arena;
    tree->heap = parser_heap;
    if (language->find_code)
        open_host(tree);
    return tree;
}

void tree_close(Tree *tree) {
    if (tree->is_parsing)
        parser_close(&tree->parser);
    tree->is_parsing = false;
    tree->parts.count = 0;
    tree->part_numbers = (Map){.arena = tree->arena};
}

const Language *tree_language(const Tree *tree) {
    return tree->language;
}

Str tree_text(const Tree *tree) {
    return tree->outline.text;
}

const struct Embedding *tree_embedding(const Tree *tree) {
    return tree->outline.embedding;
}

bool tree_is_foreign(const Tree *tree) {
    return tree->is_foreign;
}

const Outline *tree_lines(Tree *tree) {
    if (tree->outline.line_starts.count == 0)
        outline_find_lines(&tree->outline, tree->arena);
    return &tree->outline;
}

static bool start_parser(Tree *tree) {
    tree->is_parsing = !tree->is_malformed && !tree->is_foreign;
    return tree->is_parsing &&
           parser_open(&tree->parser, tree->language, tree_text(tree).size, tree->heap, &tree->failure);
}

static Part *part_at(Tree *tree, Span part) {
    size_t number = map_index(&tree->part_numbers, (uint64_t)part.start << 32 | part.end, tree->parts.count);
    if (number == tree->parts.count)
        array_push(tree->arena, tree->parts, (Part){0});
    return &tree->parts.items[number];
}

static bool read_outline(Tree *tree) {
    tree_close(tree);
    return start_parser(tree) && outline_read(&tree->outline, &tree->parser, tree_text(tree), tree->arena);
}

/* The fallback must parse all of the file, or the errors would be named in a dialect that it is not in. */
static bool read_any_dialect(Tree *tree) {
    const Language *first = tree->language;
    if (!read_outline(tree))
        return false;
    if (!first->fallback || tree->outline.errors.count == 0)
        return true;
    tree->language = first->fallback;
    if (read_outline(tree) && tree->outline.errors.count == 0)
        return true;
    tree->language = first;
    return read_outline(tree);
}

bool tree_outline(const Outline **out, Tree *tree, Error *err) {
    *out = &tree->outline;
    if (tree->has_outline)
        return true;
    tree->has_outline = read_any_dialect(tree);
    if (tree->has_outline && tree->parser.first)
        part_at(tree, (Span){0, (uint32_t)tree_text(tree).size})->masked = tree->parser.first;
    else
        tree_close(tree);
    return tree->has_outline || fail(err, "%s", tree->failure.message);
}

bool tree_parse(const TSTree **out, Tree *tree, Span part, bool needs_comments, Error *err) {
    bool is_ready = tree->is_parsing ? !tree->parser.stopped : start_parser(tree);
    bool is_verbatim = needs_comments && tree->language->mask;
    const TSTree **slot = is_verbatim ? &part_at(tree, part)->verbatim : &part_at(tree, part)->masked;
    Str text = outline_text(&tree->outline, part);
    if (!*slot && is_ready)
        *slot = parser_parse(&tree->parser,
                             is_verbatim ? text : parser_masked(tree->language, text, tree->arena));
    *out = *slot;
    return *out || fail(err, "%s", tree->failure.message);
}

static void add_node(Tree *tree, const TSTreeCursor *cursor, uint32_t parent) {
    TSNode node = ts_tree_cursor_current_node(cursor);
    array_push(tree->arena, tree->nodes,
               (AssayNode){.kind = ts_node_type(node),
                           .field = ts_tree_cursor_current_field_name(cursor),
                           .span = {ts_node_start_byte(node), ts_node_end_byte(node)},
                           .parent = parent,
                           .after = (uint32_t)tree->nodes.count + 1,
                           .is_named = ts_node_is_named(node),
                           .is_error = ts_node_is_error(node) || ts_node_is_missing(node)});
}

static void list_nodes(Tree *tree, const TSTree *whole) {
    TSTreeCursor cursor = ts_tree_cursor_new(ts_tree_root_node(whole));
    uint32_t parent = ASSAY_NONE;
    do {
        add_node(tree, &cursor, parent);
        if (ts_tree_cursor_goto_first_child(&cursor)) {
            parent = (uint32_t)tree->nodes.count - 1;
            continue;
        }
        while (!ts_tree_cursor_goto_next_sibling(&cursor) && ts_tree_cursor_goto_parent(&cursor)) {
            tree->nodes.items[parent].after = (uint32_t)tree->nodes.count;
            parent = tree->nodes.items[parent].parent;
        }
    } while (parent != ASSAY_NONE);
    ts_tree_cursor_delete(&cursor);
}

bool tree_nodes(TreeNodes *out, Tree *tree, Error *err) {
    const TSTree *whole = NULL;
    if (!tree_parse(&whole, tree, (Span){0, (uint32_t)tree_text(tree).size}, true, err))
        return false;
    if (tree->nodes.count == 0)
        list_nodes(tree, whole);
    *out = tree->nodes;
    return true;
}
