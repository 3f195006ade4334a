#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system.h"
#include <sys/file.h>

enum { READ_STEP = 64 * 1024 };

static int read_into(Buffer *buffer, int descriptor, size_t limit, size_t step) {
    while (buffer->size < limit) {
        size_t room = min_size(step, limit - buffer->size);
        ssize_t got = read(descriptor, buffer_reserve(buffer, room), room);
        if (got == 0)
            break;
        if (got > 0)
            buffer->size += (size_t)got;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int file_read_stream(Str *out, int descriptor, size_t limit, Arena *arena) {
    Buffer buffer = {.arena = arena};
    int code = read_into(&buffer, descriptor, limit, READ_STEP);
    *out = buffer_str(&buffer);
    return code;
}

static int read_regular(FileContents *out, int descriptor, size_t limit, Arena *arena) {
    struct stat status;
    if (fstat(descriptor, &status) != 0)
        return errno;
    if (!S_ISREG(status.st_mode))
        return S_ISDIR(status.st_mode) ? EISDIR : ENXIO;
    size_t size = (size_t)status.st_size, wanted = min_size(size, limit);
    Buffer buffer = {.arena = arena};
    int code = read_into(&buffer, descriptor, wanted, wanted);
    *out = (FileContents){buffer_str(&buffer), size > limit ? size : buffer.size};
    return code;
}

int file_read(FileContents *out, const char *path, size_t limit, Arena *arena) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return errno;
    int code = read_regular(out, descriptor, limit, arena);
    close(descriptor);
    return code;
}

const char *file_error_text(int code) {
    return code == ENXIO ? "Not a regular file" : strerror(code);
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool file_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *file_real_path(const char *path, Arena *arena) {
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? str_copy(arena, str_of(resolved)) : NULL;
}

bool file_is_real_folder(const char *path, Arena *arena) {
    const char *real = file_is_folder(path) ? file_real_path(path, arena) : NULL;
    return real && strcmp(real, path) == 0;
}

int file_make_folders(const char *path, Arena *arena) {
    char *partial = arena_printf(arena, "%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (!file_is_folder(partial) && mkdir(partial, 0777) != 0 && errno != EEXIST)
            return errno;
        *slash = '/';
    }
    return 0;
}

int file_make_private(const char *path, Arena *arena) {
    int code = file_make_folders(path_join(arena, path_parent(arena, path), "."), arena);
    /* Closing a file would drop the locks that SQLite holds on it, so it is not opened. */
    if (code == 0 && mknod(path, S_IFREG | 0600, 0) != 0 && errno == EEXIST)
        chmod(path, 0600);
    return code;
}

int folder_lock(const char *path) {
    int lock = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (lock >= 0 && flock(lock, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return lock;
}

void folder_unlock(int lock) {
    if (lock >= 0)
        close(lock);
}

bool output_is_no_link(const char *path, Error *err) {
    struct stat status;
    return lstat(path, &status) != 0 || !S_ISLNK(status.st_mode) ||
           fail(err, "%s is a symbolic link, and assay does not write through one. Remove the link.", path);
}

static bool cannot_write(Error *err, const char *path, int code) {
    return fail(err, "cannot write %s: %s. Choose a file in a folder that exists and is writable.", path,
                strerror(code));
}

/* A file without a name vanishes with its process. NULL where the system has none. */
static FILE *open_unnamed(const char *beside, Arena *arena) {
    const char *slash = strrchr(beside, '/');
    int descriptor =
        system_unnamed_file(slash ? arena_printf(arena, "%.*s/", (int)(slash - beside), beside) : ".");
    FILE *stream = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!stream && descriptor >= 0)
        close(descriptor);
    return stream;
}

static bool give_name(const OutputFile *file) {
    return fflush(file->stream) == 0 && system_name_file(fileno(file->stream), file->temporary);
}

bool output_open(OutputFile *out, const char *path, Arena *arena, Error *err) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    *out = (OutputFile){.path = path};
    if (exists && (!S_ISREG(status.st_mode) || path_below("/dev", path))) {
        out->stream = fopen(path, "ae");
        return out->stream || cannot_write(err, path, errno);
    }
    const char *real = file_real_path(path, arena);
    out->target = real ? real : path;
    out->temporary = arena_printf(arena, "%s.%ld.tmp", out->target, (long)getpid());
    unlink(out->temporary);
    out->stream = open_unnamed(out->target, arena);
    out->is_unnamed = out->stream != NULL;
    if (!out->stream)
        out->stream = fopen(out->temporary, "wxe");
    if (!out->stream)
        return cannot_write(err, path, errno);
    if (exists)
        fchmod(fileno(out->stream), status.st_mode & 0777);
    return true;
}

bool output_commit(OutputFile *file, Error *err) {
    bool written = !ferror(file->stream) && (!file->is_unnamed || give_name(file));
    written = fclose(file->stream) == 0 && written;
    if (written && (!file->temporary || rename(file->temporary, file->target) == 0))
        return true;
    int code = errno;
    if (file->temporary)
        unlink(file->temporary);
    return cannot_write(err, file->path, code);
}

bool file_write(const char *path, Str contents, Arena *arena, Error *err) {
    OutputFile file;
    if (!output_open(&file, path, arena, err))
        return false;
    fwrite(contents.data, 1, contents.size, file.stream);
    return output_commit(&file, err);
}

bool file_create(const char *path, Str contents, Error *err) {
    OutputFile file = {.stream = fopen(path, "wxe"), .path = path, .target = path, .temporary = path};
    if (!file.stream)
        return cannot_write(err, path, errno);
    fwrite(contents.data, 1, contents.size, file.stream);
    return output_commit(&file, err);
}
