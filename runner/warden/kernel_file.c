#include "runner/warden/kernel_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool close_keeping_error(int descriptor, bool outcome) {
    int code = errno;
    close(descriptor);
    errno = code;
    return outcome;
}

bool kernel_reread(KernelText *out, int descriptor) {
    ssize_t size = pread(descriptor, out->text, sizeof out->text - 1, 0);
    out->text[size > 0 ? size : 0] = '\0';
    return size >= 0;
}

bool kernel_read(KernelText *out, int folder, const char *path) {
    int descriptor = openat(folder, path, O_RDONLY | O_CLOEXEC);
    out->text[0] = '\0';
    return descriptor >= 0 && close_keeping_error(descriptor, kernel_reread(out, descriptor));
}

bool kernel_write(int folder, const char *path, const char *text) {
    int descriptor = openat(folder, path, O_WRONLY | O_CLOEXEC);
    return descriptor >= 0 && close_keeping_error(descriptor, write(descriptor, text, strlen(text)) >= 0);
}

double kernel_field(const KernelText *file, const char *label) {
    for (const char *at = file->text; (at = strstr(at, label)); at++)
        if (at == file->text || at[-1] == '\n')
            return (double)strtoull(at + strlen(label), NULL, 10);
    return -1;
}
