/* A window with no twin in any snapshot is part of no seed. So a fingerprint's hash is needed only if, in
 * some place, it lies in a window that has one. A longer window has a twin only if its start does. */
#include "analyzers/clones/prune.h"

#include "analyzers/clones/windows.h"
#include "analyzers/clones/winnow.h"
#include "base/map.h"

#define SHARED UINT32_MAX

typedef struct {
    const FileVersion *versions;
    Search search;
    Map owners; /* by hash: the latest version that has it, plus one, or SHARED */
    Map needed; /* the hashes of fingerprints */
} Pruner;

static void note_owner(Pruner *pruner, uint64_t hash, uint32_t file) {
    uint32_t *owner = map_at(&pruner->owners, hash);
    bool is_shared = *owner == SHARED || *owner == file + 1 ||
                     (*owner && pruner->versions[*owner - 1].end > pruner->versions[file].begin);
    *owner = is_shared ? SHARED : file + 1;
}

static FingerprintList prints_of(const Pruner *pruner, size_t file) {
    const Facts *facts = pruner->versions[file].facts;
    return facts && facts->tokens.count >= STORED_GUARANTEE ? facts->fingerprints : (FingerprintList){0};
}

static StretchList find_stretches(Pruner *pruner) {
    StretchList stretches = {0};
    for (uint32_t file = 0; file < pruner->search.file_count; file++) {
        FingerprintList prints = prints_of(pruner, file);
        for (size_t i = 0; i < prints.count; i++)
            note_owner(pruner, prints.items[i].hash, file);
    }
    for (uint32_t file = 0; file < pruner->search.file_count; file++) {
        FingerprintList prints = prints_of(pruner, file);
        for (size_t i = 0; i < prints.count; i++)
            if (map_get(&pruner->owners, prints.items[i].hash) == SHARED)
                stretches_add(&stretches, &pruner->search, file, prints.items[i].token);
    }
    return stretches;
}

/* `*next` is the first of the file's fingerprints that no earlier window has dealt with. */
static void need_prints(Pruner *pruner, Member window, size_t *next) {
    FingerprintList held = stretch_fingerprints((Stretch){window.file, window.token, window.token + 1},
                                                prints_of(pruner, window.file), STORED_GUARANTEE, next);
    for (size_t i = 0; i < held.count; i++)
        *map_at(&pruner->needed, held.items[i].hash) = 1;
}

static void find_needed(Pruner *pruner, StretchList stretches) {
    Window window = window_make(STORED_GUARANTEE, pruner->search.arena);
    for (size_t i = 0; i < stretches.count; i++) {
        window_start(&window, &pruner->search, stretches.items[i]);
        do
            note_owner(pruner, window_hash(&window), window.member.file);
        while (window_advance(&window, stretches.items[i]));
    }
    for (size_t i = 0, next = 0; i < stretches.count; i++) {
        next = i && stretches.items[i - 1].file == stretches.items[i].file ? next : 0;
        window_start(&window, &pruner->search, stretches.items[i]);
        do
            if (map_get(&pruner->owners, window_hash(&window)) == SHARED)
                need_prints(pruner, window.member, &next);
        while (window_advance(&window, stretches.items[i]));
    }
}

FingerprintList *clones_prune(const FileVersion *versions, size_t count, Arena *arena) {
    Arena scratch = {0}, table = {0};
    CloneInput *files = arena_new(&scratch, CloneInput, count);
    for (size_t i = 0; i < count; i++)
        files[i].facts = versions[i].facts;
    Pruner pruner = {
        versions, {files, count, STORED_GUARANTEE, &scratch}, {.arena = &table}, {.arena = &scratch}};
    StretchList stretches = find_stretches(&pruner);
    arena_reset(&table);
    pruner.owners = (Map){.arena = &table};
    find_needed(&pruner, stretches);
    FingerprintList *lists = arena_new(arena, FingerprintList, count);
    for (size_t file = 0; file < count; file++) {
        FingerprintList prints = prints_of(&pruner, file);
        for (size_t i = 0; i < prints.count; i++)
            if (map_get(&pruner.needed, prints.items[i].hash))
                array_push(arena, lists[file], prints.items[i]);
    }
    arena_free(&table);
    arena_free(&scratch);
    return lists;
}
