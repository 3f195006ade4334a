/* Locality-sensitive hashing. A band is three bytes of a sketch, and functions that agree in a band
 * share a bucket. Each meets only the latest few of its bucket, so that a crowd costs linear time;
 * a crowd of copies still becomes one group, link by link. */
#include "analyzers/similar/search.h"
#include "base/hash.h"
#include "base/map.h"

enum { BAND_SIZE = 3, BANDS = SKETCH_SIZE / BAND_SIZE, NEIGHBOURS = 6, LEAST_SLOT_BITS = 8 };

/* All that the index needs of a member, in one place: the sketches lie all over memory. */
typedef struct {
    uint8_t minima[SKETCH_SIZE];
    uint8_t least_agreeing;
    uint16_t tokens;
    uint32_t member;
} Entry;

typedef struct {
    Entry *entries;
    uint32_t count, slot_bits;
    uint32_t *latest;   /* for each slot of the table, an entry plus one */
    uint32_t *previous; /* for each entry, the one before it in its slot, plus one */
    uint32_t *crowded;  /* the entries that have one */
    double least_similarity;
    Map known;
    MemberPairList pairs;
} Index;

static void list_entries(Index *index, const SimilarSearch *search) {
    for (uint32_t i = 0; i < search->members.count; i++) {
        const Member *member = &search->members.items[i];
        if (member->twin != i)
            continue;
        Entry *entry = &index->entries[index->count++];
        double least = search->files[member->file].min_similarity;
        memcpy(entry->minima, member->sketch->minima, SKETCH_SIZE);
        /* Functions of similarity s share about s / (2 - s) of their runs; the factor allows for chance. */
        entry->least_agreeing = (uint8_t)(0.6 * SKETCH_SIZE * least / (2 - least));
        entry->tokens = member->sketch->tokens;
        entry->member = i;
        index->least_similarity = least < index->least_similarity ? least : index->least_similarity;
    }
}

static uint32_t band_key(const Entry *entry, size_t band) {
    const uint8_t *bytes = entry->minima + BAND_SIZE * band;
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16;
}

static void consider(Index *index, const Entry *earlier, const Entry *later) {
    uint8_t agreeing = 0;
    for (size_t i = 0; i < SKETCH_SIZE; i++)
        agreeing += earlier->minima[i] == later->minima[i];
    if (agreeing < later->least_agreeing)
        return;
    /* Unmixed, the keys of a crowd pile up in the map. Mixing keeps them distinct. */
    uint64_t key = hash_mix((uint64_t)earlier->member << 32, later->member);
    double best = 2.0 * (double)min_size(earlier->tokens, later->tokens) / (earlier->tokens + later->tokens);
    if (best >= index->least_similarity && !(*map_at(&index->known, key))++)
        array_push(index->known.arena, index->pairs, (MemberPair){earlier->member, later->member, 0});
}

/* Returns how many entries found their slot taken. No branch depends on which those are. */
static size_t fill_table(const Index *index, size_t band) {
    uint32_t *latest = memset(index->latest, 0, sizeof(uint32_t) << index->slot_bits);
    uint32_t count = index->count, shift = 32 - index->slot_bits;
    size_t crowded = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t *slot = &latest[band_key(&index->entries[i], band) * 0x9E3779B1U >> shift];
        uint32_t previous = index->previous[i] = *slot;
        *slot = i + 1;
        index->crowded[crowded] = i;
        crowded += previous != 0;
    }
    return crowded;
}

static void search_band(Index *index, size_t band) {
    for (size_t i = 0, crowded = fill_table(index, band); i < crowded; i++) {
        const Entry *later = &index->entries[index->crowded[i]];
        uint32_t other = index->previous[index->crowded[i]];
        for (size_t met = 0; other && met < NEIGHBOURS; other = index->previous[other - 1], met++)
            consider(index, &index->entries[other - 1], later);
    }
}

MemberPairList similar_candidates(const SimilarSearch *search) {
    Arena *arena = search->scratch;
    size_t count = search->members.count;
    Index index = {.slot_bits = LEAST_SLOT_BITS, .least_similarity = 1, .known = {.arena = arena}};
    while ((size_t)1 << index.slot_bits < 4 * count)
        index.slot_bits++;
    index.entries = arena_take(arena, count * sizeof(Entry));
    index.latest = arena_take(arena, sizeof(uint32_t) << index.slot_bits);
    index.previous = arena_take(arena, count * sizeof(uint32_t));
    index.crowded = arena_take(arena, count * sizeof(uint32_t));
    list_entries(&index, search);
    for (size_t band = 0; band < BANDS; band++)
        search_band(&index, band);
    return index.pairs;
}
