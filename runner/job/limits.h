/* What a program may use. One table gives each limit its names, its unit and its range. */
#pragma once

#include "base/json.h"
#include "base/json_writer.h"

typedef enum {
    LIMIT_TIME,
    LIMIT_CPU,
    LIMIT_MEMORY,
    LIMIT_PROCESSES, /* threads count too */
    LIMIT_OUTPUT,    /* standard output and error together */
    LIMIT_FILE_SIZE,
    LIMIT_DISK,
    LIMIT_COUNT,
    LIMIT_NONE = LIMIT_COUNT
} Limit;

/* Seconds, bytes or a count. Only the limit on CPU time may be 0, which leaves it to the wall time. */
typedef struct {
    double of[LIMIT_COUNT];
} Limits;

extern const Limits default_limits, compiler_limits;

/* As on the command line: "--memory-limit". */
const char *limit_option(Limit limit);
/* As in JSON: "memory_bytes". */
const char *limit_key(Limit limit);
/* As in a sentence: "memory". */
const char *limit_noun(Limit limit);
/* "1.5 s", "256M" or "64", in `arena`. */
const char *limit_amount(Limit limit, double value, Arena *arena);

/* Reads "2.5", "64" or "512M". Fails on anything else, and outside the limit's range. */
bool limit_parse(Limits *limits, Limit limit, const char *text, Arena *arena, Error *err);
/* Changes the limits that `object` names by their keys. The error starts with the place. */
bool limits_read_json(Limits *limits, const Json *object, Arena *arena, Error *err);
void limits_write_json(JsonWriter *json, const char *key, const Limits *limits);
