#include "runner/results/reader.h"

#include "base/hash.h"
#include "base/path.h"

ResultReader *result_reader_start(TestResults *results) {
    Arena *arena = results->positions.arena;
    ResultReader *reader = arena_new(arena, ResultReader, 1);
    *reader = (ResultReader){results, arena, test_results_start(arena), "",
                             .states = arena_new(arena, void *, test_tool_count)};
    for (size_t i = 0; i < test_tool_count; i++)
        reader->states[i] = arena_alloc(arena, 1, test_tools[i]->state_size);
    return reader;
}

void result_reader_take(ResultReader *reader, Str line) {
    for (size_t i = 0; i < test_tool_count; i++) {
        reader->state = reader->states[i];
        if (test_tools[i]->read && test_tools[i]->read(reader, line))
            return;
    }
}

void result_reader_finish(ResultReader *reader) {
    reader_end_batch(reader, 0);
}

TestOutcome outcome_of(Str word, const Vocabulary *words) {
    if (str_in(word, words->passed))
        return TEST_PASSED;
    if (str_in(word, words->failed))
        return TEST_FAILED;
    return str_in(word, words->skipped) ? TEST_SKIPPED : TEST_ABSENT;
}

bool reader_recognise(ResultReader *reader, const char *format) {
    if (!reader->results->format)
        reader->results->format = format;
    return true;
}

void reader_set(ResultReader *reader, Str name, TestOutcome outcome) {
    size_t position = map_get(&reader->batch.positions, hash_str(name));
    if (!position)
        position = test_results_add(&reader->batch, name, outcome) + 1;
    TestRecord *record = &reader->batch.tests.items[position - 1];
    if (record->outcome != TEST_FAILED)
        record->outcome = outcome;
    reader->has_failure |= outcome == TEST_FAILED || outcome == TEST_UNLOADABLE;
    reader->pending = record->outcome == TEST_UNFINISHED ? position : 0;
}

bool reader_settle(ResultReader *reader, TestOutcome outcome) {
    if (!reader->pending || outcome == TEST_ABSENT)
        return false;
    reader->batch.tests.items[reader->pending - 1].outcome = outcome;
    reader->has_failure |= outcome == TEST_FAILED;
    reader->pending = 0;
    return true;
}

void reader_pass_unfinished(ResultReader *reader) {
    for (size_t i = 0; i < reader->batch.tests.count; i++)
        if (reader->batch.tests.items[i].outcome == TEST_UNFINISHED)
            reader->batch.tests.items[i].outcome = TEST_PASSED;
}

void reader_end_batch(ResultReader *reader, size_t passed) {
    for (size_t i = 0; i < reader->batch.tests.count; i++) {
        TestRecord record = reader->batch.tests.items[i];
        size_t index = test_results_add(
            reader->results, str_of(arena_printf(reader->arena, "%s%s", reader->prefix, record.name)),
            record.outcome);
        reader->results->tests.items[index].is_setup_error = record.is_setup_error;
    }
    if (test_results_count(&reader->batch, TEST_PASSED) == 0)
        reader->results->unnamed += passed;
    reader->results->is_coarse |= reader->results->unnamed > 0;
    reader->batch = test_results_start(reader->arena);
    reader->prefix = "";
    reader->pending = 0;
}

size_t command_find_call(StringList command, const char *first, const char *second) {
    for (size_t i = 1; i < command.count; i++)
        if (strcmp(path_name(command.items[i - 1]), first) == 0 && strcmp(command.items[i], second) == 0)
            return i;
    return 0;
}

bool result_reader_has_failure(const ResultReader *reader) {
    return reader->has_failure;
}

void reader_check_failures(ResultReader *reader, size_t total, size_t mentions) {
    size_t failed = test_results_count(&reader->batch, TEST_FAILED),
           all = failed + test_results_count(&reader->batch, TEST_UNLOADABLE);
    reader->results->is_miscounted |= failed > total || max_size(all, mentions) < total;
}

StringList command_with(StringList command, const char *word, Arena *arena) {
    StringList longer = {arena_copy(arena, command.items, command.count * sizeof *command.items),
                         command.count, command.count};
    array_push(arena, longer, word);
    return longer;
}

bool command_runs(StringList command, const char *programs) {
    for (size_t i = 0; i < command.count; i++)
        if (str_in(str_of(path_name(command.items[i])), programs))
            return true;
    return false;
}

bool is_plain_name(Str name) {
    size_t size = str_leading_word(name).size;
    return size && size == name.size;
}
