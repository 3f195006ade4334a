#include "analyzers/suppressions/exemptions.h"

#include "analyzers/analyzer.h"
#include "analyzers/metrics/line_walk.h"
#include "analyzers/suppressions/comment_reach.h"
#include "analyzers/suppressions/foreign_checks.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/utf8.h"

enum { LONGEST_TEXT = 300, LONGEST_ANNOTATION = 64 };

typedef enum {
    COVERS_LINE,
    COVERS_NEXT,      /* its own line after code, else the statement below */
    COVERS_FOLLOWING, /* its own line after code, else all up to the marker that ends it */
    COVERS_SCOPE,     /* likewise, but inside a function no more than that function */
    COVERS_FILE,
    COVERS_NO_MORE,
} Extent;

/* A marker comes before any that it contains. */
static const struct {
    const char *word;
    Extent extent;
} markers[] = {
    {"ruff: noqa", COVERS_FILE},
    {"flake8: noqa", COVERS_FILE},
    {"noqa", COVERS_LINE},
    {"NOQA", COVERS_LINE},
    {"nosec", COVERS_LINE},
    {"disable-next-line", COVERS_NEXT},
    {"disable-line", COVERS_LINE},
    {"disable-next", COVERS_NEXT},
    {"lint-disable", COVERS_FOLLOWING},
    {"lint-enable", COVERS_NO_MORE},
    {"swiftlint:disable:next", COVERS_NEXT},
    {"swiftlint:disable:this", COVERS_LINE},
    {"swiftlint:disable", COVERS_FOLLOWING},
    {"swiftlint:enable", COVERS_NO_MORE},
    {"biome-ignore", COVERS_NEXT},
    {"pylint: disable", COVERS_SCOPE},
    {"pylint:disable", COVERS_SCOPE},
    {"pylint: enable", COVERS_NO_MORE},
    {"rubocop:disable", COVERS_FOLLOWING},
    {"rubocop:todo", COVERS_FOLLOWING},
    {"rubocop:enable", COVERS_NO_MORE},
    {"nolint", COVERS_NEXT},
    {"NOLINTNEXTLINE", COVERS_NEXT},
    {"NOLINTBEGIN", COVERS_FOLLOWING},
    {"NOLINTEND", COVERS_NO_MORE},
    {"NOLINT", COVERS_LINE},
    {"SuppressWarnings", COVERS_NEXT},
    {"pragma warning disable", COVERS_FOLLOWING},
    {"pragma warning restore", COVERS_NO_MORE},
};

static const char *const annotations[] = {"SuppressWarnings", "Suppress", "SuppressMessage", "allow",
                                          "expect"};

typedef struct {
    Facts *facts;
    const Outline *outline;
    ColumnCursor cursor;
    IndexList open; /* the suppressions that a later marker may end */
    Arena *arena;
} Reader;

static void add(Reader *reader, Str rules, Str text, Span lines) {
    uint32_t offset = (uint32_t)(text.data - reader->outline->text.data);
    uint32_t line = outline_line(reader->outline, offset);
    Suppression suppression = {line, outline_column(reader->outline, &reader->cursor, offset), lines.end,
                               .reaches_back = line - (uint32_t)min_size(lines.start, line),
                               .is_foreign = true};
    suppression.rules = facts_add_text(reader->facts, rules, reader->arena);
    suppression.reason =
        facts_add_text(reader->facts, str_slice(text, 0, str_find(text, "\n")), reader->arena);
    array_push(reader->arena, reader->facts->suppressions, suppression);
}

static void end_ranges(Reader *reader, Str rules, uint32_t line) {
    size_t kept = 0;
    for (size_t i = 0; i < reader->open.count; i++) {
        Suppression *range = &reader->facts->suppressions.items[reader->open.items[i]];
        Str own = str_of(facts_text(reader->facts, range->rules));
        if (rules.size == 0 || str_in(str_slice(own, 0, str_find(own, " ")), rules.data))
            range->last_line = line;
        else
            reader->open.items[kept++] = reader->open.items[i];
    }
    reader->open.count = kept;
}

static Span lines_covered(Reader *reader, Extent extent, Span comment, uint32_t line) {
    if (extent == COVERS_FILE)
        return (Span){line, 0};
    if (extent == COVERS_LINE || comment_trails_code(reader->outline, comment))
        return (Span){line, line};
    if (extent == COVERS_NEXT)
        return (Span){line, comment_reach(reader->outline, comment, line)};
    uint32_t function = extent == COVERS_SCOPE ? facts_function_at(reader->facts, line) : NO_INDEX;
    if (function != NO_INDEX)
        return (Span){reader->facts->functions.items[function].line,
                      reader->facts->functions.items[function].end_line};
    array_push(reader->arena, reader->open, (uint32_t)reader->facts->suppressions.count);
    return (Span){line, reader->facts->file.lines.total};
}

static void read_line(Reader *reader, Span comment, Str text, uint32_t line) {
    size_t marker = 0;
    while (marker < COUNT(markers) && !str_contains(text, markers[marker].word))
        marker++;
    if (marker == COUNT(markers))
        return;
    Str names = str_from(text, str_find(text, markers[marker].word) + strlen(markers[marker].word));
    names.size = min_size(str_find(names, " --"), str_find(names, " //"));
    Str rules = foreign_checks_translate(names, reader->arena);
    if (markers[marker].extent != COVERS_NO_MORE && rules.size)
        add(reader, rules, text, lines_covered(reader, markers[marker].extent, comment, line));
    else if (markers[marker].extent == COVERS_NO_MORE && (rules.size || str_trim(names).size == 0))
        end_ranges(reader, rules, line);
}

/* Nearly all comments are prose, which a few searches rule out. */
static bool may_hold_marker(Str text) {
    static const char *const parts[] = {"able", "noqa",    "nosec", "nolint",
                                        "NO",   "rubocop", "biome", "arning"};
    for (size_t i = 0; i < COUNT(parts); i++)
        if (str_contains(text, parts[i]))
            return true;
    return false;
}

static void read_comment(Reader *reader, Span comment) {
    const Outline *outline = reader->outline;
    if (!may_hold_marker(outline_text(outline, comment)))
        return;
    for (LineWalk walk = line_walk(outline, comment, outline_line(outline, comment.start));
         line_walk_next(&walk);)
        if (may_hold_marker(walk.text))
            read_line(reader, comment, utf8_prefix(without_comment_end(walk.text), LONGEST_TEXT), walk.line);
}

static void read_pragma(Reader *reader, uint32_t start) {
    Str rest = str_from(reader->outline->text, start);
    if (str_starts(rest, "#pragma warning"))
        read_comment(reader, (Span){start, start + (uint32_t)str_find(rest, "\n")});
}

static bool is_for_file(const Outline *outline, size_t word) {
    return str_is(outline_token_text(outline, word - 2), "file") || outline_token_is(outline, word - 2, '!');
}

static void read_annotation(Reader *reader, size_t word) {
    const Outline *outline = reader->outline;
    if (!outline_token_is(outline, word + 1, '(') ||
        !str_in(outline_token_text(outline, word - 1), "@ [ #[ :"))
        return;
    size_t first =
               outline_token_at(outline, outline->line_starts.items[outline->tokens.items[word].line - 1]),
           end = word + 1;
    while (end + 1 < outline->tokens.count && end - word < LONGEST_ANNOTATION &&
           !outline_token_is(outline, end, ')'))
        end++;
    Str text =
        str_slice(outline->text, outline->tokens.items[word].span.start, outline->tokens.items[end].span.end);
    Str rules = foreign_checks_translate(text, reader->arena);
    if (rules.size)
        add(reader, rules, utf8_prefix(text, LONGEST_TEXT),
            (Span){outline->tokens.items[word].line,
                   is_for_file(outline, word) ? 0 : statement_end(outline, first)});
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Reader reader = {facts, outline, .arena = arena};
    uint32_t hashes[COUNT(annotations)];
    for (size_t i = 0; i < COUNT(annotations); i++)
        hashes[i] = (uint32_t)hash_str(str_of(annotations[i]));
    for (size_t i = 0; i < outline->comments.count; i++)
        read_comment(&reader, outline->comments.items[i]);
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        if (outline->text.data[token->span.start] == '#')
            read_pragma(&reader, token->span.start);
        for (size_t j = 0; j < COUNT(hashes); j++)
            if (token->hash == hashes[j])
                read_annotation(&reader, i);
    }
}

static Str spoil(Str line, const char *word, Arena *arena) {
    return str_replace(arena, line, word, arena_printf(arena, "X%s", word + 1));
}

Str exemptions_spoil(Str line, Arena *arena) {
    for (size_t i = 0; i < COUNT(markers); i++)
        line = spoil(line, str_after_last(str_of(markers[i].word), ' ').data, arena);
    for (size_t i = 0; i < COUNT(annotations); i++)
        line = spoil(line, annotations[i], arena);
    return line;
}

const Analyzer analyzer_exemptions = {.measure = measure};
