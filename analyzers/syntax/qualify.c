#include "analyzers/syntax/qualify.h"

#include "base/buffer.h"
#include "base/utf8.h"

/* Deep nesting would otherwise make the names quadratic in the size of the file. */
enum { LONGEST_NAME = 200, LONGEST_PREFIX = 400 };

/* A scope or a function that the current place is in. */
typedef struct {
    Str qualified_name;
    uint32_t end;
    uint32_t scope; /* NO_INDEX for a function */
} Enclosure;

typedef struct {
    Array(Enclosure) open;
    const char *separator;
    Arena *arena;
} Namer;

/* A name can span lines, as a computed key or a macro call does. */
static Str tidy_name(Str name, Arena *arena) {
    Buffer tidy = {.arena = arena};
    name = utf8_prefix(name, LONGEST_NAME);
    for (size_t i = 0; i < name.size; i++) {
        if (!is_space(name.data[i]))
            buffer_add_byte(&tidy, name.data[i]);
        else if (i > 0 && !is_space(name.data[i - 1]))
            buffer_add_byte(&tidy, ' ');
    }
    return buffer_str(&tidy);
}

static Str qualify(const Namer *namer, Str prefix, Str name) {
    if (prefix.size == 0 || name.size == 0)
        return prefix.size ? prefix : name;
    prefix = utf8_prefix(prefix, LONGEST_PREFIX);
    return str_of(arena_printf(namer->arena, "%.*s%s%.*s", STR_ARG(prefix), namer->separator, STR_ARG(name)));
}

/* Returns the qualified name, and sets `*outer` to the scope directly around it. */
static const char *enter(Namer *namer, Str name, Span span, uint32_t scope, uint32_t *outer) {
    while (namer->open.count && array_last(namer->open).end <= span.start)
        namer->open.count--;
    Str full = namer->open.count ? qualify(namer, array_last(namer->open).qualified_name, name) : name;
    *outer = namer->open.count ? array_last(namer->open).scope : NO_INDEX;
    array_push(namer->arena, namer->open, (Enclosure){full, span.end, scope});
    return full.data;
}

void qualify_names(Outline *outline, const char *separator, Arena *arena) {
    Namer namer = {.separator = separator, .arena = arena};
    uint32_t next = 0;
    for (size_t i = 0; i <= outline->functions.count; i++) {
        OutlineFunction *function = i < outline->functions.count ? &outline->functions.items[i] : NULL;
        for (; next < outline->scopes.count &&
               (!function || outline->scopes.items[next].span.start <= function->span.start);
             next++) {
            Scope *scope = &outline->scopes.items[next];
            scope->name = tidy_name(scope->name, arena);
            scope->qualified_name = enter(&namer, scope->name, scope->span, next, &scope->parent);
        }
        if (!function)
            break;
        function->name = tidy_name(function->name, arena);
        Str own = qualify(&namer, tidy_name(function->qualifier, arena), function->name);
        function->qualified_name = enter(&namer, own, function->span, NO_INDEX, &function->scope);
    }
}
