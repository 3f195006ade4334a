/* The data behind the dashboard page. Write errors show in ferror(stream). */
#pragma once

#include "base/json_writer.h"
#include "model/dashboard.h"

/* All of it as one document. */
void report_dashboard_json(FILE *stream, const Dashboard *dashboard);
/* The members that the page needs at once: all but the sources. */
void json_write_dashboard(JsonWriter *json, const Dashboard *dashboard);
/* One item of `sources`. */
void json_write_source(JsonWriter *json, const Dashboard *dashboard, size_t file);
