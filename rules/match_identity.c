#include "rules/match_identity.h"

#include "base/hash.h"

enum { CONTEXT_SIZE = 200 };

uint32_t match_signature(Str text) {
    size_t size = 0;
    while (size < min_size(text.size, CONTEXT_SIZE) && is_word_byte(text.data[size]))
        size++;
    return (uint32_t)hash_str(str_slice(text, 0, size));
}

uint64_t match_body(const Outline *outline, Span span) {
    uint32_t offset = span.start, line = outline_line(outline, offset);
    size_t end = line < outline->line_starts.count ? outline->line_starts.items[line] : outline->text.size;
    size_t start = max_size(outline->line_starts.items[line - 1], offset - min_size(offset, CONTEXT_SIZE));
    return hash_without_spaces(str_slice(outline->text, start, min_size(end, (size_t)offset + CONTEXT_SIZE)));
}
