#include "targets.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "analyzers/clones/clones.h"
#include "analyzers/external/clang/database.h"
#include "analyzers/external/coverage/coverage.h"
#include "analyzers/external/sarif/sarif.h"
#include "app/rpc/rpc.h"
#include "base/encoding.h"
#include "engine/cache/bundle.h"
#include "engine/cache/search_hints.h"
#include "engine/measure.h"
#include "gates/baseline/baseline.h"
#include "gates/config/rule_file.h"
#include "runner/diagnose/diagnoser.h"
#include "runner/log/lines.h"
#include "runner/patch/patch.h"
#include "runner/results/results.h"
#include "sources/owners.h"

typedef struct {
    Str bytes;
    WorkerMemory bench;
    Arena arena;
    Error err;
} Trial;

static void require(bool holds) {
    if (!holds)
        abort();
}

static bool read_rule_file(Str *out, void *context, const char *path, Error *err) {
    Trial *trial = context;
    (void)path;
    (void)err;
    *out = text_decode(trial->bytes, &trial->arena);
    return true;
}

static bool load_settings(Settings *out, Trial *trial, const char *file) {
    SettingsRequest request = {
        .file = file, .languages = language_ids(&trial->arena), .reader = {read_rule_file, trial}};
    return settings_load(out, &request, &trial->arena, &trial->err);
}

static void try_rules(Trial *trial) {
    Settings settings;
    if (load_settings(&settings, trial, "assay.json"))
        settings_rules_for(&settings, "src/a.py", "python", &trial->arena);
}

static void try_baseline(Trial *trial) {
    Baseline baseline;
    if (baseline_parse(&baseline, text_decode(trial->bytes, &trial->arena), "b.json", &trial->arena,
                       &trial->err))
        baseline_match(&baseline, &baseline, &trial->arena);
}

/* What unpacks must lie within its bytes, and so pack to as many. */
static void try_facts(Str bytes, Arena *arena) {
    Facts facts;
    require(!facts_unpack(&facts, bytes) || facts_pack(&facts, arena).size == bytes.size);
}

static void try_hints(Str bytes) {
    StoredHints stored = {0};
    search_hints_unpack(&stored, bytes);
    map_get(&stored.likenesses, hash_str(bytes));
    IndexList hashes = stored.leads.hashes;
    require(!hashes.items || (const char *)(hashes.items + hashes.count) == bytes.data + bytes.size);
}

/* The bytes as each kind of entry, and as a bundle of entries. */
static void try_cache(Trial *trial) {
    Str aligned = {arena_copy(&trial->arena, trial->bytes.data, trial->bytes.size), trial->bytes.size};
    try_facts(aligned, &trial->arena);
    try_hints(aligned);
    Bundle bundle = bundle_of(aligned, &trial->arena);
    for (size_t i = 0; i < bundle.rows.count; i++) {
        const BundledRow *at = &bundle.rows.items[i];
        require(bundle_find(&bundle, at->row.key) == at);
        try_facts(at->row.bytes, &trial->arena);
        try_hints(at->row.bytes);
    }
}

/* The path of a file that holds the bytes until the next call. */
static const char *as_file(Trial *trial) {
    static int file = -1;
    file = file < 0 ? memfd_create("input", 0) : file;
    require(ftruncate(file, 0) == 0 &&
            pwrite(file, trial->bytes.data, trial->bytes.size, 0) == (ssize_t)trial->bytes.size);
    return arena_printf(&trial->arena, "/proc/self/fd/%d", file);
}

/* A project of one file, src/a.py, for other tools' reports to be about. */
typedef struct {
    Settings settings;
    Facts facts;
    Project project;
    Snapshot snapshot;
    Review review;
} Sample;

static Sample *open_sample(Trial *trial) {
    static const char path[] = "src/a.py",
                      source[] = "def f(x):\n    if x:\n        return 1\n    return 2\n";
    Sample *sample = arena_new(&trial->arena, Sample, 1);
    require(load_settings(&sample->settings, trial, NULL) &&
            measure_bytes(&sample->facts, (FileContents){str_of(source), strlen(source)},
                          (ReadOptions){language_hint(path), true}, &trial->bench, &trial->err));
    sample->project = (Project){.top = "/nonexistent", .shown_prefix = ""};
    sample->snapshot.project = &sample->project;
    sample->review.settings = &sample->settings;
    array_push(&trial->arena, sample->snapshot.entries, (SnapshotEntry){.path = path});
    array_push(&trial->arena, sample->review.files,
               (ReviewFile){path, path, "python", .facts = &sample->facts, .rules = &sample->settings.rules,
                            .is_reported = true});
    return sample;
}

static void try_coverage(Trial *trial) {
    Sample *sample = open_sample(trial);
    const char *path = as_file(trial);
    coverage_read(&sample->review, (StringList){&path, 1, 0}, &sample->snapshot, &trial->arena, &trial->err);
}

static void try_sarif(Trial *trial) {
    Sample *sample = open_sample(trial);
    sarif_import(&sample->review, as_file(trial), &sample->snapshot, &trial->arena, &trial->err);
}

static void try_database(Trial *trial) {
    CompileUnitList units = {0};
    compile_database_read(&units, as_file(trial), &trial->arena, &trial->err);
}

static void feed_lines(const Trial *trial, LineHandler *handler, void *context) {
    LineReader reader = {handler, context};
    lines_feed(&reader, str_slice(trial->bytes, 0, trial->bytes.size / 2));
    lines_feed(&reader, str_from(trial->bytes, trial->bytes.size / 2));
    lines_finish(&reader);
}

static void take_result(void *reader, Str line) {
    result_reader_take(reader, line);
}

static void try_results(Trial *trial) {
    TestResults results = test_results_start(&trial->arena);
    ResultReader *reader = result_reader_start(&results);
    feed_lines(trial, take_result, reader);
    result_reader_finish(reader);
    test_results_read_junit(&results, trial->bytes);
}

static void try_log(Trial *trial) {
    Diagnoser *diagnoser = diagnoser_start();
    feed_lines(trial, diagnoser_take, diagnoser);
    diagnoser_finish(diagnoser, &(SourceTree){.top = "/nonexistent", .here = ""}, &trial->arena);
}

/* It is applied twice, so that the second round edits what the first added. Nothing is written. */
static void try_patch(Trial *trial) {
    Patch patch;
    EditList edits = {0};
    if (!patch_parse(&patch, trial->bytes, &trial->arena, &trial->err))
        return;
    for (int round = 0; round < 2; round++)
        patch_apply(&edits, &patch, "/proc/self/fdinfo", &trial->arena, &trial->err);
    edits_as_diff(&(Str){0}, edits, &trial->arena, &trial->err);
}

static size_t count_frames(Trial *trial, Framing framing, size_t step) {
    Frames frames = {framing};
    size_t count = 0;
    for (Str rest = trial->bytes, message; rest.size; rest = str_from(rest, min_size(step, rest.size))) {
        frames_feed(&frames, str_slice(rest, 0, min_size(step, rest.size)));
        for (FrameStatus status; (status = frames_next(&message, &frames)) != FRAME_INCOMPLETE;)
            count += status == FRAME_READ;
    }
    frames_free(&frames);
    return count;
}

/* How the bytes arrive must make no difference. */
static void try_rpc(Trial *trial) {
    for (Framing framing = FRAMED_BY_LENGTH; framing <= FRAMED_BY_LINE; framing++)
        require(count_frames(trial, framing, 3) == count_frames(trial, framing, SIZE_MAX));
    Rpc rpc = {{FRAMED_BY_LENGTH}, fopen("/dev/null", "we")};
    frames_feed(&rpc.frames, trial->bytes);
    for (RpcMessage message; rpc_next(&message, &rpc, &trial->arena);)
        rpc_refuse(&rpc, message.id, RPC_METHOD_NOT_FOUND, message.method);
    rpc_close(&rpc);
}

static void try_language(Trial *trial, LanguageHint hint) {
    Facts facts;
    if (!measure_bytes(&facts, (FileContents){trial->bytes, trial->bytes.size}, (ReadOptions){hint, true},
                       &trial->bench, &trial->err))
        return;
    LineCounts lines = facts.file.lines;
    require(facts.file.is_embedded || lines.code + lines.comment + lines.blank == lines.total);
    for (size_t i = 0; i < facts.functions.count; i++) {
        const FunctionFacts *function = &facts.functions.items[i];
        require(function->start_line <= function->end_line && function->end_line <= lines.total);
        require(function->first_token <= function->end_token && function->end_token <= facts.tokens.count);
    }
    CloneInput twice[] = {{&facts, CLONE_TOKENS_FLOOR, 1}, {&facts, CLONE_TOKENS_FLOOR, 1}};
    clones_find(twice, COUNT(twice), NULL, &trial->arena);
}

static void try_owners(Trial *trial) {
    for (int is_for_gitlab = 0; is_for_gitlab < 2; is_for_gitlab++) {
        CodeOwners owners = owners_parse(trial->bytes, is_for_gitlab, &trial->arena);
        require(owners.rules.count == owners.patterns.count);
        owners_of(&owners, "docs/a b/c.py", &trial->arena);
    }
}

bool fuzz_one(Str target, Str bytes) {
    static const struct {
        const char *name;
        void (*run)(Trial *trial);
    } parsers[] = {{"rules", try_rules},       {"baseline", try_baseline}, {"cache", try_cache},
                   {"coverage", try_coverage}, {"sarif", try_sarif},       {"database", try_database},
                   {"results", try_results},   {"log", try_log},           {"patch", try_patch},
                   {"rpc", try_rpc},           {"owners", try_owners}};
    Trial trial = {bytes};
    LanguageHint hint = language_hint(arena_printf(&trial.arena, "a.%.*s", STR_ARG(target)));
    size_t parser = 0;
    while (parser < COUNT(parsers) && !str_is(target, parsers[parser].name))
        parser++;
    if (parser < COUNT(parsers))
        parsers[parser].run(&trial);
    else if (hint.language)
        try_language(&trial, hint);
    arena_free(&trial.bench.scratch);
    arena_free(&trial.bench.parser_heap);
    arena_free(&trial.arena);
    return parser < COUNT(parsers) || hint.language;
}
