#pragma once

#include <stdio.h>

#include "base/error.h"
#include "base/str.h"

typedef struct {
    Str bytes;   /* belong to the arena */
    size_t size; /* of the whole file; more than bytes.size if the limit cut it short */
} FileContents;

/* Reads at most `limit` bytes of a regular file, and never waits on a FIFO or a device. Returns 0,
 * or an errno value: EISDIR for a folder, ENXIO for another special file. */
int file_read(FileContents *out, const char *path, size_t limit, Arena *arena);
/* Reads `descriptor` to its end or to `limit` bytes. Returns 0 or an errno value. */
int file_read_stream(Str *out, int descriptor, size_t limit, Arena *arena);
/* Describes a result of file_read. The text is static. */
const char *file_error_text(int code);
bool file_exists(const char *path);
bool file_is_folder(const char *path);
/* The absolute path without symbolic links, in `arena`; NULL with errno set if there is none. */
char *file_real_path(const char *path, Arena *arena);
/* Whether it is a folder, and its path is that. */
bool file_is_real_folder(const char *path, Arena *arena);
/* Creates the folder and its parents. Returns 0 or an errno value. */
int file_make_folders(const char *path, Arena *arena);

/* Makes the file and its folders if they are missing, and lets only the owner read it. Returns 0 or an errno
 * value. */
int file_make_private(const char *path, Arena *arena);

/* Waits until no other run holds the folder, and holds it until folder_unlock. Gives -1 where there are no
 * locks. */
int folder_lock(const char *path);
void folder_unlock(int lock);

/* For a name that the user did not choose: a link there may have come with the checkout, and lead anywhere.
 */
bool output_is_no_link(const char *path, Error *err);

/* A file that replaces `path` only once it is complete. Devices and pipes are written directly. */
typedef struct {
    FILE *stream;
    const char *path, *target, *temporary;
    bool is_unnamed; /* it gets the temporary name only when it is complete, so a killed run leaves nothing */
} OutputFile;

bool output_open(OutputFile *out, const char *path, Arena *arena, Error *err);
/* Closes the stream and puts the file in place. On failure an earlier file is left whole. */
bool output_commit(OutputFile *file, Error *err);
/* Both of those, for contents that are at hand. */
bool file_write(const char *path, Str contents, Arena *arena, Error *err);
/* Writes a file that must not exist yet. Nothing is left of it on failure. */
bool file_create(const char *path, Str contents, Error *err);
