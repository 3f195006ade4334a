/* A command parses its arguments, calls into the rooms, and prints. */
#pragma once

#include "app/cli/arguments.h"

typedef enum {
    EXIT_PASSED = 0,
    EXIT_GATE_FAILED = 1,
    EXIT_TROUBLE = 2, /* the job could not be done; `err` says why */
} ExitCode;

typedef struct {
    const char *name;
    const char *operands;
    const char *summary;
    const char *examples;
    FlagSet flags;                     /* the shared options that it takes */
    CliOption options[OWN_FLAG_LIMIT]; /* its own, whose Flags count from FLAG_OWN */
    const char *formats;               /* space-separated, the default first; NULL for the usual ones */
    OptionHelp own_help;
    ExitCode (*run)(const Arguments *arguments, Error *err);
} CliCommand;

/* Generated from the list in app/cli/meson.build. */
extern const CliCommand *const cli_commands[];
extern const size_t cli_command_count;
