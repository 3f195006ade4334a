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
    FlagSet flags;
    const char *formats; /* space-separated, the default first; NULL for the usual ones */
    OptionHelp own_help;
    ExitCode (*run)(const Arguments *arguments, Error *err);
} CliCommand;

extern const CliCommand command_check, command_analyze, command_explain, command_rules, command_test_rules,
    command_tree, command_init, command_hook, command_baseline, command_suppressions, command_history,
    command_dashboard, command_search, command_serve;
/* These need the runner only to run a command. */
extern const CliCommand command_verify, command_diagnose, command_fix;
/* These need the runner. */
extern const CliCommand command_run, command_box, command_doctor;
