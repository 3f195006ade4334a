#include "base/date.h"

#include <stdlib.h>
#include <time.h>

#include "base/memory.h"
#include "base/str.h"

enum { DATE_SIZE = sizeof "2024-05-17T09:30:00Z", LONGEST_COUNT = 6 };

static const char full_format[] = "%Y-%m-%dT%H:%M:%SZ";

int64_t date_clamped(int64_t seconds) {
    static const int64_t end_of_9999 = 253402300799;
    if (seconds < 0)
        return 0;
    return seconds < end_of_9999 ? seconds : end_of_9999;
}

const char *date_text(int64_t seconds, Arena *arena) {
    time_t moment = (time_t)date_clamped(seconds);
    struct tm parts;
    char *text = arena_new(arena, char, DATE_SIZE);
    strftime(text, DATE_SIZE, full_format, gmtime_r(&moment, &parts));
    return text;
}

static bool parse_calendar(int64_t *out, const char *text, const char *format) {
    struct tm parts = {0};
    const char *end = strcspn(text, "-") == strlen("2024") ? strptime(text, format, &parts) : NULL;
    int day = parts.tm_mday;
    *out = timegm(&parts); /* which turns 30 February into a day of March */
    return end && !*end && parts.tm_mday == day;
}

static bool parse_distance(int64_t *out, const char *text, int64_t now) {
    static const struct {
        const char *names;
        int seconds;
    } units[] = {{"day days", DAY_SECONDS},
                 {"week weeks", 7 * DAY_SECONDS},
                 {"month months", YEAR_SECONDS / 12},
                 {"year years", YEAR_SECONDS}};
    size_t digits = strspn(text, "0123456789");
    Str unit = str_of(text + digits);
    if (digits == 0 || digits > LONGEST_COUNT || !str_ends(unit, " ago"))
        return false;
    unit = str_trim(str_before_last(unit, ' '));
    size_t i = 0;
    while (i < COUNT(units) && !str_in(unit, units[i].names))
        i++;
    if (i < COUNT(units))
        *out = now - strtoll(text, NULL, 10) * units[i].seconds;
    return i < COUNT(units);
}

bool date_parse(int64_t *out, const char *text, int64_t now) {
    return parse_calendar(out, text, "%Y-%m-%d") || parse_calendar(out, text, full_format) ||
           parse_distance(out, text, now);
}
