#include "model/outline.h"

#include "base/utf8.h"

uint32_t outline_line(const Outline *outline, uint32_t offset) {
    return (uint32_t)count_at_most(outline->line_starts.items, outline->line_starts.count, offset);
}

uint32_t outline_token_at(const Outline *outline, uint32_t offset) {
    const Token *tokens = outline->tokens.items;
    size_t low = 0, count = outline->tokens.count;
    for (; count > 1; count -= count / 2)
        low += tokens[low + count / 2 - 1].span.start < offset ? count / 2 : 0;
    return (uint32_t)(low + (count && tokens[low].span.start < offset));
}

void outline_add_error(Outline *outline, Span span, Arena *arena) {
    array_push(arena, outline->errors, span);
}

void outline_add_errors(Outline *outline, IndexList offsets, Arena *arena) {
    for (size_t i = 0; i < offsets.count; i++)
        outline_add_error(outline, (Span){offsets.items[i], offsets.items[i]}, arena);
}

uint32_t outline_column(const Outline *outline, ColumnCursor *cursor, uint32_t offset) {
    uint32_t line = outline_line(outline, offset);
    if (cursor->column == 0 || outline_line(outline, cursor->offset) != line)
        *cursor = (ColumnCursor){outline->line_starts.items[line - 1], 1};
    if (offset >= cursor->offset)
        cursor->column += (uint32_t)utf8_length(str_slice(outline->text, cursor->offset, offset));
    else
        cursor->column -= (uint32_t)utf8_length(str_slice(outline->text, offset, cursor->offset));
    cursor->offset = offset;
    return cursor->column;
}

int compare_spans(const void *left, const void *right) {
    const Span *a = left, *b = right;
    return a->start != b->start ? compare_sizes(a->start, b->start) : compare_sizes(b->end, a->end);
}

int outline_bracket_step(const Outline *outline, size_t token) {
    Str text = outline_text(outline, outline->tokens.items[token].span);
    if (outline->tokens.items[token].kind != TOKEN_OPERATOR)
        return 0;
    return (strchr("([{", text.data[text.size - 1]) != NULL) - (strchr(")]}", text.data[0]) != NULL);
}

uint32_t outline_token_indent(const Outline *outline, size_t token) {
    const Token *own = &outline->tokens.items[token];
    return own->span.start - outline->line_starts.items[own->line - 1];
}
