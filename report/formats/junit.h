#pragma once

#include <stdio.h>

#include "model/review.h"

typedef struct {
    const char *class_name, *name, *file;
    const char *outcome; /* "failure", "skipped", or NULL */
    const char *message;
    StringList details; /* lines to follow the message */
} JunitCase;

typedef Array(JunitCase) JunitSuite;

/* The review's gates and findings, after `verification` unless that is NULL. */
void junit_print(FILE *stream, const Review *review, const JunitSuite *verification);
