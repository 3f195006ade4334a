/* Unified diffs, as Git and diff write them. Nothing here writes to the disk. */
#pragma once

#include "runner/patch/text_form.h"
#include "runner/patch/version.h"

enum { PATCH_LIMIT_MB = 64 };

typedef struct {
    char mark; /* ' ', '-' or '+' */
    Str text;  /* with its line end, if it has one */
} HunkLine;

typedef struct {
    uint32_t old_line;  /* the first, from 1; if it has no old lines, the one that it goes before */
    uint32_t place;     /* its line in the patch */
    bool is_unnumbered; /* so only its context says where it goes */
    Array(HunkLine) lines;
} Hunk;

typedef struct {
    const char *old_path, *new_path; /* NULL for a file that is added, or deleted */
    uint32_t old_mode, new_mode;     /* 0 where the patch does not say */
    bool is_git, is_copy;
    bool is_latin1; /* as the patch was written; its text here is UTF-8 */
    Array(Hunk) hunks;
} FilePatch;

typedef struct {
    Array(FilePatch) files;
} Patch;

/* Text around the diffs is passed over. Fails if there is none, or one is damaged or binary. The result
 * belongs to `arena` and points into `bytes`. The error starts with the line. */
bool patch_parse(Patch *out, Str bytes, Arena *arena, Error *err);
/* Adds the patch's effect to `edits`, which are on top of the files in `top`. Encodings and line ends are
 * kept. Fails, with `edits` as they were, if a hunk does not fit or a path leads out of `top` or into .git.
 */
bool patch_apply(EditList *edits, const Patch *patch, const char *top, Arena *arena, Error *err);
/* The edits as a diff that `git apply` takes, unless a file is UTF-16. In `arena`. Fails without libgit2. */
bool edits_as_diff(Str *out, EditList edits, Arena *arena, Error *err);
