/* Whether any other file within its reach names a function that its own file does not. */
#include "analyzers/structure/unused.h"

#include "analyzers/languages/languages.h"
#include "analyzers/structure/mentions.h"
#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"

typedef struct {
    const Review *review;
    SoughtNames *sought;
    Map named;   /* by what is sought: 1, then 2 once it is found */
    Map opaque;  /* the folders and languages with a file that was not read */
    Map folders; /* those with a function that only its folder can call */
} Search;

static uint64_t folder_of(const char *path) {
    return hash_str(str_before_last(str_of(path), '/'));
}

static uint64_t extension_in_folder(const char *path) {
    return hash_mix(folder_of(path), hash_str(str_after_last(str_of(path), '.')));
}

/* What a file shares with those that are within that reach of it. What the whole project can call, its
 * native extensions can too. */
static uint64_t realm_of(const ReviewFile *file, uint32_t reach) {
    if (reach == REACH_PROJECT)
        return 0;
    return hash_mix(language_family(file->language),
                    reach == REACH_FOLDER ? folder_of(file->project_path) : reach);
}

/* A header can name a static function in a macro, and so can a source file that includes another or is
 * included. */
static bool is_compiled_with_others(const Review *review, uint32_t index) {
    bool is_shared = review->files.items[index].links.fan.fan_in > 0;
    for (uint32_t i = review->graph.first[index]; !is_shared && i < review->graph.first[index + 1]; i++)
        is_shared = review->files.items[review->graph.edges.items[i].to].facts->unnamed.count > 0;
    return is_shared;
}

static void note_name(Search *search, uint32_t index, uint32_t name) {
    for (uint32_t reach = REACH_INCLUDES; reach <= REACH_PROJECT; reach++) {
        uint64_t key = hash_mix(realm_of(&search->review->files.items[index], reach), name);
        if (map_get(&search->named, key) == 1 &&
            (reach != REACH_INCLUDES || is_compiled_with_others(search->review, index)))
            *map_at(&search->named, key) = 2;
    }
}

static bool is_among_own(const Facts *facts, uint32_t name, Map *own) {
    for (size_t i = own->count ? facts->unnamed.count : 0; i < facts->unnamed.count; i++)
        *map_at(own, facts->unnamed.items[i].name) = 1;
    return map_get(own, name);
}

static IndexList sift(const SoughtNames *sought, IndexList names, Arena *arena) {
    IndexList kept = {0};
    for (size_t i = 0; i < names.count; i++) {
        uint32_t bit = names.items[i] % NAME_FILTER_BITS;
        if (sought->filter[bit / 8] >> bit % 8 & 1)
            array_push(arena, kept, names.items[i]);
    }
    return kept;
}

static void read_names(Search *search, uint32_t index) {
    const Facts *facts = search->review->files.items[index].facts;
    IndexList names = search->sought->names[index];
    Map own = {.arena = search->named.arena}; /* these it names only in themselves */
    for (size_t i = 0; i < names.count; i++)
        if (!is_among_own(facts, names.items[i], &own))
            note_name(search, index, names.items[i]);
}

static bool has_sought_as_much(const SoughtNames *earlier, const SoughtNames *now) {
    uint8_t added = !earlier;
    for (size_t i = 0; earlier && i < sizeof now->filter; i++)
        added |= (uint8_t)(now->filter[i] & ~earlier->filter[i]);
    return !added;
}

static void read_all_names(Search *search, EarlierNames earlier, Arena *arena) {
    const Review *review = search->review;
    bool takes_over = has_sought_as_much(earlier.sought, search->sought);
    for (uint32_t i = 0; search->named.count && i < review->files.count; i++) {
        uint32_t source = takes_over ? earlier.sources[i] : NO_INDEX;
        search->sought->names[i] = sift(
            search->sought,
            source == NO_INDEX ? review->files.items[i].facts->names : earlier.sought->names[source], arena);
        read_names(search, i);
    }
}

static void seek(Search *search, uint64_t realm, uint32_t name) {
    search->sought->filter[name % NAME_FILTER_BITS / 8] |= (uint8_t)(1 << name % 8);
    *map_at(&search->named, hash_mix(realm, name)) = 1;
}

static bool is_found(const Search *search, uint64_t realm, uint32_t name) {
    return map_get(&search->named, hash_mix(realm, name)) == 2;
}

static void open_search(Search *search) {
    const Review *review = search->review;
    for (size_t i = 0; i < review->files.count; i++) {
        const ReviewFile *file = &review->files.items[i];
        if (file->problem)
            *map_at(&search->opaque, extension_in_folder(file->project_path)) = 1;
        for (size_t j = 0; j < file->facts->unnamed.count; j++) {
            UnnamedFunction function = file->facts->unnamed.items[j];
            seek(search, realm_of(file, function.reach), function.name);
            if (function.reach == REACH_FOLDER)
                *map_at(&search->folders, folder_of(file->project_path)) = 1;
            if (function.reach == REACH_PROJECT)
                seek(search, realm_of(file, function.reach), function.prefix);
        }
    }
    for (size_t i = 0; i < review->skipped.count; i++)
        *map_at(&search->opaque, extension_in_folder(review->skipped.items[i].project_path)) = 1;
}

/* Go's assembler writes a middle dot before each name. */
static void read_assembly(Search *search, const Manifests *manifests, const char *path) {
    Str text, word;
    if (!manifests->read(&text, manifests->context, path, search->named.arena))
        return;
    uint64_t realm = realm_of(&(ReviewFile){.project_path = path, .language = "go"}, REACH_FOLDER);
    for (text = str_replace(search->named.arena, text, "·", " "); next_word(&text, &word);)
        *map_at(&search->named, hash_mix(realm, (uint32_t)hash_str(word))) = 2;
}

static bool is_named_elsewhere(const Search *search, const ReviewFile *file, UnnamedFunction function) {
    uint64_t realm = realm_of(file, function.reach);
    return is_found(search, realm, function.name) ||
           (function.reach == REACH_PROJECT && is_found(search, realm, function.prefix));
}

static bool is_unused(const Search *search, const ReviewFile *file, UnnamedFunction function,
                      bool sees_all_files) {
    if (language_is_stub(file->language, file->project_path))
        return false;
    if (function.reach == REACH_FILE)
        return true;
    if (is_named_elsewhere(search, file, function))
        return false;
    if (function.reach == REACH_INCLUDES)
        return !language_is_header(file->project_path) && file->links.fan.fan_in == 0 &&
               (sees_all_files || file->links.unresolved == 0);
    return sees_all_files && !map_get(&search->opaque, extension_in_folder(file->project_path));
}

const SoughtNames *unused_functions_find(Review *review, const Manifests *manifests, bool sees_all_files,
                                         EarlierNames earlier, Arena *arena) {
    Arena scratch = {0};
    SoughtNames *sought = arena_new(arena, SoughtNames, 1);
    sought->names = arena_new(arena, IndexList, review->files.count);
    Search *search = &(Search){review, sought, {.arena = &scratch}, {.arena = &scratch}, {.arena = &scratch}};
    open_search(search);
    read_all_names(search, earlier, arena);
    for (size_t i = 0; i < manifests->assembly.count; i++)
        if (map_get(&search->folders, folder_of(manifests->assembly.items[i])))
            read_assembly(search, manifests, manifests->assembly.items[i]);
    for (size_t i = 0; i < review->files.count; i++) {
        ReviewFile *file = &review->files.items[i];
        bool *flags = arena_new(arena, bool, file->facts->unnamed.count);
        for (size_t j = 0; j < file->facts->unnamed.count; j++)
            flags[j] = is_unused(search, file, file->facts->unnamed.items[j], sees_all_files);
        file->is_unused = flags;
    }
    arena_free(&scratch);
    return sought;
}
