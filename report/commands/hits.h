/* The hits of a search. */
#pragma once

#include "base/json_writer.h"
#include "model/hit.h"

/* The members of an object that is open. */
void json_write_hit(JsonWriter *json, const Hit *hit);
void json_write_search(JsonWriter *json, const SearchResult *result);
/* `columns` is the width to cut source lines to, or 0. */
void report_hits_text(FILE *stream, const SearchResult *result, bool colour, size_t columns);
