#include <stdlib.h>

#include "analyzers/clones/leads.h"
#include "analyzers/clones/winnow.h"

/* The windows that share one hash. */
typedef struct {
    uint64_t hash;  /* 0 marks a free slot */
    uint32_t left;  /* of the first */
    uint32_t state; /* ALONE, ALIKE, VARIED, or a seed's index plus FIRST_SEED */
} WindowClass;

enum { ALONE, ALIKE, VARIED, FIRST_SEED };

typedef struct {
    const Search *search;
    WindowClass *classes;
    size_t class_count, capacity;
    Array(MemberList) seeds;
    StretchList twins;  /* the windows that are not alone */
    bool is_collecting; /* the second of two passes */
} Seeder;

/* A set of fingerprints in which each slot is a hash with two low bits of count. */
typedef struct {
    uint32_t *slots;
    size_t mask;
} Tally;

static uint32_t *tally_slot(Tally tally, uint32_t hash) {
    size_t at = (size_t)(hash * WINDOW_BASE >> 32) & tally.mask;
    while (tally.slots[at] && tally.slots[at] >> 2 != (hash & 0x3FFFFFFF))
        at = (at + 1) & tally.mask;
    return &tally.slots[at];
}

static FingerprintList *list_fingerprints(const Search *search) {
    uint32_t guarantee = (uint32_t)min_size(search->window, STORED_GUARANTEE);
    FingerprintList *lists = arena_new(search->arena, FingerprintList, search->file_count);
    for (size_t i = 0; i < search->file_count; i++) {
        const Facts *facts = search->files[i].facts;
        if (facts && facts->tokens.count >= search->window)
            lists[i] =
                guarantee == STORED_GUARANTEE ? facts->fingerprints : winnow(facts, guarantee, search->arena);
    }
    if (search->hints)
        leads_narrow(lists, search);
    return lists;
}

static Tally tally_fingerprints(const Search *search, const FingerprintList *lists) {
    size_t total = 0;
    for (size_t i = 0; i < search->file_count; i++)
        total += lists[i].count;
    size_t capacity = power_of_two_from(total * 3 / 2);
    Tally tally = {arena_new(search->arena, uint32_t, capacity), capacity - 1};
    for (size_t i = 0; i < search->file_count; i++) {
        for (size_t j = 0; j < lists[i].count; j++) {
            uint32_t *slot = tally_slot(tally, lists[i].items[j].hash);
            *slot = lists[i].items[j].hash << 2 | (*slot ? 2 : 1);
        }
    }
    return tally;
}

static StretchList find_stretches(const Search *search, const FingerprintList *lists) {
    Tally tally = tally_fingerprints(search, lists);
    StretchList stretches = {0};
    for (uint32_t file = 0; file < search->file_count; file++)
        for (size_t i = 0; i < lists[file].count; i++)
            if (*tally_slot(tally, lists[file].items[i].hash) & 2)
                stretches_add(&stretches, search, file, lists[file].items[i].token);
    return stretches;
}

static WindowClass *find_class(const Seeder *seeder, uint64_t hash) {
    size_t at = (size_t)(hash >> 32) & (seeder->capacity - 1);
    while (seeder->classes[at].hash && seeder->classes[at].hash != hash)
        at = (at + 1) & (seeder->capacity - 1);
    return &seeder->classes[at];
}

static void grow_classes(Seeder *seeder, size_t least) {
    WindowClass *old = seeder->classes;
    size_t old_capacity = seeder->capacity;
    seeder->capacity = power_of_two_from(least);
    size_t size = seeder->capacity * sizeof(WindowClass);
    seeder->classes = memset(memory_huge(size), 0, size);
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].hash)
            *find_class(seeder, old[i].hash) = old[i];
    free(old);
}

static void classify_window(Seeder *seeder, uint64_t hash, Member member) {
    if (seeder->class_count * 4 >= seeder->capacity * 3)
        grow_classes(seeder, seeder->capacity * 2);
    WindowClass *class = find_class(seeder, hash);
    uint32_t left = (uint32_t)(member.left >> 32);
    if (!class->hash) {
        *class = (WindowClass){hash, left, ALONE};
        seeder->class_count++;
    } else if (class->left != left) {
        class->state = VARIED;
    } else if (class->state == ALONE) {
        class->state = ALIKE;
    }
}

static void collect_window(Seeder *seeder, uint64_t hash, Member member) {
    Arena *arena = seeder->search->arena;
    WindowClass *class = find_class(seeder, hash);
    if (class->state != ALONE)
        stretches_join(&seeder->twins, (Stretch){member.file, member.token, member.token + 1}, arena);
    if (class->state < VARIED)
        return;
    if (class->state == VARIED) {
        class->state = (uint32_t)seeder->seeds.count + FIRST_SEED;
        array_push(arena, seeder->seeds, (MemberList){0});
    }
    MemberList *members = &seeder->seeds.items[class->state - FIRST_SEED];
    array_push(arena, *members, member);
}

static void visit_stretch(Seeder *seeder, Window window, Stretch stretch) {
    window_start(&window, seeder->search, stretch);
    do
        (seeder->is_collecting ? collect_window : classify_window)(seeder, window_hash(&window),
                                                                   window.member);
    while (window_advance(&window, stretch));
}

/* Many copies of one file have far fewer classes than windows, so this is held to a modest size. */
static size_t likely_capacity(StretchList stretches) {
    enum { MODEST = 256 * 1024 };
    size_t windows = 0;
    for (size_t i = 0; i < stretches.count; i++)
        windows += stretches.items[i].end - stretches.items[i].begin;
    return min_size(windows, MODEST);
}

GroupList find_seeds(const Search *search) {
    const FingerprintList *lists = list_fingerprints(search);
    StretchList stretches = find_stretches(search, lists);
    Window window = window_make(search->window, search->arena);
    Seeder seeder = {.search = search};
    grow_classes(&seeder, likely_capacity(stretches));
    for (int pass = 0; pass < 2; pass++) {
        seeder.is_collecting = pass == 1;
        for (size_t i = 0; i < stretches.count; i++)
            visit_stretch(&seeder, window, stretches.items[i]);
    }
    free(seeder.classes);
    if (search->hints && search->hints->arena)
        leads_learn(lists, seeder.twins, search);
    GroupList groups = {0};
    for (size_t i = 0; i < seeder.seeds.count; i++)
        array_push(search->arena, groups,
                   (Group){seeder.seeds.items[i].items, (uint32_t)seeder.seeds.items[i].count, 0});
    return groups;
}
