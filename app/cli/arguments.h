/* The command line. One table holds the options that commands share, and a command may add its own. */
#pragma once

#include <stdio.h>

#include "base/array.h"
#include "base/error.h"
#include "base/json_writer.h"

enum {
    FLAG_STAGED,
    FLAG_SINCE,
    FLAG_UNTIL,
    FLAG_COMMITS,
    FLAG_FROM,
    FLAG_LIKE,
    FLAG_RUN,
    FLAG_EMBEDDINGS,
    FLAG_EMBEDDINGS_MODEL,
    FLAG_CONFIG,
    FLAG_CONFIG_FROM,
    FLAG_SET,
    FLAG_PLUGIN,
    FLAG_PLUGINS_OPTIONAL,
    FLAG_NO_EXCLUDE,
    FLAG_NO_BASELINE,
    FLAG_NO_SUPPRESSIONS,
    FLAG_OWNER,
    FLAG_COVERAGE,
    FLAG_COVERAGE_OPTIONAL,
    FLAG_IMPORT,
    FLAG_COMPILE_COMMANDS,
    FLAG_LANGUAGE,
    FLAG_CODE,
    FLAG_TIME_LIMIT,
    FLAG_CPU_LIMIT,
    FLAG_MEMORY_LIMIT,
    FLAG_PROCESS_LIMIT,
    FLAG_OUTPUT_LIMIT,
    FLAG_FILE_SIZE_LIMIT,
    FLAG_DISK_LIMIT,
    FLAG_STDIN,
    FLAG_ENV,
    FLAG_MOUNT,
    FLAG_NETWORK,
    FLAG_BOX,
    FLAG_BACKEND,
    FLAG_IMAGE,
    FLAG_STRICT,
    FLAG_USER,
    FLAG_COLLECT,
    FLAG_TIMELINE,
    FLAG_REVIEW,
    FLAG_RUNS,
    FLAG_EXPECT_FIX,
    FLAG_ALLOW_TEST_CHANGES,
    FLAG_FORMAT,
    FLAG_OUTPUT,
    FLAG_REPORT,
    FLAG_NO_SOURCE,
    FLAG_ALL,
    FLAG_JOBS,
    FLAG_NO_CACHE,
    FLAG_CACHE_DIR,
    FLAG_SHARD,
    FLAG_VERBOSE,
    FLAG_HELP,
    FLAG_OWN, /* the first of CliCommand.options */
    OWN_FLAG_LIMIT = 8,
    FLAG_COUNT = FLAG_OWN + OWN_FLAG_LIMIT
};

typedef unsigned Flag;

__extension__ typedef unsigned __int128 FlagSet;
_Static_assert(FLAG_COUNT <= 128, "a FlagSet has one bit for each flag");
#define FLAG(name) ((FlagSet)1 << FLAG_##name)
#define FLAG_RANGE(first, last) ((FLAG(last) << 1) - FLAG(first))
#define LIMIT_FLAGS FLAG_RANGE(TIME_LIMIT, DISK_LIMIT)
#define SANDBOX_FLAGS (LIMIT_FLAGS | FLAG(BACKEND) | FLAG(IMAGE) | FLAG(STRICT) | FLAG(USER))
#define RUN_FLAGS FLAG_RANGE(LANGUAGE, REVIEW)
#define COMMON_FLAGS (FLAG(FORMAT) | FLAG(VERBOSE) | FLAG(HELP))

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the tables read in this order. */
typedef struct {
    const char *name; /* with its dashes */
    char letter;
    const char *value; /* NULL for a switch */
    const char *help;
    bool may_have_value; /* a switch that also takes one, after = */
} CliOption;

/* The options of one command, by Flag. Those that it does not take have no name. */
typedef struct {
    CliOption items[FLAG_COUNT];
} OptionTable;

/* What a shared option does in one command. NULL where the usual wording fits. */
typedef const char *OptionHelp[FLAG_OWN];

/* `own` and `help` may be NULL. The table belongs to `arena`. */
const OptionTable *options_of(FlagSet shared, const CliOption own[OWN_FLAG_LIMIT], const OptionHelp help,
                              Arena *arena);

typedef struct {
    const OptionTable *options;
    StringList operands;
    size_t leading_operands;       /* how many of them came before any "--" */
    StringList values[FLAG_COUNT]; /* one for each time that the option was given; "" for a switch */
    Arena *arena;                  /* lasts as long as the program */
} Arguments;

/* `words` start with the command's name, and end in NULL. Fails on an option that is not in the table, or
 * lacks its value. */
bool arguments_parse(Arguments *out, char **words, const OptionTable *options, Arena *arena, Error *err);
/* The last value given, or NULL. */
const char *argument_value(const Arguments *arguments, Flag flag);
/* Leaves `*out` alone if the option was not given. */
bool argument_number(size_t *out, const Arguments *arguments, Flag flag, size_t largest, Error *err);
/* Fails with the nearest of `names` unless `value` is one of them. */
bool argument_choice(const char *value, const char *what, StringList names, Arena *arena, Error *err);

void arguments_print_help(FILE *stream, const OptionTable *options, StringList formats);
/* The same as a list named "options". */
void arguments_describe(JsonWriter *json, const OptionTable *options);

static inline bool argument_given(const Arguments *arguments, Flag flag) {
    return arguments->values[flag].count > 0;
}
