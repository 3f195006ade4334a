#include "model/embedding.h"

#include "base/utf8.h"

/* The bytes with which JSON writes the character at the start of `text`. */
static size_t written_size(Str text) {
    enum { ESCAPE_SIZE = 6 };
    size_t size = 1;
    if (str_starts(text, "\\u"))
        size = text.size > 3 && is_among(text.data[2], "dD") && is_among(text.data[3], "89abAB")
                   ? 2 * ESCAPE_SIZE
                   : ESCAPE_SIZE;
    else if (text.data[0] == '\\')
        size = 2;
    while (size < text.size && (text.data[size] & 0xC0) == 0x80)
        size++;
    return min_size(size, text.size);
}

size_t embedding_skip(Str file, size_t offset, size_t characters) {
    for (; characters > 0 && offset < file.size && file.data[offset] != '"'; characters--)
        offset += written_size(str_from(file, offset));
    return offset;
}

Place embedding_place(const Embedding *embedding, Place place) {
    if (embedding->origins.count == 0 || place.line == 0)
        return place;
    LineOrigin origin = embedding->origins.items[min_size(place.line, embedding->origins.count) - 1];
    size_t end = embedding_skip(embedding->file, origin.offset,
                                place.column - min_size(place.column, origin.unwritten + 1));
    uint32_t column = origin.column + (uint32_t)utf8_length(str_slice(embedding->file, origin.offset, end));
    return (Place){origin.line, place.column ? column : 0};
}

static void move(const Embedding *embedding, uint32_t *line, uint32_t *column) {
    Place place = embedding_place(embedding, (Place){*line, column ? *column : 0});
    *line = place.line;
    if (column)
        *column = place.column;
}

static void move_line(const Embedding *embedding, uint32_t *line) {
    move(embedding, line, NULL);
}

static void move_definitions(const Embedding *embedding, Facts *facts) {
    for (FunctionFacts *it = facts->functions.items; it != array_end(facts->functions); it++) {
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->start_line);
        move_line(embedding, &it->end_line);
        move_line(embedding, &it->signature_line);
    }
    for (ClassFacts *it = facts->classes.items; it != array_end(facts->classes); it++) {
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->start_line);
        move_line(embedding, &it->end_line);
    }
    for (ImportFacts *it = facts->imports.items; it != array_end(facts->imports); it++) {
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->statement_line);
    }
    for (UseFacts *it = facts->uses.items; it != array_end(facts->uses); it++) {
        it->end_column = embedding_place(embedding, (Place){it->line, it->end_column}).column;
        move(embedding, &it->line, &it->column);
    }
}

static void move_remarks(const Embedding *embedding, Facts *facts) {
    for (Todo *it = facts->todos.items; it != array_end(facts->todos); it++)
        move(embedding, &it->line, &it->column);
    for (Suppression *it = facts->suppressions.items; it != array_end(facts->suppressions); it++) {
        uint32_t first = embedding_place(embedding, (Place){it->line - it->reaches_back}).line;
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->last_line);
        it->reaches_back = it->line - first;
    }
    for (DeadFacts *it = facts->dead_code.items; it != array_end(facts->dead_code); it++) {
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->end_line);
        move_line(embedding, &it->cause_line);
    }
    for (BugFacts *it = facts->bugs.items; it != array_end(facts->bugs); it++) {
        move(embedding, &it->line, &it->column);
        move(embedding, &it->end_line, &it->end_column);
        move_line(embedding, &it->related_line);
        it->insertion = 0; /* its text would need escapes */
    }
}

static void move_lines(const Embedding *embedding, Facts *facts) {
    move_line(embedding, &facts->file.first_error_line);
    move_line(embedding, &facts->file.first_lost_line);
    for (size_t i = 0; i < facts->token_lines.count; i++)
        move_line(embedding, &facts->token_lines.items[i].line);
    for (size_t i = 0; i < facts->inert_lines.count; i++)
        move_line(embedding, &facts->inert_lines.items[i].line);
    for (size_t i = 0; i < facts->exports.count; i++)
        move_line(embedding, &facts->exports.items[i].line);
    for (size_t i = 0; i < facts->tests.count; i++)
        move_line(embedding, &facts->tests.items[i].line);
    for (size_t i = 0; i < facts->checks.count; i++)
        move_line(embedding, &facts->checks.items[i].line);
    for (size_t i = 0; i < facts->probes.count; i++)
        move_line(embedding, &facts->probes.items[i]);
}

void embedding_relocate(const Embedding *embedding, Facts *facts) {
    LineCounts *lines = &facts->file.lines;
    lines->blank = embedding->lines - (uint32_t)min_size(embedding->lines, lines->code + lines->comment);
    lines->total = 0;
    for (Str rest = embedding->file, line; str_split(&rest, '\n', &line);)
        lines->total++;
    facts->file.is_embedded = true;
    facts->cells = embedding->cells;
    if (embedding->origins.count == 0)
        return;
    move_definitions(embedding, facts);
    move_remarks(embedding, facts);
    move_lines(embedding, facts);
}

void embedding_relocate_matches(const Embedding *embedding, Facts *found) {
    for (MatchFacts *it = found->matches.items; it != array_end(found->matches); it++) {
        move(embedding, &it->line, &it->column);
        move_line(embedding, &it->end_line);
        move_line(embedding, &it->quoted_lines.start);
        move_line(embedding, &it->quoted_lines.end);
    }
}
