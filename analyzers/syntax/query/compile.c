#include <stdlib.h>

#include "analyzers/syntax/language.h"
#include "analyzers/syntax/parser_heap.h"
#include "analyzers/syntax/query/parts.h"
#include "base/suggest.h"

typedef struct {
    const TSLanguage *grammar;
    Str text;
    TSQuery *engine;
    uint32_t offset;
    TSQueryError problem;
} Compilation;

GuardOutcome query_guarded(GuardedMemory *memory, double seconds, void (*work)(void *context),
                           void *context) {
    parser_heap_divert(true);
    GuardOutcome outcome = guard_run(memory, seconds, work, context);
    parser_heap_divert(false);
    return outcome;
}

static void compile(void *context) {
    Compilation *job = context;
    job->engine =
        ts_query_new(job->grammar, job->text.data, (uint32_t)job->text.size, &job->offset, &job->problem);
}

static StringList known_names(const TSLanguage *grammar, bool of_fields, Arena *arena) {
    StringList names = {0};
    for (uint32_t field = 1; of_fields && field <= ts_language_field_count(grammar); field++)
        array_push(arena, names, ts_language_field_name_for_id(grammar, (TSFieldId)field));
    for (uint32_t symbol = 0; !of_fields && symbol < ts_language_symbol_count(grammar); symbol++)
        if (ts_language_symbol_type(grammar, (TSSymbol)symbol) == TSSymbolTypeRegular)
            array_push(arena, names, ts_language_symbol_name(grammar, (TSSymbol)symbol));
    return names;
}

static bool refuse_name(Str from, bool is_field, const Language *language, size_t offset, QueryError *error) {
    Arena arena = {0};
    StringList names = known_names(language->grammar(), is_field, &arena);
    const char *name = str_copy(&arena, str_slice(from, 0, strcspn(from.data, " \t\n()[]:\"")));
    (void)query_fail(error, offset, "%s has no %s \"%s\" (the nearest is \"%s\")", language->id,
                     is_field ? "field" : "node", name, suggest_nearest(name, names.items, names.count));
    arena_free(&arena);
    return false;
}

static bool refuse(const Compilation *job, const Language *language, QueryError *error) {
    size_t offset = min_size(job->offset, job->text.size);
    if (job->problem == TSQueryErrorNodeType || job->problem == TSQueryErrorField)
        return refuse_name(str_from(job->text, offset), job->problem == TSQueryErrorField, language, offset,
                           error);
    if (job->problem == TSQueryErrorStructure)
        return query_fail(error, offset, "in %s, this node can never stand here", language->id);
    return query_fail(error, offset, "this is not query syntax");
}

static bool check_kinds(const Predicate *predicate, const Language *language, QueryError *error) {
    for (size_t i = 1; predicate->test >= TEST_PARENT && i < predicate->operands.count; i++) {
        const Operand *operand = &predicate->operands.items[i];
        Str kind = str_of(operand->text);
        if (!ts_language_symbol_for_name(language->grammar(), kind.data, (uint32_t)kind.size, true))
            return refuse_name(kind, false, language, operand->offset, error);
    }
    return true;
}

static bool attempt(Compilation *job, GuardedMemory *memory, QueryError *error) {
    GuardOutcome outcome = query_guarded(memory, QUERY_COMPILE_SECONDS, compile, job);
    return outcome == GUARD_FINISHED ||
           query_fail(error, 0, "it was stopped, as compiling it %s (use fewer of ?, * and +)",
                      guard_outcome_text(outcome));
}

/* Nearly all the time goes into an analysis that follows the parse, so a mistake is put at the end. */
bool query_check(const QueryText *text, const Language *language, Arena *arena, QueryError *error) {
    Compilation job = {language->grammar(), str_of(arena_printf(arena, "%s\n%%", text->patterns.data))};
    GuardedMemory memory = {0};
    bool ok =
        attempt(&job, &memory, error) && (job.offset > text->patterns.size || refuse(&job, language, error));
    guarded_memory_free(&memory);
    for (size_t i = 0; ok && i < text->predicates.count; i++)
        ok = check_kinds(&text->predicates.items[i], language, error);
    return ok;
}

static bool check_captures(const TSQuery *engine, QueryError *error) {
    for (uint32_t pattern = 0; pattern < ts_query_pattern_count(engine); pattern++) {
        bool captures = false;
        for (uint32_t capture = 0; capture < ts_query_capture_count(engine); capture++)
            captures |= ts_query_capture_quantifier_for_id(engine, pattern, capture) != TSQuantifierZero;
        if (!captures)
            return query_fail(error, ts_query_start_byte_for_pattern(engine, pattern),
                              "this pattern captures nothing, so add @match after the node to report");
    }
    return true;
}

bool query_compile(Query **out, const QueryText *text, const Language *language, QueryError *error) {
    Compilation job = {language->grammar(), text->patterns};
    Query *query = memory_zeroed(1, sizeof *query);
    if (!attempt(&job, &query->memory, error) ||
        !(job.engine ? check_captures(job.engine, error) : refuse(&job, language, error))) {
        query_free(query);
        return false;
    }
    query->text = text;
    query->engine = job.engine;
    *out = query;
    return true;
}

void query_free(Query *query) {
    if (query)
        guarded_memory_free(&query->memory);
    free(query);
}
