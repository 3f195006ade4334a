/* Moments, as seconds since 1970 in UTC. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

enum { DAY_SECONDS = 24 * 60 * 60, YEAR_SECONDS = 365 * DAY_SECONDS };

/* The nearest moment from 1970 to 9999. */
int64_t date_clamped(int64_t seconds);
/* As in 2024-05-17T09:30:00Z, in `arena`. */
const char *date_text(int64_t seconds, Arena *arena);
/* Reads that form, 2024-05-17, or a distance before `now` such as "6 months ago". */
bool date_parse(int64_t *out, const char *text, int64_t now);
