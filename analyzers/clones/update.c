/* Files that share no seed have no bearing on each other's clones. So only these are searched again: the
 * files that differ, their former kin, and the kin of each file with which they now share a fingerprint. */
#include "analyzers/clones/search.h"
#include "analyzers/clones/winnow.h"
#include "base/map.h"

enum { FILTER_BITS = 1 << 18 };

typedef struct {
    const CloneInput *files;
    size_t count;
    EarlierClones earlier;
    uint32_t *heirs;    /* for each earlier file: its index now, plus one, if it is unchanged */
    bool *is_disturbed; /* by the eldest of some earlier kin */
    Map fresh;          /* the fingerprints of the files that differ */
    uint8_t filter[FILTER_BITS / 8];
} Update;

static FingerprintList prints_of(const CloneInput *file) {
    return file->facts ? file->facts->fingerprints : (FingerprintList){0};
}

static void note_fresh(Update *update, FingerprintList prints) {
    for (size_t i = 0; i < prints.count; i++) {
        uint32_t hash = prints.items[i].hash;
        update->filter[hash % FILTER_BITS / 8] |= (uint8_t)(1 << hash % 8);
        *map_at(&update->fresh, hash) = 1;
    }
}

static bool has_fresh(const Update *update, FingerprintList prints) {
    for (size_t i = 0; update->fresh.count && i < prints.count; i++) {
        uint32_t hash = prints.items[i].hash;
        if ((update->filter[hash % FILTER_BITS / 8] >> hash % 8 & 1) && map_get(&update->fresh, hash))
            return true;
    }
    return false;
}

static void find_disturbed(Update *update) {
    const uint32_t *sources = update->earlier.sources, *kin = update->earlier.index->kin;
    for (uint32_t i = 0; i < update->count; i++) {
        if (sources[i] == NO_INDEX)
            note_fresh(update, prints_of(&update->files[i]));
        else
            update->heirs[sources[i]] = i + 1;
    }
    for (size_t i = 0; i < update->earlier.index->file_count; i++)
        update->is_disturbed[kin[i]] |= !update->heirs[i];
    for (size_t i = 0; i < update->count; i++)
        if (sources[i] != NO_INDEX && !update->is_disturbed[kin[sources[i]]])
            update->is_disturbed[kin[sources[i]]] = has_fresh(update, prints_of(&update->files[i]));
}

static bool is_settled(const Update *update, uint32_t earlier_file) {
    return earlier_file != NO_INDEX && !update->is_disturbed[update->earlier.index->kin[earlier_file]];
}

/* The order in which select_clones gives them. */
static int compare_clones(const void *left, const void *right) {
    const Clone *a = left, *b = right;
    int order = a->tokens != b->tokens ? compare_sizes(b->tokens, a->tokens)
                                       : compare_sizes(b->places.count, a->places.count);
    for (size_t i = 0; order == 0 && i < a->places.count; i++)
        order = compare_sizes((size_t)a->places.items[i].file << 32 | a->places.items[i].token,
                              (size_t)b->places.items[i].file << 32 | b->places.items[i].token);
    return order;
}

static void add_settled(CloneIndex *index, const Update *update, Arena *arena) {
    const CloneIndex *earlier = update->earlier.index;
    for (size_t i = 0; i < earlier->groups.count; i++) {
        if (!is_settled(update, earlier->groups.items[i].places.items[0].file))
            continue;
        Clone clone = clone_copy(&earlier->groups.items[i], arena);
        for (size_t j = 0; j < clone.places.count; j++)
            clone.places.items[j].file = update->heirs[clone.places.items[j].file] - 1;
        array_push(arena, index->groups, clone);
    }
    array_sort(index->groups, compare_clones);
    for (size_t i = 0; i < update->count; i++) {
        uint32_t source = update->earlier.sources[i];
        if (!is_settled(update, source))
            continue;
        index->duplicated[i] = earlier->duplicated[source];
        index->kin[i] = update->heirs[earlier->kin[source]] - 1;
    }
}

CloneIndex clones_update(const CloneInput *files, size_t count, EarlierClones earlier, CloneHints *hints,
                         Arena *arena) {
    uint32_t window = search_window(files, count);
    /* The stored fingerprints may miss a shorter copy. */
    if (window != earlier.index->window || window < STORED_GUARANTEE)
        return clones_find(files, count, hints, arena);
    Arena scratch = {0};
    Update update = {files,
                     count,
                     earlier,
                     arena_new(&scratch, uint32_t, earlier.index->file_count),
                     arena_new(&scratch, bool, earlier.index->file_count),
                     {.arena = &scratch}};
    find_disturbed(&update);
    CloneInput *searched = arena_new(&scratch, CloneInput, count);
    for (size_t i = 0; i < count; i++)
        if (!is_settled(&update, earlier.sources[i]))
            searched[i] = files[i];
    CloneIndex index = run_search((Search){searched, count, window, &scratch, hints}, arena);
    add_settled(&index, &update, arena);
    arena_free(&scratch);
    return index;
}
