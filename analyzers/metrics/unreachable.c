/* Where each run of unreachable statements is. One inside another is not listed again. */
#include "analyzers/analyzer.h"
#include "base/hash.h"

/* These say that the author knows, and are there for a compiler or a reader. */
static bool is_marker(Str statement) {
    static const char *const markers[] = {
        "assert(0",         "assert(false",          "assert(!\"",   "assert False",
        "assert 0",         "assert false",          "abort()",      "unreachable!",
        "std::unreachable", "__builtin_unreachable", "assertNever(", "(void)"};
    for (size_t i = 0; i < COUNT(markers); i++)
        if (str_starts(statement, markers[i]))
            return true;
    return false;
}

static IndexList directive_offsets(const Outline *outline, Arena *arena) {
    IndexList offsets = {0};
    for (size_t i = 0; outline->dead_code.count && i < outline->tokens.count; i++)
        if (outline->tokens.items[i].kind == TOKEN_DIRECTIVE &&
            str_starts(outline_token_text(outline, i), "#"))
            array_push(arena, offsets, outline->tokens.items[i].span.start);
    return offsets;
}

/* With an `#if` in between, the exit may not be compiled when the rest is. */
static bool is_conditional(IndexList directives, DeadCode dead) {
    return count_at_most(directives.items, directives.count, dead.span.start) >
           count_at_most(directives.items, directives.count, dead.cause.start);
}

/* A cell runs whatever became of the one before, and so does a component's second script. */
static bool is_in_other_part(const Outline *outline, DeadCode dead) {
    return outline->embedding &&
           outline->tokens.items[outline_token_at(outline, dead.cause.start)].function == NO_INDEX;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    ColumnCursor cursor = {0};
    IndexList directives = directive_offsets(outline, arena);
    uint32_t covered = 0;
    for (size_t i = 0; i < outline->dead_code.count && !outline->errors.count; i++) {
        DeadCode dead = outline->dead_code.items[i];
        if (dead.span.start < covered || is_in_other_part(outline, dead) ||
            is_marker(outline_text(outline, dead.span)) || is_conditional(directives, dead))
            continue;
        covered = dead.span.end;
        uint64_t body = 0;
        for (uint32_t at = outline_token_at(outline, dead.span.start),
                      end = outline_token_at(outline, dead.span.end);
             at < end; at++)
            body = hash_mix(body, outline->tokens.items[at].hash);
        DeadFacts found = {outline_line(outline, dead.span.start),
                           outline_column(outline, &cursor, dead.span.start),
                           outline_line(outline, dead.span.end - 1),
                           outline_line(outline, dead.cause.start),
                           0,
                           (uint32_t)body};
        found.cause = facts_add_text(
            facts, outline_token_text(outline, outline_token_at(outline, dead.cause.start)), arena);
        array_push(arena, facts->dead_code, found);
    }
}

const Analyzer analyzer_unreachable = {.measure = measure};
