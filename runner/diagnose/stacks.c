/* The stacks of Node and of Java: a message, then a line for each frame that starts with "at". Also a
 * failure in the TAP of `node --test`, which has the same frames without that word. */
#include "base/buffer.h"
#include "runner/diagnose/draft.h"

enum { LONGEST_MESSAGE_LINES = 40, QUOTED_SOURCE_LINES = 5 };

/* In TAP, what a program printed is a comment. */
static Str uncommented(Str line) {
    return str_starts(line, "# ") ? str_from(line, 2) : line;
}

/* The file is in the folder of its package. */
static void add_java_frame(Draft *draft, Str method, Str file, Str line) {
    method = str_after_last(method, '/');
    Str package = str_before_last(str_before_last(method, '.'), '.');
    Str folder = str_replace(&draft->arena, package, ".", "/");
    const char *path =
        arena_printf(&draft->arena, "%.*s%s%.*s", STR_ARG(folder), folder.size ? "/" : "", STR_ARG(file));
    draft_add_frame(draft, str_of(path), number_of(line), 0, method);
}

bool draft_read_frame(Draft *draft, Str text) {
    Match found;
    text = str_ends(text, " {") ? str_slice(text, 0, text.size - 2) : text;
    text = str_starts(text, "async ") ? str_from(text, strlen("async ")) : text;
    if (match(&found, text, "%s (%s)"))
        return draft_add_place(draft, found.part[1], found.part[0]);
    if (!match(&found, text, "%s(%s:%d)%s"))
        return draft_add_place(draft, text, NO_TEXT);
    add_java_frame(draft, found.part[0], found.part[1], found.part[2]);
    return true;
}

void draft_set_exception(Draft *draft, Str text) {
    Match found;
    if (match(&found, text, "Exception in thread \"%s\" %s"))
        text = found.part[1];
    draft_set_message(draft, text);
    Str type = str_slice(text, 0, str_find(text, ":"));
    draft->found.kind = str_contains(type, "Assertion") ? "assertion" : "exception";
}

/* A cause lies deeper than the exception that wraps it. */
static bool continue_stack(Draft *draft, Str line) {
    Match found;
    line = uncommented(line);
    if (match(&found, line, "%_Caused by: %s") || match(&found, line, "%_[cause]: %s")) {
        draft_set_exception(draft, found.part[0]);
        draft->insertion = 0;
    } else if (match(&found, line, "%_at %s")) {
        draft_read_frame(draft, found.part[0]);
    } else {
        return match(&found, line, "%_... %d %s");
    }
    return true;
}

static bool is_headline(Str text) {
    Str type = str_slice(text, 0, min_size(str_find(text, ":"), str_find(text, " [")));
    return str_starts(text, "Exception in thread ") ||
           ((str_ends(type, "Error") || str_ends(type, "Exception")) && !str_contains(type, " "));
}

static void remember(Draft *draft, Str text) {
    Match found;
    if (is_headline(text))
        memo_keep(&draft->headline, draft, text);
    else if (match(&found, text, "/%s:%d") || match(&found, text, "file://%s:%d"))
        memo_keep(&draft->place, draft, text);
}

bool start_stack(Draft *draft, Str line) {
    Match found;
    line = uncommented(line);
    if (!indent_of(line) || !match(&found, line, "%_at %s") || !str_contains(line, ":")) {
        remember(draft, str_trim(line));
        return false;
    }
    Str headline = memo_recall(&draft->headline, draft, LONGEST_MESSAGE_LINES);
    draft_start(draft, "exception", NO_TEXT, continue_stack);
    /* Only the quoted source shows where a syntax error is. */
    if (str_starts(headline, "SyntaxError"))
        draft_add_place(draft, memo_recall(&draft->place, draft, QUOTED_SOURCE_LINES), NO_TEXT);
    if (draft_read_frame(draft, found.part[0]) || headline.size)
        draft_set_exception(draft,
                            headline.size ? headline : str_trim(memo_recall(&draft->previous, draft, 2)));
    draft->headline.size = 0;
    return true;
}

enum { TAP_BEFORE, TAP_KEYS, TAP_ERROR, TAP_STACK };

static Str unquoted(Str value) {
    bool is_quoted = value.size >= 2 && strchr("'\"`", value.data[0]);
    return is_quoted ? str_slice(value, 1, value.size - 1) : value;
}

static void read_key(Draft *draft, Str key, Str value) {
    draft->stage = str_is(key, "stack") ? TAP_STACK : TAP_KEYS;
    if (str_in(key, "error message") && str_starts(value, "|"))
        draft->stage = TAP_ERROR;
    else if (str_in(key, "error message"))
        draft_set_message(draft, value);
    else if (str_is(key, "name") && draft->found.message)
        draft_set_exception(
            draft, str_of(arena_printf(&draft->arena, "%.*s: %s", STR_ARG(value), draft->found.message)));
    else if (str_is(key, "location") && draft_add_place(draft, value, NO_TEXT))
        draft->insertion = 0;
}

static bool continue_tap(Draft *draft, Str line) {
    Match found;
    if (draft->stage == TAP_BEFORE) {
        draft->stage = TAP_KEYS;
        draft->indent = indent_of(line);
        return str_is(str_trim(line), "---");
    }
    if (line.size == 0 || indent_of(line) > draft->indent) {
        if (draft->stage == TAP_STACK)
            draft_read_frame(draft, str_trim(line));
        else if (draft->stage == TAP_ERROR && !draft->found.message)
            draft_set_message(draft, line);
        return true;
    }
    /* A suite, or a whole file, fails for a cause that is reported by itself. */
    if (str_ends(line, "'subtestsFailed'") || match(&found, line, "%_exitCode: %d") ||
        !match(&found, line, "%_%s:%_%s"))
        return false;
    read_key(draft, found.part[0], unquoted(found.part[1]));
    return true;
}

bool start_tap_failure(Draft *draft, Str line) {
    Match found;
    return match(&found, line, "%_not ok %d%s") && !str_contains(line, " # TODO") &&
           draft_start(draft, "assertion", NO_TEXT, continue_tap);
}
