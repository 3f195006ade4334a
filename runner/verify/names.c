#include "runner/verify/names.h"

#include "base/hash.h"

TestIndex test_index_of(const TestDiff *diff, Arena *arena) {
    TestIndex index = {diff, {.arena = arena}, {.arena = arena}};
    for (uint32_t i = 0; i < diff->versions.count; i++) {
        const TestVersion *version = &diff->versions.items[i];
        uint32_t *position = map_at(&index.by_name, hash_str(str_of(version->name)));
        *position = *position && !version->is_edited ? *position : i + 1;
        if (version->old_name)
            *map_at(&index.by_old_name, hash_str(str_of(version->old_name))) = i + 1;
    }
    return index;
}

/* Without its parameters, its subtest or its line. */
static Str stem_of(Str name) {
    static const char *const tails[] = {" (line ", " at ./", " with data set "};
    if (str_ends(name, "]") || (str_ends(name, ")") && !str_contains(name, " ")))
        name = str_slice(
            name, 0, min_size(str_find(name, "["), str_ends(name, ")") ? str_find(name, "(") : name.size));
    for (size_t i = 0; i < COUNT(tails); i++)
        name = str_slice(name, 0, str_find(name, tails[i]));
    size_t test = str_find(name, ".Test");
    return str_slice(name, 0, test + str_find(str_from(name, test), "/"));
}

static uint32_t find_ending(const Map *names, Str name) {
    for (size_t at = 0; at < name.size; at++) {
        uint32_t position =
            at == 0 || is_among(name.data[at - 1], " :.") ? map_get(names, hash_str(str_from(name, at))) : 0;
        if (position)
            return position;
    }
    return 0;
}

static const TestVersion *find_in(const TestIndex *index, const Map *names, const char *name) {
    uint32_t position = find_ending(names, str_of(name));
    position = position ? position : find_ending(names, stem_of(str_of(name)));
    return position ? &index->diff->versions.items[position - 1] : NULL;
}

const TestVersion *test_index_find(const TestIndex *index, const char *name) {
    return find_in(index, &index->by_name, name);
}

static bool ends_with_name(Str printed, const char *written) {
    size_t start = printed.size - min_size(printed.size, strlen(written));
    return str_ends(printed, written) && (start == 0 || is_among(printed.data[start - 1], " :."));
}

bool test_name_means(const char *printed, const char *written) {
    return ends_with_name(str_of(printed), written) || ends_with_name(stem_of(str_of(printed)), written);
}

static uint64_t key_of(const TestIndex *index, const char *name, bool may_be_old) {
    const TestVersion *version = may_be_old ? find_in(index, &index->by_old_name, name) : NULL;
    version = version ? version : test_index_find(index, name);
    return hash_str(version ? str_of(version->name) : stem_of(str_of(name)));
}

const Observation *observation_aliased(const Observation *seen, const Observation *reference,
                                       const TestIndex *index, Arena *arena) {
    const TestResults *own = &seen->results, *other = &reference->results;
    /* The reference's names that this run lacks wait in line, by their keys. */
    Map firsts = {.arena = arena};
    uint32_t *nexts = arena_new(arena, uint32_t, other->tests.count + 1);
    for (uint32_t i = (uint32_t)other->tests.count; i-- > 0;) {
        if (test_results_record(own, other->tests.items[i].name))
            continue;
        uint32_t *first = map_at(&firsts, key_of(index, other->tests.items[i].name, false));
        nexts[i] = *first;
        *first = i + 1;
    }
    if (!firsts.count)
        return seen;
    Observation *aliased = arena_copy(arena, seen, sizeof *seen);
    TestResults *results = &aliased->results;
    results->tests.items = arena_copy(arena, own->tests.items, own->tests.count * sizeof(TestRecord));
    results->positions = (Map){.arena = arena};
    for (uint32_t i = 0; i < results->tests.count; i++) {
        TestRecord *record = &results->tests.items[i];
        uint32_t *first = test_results_record(other, record->name)
                              ? NULL
                              : map_at(&firsts, key_of(index, record->name, true));
        if (first && *first) {
            record->name = other->tests.items[*first - 1].name;
            *first = nexts[*first - 1];
        }
        *map_at(&results->positions, hash_str(str_of(record->name))) = i + 1;
    }
    return aliased;
}
