/* Where each function is, and the names and hashes by which it is recognised after an edit. */
#include "analyzers/analyzer.h"
#include "base/hash.h"

/* A variable qualifies what is in its value already, and a field does not. */
static Str qualified_label(const OutlineFunction *function, Arena *arena) {
    Str outer = str_before_last(str_of(function->qualified_name), '.');
    if (str_equal(str_after_last(outer, '.'), function->label))
        return outer;
    return str_of(
        arena_printf(arena, "%.*s%s%.*s", STR_ARG(outer), outer.size ? "." : "", STR_ARG(function->label)));
}

static void locate(Facts *facts, const Outline *outline, Arena *arena) {
    ColumnCursor cursor = {0};
    for (size_t i = 0; i < outline->functions.count; i++) {
        const OutlineFunction *source = &outline->functions.items[i];
        FunctionFacts *function = &facts->functions.items[i];
        function->name = facts_add_text(facts, source->name, arena);
        function->qualified_name = facts_add_text(facts, str_of(source->qualified_name), arena);
        function->label =
            source->label.size ? facts_add_text(facts, qualified_label(source, arena), arena) : 0;
        function->signature_line = outline_line(outline, source->signature.end);
        function->parent = source->parent;
        function->line = outline_line(outline, source->name_offset);
        function->column = outline_column(outline, &cursor, source->name_offset);
        function->start_line = (uint32_t)min_size(function->line, outline_line(outline, source->span.start));
        function->end_line = outline_line(outline, source->span.end - 1);
    }
}

/* Formatters add and remove these, and swap the quotes of strings. */
static uint32_t layout_free_hash(const Outline *outline, const Token *token) {
    Str text = outline_text(outline, token->span);
    if (token->kind == TOKEN_OPERATOR && text.size == 1 && is_among(text.data[0], ",;(){}"))
        return 0;
    if (token->kind == TOKEN_LITERAL && text.size >= 2 && (text.data[0] == '"' || text.data[0] == '\''))
        return (uint32_t)hash_str(str_slice(text, 1, text.size - 1));
    return token->hash;
}

static uint32_t bulk_of(const Outline *outline, const Token *token) {
    enum { WORD_BULK = 8 };
    Str text = outline_text(outline, token->span);
    if (token->kind != TOKEN_LITERAL)
        return token->kind != TOKEN_OPERATOR || is_word_byte(text.data[0]) ? WORD_BULK : 0;
    uint32_t bulk = 0;
    /* A string that is split repeats its prefix. */
    size_t start = text.size > 2 && (text.data[1] == '"' || text.data[1] == '\'');
    for (size_t i = start; i < text.size; i++)
        bulk += is_word_byte(text.data[i]);
    return bulk;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    locate(facts, outline, arena);
    for (size_t i = 0; i < outline->tokens.count; i++) {
        const Token *token = &outline->tokens.items[i];
        uint32_t hash = layout_free_hash(outline, token), bulk = hash ? bulk_of(outline, token) : 0;
        facts->file.bulk += bulk;
        if (hash)
            facts->file.body = hash_mix(facts->file.body, hash);
        if (!hash || token->function == NO_INDEX)
            continue;
        const OutlineFunction *source = &outline->functions.items[token->function];
        FunctionFacts *function = &facts->functions.items[token->function];
        function->bulk += bulk;
        if (span_holds(source->signature, token->span.start))
            function->signature = (uint32_t)hash_mix(function->signature, hash);
        /* Its own name is left out, so that renaming a recursive function keeps the hash. */
        if (token->span.start >= source->signature.start &&
            !str_equal(outline_text(outline, token->span), source->name))
            function->body = hash_mix(function->body, hash);
    }
}

const Analyzer analyzer_identity = {.measure = measure};
