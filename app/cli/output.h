/* Where a command's result goes. */
#pragma once

#include "app/cli/arguments.h"
#include "base/file.h"

typedef struct {
    FILE *stream;
    bool colour;
    OutputFile file; /* unused for standard output */
} Destination;

/* Whether `stream` is a terminal that can take more than plain lines. */
bool is_interactive(FILE *stream);
/* The width that COLUMNS gives, else that of the terminal that `stream` is, else 0. */
size_t display_columns(FILE *stream);
/* A NULL `path`, or "-", is standard output. */
bool destination_open(Destination *out, const char *path, Arena *arena, Error *err);
/* Fails if anything could not be written. */
bool destination_close(Destination *destination, Error *err);
bool wants_json(const Arguments *arguments);
/* One line on standard error. */
void print_notice(const char *text);

/* What a command that writes no report has done. Only `message` is required. */
typedef struct {
    const char *message, *next_step, *path;
    const char *count_name;
    double count;
} Outcome;

bool print_outcome(const Arguments *arguments, const Outcome *outcome, Error *err);
