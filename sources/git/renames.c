/* Removed files are indexed by their lines, and each added file votes for those that share its own.
 * So a commit that moves a thousand files costs a thousand reads, not a million comparisons. */
#include "sources/git/renames.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/path.h"

/* A line that more files have, such as one of a licence, tells them apart no better. */
enum { MOST_OWNERS = 16 };

typedef struct {
    uint32_t removed; /* an index into the differences */
    uint32_t next;    /* another owner of the same key, plus one */
} Owner;

typedef struct {
    uint32_t added, removed;
    double likeness;
} Pairing;

typedef struct {
    DifferenceList *list;
    Repository *repository;
    Map latest; /* by key: an owner plus one */
    Array(Owner) owners;
    uint32_t *line_counts;
    Array(Pairing) pairings;
    Arena *arena;
} RenameSearch;

static bool is_only(const GitEntry *side, const GitEntry *other) {
    return side->id && !other->id && (side->mode & GIT_MODE_TYPE) == GIT_MODE_FILE;
}

static bool is_added(const Difference *item) {
    return is_only(&item->after, &item->before);
}

static bool is_removed(const Difference *item) {
    return is_only(&item->before, &item->after);
}

static void add_owner(RenameSearch *search, uint64_t key, uint32_t removed) {
    uint32_t *latest = map_at(&search->latest, key);
    array_push(search->arena, search->owners, (Owner){removed, *latest});
    *latest = (uint32_t)search->owners.count;
}

static void join(DifferenceList *list, uint32_t added, uint32_t removed) {
    if (!is_added(&list->items[added]) || !is_removed(&list->items[removed]))
        return;
    list->items[added].before = list->items[removed].before;
    list->items[removed].before.id = NULL;
}

static uint64_t bytes_key(const GitEntry *entry, bool with_name) {
    return hash_mix(hash_str(str_of(entry->id)), with_name ? hash_str(str_of(path_name(entry->path))) : 0);
}

static void join_equal(RenameSearch *search, bool with_name) {
    DifferenceList *list = search->list;
    for (uint32_t i = 0; i < list->count; i++)
        if (is_removed(&list->items[i]))
            add_owner(search, bytes_key(&list->items[i].before, with_name), i);
    for (uint32_t i = 0; i < list->count; i++) {
        uint32_t *latest = is_added(&list->items[i])
                               ? map_at(&search->latest, bytes_key(&list->items[i].after, with_name))
                               : NULL;
        if (!latest || !*latest)
            continue;
        Owner owner = search->owners.items[*latest - 1];
        join(list, i, owner.removed);
        *latest = owner.next;
    }
}

/* The distinct lines without their indentation, as the keys of a map in `arena`. */
static bool read_lines(Map *out, Repository *repository, const char *blob, Arena *arena, Error *err) {
    Str rest;
    *out = (Map){.arena = arena};
    if (!repository_read_blob(&rest, repository, blob, arena, err))
        return false;
    for (Str line; str_split(&rest, '\n', &line);)
        if (str_trim(line).size)
            *map_at(out, hash_str(str_trim(line))) = 1;
    return true;
}

static void index_lines(RenameSearch *search, uint32_t removed, const Map *lines) {
    search->line_counts[removed] = (uint32_t)lines->count;
    for (size_t i = 0; i < lines->capacity; i++)
        if (lines->slots[i].used)
            add_owner(search, lines->slots[i].key, removed);
}

static void vote(RenameSearch *search, uint32_t added, const Map *lines, Arena *scratch) {
    Map votes = {.arena = scratch};
    for (size_t i = 0; i < lines->capacity; i++) {
        uint32_t owner = lines->slots[i].used ? map_get(&search->latest, lines->slots[i].key) : 0;
        for (size_t met = 0; owner && met < MOST_OWNERS; owner = search->owners.items[owner - 1].next, met++)
            ++*map_at(&votes, search->owners.items[owner - 1].removed);
    }
    for (size_t i = 0; i < votes.capacity; i++) {
        MapSlot slot = votes.slots[i];
        double likeness =
            slot.used ? slot.value / (double)max_size(lines->count, search->line_counts[slot.key]) : 0;
        if (likeness >= 0.5)
            array_push(search->arena, search->pairings, (Pairing){added, (uint32_t)slot.key, likeness});
    }
}

static bool read_side(RenameSearch *search, bool takes_added, Error *err) {
    Arena scratch = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < search->list->count; i++, arena_reset(&scratch)) {
        const Difference *item = &search->list->items[i];
        Map lines;
        if (!(takes_added ? is_added : is_removed)(item))
            continue;
        ok = read_lines(&lines, search->repository, takes_added ? item->after.id : item->before.id, &scratch,
                        err);
        if (takes_added)
            vote(search, i, &lines, &scratch);
        else
            index_lines(search, i, &lines);
    }
    arena_free(&scratch);
    return ok;
}

static int compare_pairings(const void *left, const void *right) {
    const Pairing *a = left, *b = right;
    if (a->likeness != b->likeness)
        return a->likeness < b->likeness ? 1 : -1;
    return a->added != b->added ? compare_sizes(a->added, b->added) : compare_sizes(a->removed, b->removed);
}

static bool has_any(const DifferenceList *list, bool (*test)(const Difference *)) {
    size_t i = 0;
    while (i < list->count && !test(&list->items[i]))
        i++;
    return i < list->count;
}

bool renames_join(DifferenceList *list, Repository *repository, Arena *scratch, Error *err) {
    RenameSearch search = {list,
                           repository,
                           {.arena = scratch},
                           .line_counts = arena_new(scratch, uint32_t, list->count),
                           .arena = scratch};
    join_equal(&search, true);
    join_equal(&search, false);
    if (has_any(list, is_added) && has_any(list, is_removed) &&
        !(read_side(&search, false, err) && read_side(&search, true, err)))
        return false;
    array_sort(search.pairings, compare_pairings);
    for (size_t i = 0; i < search.pairings.count; i++)
        join(list, search.pairings.items[i].added, search.pairings.items[i].removed);
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->items[i].before.id || list->items[i].after.id)
            list->items[kept++] = list->items[i];
    list->count = kept;
    return true;
}
