#include "app/cli/run_display.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

#include "app/cli/output.h"
#include "base/buffer.h"

#define QUIET_SECONDS 0.5

/* In UTF-8, the controls from U+0080 to U+009F. */
enum { CONTROL_LEAD = 0xC2, LAST_CONTROL_TAIL = 0x9F, USAGE_COLUMNS = 52 };

const char *usage_text(Usage usage, Arena *arena) {
    return arena_printf(arena, "%.2f s, %.2f s CPU, %s memory", usage.wall_seconds, usage.cpu_seconds,
                        limit_amount(LIMIT_MEMORY, usage.memory_bytes, arena));
}

/* At the right of the line, with the cursor put back, so that what a person is typing stays. */
static void draw_usage(RunDisplay *display, const char *text) {
    size_t columns = display_columns(stderr);
    fprintf(stderr, "\0337\033[%zuG\033[K%s\0338", columns > USAGE_COLUMNS ? columns - USAGE_COLUMNS : 1,
            text);
    display->has_usage = *text;
}

static void show_sample(void *context, StepKind step, Usage usage) {
    RunDisplay *display = context;
    if (usage.wall_seconds < QUIET_SECONDS || display->is_mid_line)
        return;
    Arena arena = {0};
    draw_usage(display, arena_printf(&arena, "%s: %s", step == STEP_RUN ? "running" : "compiling",
                                     usage_text(usage, &arena)));
    arena_free(&arena);
}

/* The size of the sequence that starts `text`, if it only sets a colour or clears the line; else 0. */
static size_t style_size(Str text) {
    size_t size = 2;
    if (!str_starts(text, "\033["))
        return 0;
    while (size < text.size && (is_digit(text.data[size]) || text.data[size] == ';'))
        size++;
    return size < text.size && (text.data[size] == 'm' || text.data[size] == 'K') ? size + 1 : 0;
}

static void add_plain_byte(RunDisplay *display, Buffer *shown, unsigned char byte) {
    bool is_tail = display->holds_lead_byte;
    display->holds_lead_byte = byte == CONTROL_LEAD;
    if (is_tail && byte > LAST_CONTROL_TAIL && byte != CONTROL_LEAD)
        buffer_add_byte(shown, (char)CONTROL_LEAD);
    bool is_control = byte < ' ' ? !(byte && strchr("\n\r\t\b", byte)) : is_tail && byte <= LAST_CONTROL_TAIL;
    if (is_control)
        buffer_printf(shown, "\\x%02x", byte);
    else if (!display->holds_lead_byte)
        buffer_add_byte(shown, (char)byte);
}

/* Other control sequences can set the clipboard, or make the terminal type an answer into the shell. */
static Str make_harmless(RunDisplay *display, Str bytes, Arena *arena) {
    Buffer shown = {.arena = arena};
    while (bytes.size) {
        size_t size = style_size(bytes);
        display->has_style |= size > 0;
        buffer_add(&shown, str_slice(bytes, 0, size));
        if (!size) {
            add_plain_byte(display, &shown, (unsigned char)bytes.data[0]);
            display->is_mid_line = bytes.data[0] != '\n';
        }
        bytes = str_from(bytes, max_size(size, 1));
    }
    return buffer_str(&shown);
}

/* A signal that ends the run also ends the wait for a slow reader. */
static void write_all(RunDisplay *display, int stream, Str bytes) {
    while (bytes.size && !display->write_error) {
        ssize_t written = write(stream, bytes.data, bytes.size);
        if (written < 0 && (errno != EAGAIN || poll(&(struct pollfd){stream, POLLOUT}, 1, -1) < 0))
            display->write_error = errno;
        bytes = str_from(bytes, written > 0 ? (size_t)written : 0);
    }
}

static void show_output(void *context, StepKind step, int stream, Str bytes) {
    RunDisplay *display = context;
    Arena arena = {0};
    stream = step == STEP_RUN ? stream : STDERR_FILENO;
    if (display->has_usage)
        draw_usage(display, "");
    write_all(display, stream, display->is_terminal[stream] ? make_harmless(display, bytes, &arena) : bytes);
    arena_free(&arena);
}

void run_display_open(RunDisplay *display, RunObserver *observer, bool streams) {
    *display = (RunDisplay){.is_terminal = {false, isatty(STDOUT_FILENO), isatty(STDERR_FILENO)}};
    observer->context = display;
    observer->output = streams ? show_output : NULL;
    observer->sample = is_interactive(stderr) ? show_sample : NULL;
}

void run_display_close(RunDisplay *display) {
    int terminal = display->is_terminal[STDERR_FILENO] ? STDERR_FILENO : STDOUT_FILENO;
    if (display->has_usage)
        draw_usage(display, "");
    if (display->has_style)
        write_all(display, terminal, str_of("\033[0m"));
    if (display->is_mid_line)
        write_all(display, terminal, str_of("\n"));
}
