/* An edit to a header breaks lines that the change never touched. So each unit that no longer compiles is
 * shown to libclang again, as each base had it. */
#pragma once

#include "analyzers/external/clang/conclude.h"
#include "sources/change.h"

/* `head` is followed by the review of each base. Fills `inspected->blames`, in the arena of `seen`. Fails
 * if a Git object is missing or no process can be started. */
bool compile_bases(Inspected *inspected, const Review *head, const Change *change, SeenFiles *seen,
                   Error *err);
