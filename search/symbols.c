#include "search/symbols.h"

#include "base/hash.h"
#include "base/path.h"
#include "model/embedding.h"
#include "model/secrets.h"
#include "search/words.h"

/* What precedes a definition on its line belongs to it, unless the line is as long as minified code. */
enum { LONGEST_LEAD = 200, LONGEST_PLACE = 400, LONGEST_HASHED = 256 * 1024 };

typedef struct {
    const Outline *outline;
    const Facts *facts;
    SymbolList symbols;
    Arena *arena;
} Finder;

static void add_function(Finder *finder, uint32_t index, const Sketch *sketch) {
    const FunctionFacts *own = &finder->facts->functions.items[index];
    const OutlineFunction *function = &finder->outline->functions.items[index];
    Symbol symbol = {facts_text(finder->facts, own->name), facts_text(finder->facts, own->qualified_name),
                     .span = function->span};
    symbol.facts = (SymbolFacts){
        .start_line = own->start_line,
        .line = own->line,
        .end_line = own->end_line,
        .measures = {own->cyclomatic, own->cognitive, own->nesting, own->parameters, own->code_lines},
        .is_test = own->is_test != 0,
        .is_inner = own->is_method || own->parent != NO_INDEX,
        .has_sketch = sketch != NULL};
    if (sketch)
        memcpy(symbol.facts.sketch, sketch->minima, SKETCH_SIZE);
    array_push(finder->arena, finder->symbols, symbol);
}

static void add_functions(Finder *finder) {
    const Facts *facts = finder->facts;
    for (uint32_t i = 0, next = 0; i < facts->functions.count; i++) {
        bool has_sketch = next < facts->sketches.count && facts->sketches.items[next].function == i;
        const FunctionFacts *function = &facts->functions.items[i];
        if (function->parent == NO_INDEX || strcmp(facts_text(facts, function->name), ANONYMOUS) != 0)
            add_function(finder, i, has_sketch ? &facts->sketches.items[next] : NULL);
        next += has_sketch;
    }
}

static void add_classes(Finder *finder) {
    const Outline *outline = finder->outline;
    for (size_t i = 0; i < outline->scopes.count; i++) {
        const Scope *scope = &outline->scopes.items[i];
        if (!scope->is_class || scope->name.size == 0 || str_is(scope->name, ANONYMOUS))
            continue;
        Symbol symbol = {str_copy(finder->arena, scope->name), scope->qualified_name, .span = scope->span};
        symbol.facts = (SymbolFacts){.line = outline_line(outline, scope->name_offset),
                                     .end_line = outline_line(outline, scope->span.end - 1),
                                     .is_class = true};
        symbol.facts.start_line =
            (uint32_t)min_size(symbol.facts.line, outline_line(outline, scope->span.start));
        array_push(finder->arena, finder->symbols, symbol);
    }
}

static int compare_symbols(const void *left, const void *right) {
    const Symbol *a = left, *b = right;
    return a->span.start != b->span.start ? compare_sizes(a->span.start, b->span.start)
                                          : compare_sizes(b->span.end, a->span.end);
}

static uint32_t line_start(const Outline *outline, uint32_t line) {
    return outline->line_starts.items[line - 1];
}

static bool starts_its_line(const Outline *outline, uint32_t offset) {
    uint32_t start = line_start(outline, outline_line(outline, offset));
    return offset - start <= LONGEST_LEAD && str_trim(outline_text(outline, (Span){start, offset})).size == 0;
}

/* Only a comment that is marked as documentation may stand a blank line away. */
static bool adjoins(const Outline *outline, Span comment, uint32_t line) {
    uint32_t last = outline_line(outline, comment.end - 1);
    bool skips_blank =
        last + 2 == line && str_starts(outline_text(outline, comment), "/**") &&
        str_trim(outline_text(outline, (Span){comment.end, line_start(outline, line)})).size == 0;
    return (last + 1 == line || skips_blank) && starts_its_line(outline, comment.start);
}

static bool is_docstring(Str comment) {
    return comment.size && !strchr("#/=", comment.data[0]);
}

/* The comments right above it, of which `next` is one past the last. */
static Span comments_above(const Outline *outline, size_t next, uint32_t line) {
    Span doc = {0, 0};
    for (; next > 0; next--) {
        Span comment = outline->comments.items[next - 1];
        if (is_docstring(outline_text(outline, comment)) || !adjoins(outline, comment, line))
            break;
        doc = (Span){comment.start, doc.end ? doc.end : comment.end};
        line = outline_line(outline, comment.start);
    }
    return doc;
}

/* `limit` is where the next symbol starts, which takes the docstrings from there on. */
static Span docstring_within(const Outline *outline, size_t next, uint32_t limit) {
    for (; next < outline->comments.count && outline->comments.items[next].end <= limit; next++)
        if (is_docstring(outline_text(outline, outline->comments.items[next])))
            return outline->comments.items[next];
    return (Span){0, 0};
}

static void set_text(Symbol *symbol, const Outline *outline, Span above) {
    SymbolFacts *facts = &symbol->facts;
    uint32_t first = above.end ? above.start : symbol->span.start;
    facts->text_line = (uint32_t)min_size(outline_line(outline, first), facts->start_line);
    uint32_t start = line_start(outline, facts->text_line);
    facts->text = (Span){first - start <= LONGEST_LEAD ? start : first, symbol->span.end};
    Str text = outline_text(outline, facts->text);
    facts->text_hash = hash_str(str_slice(text, 0, min_size(text.size, LONGEST_HASHED)));
}

static void find_docs(Finder *finder) {
    const Outline *outline = finder->outline;
    size_t next = 0;
    uint32_t previous_line = 0;
    for (size_t i = 0; i < finder->symbols.count; i++) {
        Symbol *symbol = &finder->symbols.items[i];
        while (next < outline->comments.count && outline->comments.items[next].start < symbol->span.start)
            next++;
        uint32_t line = symbol->facts.start_line, limit = symbol->span.end;
        if (i + 1 < finder->symbols.count)
            limit = (uint32_t)min_size(limit, symbol[1].span.start);
        Span above = line == previous_line ? (Span){0, 0} : comments_above(outline, next, line);
        symbol->doc = docstring_within(outline, next, limit);
        symbol->doc = symbol->doc.end ? symbol->doc : above;
        set_text(symbol, outline, above);
        previous_line = line;
    }
}

static void describe(Symbol *symbol, const Finder *finder, Str file_name) {
    Str name = str_of(symbol->name), qualifier = str_of(symbol->qualified_name);
    for (Field field = 0; field < FIELD_COUNT; field++)
        symbol->fields[field].arena = finder->arena;
    if (!str_is(name, ANONYMOUS))
        words_add(&symbol->fields[FIELD_NAME], name);
    qualifier.size -= str_ends(qualifier, symbol->name) ? name.size : 0;
    words_add_telling(&symbol->fields[FIELD_PLACE],
                      str_from(qualifier, qualifier.size - min_size(qualifier.size, LONGEST_PLACE)));
    words_add_telling(&symbol->fields[FIELD_PLACE], file_name);
    words_add_telling(&symbol->fields[FIELD_DOC], outline_text(finder->outline, symbol->doc));
}

/* Gives it the text from `*at` to `end`, without its docstring. */
static void add_body(Symbol *symbol, const Outline *outline, uint32_t *at, uint32_t end) {
    if (*at >= end)
        return;
    if (symbol->doc.start >= *at && symbol->doc.end <= end) {
        words_add_telling(&symbol->fields[FIELD_BODY], outline_text(outline, (Span){*at, symbol->doc.start}));
        *at = symbol->doc.end;
    }
    words_add_telling(&symbol->fields[FIELD_BODY], outline_text(outline, (Span){*at, end}));
    *at = end;
}

/* Each stretch of the text goes to the innermost symbol, so the work is linear however they nest. */
static void share_out_bodies(Finder *finder) {
    Symbol *symbols = finder->symbols.items;
    IndexList open = {0};
    uint32_t at = 0;
    for (uint32_t i = 0; i <= finder->symbols.count; i++) {
        uint32_t start = i < finder->symbols.count ? symbols[i].span.start : UINT32_MAX;
        for (; open.count && symbols[array_last(open)].span.end <= start; open.count--)
            add_body(&symbols[array_last(open)], finder->outline, &at, symbols[array_last(open)].span.end);
        if (i == finder->symbols.count)
            break;
        if (open.count) {
            Symbol *outer = &symbols[array_last(open)];
            add_body(outer, finder->outline, &at, symbols[i].facts.text.start);
            buffer_add(&outer->fields[FIELD_BODY], buffer_str(&symbols[i].fields[FIELD_NAME]));
            symbols[i].facts.is_inner = true;
        }
        at = start;
        array_push(finder->arena, open, i);
    }
}

static uint32_t line_in_file(const Outline *outline, uint32_t line) {
    return outline->embedding ? embedding_place(outline->embedding, (Place){line}).line : line;
}

/* A notebook's symbol spans the strings that hold its lines, without the outer quotes. */
static void move_to_notebook(SymbolFacts *facts, const Outline *outline) {
    const Embedding *notebook = outline->embedding;
    uint32_t first = outline_line(outline, facts->text.start),
             last = outline_line(outline, facts->text.end - 1);
    const LineOrigin *origins = notebook->origins.items;
    size_t most = notebook->origins.count;
    facts->text_line = line_in_file(outline, first);
    facts->text =
        (Span){origins[min_size(first, most) - 1].offset,
               (uint32_t)embedding_skip(notebook->file, origins[min_size(last, most) - 1].offset, SIZE_MAX)};
    while (facts->text.start && notebook->file.data[facts->text.start - 1] == ' ')
        facts->text.start--;
    if (facts->is_class) {
        facts->start_line = line_in_file(outline, facts->start_line);
        facts->line = line_in_file(outline, facts->line);
        facts->end_line = line_in_file(outline, facts->end_line);
    }
}

/* With spaces in their place, so that offsets hold. */
static const Outline *without_secrets(const Outline *outline, const Facts *secrets, Arena *arena) {
    if (secrets->secret_lines.count == 0)
        return outline;
    Outline *wiped = arena_copy(arena, outline, sizeof *outline);
    char *text = str_copy(arena, outline->text);
    for (uint32_t line = 1; line <= outline->line_starts.count; line++) {
        size_t end = line < outline->line_starts.count ? line_start(outline, line + 1) : outline->text.size;
        if (secrets_touch(secrets, (Span){line_in_file(outline, line), line_in_file(outline, line)}))
            memset(text + line_start(outline, line), ' ', end - line_start(outline, line));
    }
    wiped->text.data = text;
    return wiped;
}

SymbolList symbols_of(const Outline *outline, const Facts *facts, const Facts *secrets, const char *path,
                      Arena *arena) {
    Finder finder = {outline, facts, {0}, arena};
    Str file_name = str_of(path_name(path));
    file_name.size = str_find(file_name, ".");
    add_functions(&finder);
    add_classes(&finder);
    array_sort(finder.symbols, compare_symbols);
    find_docs(&finder);
    finder.outline = without_secrets(outline, secrets, arena);
    for (size_t i = 0; i < finder.symbols.count; i++)
        describe(&finder.symbols.items[i], &finder, file_name);
    share_out_bodies(&finder);
    for (size_t i = 0; outline_is_notebook(outline) && i < finder.symbols.count; i++)
        move_to_notebook(&finder.symbols.items[i].facts, outline);
    return finder.symbols;
}
