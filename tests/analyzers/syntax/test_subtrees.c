/* The walk of tree-sitter's private structures must see what its cursor sees, in broken code too. The
 * cursor's tree is parsed a character at a time, which the lexer's short cut leaves alone. */
#include "support.h"

#include <tree_sitter/api.h>

#include "analyzers/languages/languages.h"
#include "analyzers/syntax/language.h"
#include "analyzers/syntax/parser_heap.h"
#include "analyzers/syntax/tree_sitter/subtrees.h"
#include "base/file.h"

enum { ROUNDS = 40, SEED_LIMIT = 1024 * 1024 };

static const struct Case {
    const char *extension;
} cases[] = {{"c"},   {"cc"}, {"cs"}, {"go"}, {"java"}, {"js"}, {"kt"},
             {"php"}, {"py"}, {"rb"}, {"rs"}, {"sh"},   {"ts"}, {"tsx"}};

typedef struct {
    TSTreeCursor cursor;
    uint64_t random; /* 0 to enter every node */
    bool has_ended;
} Follower;

static void assert_same(const TreeNode *seen, const TSTreeCursor *cursor) {
    TSNode node = ts_tree_cursor_current_node(cursor);
    assert_int_equal(seen->start, ts_node_start_byte(node));
    assert_int_equal(seen->end, ts_node_end_byte(node));
    assert_int_equal(seen->depth, ts_tree_cursor_current_depth(cursor));
    assert_int_equal(seen->symbol, ts_node_symbol(node));
    assert_int_equal(seen->field, ts_tree_cursor_current_field_id(cursor));
    assert_int_equal(seen->is_named, ts_node_is_named(node));
    assert_int_equal(seen->is_extra, ts_node_is_extra(node));
    assert_int_equal(seen->is_error, ts_node_is_error(node));
    assert_int_equal(seen->is_missing, ts_node_is_missing(node));
    assert_int_equal(seen->has_children, ts_node_child_count(node) > 0);
}

static bool follow(void *context, const TreeNode *seen) {
    Follower *follower = context;
    assert_false(follower->has_ended);
    assert_same(seen, &follower->cursor);
    bool enters = !follower->random || next_random(&follower->random, 16) != 0;
    if (enters && ts_tree_cursor_goto_first_child(&follower->cursor))
        return true;
    while (!follower->has_ended && !ts_tree_cursor_goto_next_sibling(&follower->cursor))
        follower->has_ended = !ts_tree_cursor_goto_parent(&follower->cursor);
    return enters;
}

static const char *read_character(void *payload, uint32_t offset, TSPoint position, uint32_t *size) {
    const Str *text = payload;
    Str rest = str_from(*text, min_size(offset, text->size));
    (void)position;
    for (*size = rest.size > 0; *size < rest.size && (rest.data[*size] & 0xC0) == 0x80;)
        ++*size;
    return rest.data;
}

static void compare_walks(const Language *language, Str text, uint64_t skipping) {
    Arena heap = {0};
    parser_heap_open(&heap);
    TSParser *parser = ts_parser_new();
    assert_true(ts_parser_set_language(parser, language->grammar()));
    TSTree *tree = ts_parser_parse_string(parser, NULL, text.data, (uint32_t)text.size);
    TSTree *plain = ts_parser_parse(parser, NULL, (TSInput){&text, read_character, TSInputEncodingUTF8});
    Follower follower = {ts_tree_cursor_new(ts_tree_root_node(plain)), skipping, false};
    subtrees_visit(tree, follow, &follower);
    assert_true(follower.has_ended);
    parser_heap_close();
    arena_free(&heap);
}

static void test_walk(void **state) {
    const struct Case *row = *state;
    const Language *language = language_hint(arena_printf(&test_arena, "a.%s", row->extension)).language;
    FileContents seed;
    const char *path = arena_printf(&test_arena, SEEDS "/%s.seed", row->extension);
    assert_int_equal(file_read(&seed, path, SEED_LIMIT, &test_arena), 0);
    compare_walks(language, str_of(""), 0);
    uint64_t random = 1;
    Str text = str_of(arena_printf(&test_arena, "%.*s\r\né = \"a→b\" \xff;", STR_ARG(seed.bytes)));
    for (uint64_t round = 0; round < ROUNDS; round++) {
        compare_walks(language, text, round % 2 ? round : 0);
        text = mutated(text, &random);
    }
}

int main(void) {
    return RUN_ROWS(test_walk, cases);
}
