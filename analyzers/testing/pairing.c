#include "analyzers/testing/pairing.h"

#include "base/hash.h"
#include "base/map.h"

static bool is_marked(const Facts *facts, const TestFacts *test) {
    uint32_t function = test->name ? facts_function_at(facts, test->line) : NO_INDEX;
    return function != NO_INDEX && facts->functions.items[function].is_test;
}

PairedTestList tests_list(TestFileList files, Arena *arena) {
    PairedTestList list = {0};
    for (const TestFile *file = files.items; file < array_end(files); file++)
        for (size_t i = 0; i < file->facts->tests.count; i++)
            if (file->is_test || is_marked(file->facts, &file->facts->tests.items[i]))
                array_push(arena, list, (PairedTest){file, &file->facts->tests.items[i]});
    return list;
}

/* Each gives the test's `index`th key, or 0 if it has no more. */
typedef uint64_t KeyOf(const PairedTest *own, size_t index);

static uint64_t place_of(const PairedTest *own, size_t index) {
    return index ? 0 : hash_mix(hash_str(str_of(own->file->path)), own->test->key);
}

static uint64_t whole_of(const PairedTest *own, size_t index) {
    return index ? 0 : hash_mix(place_of(own, 0), own->test->body);
}

static uint64_t body_of(const PairedTest *own, size_t index) {
    return index ? 0 : own->test->body;
}

static uint64_t name_of(const PairedTest *own, size_t index) {
    return index ? 0 : own->test->key;
}

static uint64_t check_of(const PairedTest *own, size_t index) {
    return index < checks_count(own) ? hash_mix(checks_begin(own)[index].hash, own->test->name != 0) : 0;
}

/* Tests with one key wait in line, so that namesakes are paired in order. */
typedef struct {
    PairedTest *test;
    uint32_t next;
} Waiting;

static void take_partner(PairedTest *own, KeyOf *key_of, Map *firsts, const Waiting *queue) {
    uint64_t key = 0;
    for (size_t n = 0; !own->partner && (key = key_of(own, n)); n++) {
        uint32_t *first = map_at(firsts, key);
        while (*first && queue[*first - 1].test->partner)
            *first = queue[*first - 1].next;
        if (*first)
            (own->partner = queue[*first - 1].test)->partner = own;
    }
}

static void pair_by(PairedTestList before, PairedTestList after, KeyOf *key_of, Arena *arena) {
    Map firsts = {.arena = arena};
    Array(Waiting) queue = {0};
    uint64_t key = 0;
    for (size_t i = before.count; i-- > 0;)
        for (size_t n = 0; !before.items[i].partner && (key = key_of(&before.items[i], n)); n++) {
            array_push(arena, queue, (Waiting){&before.items[i], map_get(&firsts, key)});
            *map_at(&firsts, key) = (uint32_t)queue.count;
        }
    for (size_t i = 0; queue.count && i < after.count; i++)
        take_partner(&after.items[i], key_of, &firsts, queue.items);
}

void tests_pair(PairedTestList before, PairedTestList after, Arena *arena) {
    static KeyOf *const keys[] = {whole_of, place_of, body_of, name_of, check_of};
    for (size_t i = 0; i < COUNT(keys); i++)
        pair_by(before, after, keys[i], arena);
}
