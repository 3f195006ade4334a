/* Untrusted text on its way to a terminal or a log. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Prints `text` with control characters and invalid UTF-8 spelt out, as in \n, \x1b or \u202e. */
void print_escaped(FILE *stream, const char *text);
/* Whether the byte `at` in `text` is the bracket that makes a command to a build server. */
bool starts_log_command(const char *text, const char *at);
