/* Path patterns with the syntax and precedence of .gitignore. Paths are relative to the folder
 * that the patterns belong to. Matching takes time proportional to pattern size times path size. */
#pragma once

#include "base/array.h"
#include "base/str.h"

typedef struct {
    Str glob;
    bool negated, folders_only, anchored;
    bool caseless;
} Pattern;

typedef struct PatternIndex PatternIndex;

/* Fill it with array_push. */
typedef struct {
    Pattern *items;
    size_t count, capacity;
    const PatternIndex *index; /* NULL unless patterns_index made one */
} PatternList;

/* Reads one line of an ignore file. False for a blank line or a comment. `*out` points into `line`. */
bool pattern_parse(Pattern *out, Str line);
/* Whether the pattern names `path` itself. Negation and parent folders are not considered. */
bool pattern_matches(const Pattern *pattern, Str path, bool is_folder);

/* Lets the lookups below try only the patterns whose literal text is in the path, so that a long list costs
 * about as much as a short one. Call it once the list is complete; patterns that are pushed later are tried
 * one by one. The index belongs to `arena`, and several threads may read it at once. */
void patterns_index(PatternList *list, Arena *arena);

typedef void PatternVisitor(void *context, size_t position);

/* Visits each pattern that names `path` itself, in no order and possibly more than once. */
void patterns_visit_matches(const PatternList *list, Str path, bool is_folder, PatternVisitor *visit,
                            void *context);
/* The same for the patterns that name the file `path` or a folder above it. */
void patterns_visit_selecting(const PatternList *list, const char *path, PatternVisitor *visit,
                              void *context);
/* The positions of all patterns that name `path` itself, in ascending order. They belong to `arena`. */
IndexList patterns_all_matches(const PatternList *list, Str path, bool is_folder, Arena *arena);
/* The last pattern that names `path` itself, or NULL. */
const Pattern *patterns_last_match(const PatternList *list, Str path, bool is_folder);
/* The depth, from 1, at which the list selects the file `path` or a folder above it; 0 if it does
 * not. Unlike in Git, a negated pattern can take a file back out of a selected folder. */
size_t patterns_select(const PatternList *list, const char *path);
