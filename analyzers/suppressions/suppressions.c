/* Finds the `assay-ignore` comments, and how far each reaches. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"
#include "analyzers/suppressions/comment_reach.h"
#include "base/buffer.h"
#include "base/utf8.h"

#define MARKER "assay-ignore"

enum { LONGEST_TEXT = 300 };

typedef enum { FORM_PLAIN, FORM_FILE, FORM_START, FORM_END, FORM_COUNT } Form;

static const char *const markers[FORM_COUNT] = {MARKER, MARKER "-file", MARKER "-start", MARKER "-end"};

typedef struct {
    Facts *facts;
    const Outline *outline;
    ColumnCursor cursor;
    IndexList open; /* the ranges that have not ended */
    Arena *arena;
} Reader;

static Str rule_list(Str text, Arena *arena) {
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        bool separates = is_space(text.data[i]) || text.data[i] == ',';
        if (!separates || (list.size && list.data[list.size - 1] != ' '))
            buffer_add_byte(&list, (char)(separates ? ' ' : text.data[i]));
    }
    Str joined = str_replace(arena, str_trim(buffer_str(&list)), " <=", "<=");
    return str_replace(arena, joined, "<= ", "<=");
}

static bool take_marker(Str *text, Form *form) {
    while (text->size && strchr("/*#!{ \t", text->data[0]))
        *text = str_from(*text, 1);
    *form = FORM_END;
    while (*form > FORM_PLAIN && !str_starts(*text, markers[*form]))
        --*form;
    if (!str_starts(*text, MARKER))
        return false;
    *text = str_from(*text, strlen(markers[*form]));
    return text->size == 0 || is_space(text->data[0]) || text->data[0] == ':';
}

static bool is_like_rule_id(Str word) {
    size_t size = 0;
    while (size < word.size && (is_word_byte(word.data[size]) || is_among(word.data[size], "-/.<=")))
        size++;
    return size == word.size &&
           (str_contains(word, "-") || str_contains(word, "/") || str_is(word, "secret"));
}

/* `assay-ignore: function-length` names a rule as `noqa` does. A hyphened word that starts a sentence does
 * not. */
static Str take_leading_rules(Str *text) {
    Str all = str_trim(*text), word;
    size_t end = min_size(min_size(str_find(all, ":"), str_find(all, " -")), str_find(all, " ("));
    Str list = str_slice(all, 0, end);
    for (Str rest = list; str_split(&rest, ',', &word);)
        for (Str part; str_split(&word, ' ', &part);)
            if (part.size && !is_like_rule_id(part))
                return str_of("");
    *text = str_from(all, end);
    while (text->size && is_among(text->data[0], ":- "))
        *text = str_from(*text, 1);
    return list;
}

static void end_range(Reader *reader, uint32_t line) {
    if (reader->open.count == 0)
        return;
    Suppression *range = &reader->facts->suppressions.items[reader->open.items[--reader->open.count]];
    range->last_line = line;
    range->is_unclosed = false;
}

static void read_comment(Reader *reader, Span comment) {
    const Outline *outline = reader->outline;
    Arena *arena = reader->arena;
    for (LineWalk walk = line_walk(outline, comment, outline_line(outline, comment.start));
         line_walk_next(&walk);) {
        Str rest = utf8_prefix(without_comment_end(walk.text), LONGEST_TEXT), rules = {"", 0};
        Form form = FORM_PLAIN;
        if (!take_marker(&rest, &form))
            continue;
        if (form == FORM_END) {
            end_range(reader, walk.line);
            continue;
        }
        str_split(&rest, ':', &rules);
        if (str_trim(rules).size == 0)
            rules = take_leading_rules(&rest);
        Suppression suppression = {
            .line = walk.line,
            .column =
                outline_column(outline, &reader->cursor, (uint32_t)(walk.text.data - outline->text.data)),
            .last_line = form == FORM_FILE ? 0 : comment_reach(outline, comment, walk.line),
            .is_unclosed = form == FORM_START};
        suppression.rules = facts_add_text(reader->facts, rule_list(rules, arena), arena);
        suppression.reason = facts_add_text(reader->facts, str_trim(rest), arena);
        if (form == FORM_START)
            array_push(arena, reader->open, (uint32_t)reader->facts->suppressions.count);
        array_push(arena, reader->facts->suppressions, suppression);
    }
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Reader reader = {facts, outline, .arena = arena};
    for (size_t i = 0; i < outline->comments.count; i++)
        if (str_contains(outline_text(outline, outline->comments.items[i]), MARKER))
            read_comment(&reader, outline->comments.items[i]);
}

/* Such a comment covers its own line, and the next one too if it stands alone. */
void suppressions_find_in_text(Facts *facts, const Outline *lines, Arena *arena) {
    Reader reader = {facts, lines, .arena = arena};
    Str rest = lines->text, line;
    while (str_split(&rest, '\n', &line)) {
        size_t marker = str_find(line, MARKER), count = facts->suppressions.count;
        Str before = str_trim(str_slice(line, 0, marker));
        if (marker == line.size || !before.size || !is_among(before.data[before.size - 1], "#/*;-"))
            continue;
        uint32_t start = (uint32_t)(line.data - lines->text.data);
        read_comment(&reader, (Span){start + (uint32_t)marker,
                                     start + (uint32_t)(str_find(line, "-->") > marker ? str_find(line, "-->")
                                                                                       : line.size)});
        if (facts->suppressions.count > count && array_last(facts->suppressions).last_line)
            array_last(facts->suppressions).last_line += before.size <= strlen("<!--");
    }
}

const Analyzer analyzer_suppressions = {.measure = measure};
