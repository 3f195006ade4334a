/* The log and the counts of finished requests. Only the thread of the connections uses them. Neither
 * holds anything that a client wrote: a request appears under its route's pattern. */
#pragma once

#include "app/http/exchange.h"

/* It belongs to `arena`, which no other thread may use meanwhile. */
Metrics *metrics_open(Arena *arena);
/* Counts the exchange, and writes its line to standard error. */
void metrics_record(Exchange *exchange, HttpStatus status, const char *client);
