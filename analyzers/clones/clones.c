#include "analyzers/clones/search.h"
#include "base/hash.h"
#include "model/token_code.h"

/* A copy in which each token of test code is unlike any other, so that no clone can hold one. */
static const Facts *without_tests(const Facts *facts, size_t file, Arena *arena) {
    Facts *copy = arena_copy(arena, facts, sizeof *facts);
    copy->tokens.items = arena_copy(arena, facts->tokens.items, facts->tokens.count * sizeof(TokenCode));
    for (size_t i = 0; i < facts->test_tokens.count; i++)
        for (uint32_t at = facts->test_tokens.items[i].start; at < facts->test_tokens.items[i].end; at++)
            copy->tokens.items[at] = (uint32_t)hash_mix(1, file << 32 | at) >> (32 - CODE_CLASS_SHIFT);
    return copy;
}

static void hide_tests(CloneInput *files, size_t count, Arena *arena) {
    for (size_t i = 0; i < count; i++)
        if (files[i].skips_tests && files[i].facts->test_tokens.count && files[i].facts->tokens.count)
            files[i].facts = without_tests(files[i].facts, i, arena);
}

CloneList clones_find(CloneInput *files, size_t count, CloneHints *hints, Arena *arena) {
    Arena scratch = {0};
    Search search = {files, count, UINT32_MAX, &scratch, hints};
    hide_tests(files, count, arena);
    for (size_t i = 0; i < count; i++)
        if (files[i].facts && files[i].facts->tokens.count >= files[i].min_tokens &&
            files[i].min_tokens < search.window)
            search.window = files[i].min_tokens;
    CloneList clones = {0};
    if (search.window != UINT32_MAX)
        clones = select_clones(&search, extend_seeds(&search, find_seeds(&search)), arena);
    arena_free(&scratch);
    return clones;
}
