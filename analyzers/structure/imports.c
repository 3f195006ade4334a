/* Records the imports, and which of them bring in a name that the file never uses. */
#include "analyzers/analyzer.h"
#include "analyzers/structure/lint_markers.h"
#include "analyzers/structure/mentions.h"

typedef struct {
    Mentions uses, in_documentation, in_type_comments;
    LintMarkers markers;
} Usage;

static bool is_checked(const Import *import) {
    return import->name.end > import->name.start && !(import->flags & IMPORT_KEPT);
}

/* A member or a key is not the import that is spelt like it. */
static bool could_be_import(const Outline *outline, size_t token) {
    if (outline->tokens.items[token].kind != TOKEN_NAME)
        return outline->tokens.items[token].kind <= TOKEN_VARIABLE;
    Str before = outline_token_text(outline, token - 1);
    bool is_key = str_in(before, "( , {") && str_in(outline_token_text(outline, token + 1), "= :") &&
                  is_lower(outline_token_text(outline, token).data[0]);
    return !is_key && ((outline->naming & NAMING_IMPORT_AFTER_DOT) || !str_in(before, ". ?."));
}

static void note_tokens(Mentions *uses, const Outline *outline) {
    Map names = {.arena = uses->slots.arena};
    for (size_t i = 0; i < outline->imports.count; i++)
        *map_at(&names, outline->imports.items[i].name.start) = is_checked(&outline->imports.items[i]);
    const Import *import = outline->imports.items, *end = import + outline->imports.count;
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        while (import < end && import->statement.end <= token->span.start)
            import++;
        bool is_in_import = import < end && span_holds(import->statement, token->span.start);
        if (is_in_import ? (import->flags & IMPORT_USES_IMPORTS) && !map_get(&names, token->span.start)
                         : could_be_import(outline, i))
            mentions_note_token(uses, token);
    }
}

/* Doctest runs these lines in the module's own namespace. */
static void read_doctests(Usage *usage, const Outline *outline, Str text) {
    for (Str line; str_split(&text, '\n', &line);) {
        uint32_t start = (uint32_t)(line.data - outline->text.data);
        if (str_contains(line, ">>> ") || str_starts(str_trim(line), "... "))
            mentions_note_words(&usage->uses, (Span){start, start + (uint32_t)line.size});
    }
}

static void read_comment(Usage *usage, const Outline *outline, Span comment) {
    Str text = outline_text(outline, comment);
    /* Documentation tools and JSX compilers resolve the names in these. */
    if (str_starts(text, "/**") || str_starts(text, "///") || str_starts(text, "//!") ||
        str_contains(text, "@jsx") || str_contains(text, "@var "))
        mentions_note_words(&usage->in_documentation, comment);
    else if (str_starts(text, "# type:"))
        mentions_note_words(&usage->in_type_comments, comment);
    else if (str_contains(text, ">>> "))
        read_doctests(usage, outline, text);
}

static void find_usage(Usage *usage, const Outline *outline) {
    for (size_t i = 0; i < outline->imports.count; i++) {
        if (!is_checked(&outline->imports.items[i]))
            continue;
        mentions_watch(&usage->uses, outline_text(outline, outline->imports.items[i].name));
        mentions_watch(&usage->in_documentation, outline_text(outline, outline->imports.items[i].name));
        mentions_watch(&usage->in_type_comments, outline_text(outline, outline->imports.items[i].name));
    }
    if (usage->uses.offsets.count == 0)
        return;
    note_tokens(&usage->uses, outline);
    for (size_t i = 0; i < outline->quoted_code.count; i++)
        mentions_note_words(&usage->uses, outline->quoted_code.items[i]);
    mentions_note_host(&usage->uses);
    for (size_t i = 0; i < outline->comments.count; i++)
        read_comment(usage, outline, outline->comments.items[i]);
}

static bool is_marked(Usage *usage, const Outline *outline, const ImportFacts *facts) {
    if (!usage->markers.lines.arena)
        usage->markers = lint_markers_collect(outline, usage->uses.slots.arena);
    return lint_markers_cover(&usage->markers, facts->line) ||
           lint_markers_cover(&usage->markers, facts->statement_line);
}

static unsigned usage_flags(Usage *usage, const Outline *outline, const Import *import,
                            const ImportFacts *facts, uint32_t function) {
    Str name = outline_text(outline, import->name);
    Span visible = function == NO_INDEX ? WHOLE_FILE : outline->functions.items[function].span;
    if (!is_checked(import) || outline->errors.count || mentions_count(&usage->uses, name, visible))
        return 0;
    if (mentions_count(&usage->in_documentation, name, visible))
        return import->scheme == SCHEME_PACKAGE ? IMPORT_TYPE_ONLY : 0;
    if (is_marked(usage, outline, facts))
        return 0;
    return IMPORT_UNUSED |
           (mentions_count(&usage->in_type_comments, name, visible) ? IMPORT_IN_TYPE_COMMENT : 0);
}

/* A statement at the margin that starts with a call or a member, or a decorator that has an owner. */
static bool has_effects(const Outline *outline) {
    for (size_t i = 0; i + 2 < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        if (token->span.start != outline->line_starts.items[token->line - 1])
            continue;
        if (outline_token_is(outline, i, '@')
                ? outline_token_is(outline, i + 2, '.')
                : token->kind == TOKEN_VARIABLE &&
                      !str_in(outline_token_text(outline, i), "module exports") &&
                      str_in(outline_token_text(outline, i + 1), "( . ["))
            return true;
    }
    return false;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    facts->file.has_effects = has_effects(outline);
    Usage usage = {{outline, {.arena = arena}}, {outline, {.arena = arena}}, {outline, {.arena = arena}}};
    ColumnCursor cursor = {0};
    find_usage(&usage, outline);
    if (outline->packages.count)
        facts->file.package = facts_add_text(facts, outline->packages.items[0].name, arena);
    for (size_t i = 0; i < outline->imports.count; i++) {
        const Import *import = &outline->imports.items[i];
        Str name = outline_text(outline, import->name);
        uint32_t place = name.size ? import->name.start : import->statement.start,
                 token = outline_token_at(outline, import->statement.start);
        uint32_t function = token < outline->tokens.count ? outline->tokens.items[token].function : NO_INDEX;
        ImportFacts added = {.target = facts_add_text(facts, import->target, arena),
                             .line = outline_line(outline, place),
                             .column = outline_column(outline, &cursor, place),
                             .statement_line = outline_line(outline, import->statement.start),
                             .scheme = (uint16_t)import->scheme};
        added.flags = (uint16_t)(import->flags | (function == NO_INDEX ? 0 : IMPORT_DEFERRED) |
                                 usage_flags(&usage, outline, import, &added, function));
        if (i + 1 == outline->imports.count || import[1].statement.start != import->statement.start)
            added.flags |= IMPORT_ENDS_STATEMENT;
        added.name = added.flags & IMPORT_UNUSED ? facts_add_text(facts, name, arena) : 0;
        array_push(arena, facts->imports, added);
    }
}

const Analyzer analyzer_imports = {.measure = measure};
