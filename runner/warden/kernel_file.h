/* The small text files of /proc and of cgroups, which have no size and are written in one piece. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[4096];
} KernelText;

/* `path` is relative to the descriptor `folder`. On failure the text is empty and errno says why. */
bool kernel_read(KernelText *out, int folder, const char *path);
/* Reads an open file again, from its start. */
bool kernel_reread(KernelText *out, int descriptor);
bool kernel_write(int folder, const char *path, const char *text);
/* The number on the line that starts with `label`, or -1 if there is no such line. */
double kernel_field(const KernelText *file, const char *label);
