/* Finds out how a project runs its tests. */
#pragma once

#include "runner/verify/delta.h"

typedef struct {
    StringList words; /* none if nothing was recognised */
    const char *sign; /* the file that shows it */
} TestCommand;

/* By the files of the old snapshot in the current folder, so a change cannot choose its own. In `arena`. */
TestCommand test_command_guess(const Delta *delta, Arena *arena);
/* Writes it into the project's rule file, which is made if there is none. Fails if that cannot be read or
 * written. */
bool test_command_keep(StringList words, const char *top, Arena *arena, Error *err);
