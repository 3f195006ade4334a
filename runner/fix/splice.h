/* Edits to a file's decoded text, carried over to its real bytes. */
#pragma once

#include "model/outline.h"
#include "runner/diagnose/locate.h"

typedef struct {
    Span span;
    const char *text;
} Splice;

/* A file being edited. All belongs to `arena`. */
typedef struct {
    const char *path;
    const char *language; /* its id */
    Outline outline;      /* its `text` is the file as the splices see it */
    Array(Splice) splices;
    Arena *arena;
} EditedFile;

/* False if it is not source code that can be read, or is a notebook. */
bool edited_file_open(EditedFile *out, const SourceTree *tree, const char *path, Arena *arena);
/* A span that reaches into a component's markup is passed over. */
void edited_file_splice(EditedFile *piece, Span span, const char *text);
/* Where a line starts; the end of the text for one past the last. */
uint32_t edited_file_line_start(const EditedFile *piece, uint32_t line);
/* Adds the splices to the tree's edits, but for any that overlaps an earlier one. False, and nothing added,
 * if that changes nothing or leaves more syntax errors than there were. */
bool edited_file_close(EditedFile *piece, SourceTree *tree);
