#include "runner/suite/transcript.h"

#include <unistd.h>

#include "base/utf8.h"
#include "runner/log/match.h"

/* What a shell exits with for a command that it cannot run, or find. */
enum { NOT_EXECUTABLE = 126, NOT_FOUND = 127, SIGNAL_BASE = 128, LAST_SIGNAL = 31 };
enum { SHORTEST_VARIABLE = 4, MOST_SEARCHED_LINES = 100000 };

/* Most of these are there only because assay asked for them, and would push a failure out of the tail. */
static bool is_worth_showing(Str line) {
    Str text = str_trim(line);
    return text.size && !str_starts(text, "fix-it:") && !str_starts(text, "PASSED ") &&
           !str_starts(text, "XFAIL ") && !str_starts(text, "=== RUN ") && !str_starts(text, "--- PASS: ");
}

/* Every shell sets these, and no test misses them. */
#define COMMONPLACE "HOME PATH PWD OLDPWD USER LOGNAME SHELL SHLVL TERM TMPDIR HOSTNAME LINES COLUMNS"

static StringList withheld_variables(StringList passed, Arena *arena) {
    StringList names = {0};
    for (char **entry = environ; *entry; entry++) {
        Str name = {*entry, strcspn(*entry, "=")};
        size_t i = 0;
        while (i < passed.count && strncmp(passed.items[i], *entry, name.size + 1) != 0)
            i++;
        if (i == passed.count && name.size >= SHORTEST_VARIABLE && !str_in(name, COMMONPLACE))
            array_push(arena, names, str_copy(arena, name));
    }
    return names;
}

static bool has_word(Str line, const char *word) {
    size_t at = str_find(line, word), end = at + strlen(word);
    return at < line.size && !(at && is_word_byte(line.data[at - 1])) &&
           !(end < line.size && is_word_byte(line.data[end]));
}

static void note_variables(Transcript *transcript, Str line) {
    StringList *names = &transcript->withheld;
    for (size_t i = transcript->line_count < MOST_SEARCHED_LINES ? names->count : 0; i-- > 0;) {
        if (!has_word(line, names->items[i]))
            continue;
        array_push(transcript->arena, transcript->run->dropped, names->items[i]);
        names->items[i] = names->items[--names->count];
    }
}

/* A home-made harness may count its failures, and still exit with 0. */
static bool counts_failures(Str line) {
    static const char *const tallies[] = {"%_Tests failed:%_%d", "%_Failed tests:%_%d", "%_%d tests failed",
                                          "%_%d test failed"};
    Match found;
    for (size_t i = 0; i < COUNT(tallies); i++)
        if (match(&found, line, tallies[i]))
            return number_of(found.part[0]) > 0;
    return false;
}

static void take_line(void *context, Str line) {
    Transcript *transcript = context;
    result_reader_take(transcript->results, line);
    diagnoser_take(transcript->diagnoser, line);
    transcript->has_crossed_devices |= str_contains(line, "cross-device link");
    transcript->has_counted_failures |= counts_failures(line);
    if (!is_worth_showing(line))
        return;
    note_variables(transcript, line);
    Str kept = utf8_prefix(line, TAIL_WIDTH);
    char *slot = transcript->tail[transcript->line_count++ % TAIL_LINES];
    memcpy(slot, kept.data, kept.size);
    slot[kept.size] = '\0';
}

void transcript_start(Transcript *transcript, TestRun *run, StringList passed, Arena *arena) {
    *run = (TestRun){.seen.results = test_results_start(arena)};
    *transcript = (Transcript){run,
                               {take_line, transcript},
                               result_reader_start(&run->seen.results),
                               diagnoser_start(),
                               .withheld = withheld_variables(passed, arena),
                               .arena = arena};
}

void transcript_take(void *transcript, StepKind step, int stream, Str bytes) {
    (void)step, (void)stream;
    lines_feed(&((Transcript *)transcript)->lines, bytes);
}

void diagnoses_add_ending(Diagnoses *diagnoses, const RunResult *result, Arena *arena) {
    int code = result->ending.exit_code - SIGNAL_BASE;
    if (result->ending.exceeded != LIMIT_NONE)
        diagnoses_add(diagnoses, status_names[result->status], result->message, arena);
    else if (result->status == STATUS_SIGNALED && !diagnoses->list.count)
        diagnoses_add(diagnoses, "signal", result->message, arena);
    else if (code > 0 && code <= LAST_SIGNAL && !diagnoses->list.count)
        diagnoses_add(
            diagnoses, "signal",
            arena_printf(arena, "%s, going by the exit code %d", strsignal(code), result->ending.exit_code),
            arena);
}

/* The sandbox has no network, so a build tool cannot fetch what this machine lacks. */
static const char *find_missing_package(const TestRun *run) {
    static const char *const complaints[] = {"Could not resolve dependencies",
                                             "could not be resolved: ",
                                             "No cached version of ",
                                             "no matching package named",
                                             "failed to download",
                                             "module lookup disabled by",
                                             "error NU1301"};
    for (size_t line = 0; line < run->tail.count; line++)
        for (size_t i = 0; i < COUNT(complaints); i++)
            if (strstr(run->tail.items[line], complaints[i]))
                return run->tail.items[line];
    return NULL;
}

/* A shell, `env`, make or Python was started, and could not start what it was to. */
static const char *find_start_failure(const TestRun *run) {
    static const char *const complaints[] = {"%w No module named %w", "%w can't open file %s",
                                             "%w 0: cannot open %s", "make%s] Error 127", "make: *** No %s"};
    if (!run->seen.has_failed || run->seen.results.format || !run->tail.count || run->diagnoses.list.count)
        return NULL;
    const char *last = array_last(run->tail);
    for (size_t i = 0; i < COUNT(complaints); i++)
        if (match(&(Match){0}, str_of(last), complaints[i]))
            return last;
    return run->exit_code == NOT_EXECUTABLE || run->exit_code == NOT_FOUND ? last : find_missing_package(run);
}

void transcript_finish(Transcript *transcript, const RunResult *result, SourceTree *tree) {
    TestRun *run = transcript->run;
    Arena *arena = transcript->arena;
    lines_finish(&transcript->lines);
    result_reader_finish(transcript->results);
    run->status = status_names[result->status];
    run->exit_code = result->ending.exit_code;
    run->signal = result->ending.signal;
    run->seconds = result->ending.usage.wall_seconds;
    run->seen.has_failed =
        result->status != STATUS_OK || (transcript->has_counted_failures && !run->seen.results.format);
    run->seen.was_killed = result->status != STATUS_OK && result->status != STATUS_RUNTIME_ERROR;
    for (size_t i = transcript->line_count - min_size(transcript->line_count, TAIL_LINES);
         i < transcript->line_count; i++)
        array_push(arena, run->tail, str_copy(arena, str_of(transcript->tail[i % TAIL_LINES])));
    run->diagnoses = diagnoser_finish(transcript->diagnoser, test_run_failed(run) ? tree : NULL, arena);
    diagnoses_add_ending(&run->diagnoses, result, arena);
    run->start_failure = result->status == STATUS_SANDBOX_ERROR ? result->message : find_start_failure(run);
}
