#include "analyzers/languages/languages.h"
#include "rules/rules.h"
#include "runner/fix/fixers.h"
#include "runner/fix/splice.h"
#include "runner/log/match.h"

typedef struct {
    EditedFile piece;
    const Finding *findings;
    size_t count;
    SpanList statements; /* to remove whole */
    StringList changes;
} Cleanup;

static const Finding *finding_at(const Cleanup *cleanup, const Rule *rule, uint32_t offset) {
    const Outline *outline = &cleanup->piece.outline;
    uint32_t line = outline_line(outline, offset);
    for (const Finding *finding = cleanup->findings; finding < cleanup->findings + cleanup->count; finding++)
        if (finding->line == line && finding->rule == rule && finding->state != STATE_SUPPRESSED &&
            finding->column == outline_column(outline, &(ColumnCursor){0}, offset))
            return finding;
    return NULL;
}

static void record(Cleanup *cleanup, uint32_t offset, const char *what, Str name) {
    Arena *arena = cleanup->piece.arena;
    array_push(arena, cleanup->changes,
               arena_printf(arena, "%s:%u: remove %s%.*s", cleanup->piece.path,
                            outline_line(&cleanup->piece.outline, offset), what, STR_ARG(name)));
}

static bool is_unused(const Cleanup *cleanup, const Import *import) {
    const Finding *finding = import->name.end > import->name.start
                                 ? finding_at(cleanup, &rule_unused_import, import->name.start)
                                 : NULL;
    return finding && !strstr(finding->message, "type comment");
}

static size_t line_start(Str text, size_t at) {
    while (at && text.data[at - 1] != '\n')
        at--;
    return at;
}

/* The span's lines, if it has them to itself but for a comment. Otherwise the span. */
static Span with_own_lines(Str text, Span span) {
    size_t start = line_start(text, span.start), end = span.end + str_find(str_from(text, span.end), "\n");
    Str after = str_trim(str_slice(text, span.end, end));
    bool is_alone = indent_of(str_from(text, start)) == span.start - start &&
                    (after.size == 0 || str_starts(after, "#") || str_starts(after, "//"));
    return is_alone ? (Span){(uint32_t)start, (uint32_t)min_size(end + 1, text.size)} : span;
}

/* An item runs from the separator before it to its name, as in `a.b as c`. It takes one comma with it:
 * the one after it, or the one before it if nothing that stays follows. */
static void remove_item(EditedFile *piece, const Import *import, bool is_trailing) {
    const Outline *outline = &piece->outline;
    size_t first = outline_token_at(outline, import->name.start),
           next = outline_token_at(outline, import->name.end);
    while (first && outline->tokens.items[first].span.start > import->statement.start &&
           !str_in(outline_token_text(outline, first - 1), ", ( { import use"))
        first--;
    Span item = {outline->tokens.items[first].span.start, import->name.end};
    bool has_comma = outline_token_is(outline, next, ',');
    Span lines = with_own_lines(
        outline->text, (Span){item.start, has_comma ? outline->tokens.items[next].span.end : item.end});
    if (lines.start < item.start)
        item = lines;
    else if (is_trailing && outline_token_is(outline, first - 1, ','))
        item.start = outline->tokens.items[first - 1].span.start;
    else if (has_comma)
        item.end = lines.end + (uint32_t)indent_of(str_from(outline->text, lines.end));
    edited_file_splice(piece, item, "");
}

/* In Go, several imports may share theirs, so it is not part of the statement. */
static Span with_keyword(const Outline *outline, Span statement) {
    size_t first = outline_token_at(outline, statement.start);
    if (first && str_is(outline_token_text(outline, first - 1), "import"))
        statement.start = outline->tokens.items[first - 1].span.start;
    return statement;
}

static void remove_from_statement(Cleanup *cleanup, const Import *imports, size_t count) {
    size_t kept_end = 0;
    for (size_t i = 0; i < count; i++)
        kept_end = is_unused(cleanup, &imports[i]) ? kept_end : i + 1;
    if (kept_end == 0)
        array_push(cleanup->piece.arena, cleanup->statements,
                   with_keyword(&cleanup->piece.outline, imports->statement));
    for (size_t i = 0; i < count; i++) {
        if (!is_unused(cleanup, &imports[i]))
            continue;
        record(cleanup, imports[i].name.start, "the unused import ",
               outline_text(&cleanup->piece.outline, imports[i].name));
        if (kept_end)
            remove_item(&cleanup->piece, &imports[i], i >= kept_end);
    }
}

static void find_imports(Cleanup *cleanup) {
    const Import *imports = cleanup->piece.outline.imports.items;
    for (size_t first = 0, end = 0; first < cleanup->piece.outline.imports.count; first = end) {
        while (end < cleanup->piece.outline.imports.count &&
               imports[end].statement.start == imports[first].statement.start)
            end++;
        remove_from_statement(cleanup, imports + first, end - first);
    }
}

/* These have an effect without being run. */
static bool shapes_its_function(const Outline *outline, Span span) {
    for (size_t i = outline_token_at(outline, span.start); i < outline_token_at(outline, span.end); i++)
        if (str_is(outline_token_text(outline, i), "yield"))
            return true;
    return false;
}

static bool is_used_in_rest_of_block(const Outline *outline, Str name, size_t token) {
    for (size_t depth = 1; depth && token < outline->tokens.count; token++) {
        depth += outline_token_is(outline, token, '{');
        depth -= outline_token_is(outline, token, '}');
        if (str_equal(outline_token_text(outline, token), name))
            return true;
    }
    return false;
}

/* As `int n;` does between two arms of a switch. Any variable after a type's last token is taken for one. */
static bool declares_for_later(const EditedFile *piece, Span span) {
    const Outline *outline = &piece->outline;
    size_t end = outline_token_at(outline, span.end);
    if (language_has(piece->language, TRAIT_NO_DECLARATIONS))
        return false;
    for (size_t i = outline_token_at(outline, span.start) + 1; i < end; i++)
        if (outline->tokens.items[i].kind == TOKEN_VARIABLE &&
            !str_in(outline_token_text(outline, i - 1), "( ; = return throw") &&
            is_used_in_rest_of_block(outline, outline_token_text(outline, i), end))
            return true;
    return false;
}

static void find_unreachable(Cleanup *cleanup) {
    const Outline *outline = &cleanup->piece.outline;
    for (size_t i = 0; i < outline->dead_code.count; i++) {
        Span span = outline->dead_code.items[i].span;
        if (!finding_at(cleanup, &rule_unreachable_code, span.start) || shapes_its_function(outline, span) ||
            declares_for_later(&cleanup->piece, span))
            continue;
        array_push(cleanup->piece.arena, cleanup->statements, span);
        record(cleanup, span.start, "unreachable code", str_of(""));
    }
}

/* Python has no empty block. */
static bool is_whole_block(const EditedFile *piece, Span span) {
    const Outline *outline = &piece->outline;
    size_t first = outline_token_at(outline, span.start), next = outline_token_at(outline, span.end);
    if (strcmp(piece->language, "python") != 0 || !first || !outline_token_is(outline, first - 1, ':'))
        return false;
    size_t after = next < outline->tokens.count ? outline->tokens.items[next].span.start : outline->text.size;
    return after - line_start(outline->text, after) < span.start - line_start(outline->text, span.start);
}

/* Of the blank lines above and below, the larger gap stays. At the top of the file, none does. */
static Span with_blank_lines(Str text, Span lines) {
    for (size_t above = lines.start; lines.end < text.size && text.data[lines.end] == '\n'; lines.end++) {
        if (lines.start && (above < 2 || text.data[above - 1] != '\n' || text.data[above - 2] != '\n'))
            break;
        above -= above > 0;
    }
    return lines;
}

static Span with_semicolon(Str text, Span span) {
    Str after = str_from(text, span.end);
    if (str_starts(after, ";"))
        span.end += 1 + (uint32_t)indent_of(str_from(after, 1));
    return span;
}

/* The token that opens the attribute of Rust's which ends just before `token`, or else `token`. */
static size_t attribute_before(const Outline *outline, size_t token) {
    size_t at = token, depth = 0;
    if (!token || !outline_token_is(outline, token - 1, ']'))
        return token;
    do {
        depth += outline_token_is(outline, --at, ']');
        depth -= outline_token_is(outline, at, '[');
    } while (at && depth);
    return at && outline_token_is(outline, at - 1, '#') ? at - 1 : token;
}

/* What was said of a statement would pass to the next one: `#[cfg(unix)]`, or `// @ts-expect-error`. */
static Span with_preamble(const EditedFile *piece, Span span) {
    static const char *const markers[] = {"/// ", "// @ts-ignore", "// @ts-expect-error",
                                          "// eslint-disable-next-line", "# pylint: disable-next"};
    const Outline *outline = &piece->outline;
    bool is_rust = strcmp(piece->language, "rust") == 0;
    for (uint32_t before = UINT32_MAX; span.start < before;) {
        size_t first = outline_token_at(outline, before = span.start),
               own = line_start(outline->text, before);
        if (is_rust && attribute_before(outline, first) < first)
            span.start = outline->tokens.items[attribute_before(outline, first)].span.start;
        if (!own || span.start != own + indent_of(str_from(outline->text, own)))
            continue;
        Str above = str_trim(str_slice(outline->text, line_start(outline->text, own - 1), own));
        for (size_t i = !is_rust; i < COUNT(markers); i++)
            if (str_starts(above, markers[i]))
                span.start = (uint32_t)(above.data - outline->text.data);
    }
    return span;
}

static void remove_statements(Cleanup *cleanup) {
    EditedFile *piece = &cleanup->piece;
    Str text = piece->outline.text;
    for (size_t i = 0; i < cleanup->statements.count; i++)
        cleanup->statements.items[i] = with_preamble(piece, cleanup->statements.items[i]);
    array_sort(cleanup->statements, compare_spans);
    for (size_t i = 0; i < cleanup->statements.count;) {
        Span run = cleanup->statements.items[i];
        while (++i < cleanup->statements.count &&
               !str_trim(str_slice(text, min_size(run.end, cleanup->statements.items[i].start),
                                   cleanup->statements.items[i].start))
                    .size)
            run.end = (uint32_t)max_size(run.end, cleanup->statements.items[i].end);
        if (is_whole_block(piece, run))
            edited_file_splice(piece, run, "pass");
        else
            edited_file_splice(piece, with_blank_lines(text, with_own_lines(text, with_semicolon(text, run))),
                               "");
    }
}

void remove_dead_code(Proposal *proposal, const char *path, const Finding *findings, size_t count) {
    Cleanup cleanup = {.findings = findings, .count = count};
    if (!edited_file_open(&cleanup.piece, &proposal->tree, path, proposal->arena))
        return;
    find_imports(&cleanup);
    find_unreachable(&cleanup);
    remove_statements(&cleanup);
    if (edited_file_close(&cleanup.piece, &proposal->tree))
        for (size_t i = 0; i < cleanup.changes.count; i++)
            array_push(proposal->arena, proposal->changes, cleanup.changes.items[i]);
}
