/* The least that a review with tree-sitter could do: parse each file whole and walk its tree, on all
 * cores and with assay's allocator. The files are named in a list, one on each line. */
#include <stdatomic.h>
#include <stdio.h>
#include <tree_sitter/api.h>

#include "analyzers/languages/languages.h"
#include "analyzers/syntax/language.h"
#include "analyzers/syntax/parser_heap.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/system.h"

enum { SIZE_LIMIT = 64 * 1024 * 1024 };

typedef struct {
    StringList paths;
    Arena *heaps; /* for each worker */
    atomic_size_t nodes;
} Work;

static size_t count_nodes(TSNode root) {
    TSTreeCursor cursor = ts_tree_cursor_new(root);
    for (size_t count = 1;; count++) {
        if (ts_tree_cursor_goto_first_child(&cursor))
            continue;
        while (!ts_tree_cursor_goto_next_sibling(&cursor))
            if (!ts_tree_cursor_goto_parent(&cursor))
                return count;
    }
}

static void parse_file(void *context, size_t worker, size_t index) {
    Work *work = context;
    Arena *heap = &work->heaps[worker];
    const char *path = work->paths.items[index];
    FileContents contents;
    if (file_read(&contents, path, SIZE_LIMIT, heap) != 0)
        return;
    const Language *language = language_detect(language_hint(path), contents.bytes, heap);
    parser_heap_open(heap);
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, language->grammar());
    TSTree *tree = ts_parser_parse_string(parser, NULL, contents.bytes.data, (uint32_t)contents.bytes.size);
    work->nodes += count_nodes(ts_tree_root_node(tree));
    parser_heap_close();
}

int main(int count, char **words) {
    Arena arena = {0};
    FileContents list;
    if (count != 2 || file_read(&list, words[1], SIZE_LIMIT, &arena) != 0) {
        fputs("usage: floor LIST\n", stderr);
        return 2;
    }
    Work work = {.heaps = arena_new(&arena, Arena, system_cores())};
    for (Str line; str_split(&list.bytes, '\n', &line);)
        array_push(&arena, work.paths, str_copy(&arena, line));
    parallel_for(work.paths.count, system_cores(), parse_file, &work);
    printf("%zu files, %zu nodes\n", work.paths.count, (size_t)work.nodes);
    return 0;
}
