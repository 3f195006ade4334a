/* What the ways of resolving an import share. All of it lives in the resolver's arena. */
#pragma once

#include "analyzers/structure/imports/graph.h"
#include "base/buffer.h"
#include "base/map.h"

/* What a lookup gives besides the index of a reviewed file. */
#define FILE_ABSENT NO_INDEX
#define FILE_LEFT_OUT (NO_INDEX - 1)
#define FILE_AMBIGUOUS (NO_INDEX - 2)

typedef enum {
    IMPORT_RESOLVED,
    IMPORT_EXTERNAL,   /* it names a library, or a file that is not reviewed */
    IMPORT_UNRESOLVED, /* it seems to name a file of the project, and none fits */
} Resolution;

typedef struct {
    const Review *review;
    const Manifests *manifests;
    Map by_path, by_ending;
    Buffer path;               /* for putting one together */
    IndexList targets;         /* the files that the current import leads to */
    bool is_loose;             /* whatever its flags, it makes no cycle */
    void *state[SCHEME_COUNT]; /* each scheme's own, made on first use */
    Arena *arena;
} Resolver;

typedef struct {
    uint32_t file;
    Str folder; /* of that file; "" at the top */
    Str target;
    unsigned flags;
} Importer;

void resolver_open(Resolver *resolver, const Review *review, const Manifests *manifests, Arena *arena);
/* `folder`/`name``suffix`, with "." and ".." resolved. Valid until the next lookup. */
Str resolver_path(Resolver *resolver, Str folder, Str name, const char *suffix);
/* The file at that path. */
uint32_t resolver_find(Resolver *resolver, Str folder, Str name, const char *suffix);
/* The first that exists of `folder`/`name` with each of the space-separated `suffixes`. */
uint32_t resolver_find_any(Resolver *resolver, Str folder, Str name, const char *suffixes);
/* The file whose path ends in the whole components `name``suffix`. */
uint32_t resolver_find_ending(Resolver *resolver, Str name, const char *suffix);
/* Takes the result of a lookup as the import's target. `if_absent` is the outcome if there is none. */
Resolution resolver_take(Resolver *resolver, uint32_t file, Resolution if_absent);

static inline bool is_found(uint32_t file) {
    return file != FILE_ABSENT && file != FILE_AMBIGUOUS;
}

/* Each adds to `resolver->targets`. */
Resolution resolve_path(Resolver *resolver, Importer importer);
Resolution resolve_python(Resolver *resolver, Importer importer);
Resolution resolve_node(Resolver *resolver, Importer importer);
Resolution resolve_go(Resolver *resolver, Importer importer);
Resolution resolve_rust(Resolver *resolver, Importer importer);
Resolution resolve_package(Resolver *resolver, Importer importer);
Resolution resolve_dart(Resolver *resolver, Importer importer);
Resolution resolve_swift(Resolver *resolver, Importer importer);

/* A hash of all that resolve_package and resolve_swift read of a file that is not the importing one. */
uint64_t package_members_key(const Facts *facts);

/* Whether a tsconfig.json makes `name` the factory of JSX elements in that folder. */
bool node_calls_for_jsx(Resolver *resolver, Str folder, Str name);
