#include "gates/baseline/successors.h"

#include "analyzers/change/callers.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/suggest.h"
#include "gates/findings.h"

enum { MOST_VACANCIES = 256 }; /* that one function is compared with */
enum {
    UNSKETCHED_GROWTH = 2
}; /* more than this, and an entry with no sketch is taken for another function's */

typedef struct {
    const Baseline *baseline;
    /* From a rule, a path and a signature to an entry whose function's name is gone from that file, and from
     * each such entry to the next. Both hold positions plus one. */
    Map vacant;
    uint32_t *next_vacant;
    Map callers;   /* by rule, the entries whose functions are below their values */
    double *spare; /* for each entry, by how much its function is below its value */
    bool *is_split;
} SuccessorSearch;

/* Those of the function's file, or with `has_moved` those of its name in files that are gone. */
static uint32_t *vacancies(SuccessorSearch *search, const char *rule, const Identity *identity,
                           bool has_moved) {
    uint64_t key =
        hash_mix(hash_str(str_of(rule)), hash_str(str_of(has_moved ? identity->function : identity->path)));
    return map_at(&search->vacant, hash_mix(key, identity->signature));
}

/* Entries without a sketch cannot be told apart, so only the last of them is on offer. */
static void note_vacancy(SuccessorSearch *search, uint32_t position, bool has_moved) {
    const BaselineEntry *entry = &search->baseline->items[position];
    uint32_t *first = vacancies(search, entry->rule, &entry->identity, has_moved);
    search->next_vacant[position] = entry->sketch.digits[0] ? *first : 0;
    *first = position + 1;
}

typedef struct {
    Map files, functions; /* from a path, and from an identity_place, to an index plus one */
} Directory;

static const ReviewFile *open_file(Directory *directory, const Review *review, const char *path) {
    enum { LISTED = 1U << 30 };
    uint32_t *slot = map_at(&directory->files, hash_str(str_of(path)));
    if (*slot == 0)
        return NULL;
    const ReviewFile *file = &review->files.items[(*slot & ~LISTED) - 1];
    for (uint32_t i = 0; !(*slot & LISTED) && i < file->facts->functions.count; i++) {
        Identity identity = function_identity(file, i);
        *map_at(&directory->functions, identity_place(&identity)) = i + 1;
    }
    *slot |= LISTED;
    return file;
}

static void note_shrinkage(SuccessorSearch *search, uint32_t position, const Rule *rule,
                           const ReviewFile *file, const FunctionFacts *function) {
    const BaselineEntry *entry = &search->baseline->items[position];
    search->spare[position] = entry->value - rule->measure(function, file);
    if (search->spare[position] > 0)
        callers_add(&search->callers, registry_index(file->rules->registry, rule), file->facts, function,
                    position);
}

static bool may_have_moved(const BaselineEntry *entry) {
    return entry->sketch.digits[0] && !entry->is_unseen;
}

static void survey(SuccessorSearch *search, const bool *is_taken, const Review *review, Arena *arena) {
    Directory directory = {{.arena = arena}, {.arena = arena}};
    for (uint32_t i = 0; i < review->files.count; i++)
        *map_at(&directory.files, hash_str(str_of(review->files.items[i].project_path))) = i + 1;
    for (uint32_t i = 0; i < search->baseline->count; i++) {
        const BaselineEntry *entry = &search->baseline->items[i];
        const Rule *rule = builtin_rule_find(entry->rule);
        const ReviewFile *file =
            rule && rule->measure ? open_file(&directory, review, entry->identity.path) : NULL;
        uint32_t function = file ? map_get(&directory.functions, identity_place(&entry->identity)) : 0;
        if (function)
            note_shrinkage(search, i, rule, file, &file->facts->functions.items[function - 1]);
        else if (!is_taken[i] && (file || may_have_moved(entry)))
            note_vacancy(search, i, !file);
    }
}

/* The entry whose function now calls this one, and has lost at least what this one has. */
static uint32_t split_from(SuccessorSearch *search, const Finding *finding, const Facts *facts) {
    uint32_t caller = callers_find(&search->callers, finding->rule_index, facts,
                                   &facts->functions.items[finding->function]);
    double share = finding->value - finding->rule->overhead;
    if (caller == NO_INDEX || share > search->spare[caller])
        return NO_INDEX;
    search->spare[caller] -= share;
    search->is_split[caller] = true;
    return caller;
}

/* The link to the vacant entry that is most like the function, or NULL. One that was stored without a sketch
 * has only its file and parameters to go by. */
static uint32_t *likest_vacancy(SuccessorSearch *search, const Finding *finding, const ReviewFile *file,
                                bool has_moved) {
    uint32_t *link = vacancies(search, finding->rule->id, &finding->identity, has_moved), *best = NULL;
    if (!*link)
        return NULL;
    BodySketch sketch = body_sketch_of(file->facts, &file->facts->functions.items[finding->function]);
    double least = finding->value - file_option(file, finding->rule, &option_tolerance);
    for (unsigned tried = 0, most = 0; *link && tried < MOST_VACANCIES;
         tried++, link = &search->next_vacant[*link - 1]) {
        const BaselineEntry *entry = &search->baseline->items[*link - 1];
        unsigned likeness = entry->sketch.digits[0] ? body_sketch_likeness(&entry->sketch, &sketch) : 1;
        if (likeness > most &&
            !(entry->value < (entry->sketch.digits[0] ? least : finding->value - UNSKETCHED_GROWTH))) {
            most = likeness;
            best = link;
        }
    }
    return best;
}

static uint32_t inherit(SuccessorSearch *search, const Finding *finding, const Review *review) {
    const ReviewFile *file = &review->files.items[finding->file];
    uint32_t *link = likest_vacancy(search, finding, file, false);
    link = link ? link : likest_vacancy(search, finding, file, true);
    if (!link)
        return split_from(search, finding, file->facts);
    uint32_t entry = *link - 1;
    *link = search->next_vacant[entry];
    return entry;
}

const bool *baseline_find_successors(uint32_t *partners, IndexList owners, const Baseline *baseline,
                                     const Review *review, Arena *arena) {
    SuccessorSearch search = {baseline,
                              {.arena = arena},
                              arena_new(arena, uint32_t, baseline->count),
                              {.arena = arena},
                              arena_new(arena, double, baseline->count),
                              arena_new(arena, bool, baseline->count)};
    bool *is_taken = arena_new(arena, bool, baseline->count);
    IndexList orphans = {0};
    for (uint32_t i = 0; i < owners.count; i++) {
        if (partners[i] != NO_INDEX)
            is_taken[partners[i]] = true;
        else if (review->findings.items[owners.items[i]].rule->measure)
            array_push(arena, orphans, i);
    }
    if (orphans.count)
        survey(&search, is_taken, review, arena);
    for (size_t i = 0; i < orphans.count; i++)
        partners[orphans.items[i]] =
            inherit(&search, &review->findings.items[owners.items[orphans.items[i]]], review);
    return search.is_split;
}
