/* Git's ignore rules. libgit2's own differ from Git's for negated patterns, and are far slower. */
#pragma once

#include "base/pattern.h"
#include "sources/project.h"

/* The patterns of one file, and through `outer` those that it overrules. Belongs to an arena. */
typedef struct IgnoreRules {
    PatternList patterns;
    size_t prefix; /* the length of its folder's path, with the slash */
    bool caseless;
    bool drops_catch_all; /* from the next file that is entered */
    const struct IgnoreRules *outer;
} IgnoreRules;

/* The rules from outside the work tree: core.excludesFile and info/exclude. Never NULL on success. */
bool ignore_rules_open(const IgnoreRules **out, const Project *project, Arena *arena, Error *err);
/* `outer`, with the .gitignore of `folder` (relative to the top) on top of it. */
const IgnoreRules *ignore_rules_enter(const IgnoreRules *outer, const Project *project, const char *folder,
                                      Arena *arena);
/* For a path whose folder is not ignored. */
bool ignore_rules_match(const IgnoreRules *rules, const char *path, bool is_folder);
