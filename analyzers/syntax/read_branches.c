/* The file is parsed in passes. Each sees one branch of every `#if`, as a compiler would, with the rest
 * blanked out so that offsets hold. A stretch of text is measured in the first pass that sees it. */
#include "analyzers/syntax/read_branches.h"

#include "base/hash.h"
#include "base/map.h"

enum { MOST_PASSES = 16 };

typedef struct {
    uint32_t parent;
    uint32_t first_pass, end_pass; /* those that see it, if they see its parent */
    uint32_t latest_pass;          /* the greatest first_pass in it or in the branches before it */
    bool is_seen;
} Branch;

/* The text from one directive to the next. */
typedef struct {
    Span span;
    uint32_t branch;
} Stretch;

typedef struct {
    Outline *outline;
    Array(Branch) branches; /* the first is the file */
    Array(Stretch) stretches;
    Map function_named_at; /* from an offset plus one to an index plus one */
    uint32_t pass;
    Arena *arena;
} Reader;

static Str keyword_of(Str directive) {
    Str word = str_trim(str_from(directive, 1));
    size_t size = 0;
    while (size < word.size && is_lower(word.data[size]))
        size++;
    return str_slice(word, 0, size);
}

static uint32_t open_branch(Reader *reader, uint32_t parent, uint32_t pass) {
    array_push(reader->arena, reader->branches, (Branch){parent, pass, UINT32_MAX, pass});
    return (uint32_t)reader->branches.count - 1;
}

static uint32_t close_branch(Reader *reader, uint32_t index) {
    Branch *branch = &reader->branches.items[index], *parent = &reader->branches.items[branch->parent];
    parent->latest_pass = (uint32_t)max_size(parent->latest_pass, branch->latest_pass);
    return branch->parent;
}

/* The branch that the text after the directive is in. */
static uint32_t follow(Reader *reader, uint32_t current, Str keyword) {
    Branch *branch = &reader->branches.items[current];
    if (str_is(keyword, "if"))
        return open_branch(reader, current, branch->first_pass);
    if (current == 0 || !str_in(keyword, "elif else endif"))
        return current;
    uint32_t parent = close_branch(reader, current);
    if (str_is(keyword, "endif"))
        return parent;
    branch->end_pass = branch->latest_pass + 1;
    return open_branch(reader, parent, branch->end_pass);
}

static void find_branches(Reader *reader, SpanList directives) {
    uint32_t current = open_branch(reader, 0, 0), start = 0;
    for (size_t i = 0; i < directives.count; i++) {
        Span directive = directives.items[i];
        array_push(reader->arena, reader->stretches, (Stretch){{start, directive.start}, current});
        current = follow(reader, current, keyword_of(outline_text(reader->outline, directive)));
        start = directive.end;
    }
    array_push(reader->arena, reader->stretches,
               (Stretch){{start, (uint32_t)reader->outline->text.size}, current});
    if (current) /* no #endif */
        outline_add_error(reader->outline, (Span){start, start}, reader->arena);
    while (current)
        current = close_branch(reader, current);
}

static Str text_of_pass(const Reader *reader, Arena *arena) {
    Str text = reader->outline->text;
    char *seen = memset(arena_take(arena, text.size + 1), ' ', text.size + 1);
    Branch *branches = reader->branches.items;
    for (size_t i = 0; i < reader->branches.count; i++)
        branches[i].is_seen = (i == 0 || branches[branches[i].parent].is_seen) &&
                              branches[i].first_pass <= reader->pass && reader->pass < branches[i].end_pass;
    for (size_t i = 0; i < reader->stretches.count; i++) {
        Span span = reader->stretches.items[i].span;
        if (branches[reader->stretches.items[i].branch].is_seen)
            memcpy(seen + span.start, text.data + span.start, span.end - span.start);
    }
    return (Str){seen, text.size};
}

static size_t stretch_at(const Reader *reader, uint32_t offset) {
    size_t low = 0, high = reader->stretches.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(reader->stretches.items[middle].span.start <= offset ? &low : &high) = middle;
    }
    return low;
}

static bool has_new_text(const Reader *reader, Span span) {
    for (size_t i = stretch_at(reader, span.start), last = stretch_at(reader, span.end); i <= last; i++)
        if (reader->branches.items[reader->stretches.items[i].branch].first_pass == reader->pass)
            return true;
    return false;
}

static bool is_new(const Reader *reader, uint32_t offset) {
    return has_new_text(reader, (Span){offset, offset});
}

static Str keep(const Reader *reader, Str text) {
    return (Str){str_copy(reader->arena, text), text.size};
}

/* A second header over a body is left out, and a second body under a header extends its function. */
static void merge_function(Reader *reader, OutlineFunction function) {
    if (!is_new(reader, function.span.end - 1))
        return;
    uint32_t *known = map_at(&reader->function_named_at, function.name_offset + 1);
    if (*known && !is_new(reader, function.name_offset)) {
        Span *span = &reader->outline->functions.items[*known - 1].span;
        span->end = (uint32_t)max_size(span->end, function.span.end);
        return;
    }
    function.name = keep(reader, function.name);
    function.qualifier = keep(reader, function.qualifier);
    array_push(reader->arena, reader->outline->functions, function);
    *known = (uint32_t)reader->outline->functions.count;
}

static void merge_definitions(Reader *reader, const Outline *part) {
    for (size_t i = 0; i < part->functions.count; i++)
        merge_function(reader, part->functions.items[i]);
    for (size_t i = 0; i < part->scopes.count; i++) {
        Scope scope = part->scopes.items[i];
        if (is_new(reader, scope.span.end - 1)) {
            scope.name = keep(reader, scope.name);
            array_push(reader->arena, reader->outline->scopes, scope);
        }
    }
}

static void merge_links(Reader *reader, const Outline *part) {
    for (size_t i = 0; i < part->imports.count; i++) {
        Import import = part->imports.items[i];
        import.target = keep(reader, import.target);
        if (is_new(reader, import.statement.start))
            array_push(reader->arena, reader->outline->imports, import);
    }
    for (size_t i = 0; reader->pass == 0 && i < part->packages.count; i++)
        array_push(reader->arena, reader->outline->packages,
                   (Package){keep(reader, part->packages.items[i].name), part->packages.items[i].span});
}

#define MERGE(reader, part, list, offset)                                                                    \
    for (size_t i = 0; i < (part)->list.count; i++)                                                          \
        if (is_new(reader, (part)->list.items[i].offset))                                                    \
    array_push((reader)->arena, (reader)->outline->list, (part)->list.items[i])

static void merge(Reader *reader, const Outline *part) {
    MERGE(reader, part, tokens, span.start);
    MERGE(reader, part, comments, start);
    MERGE(reader, part, decisions, span.start);
    MERGE(reader, part, regions, span.start);
    MERGE(reader, part, dead_code, span.start);
    merge_definitions(reader, part);
    merge_links(reader, part);
    for (size_t i = 0; i < part->errors.count; i++)
        if (has_new_text(reader, part->errors.items[i]))
            outline_add_error(reader->outline, part->errors.items[i], reader->arena);
}

static bool read_pass(Reader *reader, Parser *parser) {
    Arena scratch = {0};
    Outline part = {.text = text_of_pass(reader, &scratch)};
    bool ok = language_read_whole(&part, parser, &scratch);
    if (ok)
        merge(reader, &part);
    arena_free(&scratch);
    return ok;
}

static void report_unread(const Reader *reader) {
    for (size_t i = 0; i < reader->stretches.count; i++)
        if (reader->branches.items[reader->stretches.items[i].branch].first_pass >= MOST_PASSES)
            outline_add_error(reader->outline, reader->stretches.items[i].span, reader->arena);
}

static int compare_tokens(const void *a, const void *b) {
    return compare_sizes(((const Token *)a)->span.start, ((const Token *)b)->span.start);
}

bool language_read_branches(Outline *outline, SpanList directives, Parser *parser, Arena *arena) {
    if (directives.count == 0)
        return language_read_whole(outline, parser, arena);
    Reader reader = {.outline = outline, .function_named_at = {.arena = arena}, .arena = arena};
    find_branches(&reader, directives);
    for (; reader.pass <= reader.branches.items[0].latest_pass && reader.pass < MOST_PASSES; reader.pass++)
        if (!read_pass(&reader, parser))
            return false;
    report_unread(&reader);
    for (size_t i = 0; i < directives.count; i++) {
        uint32_t hash = (uint32_t)hash_str(outline_text(outline, directives.items[i]));
        array_push(arena, outline->tokens,
                   (Token){.span = directives.items[i], .hash = hash, .kind = TOKEN_DIRECTIVE});
    }
    array_sort(outline->tokens, compare_tokens);
    return true;
}
