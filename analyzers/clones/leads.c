#include "analyzers/clones/leads.h"

#include "base/map.h"

enum { BITS_FOR_A_HASH = 32 };

/* A set of hashes that may hold a few more than were put in. */
typedef struct {
    uint64_t *words;
    size_t mask;
} InertScan;

static void sieve_add(InertScan scan, uint32_t hash) {
    scan.words[(hash & scan.mask) / 64] |= (uint64_t)1 << hash % 64;
}

static bool sieve_holds(InertScan scan, uint32_t hash) {
    return scan.words[(hash & scan.mask) / 64] >> hash % 64 & 1;
}

static uint64_t file_key(const Search *search, size_t file) {
    const CloneInput *input = &search->files[file];
    return hash_mix(input->content, (uint64_t)search->window * 2 + input->skips_tests);
}

/* A second copy of a file that the earlier search saw once is unknown too. */
static IndexList hashes_of_unknown_files(const FingerprintList *lists, const Search *search) {
    const CloneLeads *earlier = search->hints->earlier;
    Map copies = {.arena = search->arena};
    IndexList hashes = {0};
    for (size_t i = 0; i < earlier->files.count; i++)
        ++*map_at(&copies, earlier->files.items[i]);
    for (size_t file = 0; file < search->file_count; file++) {
        uint32_t *left = map_at(&copies, file_key(search, file));
        for (size_t i = 0; !*left && i < lists[file].count; i++)
            array_push(search->arena, hashes, lists[file].items[i].hash);
        *left -= *left != 0;
    }
    return hashes;
}

static InertScan sieve_of(IndexList first, IndexList second, Arena *arena) {
    size_t bits = power_of_two_from((first.count + second.count) * BITS_FOR_A_HASH);
    InertScan scan = {arena_new(arena, uint64_t, bits / 64), bits - 1};
    for (size_t i = 0; i < first.count; i++)
        sieve_add(scan, first.items[i]);
    for (size_t i = 0; i < second.count; i++)
        sieve_add(scan, second.items[i]);
    return scan;
}

void leads_narrow(FingerprintList *lists, const Search *search) {
    CloneHints *hints = search->hints;
    size_t total = 0;
    for (size_t file = 0; file < search->file_count; file++)
        total += lists[file].count;
    hints->unknown_share = total != 0;
    if (!total || !hints->earlier->files.count)
        return;
    IndexList unknown = hashes_of_unknown_files(lists, search);
    InertScan scan = sieve_of(hints->earlier->hashes, unknown, search->arena);
    hints->unknown_share = (double)unknown.count / (double)total;
    for (size_t file = 0; file < search->file_count; file++) {
        FingerprintList kept = {0};
        for (size_t i = 0; i < lists[file].count; i++)
            if (sieve_holds(scan, lists[file].items[i].hash))
                array_push(search->arena, kept, lists[file].items[i]);
        lists[file] = kept;
    }
}

void leads_learn(const FingerprintList *lists, StretchList twins, const Search *search) {
    CloneHints *hints = search->hints;
    Map seen = {.arena = search->arena};
    for (size_t file = 0; file < search->file_count; file++)
        if (search->files[file].facts && search->files[file].facts->tokens.count >= search->window)
            array_push(hints->arena, hints->learnt.files, file_key(search, file));
    for (size_t i = 0, next = 0; i < twins.count; i++) {
        next = i && twins.items[i - 1].file == twins.items[i].file ? next : 0;
        FingerprintList held =
            stretch_fingerprints(twins.items[i], lists[twins.items[i].file], search->window, &next);
        for (size_t j = 0; j < held.count; j++)
            if (!(*map_at(&seen, held.items[j].hash))++)
                array_push(hints->arena, hints->learnt.hashes, held.items[j].hash);
    }
}
