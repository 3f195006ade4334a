/* The `paths` and `baseUrl` that apply in a folder. */
#pragma once

#include "analyzers/structure/imports/roots.h"
#include "base/json.h"

typedef struct {
    const Json *paths; /* NULL if there are none */
    Str paths_folder;  /* of the file that gave them */
    Str own_folder;    /* of the tsconfig.json that applies, which ${configDir} stands for */
    Str base_url;      /* from the top of the project; `data` is NULL if there is none */
    const char *jsx_factory, *jsx_fragment; /* NULL where no file names one */
} Aliases;

/* Start with `by_folder.arena` set to the resolver's. */
typedef struct {
    Map by_folder; /* an index plus one */
    Array(Aliases) known;
    const NamedRoots *packages; /* which `extends` may name */
} AliasCache;

/* The "imports" of the nearest package.json, as `paths`. The cache must be another than that of aliases_in.
 */
Aliases subpath_imports_in(Resolver *resolver, AliasCache *cache, Str folder);
/* `text` without a leading ${configDir}. If it had that, `*folder` becomes the one that it stands for. */
Str aliases_anchor(const Aliases *aliases, Str *folder, Str text);
/* From the nearest tsconfig.json or jsconfig.json that has any, with what it extends or refers to. A
 * file that does not parse has none. */
Aliases aliases_in(Resolver *resolver, AliasCache *cache, Str folder);
/* Whether the compiler calls `name` for JSX in that folder. */
bool is_jsx_factory(Resolver *resolver, AliasCache *cache, Str folder, Str name);
