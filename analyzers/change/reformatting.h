/* Finds the lines whose code a formatter only spaced, wrapped or joined anew. It works on text, since other
 * tools report on every kind of line and file. */
#pragma once

#include "base/array.h"
#include "base/map.h"

typedef struct {
    const char *start, *end_of_file;
    uint64_t hash;
} TextLine;

/* Each file's lines are whole and in order. */
typedef Array(TextLine) TextLines;

typedef struct {
    uint32_t line, next;
} LineLink;

typedef struct {
    TextLines lines;
    Map *unclaimed; /* how many lines are left of each hash */
    Map first;      /* from a line's first words to a link, plus one */
    Array(LineLink) links;
    size_t effort; /* how many more bytes may be compared */
} FormerText;

/* `lines` are those of the base's touched files. The result lives in the arena of `unclaimed`. */
FormerText former_text_open(TextLines lines, Map *unclaimed);
/* Clears `is_new` for each run of one file's `lines` that holds the same code as a run of the base's, and
 * claims that run. It may free lines too, so a second round can find more. `language` may be NULL. */
void former_text_claim(FormerText *former, TextLines lines, bool *is_new, const char *language);
