#include "app/cli/output.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "analyzers/languages/languages.h"
#include "base/escape.h"
#include "base/path.h"
#include "report/json_parts.h"
#include "report/terminal.h"
#include "sources/project.h"

enum { SHEBANG_SIZE = 1024 };

bool is_interactive(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

size_t display_columns(FILE *stream) {
    const char *given = getenv("COLUMNS");
    struct winsize window = {0};
    if (given && is_digit(given[0]))
        return strtoul(given, NULL, 10);
    return ioctl(fileno(stream), TIOCGWINSZ, &window) == 0 ? window.ws_col : 0;
}

/* `-o a.py b.py` is an easy slip for two paths. */
static bool holds_source(const char *path, Arena *arena) {
    const char *real = file_real_path(path, arena);
    FileContents start;
    if (!real || file_read(&start, real, SHEBANG_SIZE, arena) != 0 || start.size == 0)
        return false;
    return language_detect(language_hint(real), start.bytes, arena) || language_unknown(real) ||
           str_in(str_of(path_name(real)), RULE_FILE_NAME " " BASELINE_NAME);
}

bool destination_open(Destination *out, const char *path, Arena *arena, Error *err) {
    const char *no_colour = getenv("NO_COLOR");
    *out = (Destination){.stream = stdout};
    if (!path || strcmp(path, "-") == 0) {
        out->colour = is_interactive(stdout) && !(no_colour && *no_colour);
        return true;
    }
    if (holds_source(path, arena))
        return fail(err,
                    "%s is a source file of the project, which a report would replace. Choose another name.",
                    path);
    if (!output_open(&out->file, path, arena, err))
        return false;
    out->stream = out->file.stream;
    return true;
}

bool destination_close(Destination *destination, Error *err) {
    if (destination->file.stream)
        return output_commit(&destination->file, err);
    return (fflush(stdout) == 0 && !ferror(stdout)) ||
           fail(err, "cannot write to standard output: %s", strerror(errno));
}

bool wants_json(const Arguments *arguments) {
    const char *format = argument_value(arguments, FLAG_FORMAT);
    return format && strcmp(format, "json") == 0;
}

static void write_outcome(JsonWriter *json, const Outcome *outcome) {
    json_open_document(json);
    json_write_string(json, "message", outcome->message);
    if (outcome->path)
        json_write_string(json, "path", outcome->path);
    if (outcome->count_name)
        json_write_number(json, outcome->count_name, outcome->count);
    if (outcome->next_step)
        json_write_string(json, "next_step", outcome->next_step);
    json_close_object(json);
}

bool print_outcome(const Arguments *arguments, const Outcome *outcome, Error *err) {
    Terminal terminal = {.stream = stdout};
    if (wants_json(arguments)) {
        write_outcome(&(JsonWriter){.stream = stdout}, outcome);
    } else {
        terminal_line(&terminal, STYLE_PLAIN, "%s", outcome->message);
        if (outcome->next_step)
            terminal_line(&terminal, STYLE_PLAIN, "%s", outcome->next_step);
    }
    return destination_close(&(Destination){.stream = stdout}, err);
}

void print_notice(const char *text) {
    fputs("assay: ", stderr);
    print_escaped(stderr, text);
    fputc('\n', stderr);
}
