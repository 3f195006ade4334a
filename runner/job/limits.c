#include "runner/job/limits.h"

#include <math.h>
#include <stdlib.h>
#include <strings.h>

#include "base/suggest.h"

#define KIB 1024.0
#define MIB (1024 * KIB)
#define GIB (1024 * MIB)
#define WEEK (7 * 24 * 3600.0)

typedef enum { UNIT_SECONDS, UNIT_BYTES, UNIT_COUNT } Unit;

static const struct {
    const char *option, *key, *noun;
    Unit unit;
    double least, most;
} kinds[LIMIT_COUNT] = {
    [LIMIT_TIME] = {"--time-limit", "time_seconds", "time", UNIT_SECONDS, 0.001, WEEK},
    [LIMIT_CPU] = {"--cpu-limit", "cpu_seconds", "CPU time", UNIT_SECONDS, 0.001, WEEK},
    [LIMIT_MEMORY] = {"--memory-limit", "memory_bytes", "memory", UNIT_BYTES, MIB, 1024 * GIB},
    [LIMIT_PROCESSES] = {"--process-limit", "processes", "process", UNIT_COUNT, 1, 32768},
    [LIMIT_OUTPUT] = {"--output-limit", "output_bytes", "output", UNIT_BYTES, 1, GIB},
    [LIMIT_FILE_SIZE] = {"--file-size-limit", "file_size_bytes", "file size", UNIT_BYTES, 1, 1024 * GIB},
    [LIMIT_DISK] = {"--disk-limit", "disk_bytes", "disk", UNIT_BYTES, 4 * KIB, 1024 * GIB},
};

static const char size_letters[] = "KMGT";

const Limits default_limits = {{30, 0, 256 * MIB, 64, MIB, 64 * MIB, 128 * MIB}};
const Limits compiler_limits = {{60, 0, 2 * GIB, 512, MIB, 256 * MIB, 512 * MIB}};

const char *limit_option(Limit limit) {
    return kinds[limit].option;
}

const char *limit_key(Limit limit) {
    return kinds[limit].key;
}

const char *limit_noun(Limit limit) {
    return kinds[limit].noun;
}

const char *limit_amount(Limit limit, double value, Arena *arena) {
    if (kinds[limit].unit != UNIT_BYTES)
        return arena_printf(arena, "%g%s", value, kinds[limit].unit == UNIT_SECONDS ? " s" : "");
    if (value < KIB)
        return arena_printf(arena, "%g B", value);
    const char *letter = size_letters;
    for (value /= KIB; value >= KIB && letter[1]; letter++)
        value /= KIB;
    return arena_printf(arena, "%g%c", round(value * 10) / 10, *letter);
}

/* NaN for a suffix that the unit does not have. K, KB and KiB all mean 1,024. */
static double scale_of(Unit unit, const char *suffix) {
    if (!*suffix || (unit != UNIT_COUNT && strcasecmp(suffix, unit == UNIT_BYTES ? "B" : "s") == 0))
        return 1;
    const char *letter = strchr(size_letters, *suffix & ~('a' - 'A'));
    bool ends_well = !suffix[1] || strcasecmp(suffix + 1, "B") == 0 || strcasecmp(suffix + 1, "iB") == 0;
    return unit == UNIT_BYTES && letter && ends_well ? pow(KIB, (double)(letter - size_letters + 1)) : NAN;
}

static bool set_limit(Limits *limits, Limit limit, double value) {
    if (!(value >= kinds[limit].least && value <= kinds[limit].most) ||
        (kinds[limit].unit == UNIT_COUNT && value != floor(value)))
        return false;
    limits->of[limit] = kinds[limit].unit == UNIT_BYTES ? floor(value) : value;
    return true;
}

static const char *range_of(Limit limit, Arena *arena) {
    static const char *const nouns[] = {"a time", "a size", "a whole number"};
    return arena_printf(arena, "%s from %s to %s", nouns[kinds[limit].unit],
                        limit_amount(limit, kinds[limit].least, arena),
                        limit_amount(limit, kinds[limit].most, arena));
}

bool limit_parse(Limits *limits, Limit limit, const char *text, Arena *arena, Error *err) {
    char *end = NULL;
    double number = strtod(text, &end);
    bool is_plain = end == text + strspn(text, "0123456789.") && strcspn(text, " \t") == strlen(text);
    return (is_plain && set_limit(limits, limit, number * scale_of(kinds[limit].unit, end))) ||
           fail(err, "%s takes %s, not \"%s\"", kinds[limit].option, range_of(limit, arena), text);
}

bool limits_read_json(Limits *limits, const Json *object, Arena *arena, Error *err) {
    const char *keys[LIMIT_COUNT];
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        keys[limit] = kinds[limit].key;
    if (!json_expect(object, JSON_OBJECT, "limits", err) || !json_expect_keys(object, keys, LIMIT_COUNT, err))
        return false;
    for (const Json *member = object->first; member; member = member->next) {
        Limit limit = (Limit)name_index(member->key, keys, LIMIT_COUNT);
        if (member->type != JSON_NULL &&
            !(member->type == JSON_NUMBER && set_limit(limits, limit, member->number)))
            return json_fail(err, member->place, "%s takes %s", member->key, range_of(limit, arena));
    }
    return true;
}

void limits_write_json(JsonWriter *json, const char *key, const Limits *limits) {
    json_open_row(json, key);
    for (Limit limit = 0; limit < LIMIT_COUNT; limit++)
        json_write_number(json, kinds[limit].key, limits->of[limit] > 0 ? limits->of[limit] : NAN);
    json_close_object(json);
}
