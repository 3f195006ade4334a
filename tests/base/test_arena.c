/* Whatever their sizes, and however they grow, allocations never share a byte. */
#include "support.h"

enum { ALLOCATIONS = 40, ROUNDS = 4 };

static const struct Case {
    const char *name;
    uint32_t largest;
} cases[] = {{"small", 100}, {"around a first block", 700 * 1024}, {"around a huge page", 1200 * 1024}};

static void test_allocations_keep_their_bytes(void **state) {
    const struct Case *row = *state;
    uint64_t seed = row->largest;
    Arena arena = {0};
    for (int round = 0; round < ROUNDS; round++) {
        char *blocks[ALLOCATIONS];
        size_t sizes[ALLOCATIONS];
        for (uint32_t i = 0; i < ALLOCATIONS; i++) {
            sizes[i] = 1 + next_random(&seed, row->largest);
            blocks[i] = memset(arena_take(&arena, sizes[i]), (int)i, sizes[i]);
            uint32_t grown = next_random(&seed, i + 1), more = next_random(&seed, row->largest / 4);
            blocks[grown] = arena_grow(&arena, blocks[grown], sizes[grown], sizes[grown] + more);
            memset(blocks[grown] + sizes[grown], (int)grown, more);
            sizes[grown] += more;
        }
        for (size_t i = 0; i < ALLOCATIONS; i++) {
            assert_int_equal((uintptr_t)blocks[i] % 8, 0);
            assert_int_equal(blocks[i][0], i);
            assert_int_equal(memcmp(blocks[i], blocks[i] + 1, sizes[i] - 1), 0);
        }
        arena_reset(&arena);
    }
    arena_free(&arena);
}

int main(void) {
    return RUN_ROWS(test_allocations_keep_their_bytes, cases);
}
