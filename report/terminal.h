/* Writing for a person. Everything is escaped on its way out, so no caller can forget to. */
#pragma once

#include <stdio.h>

#include "base/arena.h"
#include "base/str.h"

typedef enum { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_RED, STYLE_YELLOW, STYLE_GREEN, STYLE_CYAN } Style;

typedef struct {
    FILE *stream;
    bool colour;
    bool has_text; /* on the current line */
    Arena arena;   /* for the caller's phrases too; free it at the end */
} Terminal;

/* Control characters are spelt out, newlines included: end a line with terminal_end_line. */
void terminal_print(Terminal *terminal, Style style, const char *format, ...) PRINTF_LIKE(3);
void terminal_line(Terminal *terminal, Style style, const char *format, ...) PRINTF_LIKE(3);
void terminal_end_line(Terminal *terminal);
