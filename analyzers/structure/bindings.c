#include "analyzers/analyzer.h"
#include "base/hash.h"
#include "base/map.h"

static uint32_t key_of(Str name) {
    return name.size ? (uint32_t)hash_str(name) | 1 : 0;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    Map imports = {.arena = arena};
    ColumnCursor cursor = {0};
    for (uint32_t i = 0; outline->bindings.count && i < outline->imports.count; i++)
        *map_at(&imports, outline->imports.items[i].statement.start) = i + 1;
    for (const Binding *it = outline->bindings.items; it != array_end(outline->bindings); it++) {
        BindingFacts added = {it->name.size ? facts_add_text(facts, it->name, arena) : 0,
                              key_of(it->name),
                              key_of(it->member),
                              map_get(&imports, it->statement) - 1,
                              .kind = (uint16_t)it->kind,
                              .flags = (uint16_t)it->flags};
        if (it->kind == BINDING_EXPORT) {
            added.line = outline_line(outline, it->offset);
            added.column = outline_column(outline, &cursor, it->offset);
        }
        array_push(arena, facts->bindings, added);
    }
}

const Analyzer analyzer_bindings = {.measure = measure};
