#include "analyzers/syntax/roles.h"

#include <tree_sitter/api.h>

enum { ANY = 0 };

/* A NodeRule for one kind, one parent and one field. */
typedef struct {
    Roles roles;
    uint16_t parent, field;
    bool (*when)(const Syntax *syntax, NodeId node);
} Condition;

typedef Array(Condition) ConditionList;

typedef struct {
    Roles always;
    ConditionList own;      /* for nodes of this kind */
    ConditionList children; /* for children of any kind */
} SymbolRoles;

struct RoleTable {
    SymbolRoles *symbols;
    size_t count;
};

typedef struct {
    RoleTable *table;
    const TSLanguage *grammar;
    Arena *arena;
    Error *err;
} Compiler;

static uint16_t symbol_named(const TSLanguage *grammar, Str name) {
    bool is_token = str_starts(name, "'");
    name = str_slice(name, is_token, name.size - is_token);
    return ts_language_symbol_for_name(grammar, name.data, (uint32_t)name.size, !is_token);
}

static uint16_t field_named(const TSLanguage *grammar, Str name) {
    return ts_language_field_id_for_name(grammar, name.data, (uint32_t)name.size);
}

static bool resolve(IndexList *ids, const Compiler *compiler, const char *names,
                    uint16_t (*lookup)(const TSLanguage *, Str)) {
    if (!names) {
        array_push(compiler->arena, *ids, ANY);
        return true;
    }
    Str rest = str_of(names), name;
    while (str_split(&rest, ' ', &name)) {
        uint16_t id = lookup(compiler->grammar, name);
        if (id == 0)
            return fail(compiler->err, "the grammar has no node or field named %.*s", STR_ARG(name));
        array_push(compiler->arena, *ids, id);
    }
    return true;
}

static void add_condition(const Compiler *compiler, uint32_t kind, Condition condition) {
    SymbolRoles *symbols = compiler->table->symbols;
    if (kind == ANY)
        array_push(compiler->arena, symbols[condition.parent].children, condition);
    else if (condition.parent == ANY && condition.field == ANY && !condition.when)
        symbols[kind].always |= condition.roles;
    else
        array_push(compiler->arena, symbols[kind].own, condition);
}

static bool compile_rule(const Compiler *compiler, const NodeRule *rule) {
    IndexList kinds = {0}, parents = {0}, fields = {0};
    if (!resolve(&kinds, compiler, rule->kinds, symbol_named) ||
        !resolve(&parents, compiler, rule->parent, symbol_named) ||
        !resolve(&fields, compiler, rule->field, field_named))
        return false;
    for (size_t k = 0; k < kinds.count; k++)
        for (size_t p = 0; p < parents.count; p++)
            for (size_t f = 0; f < fields.count; f++)
                add_condition(compiler, kinds.items[k],
                              (Condition){rule->roles, (uint16_t)parents.items[p], (uint16_t)fields.items[f],
                                          rule->when});
    return true;
}

bool roles_compile(const RoleTable **out, const TSLanguage *grammar, const NodeRule *const *tables,
                   Arena *arena, Error *err) {
    RoleTable *table = arena_new(arena, RoleTable, 1);
    table->count = ts_language_symbol_count(grammar);
    table->symbols = arena_new(arena, SymbolRoles, table->count + 1);
    Compiler compiler = {table, grammar, arena, err};
    for (; *tables; tables++)
        for (const NodeRule *rule = *tables; rule->roles; rule++)
            if (!compile_rule(&compiler, rule))
                return false;
    *out = table;
    return true;
}

/* The symbol of an error node lies beyond the grammar's, and gets the empty last row. */
static const SymbolRoles *row_of(const RoleTable *table, uint16_t symbol) {
    return &table->symbols[min_size(symbol, table->count)];
}

bool roles_is_comment(const RoleTable *table, uint16_t symbol) {
    return (row_of(table, symbol)->always & ROLE_COMMENT) != 0;
}

static Roles roles_met(const ConditionList *list, const Syntax *syntax, NodeId id) {
    const Node *node = &syntax->nodes[id];
    Roles roles = 0;
    for (size_t i = 0; i < list->count; i++) {
        const Condition *condition = &list->items[i];
        if ((condition->parent == ANY || condition->parent == syntax->nodes[node->parent].symbol) &&
            (condition->field == ANY || condition->field == node->field) &&
            (!condition->when || condition->when(syntax, id)))
            roles |= condition->roles;
    }
    return roles;
}

void roles_assign(const RoleTable *table, Syntax *syntax) {
    for (NodeId id = ROOT_NODE + 1; id < syntax->count; id++) {
        Node *node = &syntax->nodes[id], *parent = &syntax->nodes[node->parent];
        const SymbolRoles *row = row_of(table, node->symbol);
        node->roles = row->always | roles_met(&row->own, syntax, id) |
                      roles_met(&row_of(table, parent->symbol)->children, syntax, id);
        if (node->roles & (ROLE_AND | ROLE_OR))
            parent->roles |= ROLE_LOGIC;
        if (node->roles & ROLE_COMMAND)
            parent->roles |= ROLE_COMMANDS;
        if (node->roles & ROLE_EMBEDDED)
            parent->roles &= ~ROLE_LITERAL;
    }
}
