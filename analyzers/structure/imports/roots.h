/* The folders that manifests give a name to: Go modules, Rust crates, npm packages. */
#pragma once

#include "analyzers/structure/imports/resolver.h"

typedef struct {
    Map by_name; /* an index plus one */
    Array(Str) folders;
} NamedRoots;

/* The name that a manifest's text declares, or an empty one. */
typedef Str RootNamer(Str text, Arena *arena);

/* Reads every manifest called `manifest`. The result belongs to the resolver. */
NamedRoots roots_read(Resolver *resolver, const char *manifest, RootNamer *name_of);
/* Finds the root whose name is the longest start of `*target`, and leaves there what follows its slash. */
bool roots_find(Str *folder, const NamedRoots *roots, Str *target);
