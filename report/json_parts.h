/* Pieces that the JSON documents share. */
#pragma once

#include "base/json_writer.h"
#include "model/review.h"

/* Opens a JSON document with the members that all have. */
void json_open_document(JsonWriter *json);
/* The members that describe a gate. */
void json_write_gate(JsonWriter *json, const Gate *gate);
/* `paths` and `languages`, where the selector has them. */
void json_write_selector(JsonWriter *json, const Selector *selector);
void json_write_summary(JsonWriter *json, const char *key, const Summary *summary);
void json_write_strings(JsonWriter *json, const char *key, StringList strings);
/* The members that give a function's place and its numbers. */
void json_write_function_numbers(JsonWriter *json, const FunctionFacts *function);
/* Resets `scratch`. */
void json_write_findings(JsonWriter *json, const char *key, const FindingList *findings, Arena *scratch);
void json_write_suppressions(JsonWriter *json, const Review *review);
/* The members of the JSON report, but for `timing`. In a change, that lists only the touched files. */
void json_write_review(JsonWriter *json, const Review *review, bool with_untouched);
