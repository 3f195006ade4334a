/* All but query_run itself happens inside the guard. */
#include "analyzers/syntax/query/parts.h"

/* Of unfinished matches at one time. tree-sitter numbers them in 16 bits. */
enum { MATCH_LIMIT = 32768 };

typedef struct {
    const QueryRun *run;
    TSQueryMatch match;
    RegexSearch search;
    bool has_dropped_matches;
} Walk;

static bool is_named(const Walk *walk, const TSQueryCapture *capture, const char *name) {
    uint32_t size = 0;
    const char *own = ts_query_capture_name_for_id(walk->run->query->engine, capture->index, &size);
    return str_is((Str){own, size}, name);
}

/* From the first node of that capture to its last; of all captures if `name` is NULL. */
static bool find_span(Span *out, const Walk *walk, const char *name) {
    Span span = {UINT32_MAX, 0};
    for (const TSQueryCapture *capture = walk->match.captures;
         capture < walk->match.captures + walk->match.capture_count; capture++) {
        if (name && !is_named(walk, capture, name))
            continue;
        span.start = (uint32_t)min_size(span.start, ts_node_start_byte(capture->node));
        span.end = (uint32_t)max_size(span.end, ts_node_end_byte(capture->node));
    }
    *out = span.start <= span.end ? span : (Span){0, 0};
    return span.start <= span.end;
}

static bool is_listed(Str text, const Walk *walk, const Predicate *predicate) {
    for (size_t i = 1; i < predicate->operands.count; i++) {
        const Operand *operand = &predicate->operands.items[i];
        Span other = {0, 0};
        if (operand->is_capture ? find_span(&other, walk, operand->text) &&
                                      str_equal(text, str_slice(walk->run->text, other.start, other.end))
                                : str_is(text, operand->text))
            return true;
    }
    return false;
}

static bool has_ancestor(TSNode node, const Walk *walk, const Predicate *predicate) {
    bool found = false;
    for (TSNode above = ts_tree_root_node(walk->run->tree); !ts_node_is_null(above) && above.id != node.id;
         above = ts_node_child_with_descendant(above, node))
        found = (found && predicate->test == TEST_ANCESTOR) ||
                is_listed(str_of(ts_node_type(above)), walk, predicate);
    return found;
}

static bool passes(TSNode node, Walk *walk, const Predicate *predicate) {
    Str text = str_slice(walk->run->text, ts_node_start_byte(node), ts_node_end_byte(node));
    if (predicate->test == TEST_MATCH)
        return regex_find(&walk->search, predicate->regex, predicate->reads_file ? walk->run->text : text, 0);
    return predicate->test >= TEST_PARENT ? has_ancestor(node, walk, predicate)
                                          : is_listed(text, walk, predicate);
}

static bool holds(Walk *walk, const Predicate *predicate) {
    for (uint16_t i = 0; i < walk->match.capture_count; i++) {
        const TSQueryCapture *capture = &walk->match.captures[i];
        if (is_named(walk, capture, predicate->operands.items[0].text) &&
            (passes(capture->node, walk, predicate) != predicate->is_negated) == predicate->needs_one)
            return predicate->needs_one;
    }
    return !predicate->needs_one;
}

/* A predicate belongs to the last pattern that starts before it. */
static bool all_hold(Walk *walk) {
    const Query *query = walk->run->query;
    uint32_t next = walk->match.pattern_index + 1U;
    size_t start = ts_query_start_byte_for_pattern(query->engine, walk->match.pattern_index),
           end = next < ts_query_pattern_count(query->engine)
                     ? ts_query_start_byte_for_pattern(query->engine, next)
                     : SIZE_MAX;
    for (size_t i = 0; i < query->text->predicates.count; i++) {
        const Predicate *predicate = &query->text->predicates.items[i];
        if (predicate->offset >= start && predicate->offset < end && !holds(walk, predicate))
            return false;
    }
    return true;
}

static void walk_matches(void *context) {
    Walk *walk = context;
    const QueryRun *run = walk->run;
    TSQueryCursor *cursor = ts_query_cursor_new();
    ts_query_cursor_set_match_limit(cursor, MATCH_LIMIT);
    ts_query_cursor_exec(cursor, run->query->engine, ts_tree_root_node(run->tree));
    for (Span span; ts_query_cursor_next_match(cursor, &walk->match);) {
        if (!all_hold(walk) || !(find_span(&span, walk, "match") || find_span(&span, walk, NULL)))
            continue;
        run->found(run->context, span);
        for (size_t i = 0; i < run->quoted.count; i++) {
            Span quote = span;
            if (strcmp(run->quoted.items[i], "match") != 0)
                find_span(&quote, walk, run->quoted.items[i]);
            run->found(run->context, quote);
        }
    }
    walk->has_dropped_matches = ts_query_cursor_did_exceed_match_limit(cursor);
    ts_query_cursor_delete(cursor);
}

GuardOutcome query_run(const QueryRun *run) {
    Walk walk = {.run = run};
    GuardOutcome outcome = query_guarded(run->memory, run->seconds, walk_matches, &walk);
    bool gave_up = walk.has_dropped_matches || walk.search.has_failed;
    return outcome == GUARD_FINISHED && gave_up ? GUARD_OUT_OF_MEMORY : outcome;
}
