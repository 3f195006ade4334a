/* Finds the classes of a file, and the other classes that each may refer to. */
#include "analyzers/analyzer.h"
#include "analyzers/structure/classes/class.h"
#include "base/hash.h"

enum { NOT_IMPORTED, IMPORTED, FROM_STANDARD_LIBRARY };

typedef struct {
    Facts *facts;
    const Outline *outline;
    Array(Class) classes; /* beside Facts.classes */
    Map by_name;
    Map imported;
    Arena *arena;
} Finder;

/* A class and where it stands. */
typedef struct {
    Span span;
    uint32_t class;
} Stretch;

typedef Array(Stretch) StretchList;

static uint32_t class_named(Finder *finder, Str qualified_name, Str name) {
    size_t index = map_index(&finder->by_name, hash_str(qualified_name), finder->classes.count);
    if (index >= finder->classes.count) {
        ClassFacts class = {.name = facts_add_text(finder->facts, name, finder->arena)};
        class.qualified_name = facts_add_text(finder->facts, qualified_name, finder->arena);
        array_push(finder->arena, finder->classes, (Class){0});
        array_push(finder->arena, finder->facts->classes, class);
    }
    return (uint32_t)index;
}

static TextId package_at(const Finder *finder, uint32_t offset, size_t *next) {
    const Package *packages = finder->outline->packages.items;
    while (*next < finder->outline->packages.count && packages[*next].span.start <= offset)
        ++*next;
    return *next && span_holds(packages[*next - 1].span, offset)
               ? facts_add_text(finder->facts, packages[*next - 1].name, finder->arena)
               : 0;
}

static void add_scopes(Finder *finder, uint32_t *class_of_scope, StretchList *stretches) {
    const Outline *outline = finder->outline;
    ColumnCursor cursor = {0};
    size_t next_package = 0;
    for (uint32_t i = 0; i < outline->scopes.count; i++) {
        const Scope *scope = &outline->scopes.items[i];
        /* A property's accessors are in a scope of their own, inside the class. */
        class_of_scope[i] = scope->parent == NO_INDEX ? NO_INDEX : class_of_scope[scope->parent];
        if (!scope->is_class)
            continue;
        bool is_outermost = class_of_scope[i] == NO_INDEX;
        uint32_t index = class_of_scope[i] = class_named(finder, str_of(scope->qualified_name), scope->name);
        ClassFacts *class = &finder->facts->classes.items[index];
        array_push(finder->arena, *stretches, (Stretch){scope->span, index});
        array_push(finder->arena, finder->classes.items[index].scopes, i);
        class->is_part |= scope->is_part;
        if (class->is_declared)
            continue;
        class->is_declared = true;
        class->package = is_outermost ? package_at(finder, scope->name_offset, &next_package) : 0;
        class->line = outline_line(outline, scope->name_offset);
        class->column = outline_column(outline, &cursor, scope->name_offset);
        class->start_line = (uint32_t)min_size(class->line, outline_line(outline, scope->span.start));
        class->end_line = outline_line(outline, scope->span.end - 1);
    }
}

/* A method that is written outside its class names it. */
static uint32_t class_by_qualifier(Finder *finder, const OutlineFunction *function) {
    Str owner = str_of(function->qualified_name);
    owner.size -= min_size(owner.size, function->name.size);
    while (owner.size && !is_word_byte(owner.data[owner.size - 1]))
        owner.size--;
    return class_named(finder, owner, str_after_last(function->qualifier, ':'));
}

static void add_methods(Finder *finder, const uint32_t *class_of_scope, StretchList *stretches) {
    for (uint32_t i = 0; i < finder->outline->functions.count; i++) {
        const OutlineFunction *function = &finder->outline->functions.items[i];
        uint32_t class = function->scope == NO_INDEX ? NO_INDEX : class_of_scope[function->scope];
        finder->facts->functions.items[i].is_method = class != NO_INDEX;
        if (class == NO_INDEX && function->qualifier.size && function->parent == NO_INDEX) {
            class = class_by_qualifier(finder, function);
            array_push(finder->arena, *stretches, (Stretch){function->span, class});
        }
        if (class != NO_INDEX)
            array_push(finder->arena, finder->classes.items[class].methods, i);
    }
}

static int compare_stretches(const void *a, const void *b) {
    return compare_sizes(((const Stretch *)a)->span.start, ((const Stretch *)b)->span.start);
}

static void share_out_tokens(Finder *finder, StretchList stretches) {
    StretchList open = {0};
    array_sort(stretches, compare_stretches);
    size_t next = 0;
    for (uint32_t i = 0; i < finder->outline->tokens.count; i++) {
        uint32_t offset = finder->outline->tokens.items[i].span.start;
        for (; next < stretches.count && stretches.items[next].span.start <= offset; next++)
            array_push(finder->arena, open, stretches.items[next]);
        while (open.count && array_last(open).span.end <= offset)
            open.count--;
        IndexList *tokens = open.count ? &finder->classes.items[array_last(open).class].tokens : NULL;
        if (tokens)
            array_push(finder->arena, *tokens, i);
    }
}

/* Classes are told by their capital. */
static bool may_name_class(const Outline *outline, const Token *token) {
    bool names_method = token->function != NO_INDEX &&
                        outline->functions.items[token->function].name_offset == token->span.start;
    return token->kind < TOKEN_LITERAL && is_upper(outline->text.data[token->span.start]) && !names_method;
}

/* Of `a.B`, what counts is that `a` is an imported module. A constant is a class only if the project declares
 * it as one. */
static bool refers_to_class(const Finder *finder, uint32_t at, bool *is_imported) {
    const Outline *outline = finder->outline;
    Str text = outline_token_text(outline, at);
    bool is_member = at > 1 && str_in(outline_token_text(outline, at - 1), ". ->");
    uint32_t source = map_get(&finder->imported, outline->tokens.items[is_member ? at - 2 : at].hash);
    *is_imported = source == IMPORTED && !is_member && !(str_is_shouted(text) && text.size > 3);
    return is_member ? source == IMPORTED && is_lower(outline_token_text(outline, at - 2).data[0])
                     : source != FROM_STANDARD_LIBRARY;
}

static void read_tokens(Finder *finder, ClassFacts *out, const Class *class) {
    Facts *facts = finder->facts;
    Map seen = {.arena = finder->arena};
    uint32_t own = (uint32_t)hash_str(str_of(facts_text(facts, out->name)));
    bool is_imported = false;
    out->first_reference = (uint32_t)facts->class_references.count;
    for (size_t i = 0; i < class->tokens.count; i++) {
        const Token *token = &finder->outline->tokens.items[class->tokens.items[i]];
        uint32_t hash = token->hash;
        if (hash == own)
            continue;
        out->body = (uint32_t)hash_mix(out->body, hash);
        if (may_name_class(finder->outline, token) &&
            refers_to_class(finder, class->tokens.items[i], &is_imported) && (*map_at(&seen, hash))++ == 0)
            array_push(finder->arena, facts->class_references,
                       (ClassReference){
                           hash,
                           facts_add_text(facts, outline_text(finder->outline, token->span), finder->arena),
                           is_imported});
    }
    out->end_reference = (uint32_t)facts->class_references.count;
}

static void list_imported(Finder *finder) {
    for (size_t i = 0; i < finder->outline->imports.count; i++) {
        const Import *import = &finder->outline->imports.items[i];
        *map_at(&finder->imported, (uint32_t)hash_str(outline_text(finder->outline, import->name))) =
            import->flags & IMPORT_STANDARD ? FROM_STANDARD_LIBRARY : IMPORTED;
    }
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Finder finder = {facts, outline, .by_name = {.arena = arena}, .imported = {.arena = arena},
                     .arena = arena};
    uint32_t *class_of_scope = arena_new(arena, uint32_t, outline->scopes.count);
    StretchList stretches = {0};
    add_scopes(&finder, class_of_scope, &stretches);
    add_methods(&finder, class_of_scope, &stretches);
    if (finder.classes.count == 0)
        return;
    share_out_tokens(&finder, stretches);
    list_imported(&finder);
    for (size_t i = 0; i < finder.classes.count; i++) {
        const Class *class = &finder.classes.items[i];
        ClassFacts *out = &facts->classes.items[i];
        out->methods = (uint32_t) class->methods.count;
        if (out->is_declared)
            read_tokens(&finder, out, class);
        if (out->is_declared && !out->is_part && class->tokens.count && !outline->errors.count)
            class_measure_cohesion(out, facts, outline, class, arena);
    }
}

const Analyzer analyzer_classes = {.measure = measure};
