#include "engine/explain/test_rules.h"

#include "analyzers/analyzer.h"
#include "base/encoding.h"
#include "base/suggest.h"

typedef struct {
    const QueryRule *query;
    Matcher *matcher;
    const char *language;
    RuleTest *test;
    Arena *arena;
} Trial;

static const char *miss_text(const QueryRule *query, Str text) {
    if (query->literals.count && !query_literals_occur(query, text))
        return "this bad example holds none of the literals";
    return query->query && query->pattern ? "the pattern or the query does not match this bad example"
                                          : "nothing is found in this bad example";
}

static const char *problem_with(const Trial *trial, Tree *tree, bool is_bad) {
    const Outline *outline = NULL;
    Facts facts = {0};
    MatchJob job = {tree, &facts, &facts, trial->arena};
    Error limit;
    if (!tree_outline(&outline, tree, &limit))
        return str_copy(trial->arena, str_of(limit.message));
    /* In broken code a query finds nothing, whatever it is meant to find. */
    if (outline->errors.count && trial->query->query)
        return arena_printf(trial->arena, "line %u of this example does not parse",
                            outline_line(outline, outline->errors.items[0].start));
    analyzers_measure(&facts, outline, trial->arena);
    if (matcher_start(trial->matcher, &job))
        matcher_finish(trial->matcher, &job);
    if (facts.matches.count == 0)
        return is_bad ? miss_text(trial->query, outline->text) : NULL;
    if (facts.file.has_failed_matcher)
        return facts_text(&facts, facts.matches.items[0].message);
    return is_bad ? NULL
                  : arena_printf(trial->arena, "line %u of this good example is reported",
                                 facts.matches.items[0].line);
}

static JsonPlace place_of(const QueryRule *query, const char *key, size_t index) {
    const Json *value = query->source && key ? json_member(query->source, key) : query->source;
    if (value && value->type == JSON_ARRAY)
        for (value = value->first; index > 0; index--)
            value = value->next;
    return value ? value->place : (JsonPlace){"assay:packs"};
}

/* An example in TypeScript may be one of either dialect. */
static void try_example(const Trial *trial, bool is_bad, size_t index) {
    const char *example = (is_bad ? trial->query->bad : trial->query->good).items[index], *problem = NULL;
    Arena heap = {0};
    for (size_t i = 0;
         language_dialect(trial->language, i) && (i == 0 || (problem && str_ends(str_of(problem), "parse")));
         i++) {
        Tree *tree = tree_open(language_dialect(trial->language, i),
                               text_decode(str_of(example), trial->arena), trial->arena, &heap);
        problem = problem_with(trial, tree, is_bad);
        tree_close(tree);
    }
    arena_free(&heap);
    trial->test->examples++;
    if (problem)
        array_push(trial->arena, trial->test->failures,
                   (ExampleFailure){trial->language, trial->query->is_secret ? NULL : example, problem,
                                    place_of(trial->query, is_bad ? "bad" : "good", index)});
}

static void try_query(Trial trial) {
    const QueryRule *query = trial.query;
    Str rest = str_of(query->languages ? query->languages : "python"), language;
    if (query->bad.count == 0)
        array_push(trial.arena, trial.test->failures,
                   (ExampleFailure){.problem = "it has no \"bad\" example, so nothing shows that it works",
                                    .place = place_of(query, NULL, 0)});
    while (str_split(&rest, ' ', &language)) {
        trial.language = str_copy(trial.arena, language);
        for (size_t i = 0; i < query->bad.count; i++)
            try_example(&trial, true, i);
        for (size_t i = 0; i < query->good.count; i++)
            try_example(&trial, false, i);
    }
}

static RuleTest *test_for(RuleTestList *tests, const char *id, Arena *arena) {
    for (size_t i = 0; i < tests->count; i++)
        if (strcmp(tests->items[i].id, id) == 0)
            return &tests->items[i];
    array_push(arena, *tests, (RuleTest){.id = id});
    return &array_last(*tests);
}

static bool check_ids(const QueryRuleList *queries, StringList ids, Arena *arena, Error *err) {
    StringList known = {0};
    for (size_t i = 0; i < queries->count; i++)
        array_push(arena, known, queries->items[i].id);
    for (size_t i = 0; i < ids.count; i++)
        if (name_index(ids.items[i], known.items, known.count) == known.count)
            return fail(err, "no query has the id \"%s\". Did you mean \"%s\"?", ids.items[i],
                        suggest_nearest(ids.items[i], known.items, known.count));
    return true;
}

bool test_rules(RuleTestList *out, Workspace *workspace, StringList ids, bool shipped, Error *err) {
    const QueryRuleList *queries = &workspace->settings.queries;
    *out = (RuleTestList){0};
    if (!check_ids(queries, ids, &workspace->arena, err) || !matchers_compile(workspace->matchers, err))
        return false;
    for (size_t i = 0; i < queries->count; i++) {
        const QueryRule *query = &queries->items[i];
        if (ids.count ? name_index(query->id, ids.items, ids.count) < ids.count : query->source || shipped)
            try_query((Trial){query, matchers_query(workspace->matchers, i), NULL,
                              test_for(out, query->id, &workspace->arena), &workspace->arena});
    }
    return matchers_are_sound(workspace->matchers, err) &&
           (out->count ||
            fail(
                err,
                "the rule file has no \"queries\" to test. Add one, or pass --shipped to test assay's own."));
}
