/* What the steps of reach.h share. All of it lives in `arena`. */
#pragma once

#include "analyzers/structure/reach/reach.h"
#include "base/json.h"

#define SOURCE_FOLDERS "app lib source src"

typedef struct {
    Str folder;
    const Json *manifest; /* NULL if it does not parse */
    bool has_public_types;
    bool has_entry;
    bool is_open; /* something that does not show may load any of its files */
    uint32_t files, unreached;
} NodePackage;

typedef struct {
    const Review *review;
    const Manifests *manifests;
    Array(NodePackage) packages;
    Map by_folder;   /* a package's index plus one */
    uint32_t *homes; /* for each file: its package, or NO_INDEX if it has none or is no module */
    Map by_path; /* without its extension, or as the index of its folder: a position in `endings` plus one */
    Map by_ending; /* its last name, and its last two: likewise */
    Array(IndexList) endings;
    Map marked_folders;
    bool *is_entry;
    Arena *arena;
} ReachSearch;

bool is_module(const ReviewFile *file);
/* The nearest package around the path, or NO_INDEX. */
uint32_t package_around(const ReachSearch *search, Str path);
void paths_index(ReachSearch *search);
/* Makes an entry point of the module at `folder`/`path`, whatever its extension. False if there is none. */
bool mark_module(ReachSearch *search, Str folder, Str path);
/* Makes entry points of all modules below the fixed start of a pattern. False if there is none. */
bool mark_folder(ReachSearch *search, Str folder, Str pattern);
/* Makes entry points of the modules that a word in the file at `user` may name. False if there is none. */
bool mark_named(ReachSearch *search, const char *user, Str word);
/* Likewise for each word of a text, such as a page or a script. */
bool mark_named_in(ReachSearch *search, const char *user, Str text);

/* Fills `packages`, `homes` and `is_entry`. */
void entries_find(ReachSearch *search);
/* Whether that package, or one around it, declares what the import names as a dependency from a registry. */
bool is_dependency(const ReachSearch *search, uint32_t package, Str target);
