#include "model/test_results.h"

#include "base/hash.h"

TestResults test_results_start(Arena *arena) {
    return (TestResults){.positions = {.arena = arena}, .repeats = {.arena = arena}};
}

size_t test_results_add(TestResults *results, Str name, TestOutcome outcome) {
    Arena *arena = results->positions.arena;
    uint32_t count = ++*map_at(&results->repeats, hash_str(name));
    TestRecord record = {
        count > 1 ? arena_printf(arena, "%.*s (%u)", STR_ARG(name), count) : str_copy(arena, name), outcome};
    array_push(arena, results->tests, record);
    *map_at(&results->positions, hash_str(str_of(record.name))) = (uint32_t)results->tests.count;
    return results->tests.count - 1;
}

const TestRecord *test_results_record(const TestResults *results, const char *name) {
    uint32_t position = map_get(&results->positions, hash_str(str_of(name)));
    return position ? &results->tests.items[position - 1] : NULL;
}

TestOutcome test_results_find(const TestResults *results, const char *name) {
    const TestRecord *record = test_results_record(results, name);
    return record ? record->outcome : TEST_ABSENT;
}

size_t test_results_count(const TestResults *results, TestOutcome outcome) {
    size_t count = outcome == TEST_PASSED ? results->unnamed : 0;
    for (size_t i = 0; i < results->tests.count; i++)
        count += results->tests.items[i].outcome == outcome;
    return count;
}
