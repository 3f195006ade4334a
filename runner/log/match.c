#include "runner/log/match.h"

typedef struct {
    const char *pattern;
    Str rest;
    size_t parts;
} Position;

static size_t run_length(Str text, char kind) {
    size_t size = 0;
    if (kind == '_')
        return indent_of(text);
    while (size < text.size && (kind == 'd' ? is_digit(text.data[size]) : !is_space(text.data[size])))
        size++;
    return size;
}

static bool take_run(Match *out, Position *at, char kind) {
    size_t size = run_length(at->rest, kind);
    if (kind != '_')
        out->part[at->parts++] = str_slice(at->rest, 0, size);
    at->rest = str_from(at->rest, size);
    at->pattern += 2;
    return size > 0 || kind == '_';
}

/* Matches up to the next %s, or to the end of both the pattern and the line. */
static bool take_segment(Match *out, Position *at) {
    while (*at->pattern) {
        if (*at->pattern == '%') {
            if (at->pattern[1] == 's')
                return true;
            if (!take_run(out, at, at->pattern[1]))
                return false;
        } else if (at->rest.size && at->rest.data[0] == *at->pattern) {
            at->rest = str_from(at->rest, 1);
            at->pattern++;
        } else {
            return false;
        }
    }
    return at->rest.size == 0;
}

/* What follows a %s is literal text or the end. */
static bool take_text(Match *out, Position *at) {
    const char *next = at->pattern + 2, *start = at->rest.data, *end = start + at->rest.size;
    for (const char *from = start; (from = *next ? memchr(from, *next, (size_t)(end - from)) : end); from++) {
        Position tried = {next, {from, (size_t)(end - from)}, at->parts + 1};
        if (take_segment(out, &tried)) {
            out->part[at->parts] = (Str){start, (size_t)(from - start)};
            *at = tried;
            return true;
        }
    }
    return false;
}

bool match(Match *out, Str line, const char *pattern) {
    Position at = {pattern, line.data ? line : str_of(""), 0};
    bool matches = take_segment(out, &at);
    while (matches && *at.pattern)
        matches = take_text(out, &at);
    return matches;
}

uint32_t number_of(Str text) {
    uint64_t value = 0;
    for (size_t i = 0; i < text.size && is_digit(text.data[i]) && value < UINT32_MAX; i++)
        value = value * 10 + (uint64_t)(text.data[i] - '0');
    return value < UINT32_MAX ? (uint32_t)value : UINT32_MAX;
}

uint32_t number_before(Str text, const char *noun) {
    size_t end = str_find(text, noun), start = end;
    while (start && is_digit(text.data[start - 1]))
        start--;
    return end < text.size ? number_of(str_slice(text, start, end)) : 0;
}

size_t indent_of(Str line) {
    size_t size = 0;
    while (size < line.size && (line.data[size] == ' ' || line.data[size] == '\t'))
        size++;
    return size;
}
