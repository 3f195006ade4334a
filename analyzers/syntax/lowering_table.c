#include "analyzers/syntax/lowering_table.h"

#include <pthread.h>
#include <tree_sitter/api.h>

#include "base/map.h"

static const LoweringRow blank = {TERM_OPAQUE, .by_position = {SLOT_UNSAID, SLOT_UNSAID, SLOT_UNSAID},
                                  .rest = SLOT_UNSAID};

static uint8_t slot_named(Str name) {
    static const char *const names[] = {"part",  "object", "field",     "callee", "argument", "target",
                                        "value", "key",    "condition", "body",   "else",     "init",
                                        "step",  "name",   "parameter", "finally"};
    size_t slot = 0;
    while (slot < COUNT(names) && !str_is(name, names[slot]))
        slot++;
    return (uint8_t)slot;
}

static LoweringRow compile_row(const TermRule *rule, const TSLanguage *grammar, Arena *arena) {
    size_t fields = ts_language_field_count(grammar) + 1;
    uint8_t *by_field = memset(arena_take(arena, fields), SLOT_UNSAID, fields);
    LoweringRow row = blank;
    row.kind = (uint8_t)rule->kind;
    row.op = (uint8_t)rule->op;
    row.flags = (uint16_t)rule->flags;
    row.by_field = by_field;
    for (Str rest = str_of(rule->slots ? rule->slots : ""), entry; str_split(&rest, ' ', &entry);) {
        Str key = str_before_last(entry, '=');
        uint8_t slot = slot_named(str_after_last(entry, '='));
        if (str_is(key, "*"))
            row.rest = slot;
        else if (is_digit(key.data[0]))
            row.by_position[key.data[0] - '1'] = slot;
        else
            by_field[ts_language_field_id_for_name(grammar, key.data, (uint32_t)key.size)] = slot;
    }
    by_field[0] = SLOT_UNSAID;
    return row;
}

static LoweringTable compile(const Lowering *lowering, const TSLanguage *grammar, Arena *arena) {
    size_t count = ts_language_symbol_count(grammar);
    LoweringRow *rows = arena_new(arena, LoweringRow, count + 1);
    for (size_t i = 0; i <= count; i++)
        rows[i] = blank;
    for (const TermRule *rule = lowering->rules; rule->nodes; rule++) {
        LoweringRow row = compile_row(rule, grammar, arena);
        for (Str rest = str_of(rule->nodes), name; str_split(&rest, ' ', &name);)
            rows[ts_language_symbol_for_name(grammar, name.data, (uint32_t)name.size, true)] = row;
    }
    rows[0] = blank;
    return (LoweringTable){rows, count};
}

LoweringTable lowering_table(const Lowering *lowering, const TSLanguage *grammar) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Arena arena;
    static Map positions = {.arena = &arena};
    static Array(LoweringTable) tables;
    pthread_mutex_lock(&lock);
    size_t index = map_index(&positions, (uintptr_t)grammar, tables.count);
    if (index == tables.count)
        array_push(&arena, tables, compile(lowering, grammar, &arena));
    LoweringTable table = tables.items[index];
    pthread_mutex_unlock(&lock);
    return table;
}
