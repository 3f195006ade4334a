/* The command line. One table holds every option, and each command names those that it takes. */
#pragma once

#include <stdio.h>

#include "base/array.h"
#include "base/error.h"
#include "base/json_writer.h"

typedef enum {
    FLAG_STAGED,
    FLAG_SINCE,
    FLAG_UNTIL,
    FLAG_COMMITS,
    FLAG_FROM,
    FLAG_TIGHTEN,
    FLAG_WARN_ONLY,
    FLAG_HOST,
    FLAG_PORT,
    FLAG_ALLOW_HOST,
    FLAG_WORKERS,
    FLAG_SESSIONS,
    FLAG_SESSION_IDLE,
    FLAG_LIKE,
    FLAG_LIMIT,
    FLAG_RUN,
    FLAG_EMBEDDINGS,
    FLAG_EMBEDDINGS_MODEL,
    FLAG_CONFIG,
    FLAG_CONFIG_FROM,
    FLAG_SET,
    FLAG_PLUGIN,
    FLAG_PLUGINS_OPTIONAL,
    FLAG_SHIPPED,
    FLAG_TOKENS,
    FLAG_NO_EXCLUDE,
    FLAG_NO_BASELINE,
    FLAG_NO_SUPPRESSIONS,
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
    FLAG_PATCH,
    FLAG_RUNS,
    FLAG_EXPECT_FIX,
    FLAG_ALLOW_TEST_CHANGES,
    FLAG_APPLY,
    FLAG_GENERATOR,
    FLAG_ATTEMPTS,
    FLAG_FORMAT,
    FLAG_OUTPUT,
    FLAG_REPORT,
    FLAG_BADGE,
    FLAG_NO_SOURCE,
    FLAG_ALL,
    FLAG_SCHEMA,
    FLAG_JOBS,
    FLAG_NO_CACHE,
    FLAG_CACHE_DIR,
    FLAG_SHARD,
    FLAG_VERBOSE,
    FLAG_HELP,
    FLAG_COUNT
} Flag;

__extension__ typedef unsigned __int128 FlagSet;
_Static_assert(FLAG_COUNT <= 128, "a FlagSet has one bit for each flag");
#define FLAG(name) ((FlagSet)1 << FLAG_##name)
#define FLAG_RANGE(first, last) ((FLAG(last) << 1) - FLAG(first))
#define LIMIT_FLAGS FLAG_RANGE(TIME_LIMIT, DISK_LIMIT)
#define SANDBOX_FLAGS (LIMIT_FLAGS | FLAG(BACKEND) | FLAG(IMAGE) | FLAG(STRICT) | FLAG(USER))
#define RUN_FLAGS FLAG_RANGE(LANGUAGE, REVIEW)
#define COMMON_FLAGS (FLAG(FORMAT) | FLAG(VERBOSE) | FLAG(HELP))

typedef struct {
    StringList operands;
    size_t leading_operands;       /* how many of them came before any "--" */
    StringList values[FLAG_COUNT]; /* one for each time that the option was given; "" for a switch */
    Arena *arena;                  /* lasts as long as the program */
} Arguments;

/* `words` ends in NULL. Fails on an option that is unknown, not in `allowed`, or lacks its value. */
bool arguments_parse(Arguments *out, char **words, FlagSet allowed, Arena *arena, Error *err);
/* The last value given, or NULL. */
const char *argument_value(const Arguments *arguments, Flag flag);
/* Leaves `*out` alone if the option was not given. */
bool argument_number(size_t *out, const Arguments *arguments, Flag flag, size_t largest, Error *err);
/* Fails with the nearest of `names` unless `value` is one of them. */
bool argument_choice(const char *value, const char *what, StringList names, Arena *arena, Error *err);

/* What an option does in one command. NULL where the usual wording fits. */
typedef const char *OptionHelp[FLAG_COUNT];

/* `formats` is as in CliCommand. */
void arguments_print_help(FILE *stream, FlagSet flags, const OptionHelp own, const char *formats);

/* The same as a list named "options". */
void arguments_describe(JsonWriter *json, FlagSet flags, const OptionHelp own);

static inline bool argument_given(const Arguments *arguments, Flag flag) {
    return arguments->values[flag].count > 0;
}
