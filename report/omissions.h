/* The source that a review did not measure, for every format to show. Results belong to `arena`. */
#pragma once

#include "model/review.h"

typedef struct {
    const char *path, *reason;
    uint32_t lines;     /* 0 where they were not counted */
    bool is_unreviewed; /* else it was left out on purpose */
} Omission;

typedef Array(Omission) OmissionList;

/* The unreviewed files, then those left out. In a change, only the ones that it brings, unless `with_old`. */
OmissionList omissions_of(const Review *review, bool with_old, Arena *arena);
/* "path (reason)" for each of the unreviewed ones, or for each of the others. */
StringList omission_lines(OmissionList omissions, bool unreviewed, Arena *arena);
/* "unreviewed" or "left-out". Static. */
const char *omission_class(const Omission *omission);
/* One for each class and reason, at its first file, whose reason is a sentence that counts the files. */
OmissionList omissions_grouped(OmissionList omissions, Arena *arena);
