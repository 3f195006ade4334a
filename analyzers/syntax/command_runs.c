#include "analyzers/syntax/command_runs.h"

enum { SHORTEST_RUN = 4, LONGEST_CALLEE = 100 };

static Str first_word(const Syntax *syntax, NodeId command) {
    Str text = node_text(syntax, command);
    size_t size = 0;
    while (size < min_size(text.size, LONGEST_CALLEE) && !is_space(text.data[size]))
        size++;
    return str_slice(text, 0, size);
}

static bool repeats(const Syntax *syntax, NodeId command, NodeId other) {
    return node_has(syntax, other, ROLE_COMMAND) &&
           str_equal(first_word(syntax, command), first_word(syntax, other));
}

static void add_runs_in(Outline *outline, const Syntax *syntax, NodeId block, Arena *arena) {
    for (NodeId first = node_first_named(syntax, block), last; first; first = node_next_named(syntax, last)) {
        uint32_t length = 1;
        last = first;
        for (; node_has(syntax, first, ROLE_COMMAND) && repeats(syntax, first, node_next_named(syntax, last));
             length++)
            last = node_next_named(syntax, last);
        Span span = {syntax->nodes[first].span.start, syntax->nodes[last].span.end};
        if (length >= SHORTEST_RUN)
            array_push(arena, outline->regions, (Region){REGION_COLLECTION, span});
    }
}

void command_runs_collect(Outline *outline, const Syntax *syntax, Arena *arena) {
    for (NodeId id = ROOT_NODE; id < syntax->count; id++)
        if (node_has(syntax, id, ROLE_COMMANDS))
            add_runs_in(outline, syntax, id, arena);
}
