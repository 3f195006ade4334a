#include "runner/fix/generator_input.h"

#include <stdlib.h>

#include "base/hash.h"
#include "report/json_parts.h"
#include "report/verify/reports.h"

enum { MOST_FILES = 20, LARGEST_FILE = 256 * 1024 };

typedef struct {
    JsonWriter *json;
    const SourceTree *tree;
    const Review *review;
    Map is_written;
    size_t count;
} Files;

/* Only reviewed source is passed on: a test's output can name any file. */
static bool is_source(const Review *review, const char *path) {
    for (size_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].language && strcmp(review->files.items[i].project_path, path) == 0)
            return true;
    return false;
}

static void write_file(Files *files, const char *path) {
    Arena *arena = files->is_written.arena;
    Str text;
    if (files->count == MOST_FILES || (*map_at(&files->is_written, hash_str(str_of(path))))++ ||
        !is_source(files->review, path) || !source_tree_read(&text, files->tree, path, arena) ||
        text.size > LARGEST_FILE)
        return;
    json_open_row(files->json, NULL);
    json_write_string(files->json, "path", path);
    json_write_string(files->json, "content", str_copy(arena, text));
    json_close_object(files->json);
    files->count++;
}

/* A failed assertion points only at the test, so what those files import comes too. */
static void write_imported(Files *files) {
    const Review *review = files->review;
    StringList paths = {0};
    for (size_t i = 0; i < review->graph.edges.count; i++) {
        ImportEdge edge = review->graph.edges.items[i];
        if (map_get(&files->is_written, hash_str(str_of(review->files.items[edge.from].project_path))))
            array_push(files->is_written.arena, paths, review->files.items[edge.to].project_path);
    }
    for (size_t i = 0; i < paths.count; i++)
        write_file(files, paths.items[i]);
}

static void write_files(Files *files, const Diagnoses *diagnoses) {
    const Review *review = files->review;
    json_open_list(files->json, "files");
    for (const Diagnosis *diagnosis = diagnoses->list.items;
         diagnosis < diagnoses->list.items + diagnoses->list.count; diagnosis++)
        for (size_t i = 0; i < diagnosis->frames.count; i++)
            write_file(files, diagnosis->frames.items[i].path);
    write_imported(files);
    for (size_t i = 0; !diagnoses->list.count && i < review->findings.count; i++)
        write_file(files, review->files.items[review->findings.items[i].file].project_path);
    json_close_list(files->json);
}

static StringList failing_tests(const TestRun *run, Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < run->seen.results.tests.count; i++) {
        TestRecord test = run->seen.results.tests.items[i];
        if (test.outcome != TEST_PASSED && test.outcome != TEST_SKIPPED)
            array_push(arena, names, test.name);
    }
    return names;
}

Str generator_input(const FixResult *so_far, size_t number, const SourceTree *tree, Arena *arena) {
    static const TestRun no_run;
    const TestRun *run = so_far->baseline ? so_far->baseline : &no_run;
    char *text = NULL;
    size_t size = 0;
    JsonWriter json = {.stream = open_memstream(&text, &size)};
    if (!json.stream)
        return str_of("");
    json_open_document(&json);
    json_write_number(&json, "attempt", (double)number);
    json_write_strings(&json, "command", so_far->command);
    json_write_strings(&json, "failing_tests", failing_tests(run, arena));
    json_write_strings(&json, "output_tail", run->tail);
    diagnoses_write_json(&json, &run->diagnoses);
    findings_write_json(&json, &so_far->review, true);
    write_files(&(Files){&json, tree, &so_far->review, {.arena = arena}}, &run->diagnoses);
    attempts_write_json(&json, so_far);
    json_close_object(&json);
    fclose(json.stream);
    Str input = {str_copy(arena, (Str){text, size}), size};
    free(text);
    return input;
}
