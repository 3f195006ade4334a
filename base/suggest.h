/* Finds the valid name that a mistyped one most likely meant. */
#pragma once

#include "base/array.h"
#include "base/str.h"

/* The closest of `names`, which must not be empty. */
const char *suggest_nearest(const char *typed, const char *const *names, size_t count);
/* `Did you mean "x"?`, followed by all the names when they are few. Belongs to `arena`. */
const char *suggest_sentence(Arena *arena, const char *typed, const char *const *names, size_t count);
/* The index of `name`, or `count` if it is not there. */
size_t name_index(const char *name, const char *const *names, size_t count);
