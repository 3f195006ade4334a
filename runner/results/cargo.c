/* `cargo test`. Each target is a program of its own, whose file is put before its tests' names. */
#include "runner/results/reader.h"

static const Vocabulary words = {"ok", "FAILED", "ignored ignored,"};

/* A documentation test is named by its line, which any edit above it moves. */
static Str steady_name(Str name) {
    size_t end = min_size(str_find(name, " - should panic"), str_find(name, " (line "));
    return str_slice(name, 0, end);
}

static TestOutcome leading_outcome(Str text) {
    Match found;
    return match(&found, text, "%_%w%s") ? outcome_of(found.part[0], &words) : TEST_ABSENT;
}

static void read_test(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "test %s has been running for over %s")) {
        reader_set(reader, steady_name(found.part[0]), TEST_UNFINISHED);
    } else if (match(&found, line, "test %s ...%s")) {
        TestOutcome outcome = leading_outcome(found.part[1]);
        outcome = outcome ? outcome : TEST_UNFINISHED;
        if (str_contains(line, " (line "))
            test_results_add(&reader->batch, steady_name(found.part[0]), outcome);
        else
            reader_set(reader, steady_name(found.part[0]), outcome);
    } else if (!str_contains(line, " ")) {
        reader_settle(reader, leading_outcome(line));
    }
}

static void read_inside(ResultReader *reader, Str line) {
    Match found;
    if (str_starts(line, "test result: ")) {
        reader_pass_unfinished(reader);
        reader_end_batch(reader, number_before(line, " passed;"));
        reader->is_in_cargo = false;
    } else if (str_is(line, "failures:")) {
        reader->is_in_recap = true;
    } else if (match(&found, line, "---- %s stdout ----")) {
        if (!str_contains(line, " (line ") || !test_results_count(&reader->batch, TEST_FAILED))
            reader_set(reader, steady_name(found.part[0]), TEST_FAILED);
    } else if (!reader->is_in_recap) {
        read_test(reader, line);
    } else if (match(&found, line, "    %w") &&
               test_results_find(&reader->batch, str_copy(reader->arena, found.part[0])) == TEST_UNFINISHED) {
        reader_set(reader, found.part[0], TEST_FAILED);
    }
}

bool read_cargo(ResultReader *reader, Str line) {
    Match found;
    if (match(&found, line, "%_Running unittests %w (%s)") ||
        match(&found, line, "%_Running %w (%s/deps/%s)")) {
        reader_end_batch(reader, 0);
        reader->prefix = arena_printf(reader->arena, "%.*s::", STR_ARG(found.part[0]));
        reader->is_in_cargo = false;
    } else if (match(&found, line, "running %d tests") || str_is(line, "running 1 test")) {
        reader->is_in_cargo = reader_recognise(reader, "cargo test");
        reader->is_in_recap = false;
    } else if (reader->is_in_cargo) {
        read_inside(reader, line);
    } else {
        return false;
    }
    return true;
}
