/* Java, Kotlin, Scala, C# and PHP, where a file declares its package and folders mean nothing. An import of a
 * whole package leads to those of its files whose classes the importing file names. */
#include "analyzers/structure/imports/resolver.h"
#include "base/hash.h"

/* A class or a function at the top of a package. */
typedef struct {
    uint64_t package;
    uint32_t file;
    uint32_t next; /* of the same name, plus one */
} Member;

typedef struct {
    Map packages;  /* from a package to its first file, plus one */
    Map sizes;     /* from a package to its number of members */
    Map qualified; /* from a package and a name to the last member, plus one */
    Map by_name;   /* from a name to the last member, plus one */
    Array(Member) members;
    uint64_t digest; /* of the members */
    uint32_t listed_file;
    Array(Member) named; /* the members that `listed_file` names, once asked for */
} PackageState;

/* A name that more packages than this have, such as Builder, is no evidence. */
enum { MOST_NAMESAKES = 64 };

static void add_member(PackageState *state, uint32_t file, Str package, Str name, Arena *arena) {
    uint64_t key = hash_str(package);
    uint32_t *last = map_at(&state->by_name, (uint32_t)hash_str(name)),
             *first = map_at(&state->packages, key);
    *first = *first ? *first : file + 1;
    ++*map_at(&state->sizes, key);
    state->digest = hash_mix(hash_mix(state->digest, key), hash_str(name));
    array_push(arena, state->members, (Member){key, file, *last});
    *last = *map_at(&state->qualified, hash_mix(key, hash_str(name))) = (uint32_t)state->members.count;
}

static void add_members(PackageState *state, const Facts *facts, uint32_t file, Arena *arena) {
    for (size_t i = 0; i < facts->classes.count; i++) {
        const ClassFacts *class = &facts->classes.items[i];
        if (class->package)
            add_member(state, file, str_of(facts_text(facts, class->package)),
                       str_of(facts_text(facts, class->name)), arena);
    }
    for (size_t i = 0; facts->file.package && i < facts->functions.count; i++) {
        const FunctionFacts *function = &facts->functions.items[i];
        if (function->parent == NO_INDEX && !function->is_method)
            add_member(state, file, str_of(facts_text(facts, facts->file.package)),
                       str_of(facts_text(facts, function->name)), arena);
    }
}

uint64_t package_members_key(const Facts *facts) {
    Arena scratch = {0};
    Map empty = {.arena = &scratch};
    PackageState state = {empty, empty, empty, empty};
    uint64_t key = hash_str(str_of(facts_text(facts, facts->file.package)));
    add_members(&state, facts, 0, &scratch);
    for (size_t i = 0; i < facts->classes.count; i++)
        key = hash_mix(key, hash_str(str_of(facts_text(facts, facts->classes.items[i].qualified_name))));
    arena_free(&scratch);
    return hash_mix(key, state.digest);
}

static PackageState *open_state(Resolver *resolver) {
    PackageState *state = arena_new(resolver->arena, PackageState, 1);
    Map empty = {.arena = resolver->arena};
    *state = (PackageState){empty, empty, empty, empty, .listed_file = NO_INDEX};
    for (uint32_t i = 0; i < resolver->review->files.count; i++)
        add_members(state, resolver->review->files.items[i].facts, i, resolver->arena);
    return state;
}

static void list_named(Resolver *resolver, PackageState *state, uint32_t file) {
    const Facts *facts = resolver->review->files.items[file].facts;
    state->listed_file = file;
    state->named.count = 0;
    for (size_t i = 0; i < facts->file.names_in_code; i++) {
        uint32_t link = map_get(&state->by_name, facts->names.items[i]);
        for (int tried = 0; link && tried < MOST_NAMESAKES;
             tried++, link = state->members.items[link - 1].next)
            array_push(resolver->arena, state->named, state->members.items[link - 1]);
    }
}

static Resolution take_package(Resolver *resolver, PackageState *state, Importer importer, uint64_t package) {
    if (state->listed_file != importer.file)
        list_named(resolver, state, importer.file);
    for (size_t i = 0; i < state->named.count; i++)
        if (state->named.items[i].package == package)
            resolver_take(resolver, state->named.items[i].file, IMPORT_EXTERNAL);
    if (resolver->targets.count)
        return IMPORT_RESOLVED;
    /* It depends on the package all the same, but which file stands for that is arbitrary. */
    resolver->is_loose |= map_get(&state->sizes, package) > 1;
    return resolver_take(resolver, map_get(&state->packages, package) - 1, IMPORT_EXTERNAL);
}

static Resolution take_member(Resolver *resolver, const PackageState *state, Str target) {
    /* What follows a class is one of its members. */
    for (Str name = target; name.size; name = str_before_last(name, '.')) {
        uint64_t package = hash_str(str_before_last(name, '.'));
        uint32_t member = map_get(&state->qualified, hash_mix(package, hash_str(str_after_last(name, '.'))));
        if (member)
            return resolver_take(resolver, state->members.items[member - 1].file, IMPORT_EXTERNAL);
    }
    return map_get(&state->packages, hash_str(str_before_last(target, '.'))) ? IMPORT_UNRESOLVED
                                                                             : IMPORT_EXTERNAL;
}

static const char *package_of(const Resolver *resolver, uint32_t file) {
    const Facts *facts = resolver->review->files.items[file].facts;
    return facts_text(facts, facts->file.package);
}

Resolution resolve_package(Resolver *resolver, Importer importer) {
    if (!resolver->state[SCHEME_PACKAGE])
        resolver->state[SCHEME_PACKAGE] = open_state(resolver);
    PackageState *state = resolver->state[SCHEME_PACKAGE];
    uint64_t package = hash_str(importer.target);
    Resolution resolution = (importer.flags & IMPORT_WILDCARD) && map_get(&state->packages, package)
                                ? take_package(resolver, state, importer, package)
                                : take_member(resolver, state, importer.target);
    if (resolver->targets.count)
        resolver->is_loose |= strcmp(package_of(resolver, importer.file),
                                     package_of(resolver, resolver->targets.items[0])) == 0;
    return resolution;
}
