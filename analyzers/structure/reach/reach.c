/* Follows imports and re-exports from the product's entry points, and then from the tests. */
#include "analyzers/structure/reach/search.h"
#include "base/path.h"

enum { ANY_MEMBER = 0, FEW_FILES = 5 };

typedef struct {
    uint32_t file, member;
} Demand;

typedef struct {
    const ReachSearch *search;
    FileReach *reach;
    UsedBy user;
    IndexList files; /* that were reached, and not yet followed */
    Array(Demand) demands;
    Map made, exports; /* by file and name */
} Walk;

static uint64_t key_of(Demand demand) {
    return hash_mix(demand.file, demand.member);
}

static void reach_file(Walk *walk, uint32_t file) {
    if (file == NO_INDEX || walk->reach[file].file <= walk->user)
        return;
    walk->reach[file].file = walk->user;
    array_push(walk->search->arena, walk->files, file);
}

static void demand(Walk *walk, const ReviewFile *user, const BindingFacts *binding, uint32_t member) {
    Demand wanted = {binding->import == NO_INDEX ? NO_INDEX : user->links.targets[binding->import], member};
    if (wanted.file != NO_INDEX && !(*map_at(&walk->made, key_of(wanted)))++)
        array_push(walk->search->arena, walk->demands, wanted);
}

static void follow_file(Walk *walk, uint32_t index) {
    const ReviewFile *file = &walk->search->review->files.items[index];
    for (size_t i = 0; i < file->facts->imports.count; i++)
        reach_file(walk, file->links.targets[i]);
    for (const BindingFacts *it = file->facts->bindings.items; it != array_end(file->facts->bindings); it++)
        if (it->kind == BINDING_TAKES)
            demand(walk, file, it, it->member);
}

static void use_export(Walk *walk, uint32_t index, size_t position) {
    const ReviewFile *file = &walk->search->review->files.items[index];
    uint8_t *usage = &walk->reach[index].bindings[position];
    *usage = (uint8_t)min_size(*usage, walk->user);
    demand(walk, file, &file->facts->bindings.items[position], file->facts->bindings.items[position].member);
}

static void meet(Walk *walk, Demand wanted) {
    const ReviewFile *file = &walk->search->review->files.items[wanted.file];
    uint32_t position = wanted.member == ANY_MEMBER ? 0 : map_get(&walk->exports, key_of(wanted));
    if (position)
        use_export(walk, wanted.file, position - 1);
    for (size_t i = 0; !position && i < file->facts->bindings.count; i++) {
        const BindingFacts *binding = &file->facts->bindings.items[i];
        if (binding->kind == BINDING_PASSES_ALL)
            demand(walk, file, binding, wanted.member);
        else if (binding->kind == BINDING_EXPORT && wanted.member == ANY_MEMBER)
            use_export(walk, wanted.file, i);
    }
}

static bool is_sure(const ReachSearch *search, size_t file) {
    const NodePackage *package =
        search->homes[file] == NO_INDEX ? NULL : &search->packages.items[search->homes[file]];
    return package && package->has_entry && !package->is_open;
}

/* A test's helper is imported, and gives only what is taken from it. */
static bool is_root(const ReachSearch *search, uint32_t index, UsedBy user) {
    const ReviewFile *file = &search->review->files.items[index];
    bool is_loaded = search->is_entry[index] || !is_sure(search, index);
    if (!file->is_test)
        return is_loaded;
    return user == USED_BY_TESTS && (is_loaded || !file->links.fan.fan_in);
}

static void demand_public_types(Walk *walk, uint32_t index) {
    const ReviewFile *file = &walk->search->review->files.items[index];
    if (file->is_test || !is_sure(walk->search, index) ||
        !walk->search->packages.items[walk->search->homes[index]].has_public_types)
        return;
    for (const BindingFacts *it = file->facts->bindings.items; it != array_end(file->facts->bindings); it++) {
        if (it->kind == BINDING_EXPORT && (it->flags & BINDING_IS_TYPE)) {
            reach_file(walk, index);
            array_push(walk->search->arena, walk->demands, (Demand){index, it->key});
        }
    }
}

static void walk_from(Walk *walk, UsedBy user) {
    const Review *review = walk->search->review;
    walk->user = user;
    for (uint32_t i = 0; i < review->files.count; i++) {
        demand_public_types(walk, i);
        if (user == USED_BY_TESTS && review->files.items[i].is_test && is_module(&review->files.items[i]))
            reach_file(walk, i);
        if (is_module(&review->files.items[i]) && is_root(walk->search, i, user)) {
            reach_file(walk, i);
            array_push(walk->search->arena, walk->demands, (Demand){i, ANY_MEMBER});
        }
    }
    while (walk->files.count)
        follow_file(walk, walk->files.items[--walk->files.count]);
    while (walk->demands.count)
        meet(walk, walk->demands.items[--walk->demands.count]);
}

/* These list what they check or scan, and load none of it. */
static bool only_lists_files(const char *path) {
    Str name = str_of(path_name(path));
    return str_contains(name, "lint") || str_contains(name, "tailwind") || str_contains(name, "prettier") ||
           str_contains(name, "knip") || str_starts(name, "vitest.") || str_starts(name, "svelte.config.") ||
           str_starts(name, "jest.") || str_starts(name, "uno.");
}

static void mark_pattern(ReachSearch *search, const char *user, uint32_t package, Str text) {
    if (only_lists_files(user) || text.data[0] == '*' ||
        mark_folder(search, str_before_last(str_of(user), '/'), text) || package == NO_INDEX)
        return;
    bool has_alias = str_starts(text, "@/") || str_starts(text, "~/");
    mark_folder(search, search->packages.items[package].folder,
                has_alias ? str_of(arena_printf(search->arena, "src%s", text.data + 1)) : text);
}

/* Code may hand a folder to a library that loads all in it. Configuration names folders for other ends. */
static void mark_path(ReachSearch *search, const ReviewFile *user, uint32_t package, Str text) {
    Str name = str_after_last(text, '/');
    if (mark_named(search, user->project_path, text) || user->is_test || str_contains(name, ".") ||
        !name.size || str_in(name, SOURCE_FOLDERS) || strstr(path_name(user->project_path), "config."))
        return;
    mark_pattern(search, user->project_path, package,
                 str_of(arena_printf(search->arena, "%.*s/*", STR_ARG(text))));
}

/* A string may name a worker or a plugin, and an import that leads nowhere may have an unknown alias. */
static void mark_named_by(ReachSearch *search, const ReviewFile *file) {
    const Facts *facts = file->facts;
    uint32_t package = package_around(search, str_of(file->project_path));
    for (const BindingFacts *it = facts->bindings.items; it != array_end(facts->bindings); it++) {
        Str text = str_of(facts_text(facts, it->name));
        if (it->kind == BINDING_PATH && !str_contains(text, "*"))
            mark_path(search, file, package, text);
        else if (it->kind == BINDING_PATH)
            mark_pattern(search, file->project_path, package, text);
    }
    for (size_t i = 0; i < facts->imports.count; i++) {
        const char *target = facts_text(facts, facts->imports.items[i].target);
        if (file->links.targets[i] == NO_INDEX && !is_dependency(search, package, str_of(target)))
            mark_named(search, file->project_path, str_of(target));
    }
}

static void start_file(Walk *walk, uint32_t index, Arena *arena) {
    const Facts *facts = walk->search->review->files.items[index].facts;
    walk->reach[index] = (FileReach){USED_BY_NOTHING, arena_new(arena, uint8_t, facts->bindings.count)};
    for (uint32_t i = 0; i < facts->bindings.count; i++) {
        const BindingFacts *binding = &facts->bindings.items[i];
        /* A value and a type may share a name. */
        if (binding->kind == BINDING_EXPORT &&
            map_index(&walk->exports, key_of((Demand){index, binding->key}), i) == i)
            walk->reach[index].bindings[i] = USED_BY_NOTHING;
    }
}

/* Where most of a package is not reached, it is the entry points that are missing. */
static void keep_sure(Review *review, const ReachSearch *search, const FileReach *reach) {
    for (size_t i = 0; i < review->files.count; i++) {
        if (!is_sure(search, i) || review->files.items[i].is_test)
            continue;
        search->packages.items[search->homes[i]].files++;
        search->packages.items[search->homes[i]].unreached += reach[i].file != USED_BY_PRODUCT;
    }
    for (size_t i = 0; i < review->files.count; i++) {
        const NodePackage *package = is_sure(search, i) ? &search->packages.items[search->homes[i]] : NULL;
        bool is_mostly_lost =
            package && package->unreached > FEW_FILES && package->unreached * 2 > package->files;
        if (package && !is_mostly_lost)
            review->files.items[i].reach = reach[i];
    }
}

static bool has_sure_package(const ReachSearch *search) {
    for (size_t i = 0; i < search->packages.count; i++)
        if (search->packages.items[i].has_entry && !search->packages.items[i].is_open)
            return true;
    return false;
}

void reach_find(Review *review, const Manifests *manifests, Arena *arena) {
    Arena scratch = {0};
    Map empty = {.arena = &scratch};
    size_t count = review->files.count;
    ReachSearch search = {review,
                          manifests,
                          .by_folder = empty,
                          .homes = arena_new(&scratch, uint32_t, count),
                          .by_path = empty,
                          .by_ending = empty,
                          .marked_folders = empty,
                          .is_entry = arena_new(&scratch, bool, count),
                          .arena = &scratch};
    entries_find(&search);
    if (has_sure_package(&search)) {
        Walk walk = {&search, arena_new(&scratch, FileReach, count), .made = empty, .exports = empty};
        for (uint32_t i = 0; i < count; i++) {
            start_file(&walk, i, arena);
            if (is_module(&review->files.items[i]))
                mark_named_by(&search, &review->files.items[i]);
        }
        walk_from(&walk, USED_BY_PRODUCT);
        walk_from(&walk, USED_BY_TESTS);
        keep_sure(review, &search, walk.reach);
    }
    arena_free(&scratch);
}
