/* A file that holds both code and tests. */
#pragma once

#include "model/edit.h"
#include "model/outline.h"

typedef struct {
    Str text;
    SpanList tests;
    StringList keys; /* what each of them is known by; none where they are known only by their order */
} MixedFile;

/* All belong to `arena`. A file of another kind has no `tests`. */
MixedFile mixture_of(const char *path, Version version, Arena *arena);
bool mixtures_have_same_tests(const MixedFile *a, const MixedFile *b);
bool mixtures_can_graft(const MixedFile *a, const MixedFile *b);
/* The code of one with the tests of the other. */
Str mixture_graft(const MixedFile *code, const MixedFile *tests, Arena *arena);
