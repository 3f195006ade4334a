/* assay as a library: review code, apply the gates, write a report. Link with `pkg-config --libs assay`.
 * docs/library.md has an example.
 *
 * One thread uses an Assay at a time; separate ones are independent. Nothing is printed. */
#ifndef ASSAY_H
#define ASSAY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Holds options, and the last review. */
typedef struct Assay Assay;

/* As the exit codes of `assay check`. */
typedef enum { ASSAY_PASSED = 0, ASSAY_FAILED = 1, ASSAY_TROUBLE = 2 } AssayVerdict;

/* As in the JSON report. Later releases may add fields at the end. */
typedef struct {
    const char *rule, *severity, *state, *message, *path;
    const char *function; /* NULL outside any */
    unsigned line, column, end_line;
} AssayFinding;

/* Never NULL: like the rest of the library, it ends the process if memory runs out. */
Assay *assay_new(void);
/* Accepts NULL. */
void assay_free(Assay *assay);
/* Why the last call that failed did. It may quote reviewed text, so escape it for a terminal or a page. */
const char *assay_error(const Assay *assay);

/* Sets an option of `assay check`, by its name without the leading dashes, for all later reviews.
 *   With a value, which is copied:  config, config-from, since
 *   Likewise, once or more:         set, plugin, coverage, import, cache-dir
 *   With NULL:                      staged, no-cache, no-baseline, no-exclude, coverage-optional,
 *                                   plugins-optional */
bool assay_set(Assay *assay, const char *option, const char *value);

/* Reviews files and folders, or with a count of 0 the project around the current folder, and applies the
 * gates. */
AssayVerdict assay_review(Assay *assay, const char *const *paths, size_t count);
/* Reviews `size` bytes as if they were saved at `path`, which need not exist, by the rules of the project
 * around the current folder. Rules that need other files stay silent. */
AssayVerdict assay_review_buffer(Assay *assay, const char *path, const char *bytes, size_t size);

/* These tell of the last review. What they give lasts until the next one, or assay_free. */

/* NULL past the last. */
const AssayFinding *assay_finding(const Assay *assay, size_t index);
/* A number of the report's "summary", such as "errors" or "score". NAN if there is no such number. */
double assay_metric(const Assay *assay, const char *name);
/* `format` is one of --format. Flushes the stream. */
bool assay_write_report(Assay *assay, const char *format, FILE *stream);

#ifdef __cplusplus
}
#endif

#endif
