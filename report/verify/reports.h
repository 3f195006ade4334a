/* Diagnoses, verifications and fixes in each of their formats. Write errors show in ferror(stream). */
#pragma once

#include "base/json_writer.h"
#include "model/verification.h"
#include "report/report.h"
#include "report/terminal.h"

void diagnoses_print(Terminal *terminal, const Diagnoses *diagnoses, size_t most);
/* The member `diagnoses`, into an object that is open. */
void diagnoses_write_json(JsonWriter *json, const Diagnoses *diagnoses);

void verification_print(Terminal *terminal, const Verification *verification, const ReportOptions *options);
void verification_write_markdown(FILE *stream, const Verification *verification);
void verification_write_junit(FILE *stream, const Verification *verification);
/* Its members, into an object that is open. */
void verification_write_json(JsonWriter *json, const Verification *verification);
/* The members that describe one run. */
void test_run_write_json(JsonWriter *json, const TestRun *run);

/* Unless it goes to a terminal, the whole is a patch that `git apply` takes. */
void fix_print(Terminal *terminal, const FixResult *result, bool is_for_person);
void fix_write_json(JsonWriter *json, const FixResult *result);
/* The member `attempts`. */
void attempts_write_json(JsonWriter *json, const FixResult *result);
/* The member `findings`: those that are new or worse, or with `with_old` all that are not suppressed. */
void findings_write_json(JsonWriter *json, const Review *review, bool with_old);
