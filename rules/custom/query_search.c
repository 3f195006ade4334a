/* Applies one query rule to one file. Each step is dearer than the one before it, and is taken only where
 * that one found something: the literals, the pattern, the parse, the query. */
#include "base/clock.h"
#include "base/utf8.h"
#include "rules/custom/matcher.h"

enum { SECONDS_LIMIT = 1, SECONDS_PER_MB = 2, LONGEST_QUOTE = 60 };

/* All queries together get as much time on a file as this many would. */
enum { SHARES_IN_ALL = 10 };

typedef struct {
    Matcher *matcher;
    const MatchJob *job;
    Span part;
    SpanList spans; /* in `memory`: for each match its own, and then those that the message quotes */
    RegexSearch regex;
    bool has_pattern;
    GuardedMemory memory;
    double seconds_left;
    const char *failure;
} Search;

static Search search_start(Matcher *matcher, const MatchJob *job) {
    size_t size = tree_text(job->tree).size;
    double own = SECONDS_LIMIT + (double)size / MEGABYTE * SECONDS_PER_MB;
    double shared = SHARES_IN_ALL * own - (job->seconds_used ? *job->seconds_used : 0);
    return (Search){matcher, job, {0, (uint32_t)size}, .seconds_left = own < shared ? own : shared};
}

static Str part_text(const Search *search) {
    return str_slice(tree_text(search->job->tree), search->part.start, search->part.end);
}

static void keep_span(void *context, Span span) {
    Search *search = context;
    SpanList *spans = &search->spans;
    if (spans->count == spans->capacity) {
        spans->capacity = max_size(2 * spans->capacity, 64);
        spans->items = guard_resize(spans->items, spans->capacity * sizeof(Span));
    }
    spans->items[spans->count++] = (Span){search->part.start + span.start, search->part.start + span.end};
}

/* Beside a query, the pattern only has to occur. Alone, each match of it counts, unless it is empty. */
static void find_pattern(void *context) {
    Search *search = context;
    const Matcher *matcher = search->matcher;
    const RegexSearch *found = &search->regex;
    Str text = part_text(search);
    uint32_t skipped = 0;
    for (size_t from = 0;
         from < text.size && regex_find(&search->regex, matcher->state.pattern, text, from);) {
        search->has_pattern = true;
        if (matcher->rule->query)
            return;
        for (size_t i = 0; found->end > found->start && i <= matcher->state.quoted.count; i++)
            keep_span(search, (Span){(uint32_t)found->start, (uint32_t)found->end});
        from =
            found->end > from ? found->end : from + max_size(utf8_decode(str_from(text, from), &skipped), 1);
    }
}

static bool settle(Search *search, GuardOutcome outcome, double started) {
    double seconds = clock_thread_seconds() - started;
    search->seconds_left -= seconds;
    if (search->job->seconds_used)
        *search->job->seconds_used += seconds;
    if (outcome == GUARD_FINISHED && !search->regex.has_failed)
        return true;
    const char *cause = guard_outcome_text(outcome == GUARD_FINISHED ? GUARD_OUT_OF_TIME : outcome);
    search->failure = arena_printf(search->job->arena, "it was stopped, as it %s", cause);
    query_matcher_strike(search->matcher, cause);
    return false;
}

static bool passes_filters(Search *search) {
    const QueryRule *rule = search->matcher->rule;
    if (rule->literals.count && !query_literals_occur(rule, part_text(search)))
        return false;
    if (!query_matcher_read(search->matcher)) {
        search->failure = "its rule is at fault";
        return false;
    }
    if (!rule->pattern)
        return true;
    double started = clock_thread_seconds();
    search->has_pattern = false;
    return settle(search, guard_run(&search->memory, search->seconds_left, find_pattern, search), started) &&
           search->has_pattern;
}

static void run_query(Search *search) {
    Tree *tree = search->job->tree;
    QueryRun run = {.text = part_text(search),
                    .quoted = search->matcher->state.quoted,
                    .found = keep_span,
                    .context = search,
                    .seconds = search->seconds_left,
                    .memory = &search->memory};
    Error limit;
    if (!query_matcher_compile(&run.query, search->matcher, tree_language(tree))) {
        search->failure = "its rule is at fault";
    } else if (run.query && !tree_parse(&run.tree, tree, search->part,
                                        search->matcher->state.text.names_comments, &limit)) {
        search->failure = str_copy(search->job->arena, str_of(limit.message));
    } else if (run.query) {
        double started = clock_thread_seconds();
        settle(search, query_run(&run), started);
    }
}

static void run_on_functions(Search *search) {
    const Facts *facts = search->job->facts;
    const IndexList *starts = &tree_lines(search->job->tree)->line_starts;
    const uint32_t size = search->part.end;
    for (size_t i = 0, done = 0; i < facts->functions.count && !search->failure; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        if (function->end_line <= done)
            continue;
        done = function->end_line;
        search->part = (Span){starts->items[function->start_line - 1],
                              done < starts->count ? starts->items[done] : size};
        if (passes_filters(search))
            run_query(search);
    }
}

static void add_quote(Buffer *message, Str text) {
    Str shown = utf8_prefix(text, LONGEST_QUOTE);
    for (size_t i = 0; i < shown.size; i++)
        if (!is_space(shown.data[i]) || (i && !is_space(shown.data[i - 1])))
            buffer_add_byte(message, (char)(is_space(shown.data[i]) ? ' ' : shown.data[i]));
    buffer_add(message, str_of(shown.size < text.size ? "..." : ""));
}

static void add_match(const Search *search, const Span *spans, ColumnCursor *cursor) {
    const QueryState *state = &search->matcher->state;
    const QueryRule *rule = search->matcher->rule;
    Buffer message = {.arena = search->job->arena};
    Span shown = spans[0];
    buffer_add(&message, str_of(state->pieces.items[0]));
    for (size_t i = 1; i < state->pieces.count; i++) {
        add_quote(&message, str_slice(tree_text(search->job->tree), spans[i].start, spans[i].end));
        buffer_add(&message, str_of(state->pieces.items[i]));
        if (spans[i].end > spans[i].start)
            shown = (Span){(uint32_t)min_size(shown.start, spans[i].start),
                           (uint32_t)max_size(shown.end, spans[i].end)};
    }
    match_add(search->job, (Match){rule->id, buffer_str(&message).data, spans[0], rule->is_secret}, cursor);
    const Outline *lines = tree_lines(search->job->tree);
    if (state->quoted.count)
        array_last(search->job->found->matches).quoted_lines = (Span){
            outline_line(lines, shown.start), outline_line(lines, shown.end - (shown.end > shown.start))};
}

/* Where the search for a secret fails, it may be on any line. */
static void add_failure(const Search *search) {
    match_add_failure(search->job, search->matcher->rule->id, search->failure);
    if (!search->matcher->rule->is_secret)
        return;
    MatchFacts *match = &array_last(search->job->found->matches);
    match->is_secret = true;
    match->end_line = (uint32_t)max_size(tree_lines(search->job->tree)->line_starts.count, 1);
}

/* A query can match one node in several ways. */
static void search_end(Search *search) {
    size_t stride = search->spans.count ? 1 + search->matcher->state.quoted.count : 1;
    const Span *spans = search->spans.items;
    ColumnCursor cursor = {0};
    if (search->failure)
        add_failure(search);
    else
        sort_items(search->spans.items, search->spans.count / stride, stride * sizeof(Span), compare_spans);
    for (size_t i = 0; !search->failure && i < search->spans.count; i += stride)
        if (i == 0 || compare_spans(&spans[i - stride], &spans[i]) != 0)
            add_match(search, &spans[i], &cursor);
    guarded_memory_free(&search->memory);
}

bool query_matcher_start(Matcher *matcher, const MatchJob *job) {
    Search search = search_start(matcher, job);
    bool may_match = passes_filters(&search);
    search_end(&search);
    return may_match && matcher->rule->query;
}

void query_matcher_finish(Matcher *matcher, const MatchJob *job) {
    Search search = search_start(matcher, job);
    if (matcher->rule->is_within_functions)
        run_on_functions(&search);
    else
        run_query(&search);
    search_end(&search);
}
