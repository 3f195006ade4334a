/* Runs a language's reader, then does what is the same for all: order, lines, owners and names. */
#include "analyzers/syntax/parser.h"
#include "analyzers/syntax/qualify.h"
#include "analyzers/syntax/tree.h"

static int compare_functions(const void *a, const void *b) {
    return compare_spans(&((const OutlineFunction *)a)->span, &((const OutlineFunction *)b)->span);
}

static int compare_scopes(const void *a, const void *b) {
    return compare_spans(&((const Scope *)a)->span, &((const Scope *)b)->span);
}

static int compare_imports(const void *left, const void *right) {
    const Import *a = left, *b = right;
    int order = compare_spans(&a->statement, &b->statement);
    return order ? order : compare_spans(&a->name, &b->name);
}

static int compare_dead_code(const void *a, const void *b) {
    return compare_spans(&((const DeadCode *)a)->span, &((const DeadCode *)b)->span);
}

static int compare_decisions(const void *left, const void *right) {
    const Decision *a = left, *b = right;
    return a->span.start != b->span.start ? compare_spans(&a->span, &b->span)
                                          : compare_sizes(a->kind, b->kind);
}

static int compare_regions(const void *left, const void *right) {
    const Region *a = left, *b = right;
    int order = compare_spans(&a->span, &b->span);
    return order ? order : compare_sizes(a->kind, b->kind);
}

void outline_find_lines(Outline *outline, Arena *arena) {
    Str rest = outline->text, line;
    while (str_split(&rest, '\n', &line))
        array_push(arena, outline->line_starts, (uint32_t)(line.data - outline->text.data));
}

/* Answers "which function holds this offset" for offsets that never go down. */
typedef struct {
    uint32_t current, next;
} OwnerCursor;

static uint32_t owner_at(const Outline *outline, OwnerCursor *cursor, uint32_t offset) {
    const OutlineFunction *functions = outline->functions.items;
    while (cursor->next < outline->functions.count && functions[cursor->next].span.start <= offset)
        cursor->current = cursor->next++;
    while (cursor->current != NO_INDEX && functions[cursor->current].span.end <= offset)
        cursor->current = functions[cursor->current].parent;
    return cursor->current;
}

static void link_functions(Outline *outline) {
    OutlineFunction *functions = outline->functions.items;
    for (uint32_t i = 0; i < outline->functions.count; i++) {
        uint32_t parent = i ? i - 1 : NO_INDEX;
        while (parent != NO_INDEX && functions[parent].span.end <= functions[i].span.start)
            parent = functions[parent].parent;
        functions[i].parent = parent;
    }
}

static void place_tokens(Outline *outline) {
    OwnerCursor cursor = {NO_INDEX, 0};
    uint32_t line = 1;
    for (size_t i = 0; i < outline->tokens.count; i++) {
        Token *token = &outline->tokens.items[i];
        while (line < outline->line_starts.count && outline->line_starts.items[line] <= token->span.start)
            line++;
        token->line = line;
        token->function = owner_at(outline, &cursor, token->span.start);
    }
}

/* A reader that parses one stretch of text twice finds its decisions twice. */
static void place_decisions(Outline *outline) {
    DecisionList *list = &outline->decisions;
    OwnerCursor cursor = {NO_INDEX, 0};
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (kept && compare_decisions(&list->items[kept - 1], &list->items[i]) == 0)
            continue;
        list->items[i].function = owner_at(outline, &cursor, list->items[i].span.start);
        list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

bool outline_read(Outline *out, Parser *parser, Str text, Arena *arena) {
    const Language *language = parser->language;
    *out = (Outline){.text = text, .embedding = out->embedding, .naming = language->naming};
    if (!language->read(out, parser, arena))
        return false;
    array_sort(out->comments, compare_spans);
    array_sort(out->errors, compare_spans);
    array_sort(out->functions, compare_functions);
    array_sort(out->scopes, compare_scopes);
    array_sort(out->decisions, compare_decisions);
    array_sort(out->regions, compare_regions);
    array_sort(out->imports, compare_imports);
    array_sort(out->dead_code, compare_dead_code);
    outline_find_lines(out, arena);
    link_functions(out);
    place_tokens(out);
    place_decisions(out);
    qualify_names(out, language->separator, arena);
    return true;
}

bool outline_build(Outline *out, const Language *language, Str text, Arena *arena, Arena *parser_heap,
                   Error *err) {
    Tree *tree = tree_open(language, text, arena, parser_heap);
    const Outline *outline = NULL;
    bool ok = tree_outline(&outline, tree, err);
    *out = *outline;
    tree_close(tree);
    return ok;
}
