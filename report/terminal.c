#include "report/terminal.h"

#include <stdarg.h>
#include <stdlib.h>

#include "base/escape.h"
#include "base/memory.h"

static void print_styled(Terminal *terminal, Style style, const char *format, va_list arguments) {
    static const char *const codes[] = {[STYLE_BOLD] = "1",      [STYLE_DIM] = "2",      [STYLE_RED] = "1;31",
                                        [STYLE_YELLOW] = "1;33", [STYLE_GREEN] = "1;32", [STYLE_CYAN] = "36"};
    va_list again;
    va_copy(again, arguments);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    char *text = memory_alloc(size);
    vsnprintf(text, size, format, again);
    va_end(again);
    bool is_styled = terminal->colour && style != STYLE_PLAIN;
    if (is_styled)
        fprintf(terminal->stream, "\033[%sm", codes[style]);
    /* At the start of a line in GitHub's log, "::" is a command to the runner. */
    Str visible = str_trim(str_of(text));
    if (!terminal->has_text && str_starts(visible, "::"))
        fputs("./", terminal->stream);
    terminal->has_text |= visible.size > 0;
    print_escaped(terminal->stream, text);
    if (is_styled)
        fputs("\033[0m", terminal->stream);
    free(text);
}

void terminal_print(Terminal *terminal, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_styled(terminal, style, format, arguments);
    va_end(arguments);
}

void terminal_line(Terminal *terminal, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_styled(terminal, style, format, arguments);
    va_end(arguments);
    terminal_end_line(terminal);
}

void terminal_end_line(Terminal *terminal) {
    fputc('\n', terminal->stream);
    terminal->has_text = false;
}
