/* Finds the notes that people leave for later, at most one on a line. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"
#include "base/utf8.h"

enum { LONGEST_TEXT = 100 };

/* Anywhere but at the start of the line, a marker is only a word unless ":" or "(" follows it. */
static bool is_marker(Str word, Str after, bool starts_line) {
    bool is_labelled = str_starts(after, ":") || str_starts(after, "(");
    if (str_in(word, "TODO FIXME XXX HACK"))
        return starts_line || (is_labelled && !str_is(word, "XXX"));
    bool has_tag = word.data[-1] == '@'; /* a comment never starts with a word */
    return starts_line && (is_labelled || has_tag) && str_in(word, "todo Todo ToDo fixme Fixme FixMe");
}

static size_t find_marker(Str line) {
    bool starts_line = true;
    for (size_t start = 0, end = 0; start < line.size; start = end + 1) {
        for (end = start; end < line.size && is_word_byte(line.data[end]);)
            end++;
        size_t size = end - start;
        if (size >= 3 && size <= 5 && is_among(line.data[start], "TtFfXH") &&
            is_marker(str_slice(line, start, end), str_from(line, end), starts_line))
            return start;
        starts_line &= size == 0;
    }
    return line.size;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    ColumnCursor cursor = {0};
    for (size_t i = 0; i < outline->comments.count; i++) {
        Span comment = outline->comments.items[i];
        for (LineWalk walk = line_walk(outline, comment, outline_line(outline, comment.start));
             line_walk_next(&walk);) {
            Str note = str_from(walk.text, find_marker(walk.text));
            if (note.size == 0)
                continue;
            Todo todo = {walk.line,
                         outline_column(outline, &cursor, (uint32_t)(note.data - outline->text.data)),
                         facts_add_text(facts, utf8_prefix(without_comment_end(note), LONGEST_TEXT), arena)};
            array_push(arena, facts->todos, todo);
        }
    }
}

const Analyzer analyzer_todo = {.measure = measure};
