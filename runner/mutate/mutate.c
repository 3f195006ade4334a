#include "runner/mutate/mutate.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/utf8.h"
#include "engine/measure.h"
#include "rules/rules.h"
#include "runner/mutate/mutant.h"

/* A mutant may loop for ever. Picking tests pays only where the whole suite takes a while. */
enum { SLOWDOWN = 3, SPARE_SECONDS = 5, QUICK_SECONDS = 1, LONGEST_QUOTE = 120 };

typedef struct {
    const MutationJob *job;
    StringList likeliest;
    Arena *arena;
} Trial;

static bool list_in_file(MutantList *list, const MutationJob *job, const char *path, Arena *arena,
                         Error *err) {
    Str bytes = edits_find(job->edits, path)->after.bytes,
        before = text_decode(edits_find(job->old_code, path)->after.bytes, arena);
    if (language_holds_data(language_hint(path).language))
        return true;
    WorkerMemory memory = {0};
    Facts facts;
    const Outline *outline = NULL;
    SpanList changed = {0};
    bool ok = measure_outlined(&facts, &outline, (FileContents){bytes, bytes.size},
                               (ReadOptions){language_hint(path), true}, &memory, err) &&
              mutants_undoing(list, &changed, (ChangedSource){path, before, outline}, arena, err);
    if (ok)
        mutants_slipping(list, changed, path, outline, arena);
    arena_free(&memory.scratch);
    arena_free(&memory.parser_heap);
    return ok;
}

/* Every hunk comes first, and then every line gets one before any gets two. */
static int compare_mutants(const void *left, const void *right) {
    const Mutant *a = left, *b = right;
    if (a->rank != b->rank)
        return compare_sizes(a->rank, b->rank);
    return strcmp(a->path, b->path) ? strcmp(a->path, b->path) : compare_sizes(a->span.start, b->span.start);
}

static Str spliced(Str text, Span span, Str replacement, Arena *arena) {
    Buffer result = {.arena = arena};
    buffer_add(&result, str_slice(text, 0, span.start));
    buffer_add(&result, replacement);
    buffer_add(&result, str_from(text, span.end));
    return buffer_str(&result);
}

/* The failures that the new snapshot has by itself do not count. */
static bool is_noticed(Trial *trial, const TestRun *run) {
    const TestRun *usual = trial->job->usual;
    const TestResults *results = &run->seen.results;
    for (const TestRecord *test = results->tests.items; test < results->tests.items + results->tests.count;
         test++) {
        if ((test->outcome != TEST_FAILED && test->outcome != TEST_UNLOADABLE) ||
            test_results_find(&usual->seen.results, test->name) == test->outcome)
            continue;
        if (test->outcome == TEST_FAILED && !run->is_narrowed)
            array_push(trial->arena, trial->likeliest, test->name);
        return true;
    }
    return run->seen.was_killed ||
           (run->seen.has_failed && (!usual->seen.has_failed || !results->tests.count));
}

static bool try_mutant(bool *survives, Trial *trial, const Mutant *mutant, Error *err) {
    const MutationJob *job = trial->job;
    TestJob attempt = {job->disk,
                       edits_copy(job->edits, trial->arena),
                       {.seconds = job->usual->seconds * SLOWDOWN + SPARE_SECONDS,
                        .stops_at_failure = !test_run_failed(job->usual),
                        .is_warm = true}};
    Str *bytes = &edits_find(attempt.edits, mutant->path)->after.bytes;
    *bytes = spliced(text_decode(*bytes, trial->arena), mutant->span, mutant->replacement, trial->arena);
    attempt.options.only = job->usual->seconds > QUICK_SECONDS ? trial->likeliest : (StringList){0};
    for (TestRun run = {.is_narrowed = true}; run.is_narrowed && *survives;
         attempt.options.only = (StringList){0}) {
        if (!job->tester.run(job->tester.context, &run, attempt, trial->arena, err))
            return false;
        *survives = !is_noticed(trial, &run);
    }
    return true;
}

static Str first_line(Str text) {
    text = str_trim(text);
    return utf8_prefix(str_trim(str_slice(text, 0, str_find(text, "\n"))), LONGEST_QUOTE);
}

static Observed describe(const MutationJob *job, const Mutant *mutant, Arena *arena) {
    Str text = text_decode(edits_find(job->edits, mutant->path)->after.bytes, arena),
        now = str_slice(text, mutant->span.start, mutant->span.end), then = mutant->replacement;
    if (mutant->rank) {
        uint32_t start = (uint32_t)str_before_last(str_slice(text, 0, mutant->span.start), '\n').size;
        now = str_from(text, start);
        now = str_slice(now, 0, mutant->span.end - start + str_find(str_from(text, mutant->span.end), "\n"));
        then = spliced(now, (Span){mutant->span.start - start, mutant->span.end - start}, mutant->replacement,
                       arena);
    }
    const char *message =
        arena_printf(arena, "%s: - %.*s  + %.*s",
                     mutant->rank ? "no test notices this slip" : "no test notices if this change is undone",
                     STR_ARG(first_line(now)), STR_ARG(first_line(then)));
    return (Observed){mutant->rank ? &rule_surviving_mutant : &rule_untested_change, mutant->path, message,
                      mutant->line};
}

static bool try_all(ObservedList *survivors, MutantCounts *counts, Trial *trial, MutantList mutants,
                    Error *err) {
    for (; counts->tried < min_size(mutants.count, trial->job->budget); counts->tried++) {
        bool survives = true;
        if (!try_mutant(&survives, trial, &mutants.items[counts->tried], err))
            return false;
        if (survives)
            array_push(trial->arena, *survivors,
                       describe(trial->job, &mutants.items[counts->tried], trial->arena));
    }
    counts->survived = survivors->count;
    counts->left = mutants.count - counts->tried;
    return true;
}

bool mutants_try(ObservedList *survivors, MutantCounts *counts, const MutationJob *job, Arena *arena,
                 Error *err) {
    MutantList mutants = {0};
    for (size_t i = 0; i < job->sources.count; i++)
        if (!list_in_file(&mutants, job, job->sources.items[i], arena, err))
            return false;
    array_sort(mutants, compare_mutants);
    Trial trial = {job, .arena = arena};
    for (size_t i = 0; i < job->likeliest.count; i++)
        array_push(arena, trial.likeliest, job->likeliest.items[i]);
    bool ok = try_all(survivors, counts, &trial, mutants, err);
    job->tester.cool(job->tester.context);
    return ok;
}
