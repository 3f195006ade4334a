/* Finds the `assay-ignore` comments, and how far each reaches. */
#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"
#include "base/buffer.h"
#include "base/utf8.h"

#define MARKER "assay-ignore"

enum { LONGEST_TEXT = 300, LONGEST_STATEMENT = 200000 };

static uint32_t indent_of(const Outline *outline, size_t token) {
    const Token *first = &outline->tokens.items[token];
    return first->span.start - outline->line_starts.items[first->line - 1];
}

static int bracket_step(const Outline *outline, size_t token) {
    Str text = outline_text(outline, outline->tokens.items[token].span);
    if (outline->tokens.items[token].kind != TOKEN_OPERATOR)
        return 0;
    return (strchr("([{", text.data[text.size - 1]) != NULL) - (strchr(")]}", text.data[0]) != NULL);
}

/* Whether the line that starts with `token` goes on with the statement whose previous line started with
 * `leader`. */
static bool continues(const Outline *outline, size_t token, size_t leader, uint32_t indent) {
    Str word = outline_text(outline, outline->tokens.items[token].span);
    bool follows_decorator =
        str_in(outline_text(outline, outline->tokens.items[leader].span), "@ # template");
    return indent_of(outline, token) > indent || follows_decorator ||
           str_in(
               word,
               "{ else elif elsif elseif except catch finally end when in rescue ensure then do fi done esac");
}

static uint32_t last_line_of(const Outline *outline, size_t token) {
    return outline_line(outline, outline->tokens.items[token].span.end - 1);
}

/* The last line of the statement or definition that starts at `first`, told by brackets and indentation. */
static uint32_t statement_end(const Outline *outline, size_t first) {
    const Token *tokens = outline->tokens.items;
    uint32_t indent = indent_of(outline, first), function = tokens[first].function;
    if (function != NO_INDEX && outline->functions.items[function].span.start == tokens[first].span.start)
        return outline_line(outline, outline->functions.items[function].span.end - 1);
    size_t at = first + 1, leader = first, end = min_size(outline->tokens.count, first + LONGEST_STATEMENT);
    for (int depth = bracket_step(outline, first); at < end && depth >= 0; at++) {
        if (depth == 0 && tokens[at].line > last_line_of(outline, at - 1)) {
            if (!continues(outline, at, leader, indent))
                break;
            leader = at;
        }
        depth += bracket_step(outline, at);
    }
    return last_line_of(outline, at - 1);
}

static uint32_t reach_of(const Outline *outline, Span comment, uint32_t line) {
    size_t next = outline_token_at(outline, comment.end);
    bool trails_code = next > 0 && last_line_of(outline, next - 1) == line;
    return trails_code || next == outline->tokens.count ? line : statement_end(outline, next);
}

static Str rule_list(Str text, Arena *arena) {
    Buffer list = {.arena = arena};
    for (size_t i = 0; i < text.size; i++) {
        bool separates = is_space(text.data[i]) || text.data[i] == ',';
        if (!separates || (list.size && list.data[list.size - 1] != ' '))
            buffer_add_byte(&list, (char)(separates ? ' ' : text.data[i]));
    }
    return str_trim(buffer_str(&list));
}

/* The marker must be the first word on its line, so that writing about it suppresses nothing. */
static bool take_marker(Str *text, bool *is_for_file) {
    while (text->size && strchr("/*#!{ \t", text->data[0]))
        *text = str_from(*text, 1);
    *is_for_file = str_starts(*text, MARKER "-file");
    if (!str_starts(*text, MARKER))
        return false;
    *text = str_from(*text, strlen(*is_for_file ? MARKER "-file" : MARKER));
    return text->size == 0 || is_space(text->data[0]) || text->data[0] == ':';
}

static bool is_like_rule_id(Str word) {
    size_t size = 0;
    while (size < word.size && (is_word_byte(word.data[size]) || is_among(word.data[size], "-/.")))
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

static void read_comment(Facts *facts, const Outline *outline, Span comment, ColumnCursor *cursor,
                         Arena *arena) {
    for (LineWalk walk = line_walk(outline, comment, outline_line(outline, comment.start));
         line_walk_next(&walk);) {
        Str rest = utf8_prefix(without_comment_end(walk.text), LONGEST_TEXT), rules = {"", 0};
        bool is_for_file = false;
        if (!take_marker(&rest, &is_for_file))
            continue;
        str_split(&rest, ':', &rules);
        if (str_trim(rules).size == 0)
            rules = take_leading_rules(&rest);
        Suppression suppression = {
            .line = walk.line,
            .column = outline_column(outline, cursor, (uint32_t)(walk.text.data - outline->text.data)),
            .last_line = is_for_file ? 0 : reach_of(outline, comment, walk.line)};
        suppression.rules = facts_add_text(facts, rule_list(rules, arena), arena);
        suppression.reason = facts_add_text(facts, str_trim(rest), arena);
        array_push(arena, facts->suppressions, suppression);
    }
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    ColumnCursor cursor = {0};
    for (size_t i = 0; i < outline->comments.count; i++)
        if (str_contains(outline_text(outline, outline->comments.items[i]), MARKER))
            read_comment(facts, outline, outline->comments.items[i], &cursor, arena);
}

/* Such a comment covers its own line, and the next one too if it stands alone. */
void suppressions_find_in_text(Facts *facts, const Outline *lines, Arena *arena) {
    ColumnCursor cursor = {0};
    Str rest = lines->text, line;
    while (str_split(&rest, '\n', &line)) {
        size_t marker = str_find(line, MARKER), count = facts->suppressions.count;
        Str before = str_trim(str_slice(line, 0, marker));
        if (marker == line.size || !before.size || !is_among(before.data[before.size - 1], "#/*;-"))
            continue;
        uint32_t start = (uint32_t)(line.data - lines->text.data);
        read_comment(
            facts, lines,
            (Span){start + (uint32_t)marker,
                   start + (uint32_t)(str_find(line, "-->") > marker ? str_find(line, "-->") : line.size)},
            &cursor, arena);
        if (facts->suppressions.count > count && array_last(facts->suppressions).last_line)
            array_last(facts->suppressions).last_line += before.size <= strlen("<!--");
    }
}

const Analyzer analyzer_suppressions = {.measure = measure};
