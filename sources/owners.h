/* CODEOWNERS, by the rules of GitHub or of GitLab. */
#pragma once

#include "base/pattern.h"
#include "sources/snapshot.h"

typedef struct {
    StringList owners;
    uint32_t section;
    bool is_shallow; /* it ends in a star, and so takes nothing in the folders that it matches */
} OwnerRule;

typedef struct {
    const char *path; /* NULL if the project has no such file */
    PatternList patterns;
    Array(OwnerRule) rules; /* for each pattern */
    size_t section_count;
} CodeOwners;

/* With `may_read_disk`, a file that the snapshot does not list is sought there. A file that cannot be read
 * counts as none. The result belongs to `arena`. */
CodeOwners owners_read(const Snapshot *snapshot, bool may_read_disk, Arena *arena);
/* A line that is not valid is passed over, as both services do. */
CodeOwners owners_parse(Str text, bool is_for_gitlab, Arena *arena);
/* Those of the file at that path from the top, each once, in `arena`. */
StringList owners_of(const CodeOwners *owners, const char *path, Arena *arena);
