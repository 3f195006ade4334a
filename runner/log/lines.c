#include "runner/log/lines.h"

#include "base/memory.h"
#include "runner/log/match.h"

enum { ESCAPE = 0x1B, BELL = 7 };

/* Or a link. */
static size_t skip_title(const char *text, size_t size, size_t at) {
    while (at < size && text[at] != BELL && text[at] != ESCAPE)
        at++;
    return at + (at < size && text[at] == BELL);
}

/* The offset after the escape sequence at `at`. */
static size_t skip_escape(const char *text, size_t size, size_t at) {
    if (++at == size)
        return at;
    char kind = text[at++];
    if (kind == ']')
        return skip_title(text, size, at);
    while (kind == '[' && at < size && text[at] < '@')
        at++;
    return at + (kind == '[' || kind == '(');
}

static size_t remove_escapes(char *text, size_t size) {
    if (!memchr(text, ESCAPE, size) && !memchr(text, 0, size))
        return size;
    size_t kept = 0;
    for (size_t at = 0; at < size;) {
        if (text[at] == ESCAPE)
            at = skip_escape(text, size, at);
        else if (text[at++])
            text[kept++] = text[at - 1];
    }
    return kept;
}

static Str without_mark(Str line) {
    return str_starts(line, UTF8_MARK) ? str_from(line, 3) : line;
}

/* What follows the seconds of a time: a fraction, a zone, a bracket, and one space. */
static Str after_seconds(Str rest) {
    size_t end = 0;
    while (end < rest.size && strchr("0123456789.,:+-Z]", rest.data[end]))
        end++;
    rest = str_from(rest, end + (end < rest.size && rest.data[end] == ' '));
    /* GitLab goes on with the number of the stream, as in "01O ". */
    bool has_stream = rest.size >= 4 && is_digit(rest.data[0]) && is_digit(rest.data[1]) &&
                      strchr("OE", rest.data[2]) && strchr(" +", rest.data[3]);
    return str_from(rest, has_stream ? 4 : 0);
}

static Str without_timestamp(Str line) {
    Match found;
    Str time = str_from(line, str_starts(line, "["));
    if (time.size && is_digit(time.data[0])) {
        if (match(&found, time, "%d-%d-%dT%d:%d:%d%s") || match(&found, time, "%d-%d-%d %d:%d:%d%s"))
            return after_seconds(found.part[6]);
        if (match(&found, time, "%d:%d:%d%s"))
            return after_seconds(found.part[3]);
    }
    /* `gh run view --log` puts the job and the step first. */
    if (match(&found, line, "%s\t%s\t%s") &&
        match(&found, without_mark(found.part[2]), "%d-%d-%dT%d:%d:%d%s"))
        return after_seconds(found.part[6]);
    return line;
}

/* Compose puts the container first, as in "web-1  | ". */
static Str without_container(Str line) {
    Str name = str_slice(line, 0, str_find(line, " ")), rest = str_from(line, name.size);
    size_t number = name.size;
    while (number && is_digit(name.data[number - 1]))
        number--;
    if (number < 2 || number == name.size || !strchr("-_", name.data[number - 1]))
        return line;
    rest = str_from(rest, indent_of(rest));
    return str_is(rest, "|") || str_starts(rest, "| ") ? str_from(rest, min_size(2, rest.size)) : line;
}

static void end_line(LineReader *reader) {
    Str line = without_mark((Str){reader->line, remove_escapes(reader->line, reader->size)});
    line = without_container(without_timestamp(line));
    reader->size = 0;
    while (line.size && is_space(line.data[line.size - 1]))
        line.size--;
    reader->handler(reader->context,
                    str_starts(line, "##[error]") ? str_from(line, strlen("##[error]")) : line);
}

static void add_text(LineReader *reader, Str text) {
    size_t size = min_size(text.size, LOG_LINE_LIMIT - reader->size);
    memcpy(reader->line + reader->size, text.data, size);
    reader->size += size;
}

/* `text` holds no line feed. A carriage return ends a line too, as it does for a progress display. */
static void add_row(LineReader *reader, Str text) {
    for (const char *end; (end = memchr(text.data, '\r', text.size));) {
        add_text(reader, (Str){text.data, (size_t)(end - text.data)});
        if (reader->size || !reader->follows_return)
            end_line(reader);
        reader->follows_return = true;
        text = str_from(text, (size_t)(end - text.data) + 1);
    }
    add_text(reader, text);
}

static void add_bytes(LineReader *reader, Str bytes) {
    for (const char *end; (end = memchr(bytes.data, '\n', bytes.size));) {
        add_row(reader, (Str){bytes.data, (size_t)(end - bytes.data)});
        if (reader->size || !reader->follows_return)
            end_line(reader);
        reader->follows_return = false;
        bytes = str_from(bytes, (size_t)(end - bytes.data) + 1);
    }
    add_row(reader, bytes);
}

void lines_feed(LineReader *reader, Str bytes) {
    if (bytes.size && !reader->encoding.name)
        reader->encoding = encoding_of(bytes);
    if (reader->encoding.unit < 2) {
        add_bytes(reader, bytes);
        return;
    }
    Arena arena = {0};
    Buffer joined = {.arena = &arena}, text = {.arena = &arena};
    buffer_add(&joined, (Str){reader->pending, reader->pending_size});
    buffer_add(&joined, bytes);
    reader->pending_size =
        min_size(encoding_read(&text, buffer_str(&joined), reader->encoding), sizeof reader->pending);
    memcpy(reader->pending, joined.data + joined.size - reader->pending_size, reader->pending_size);
    add_bytes(reader, buffer_str(&text));
    arena_free(&arena);
}

void lines_finish(LineReader *reader) {
    if (reader->size)
        end_line(reader);
}
