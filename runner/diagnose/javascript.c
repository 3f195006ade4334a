/* The reports of Jest and Vitest: a heading, the message, some source, and the frames. */
#include "runner/diagnose/draft.h"

static void read_jest_message(Draft *draft, Str text) {
    if (!draft->found.message) {
        draft_set_exception(draft, text);
        draft->found.kind = str_starts(text, "expect(") ? "assertion" : draft->found.kind;
    } else if (str_starts(text, "Expected") || str_starts(text, "Received")) {
        draft_extend_message(draft, "; ", text);
    }
}

static bool continue_jest(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "      at %s"))
        draft_read_frame(draft, found.part[0]);
    else if (indent_of(line) >= 4 && indent_of(line) < line.size)
        read_jest_message(draft, str_trim(line));
    return indent_of(line) >= 4 || indent_of(line) == line.size;
}

/* What a test logs is followed by a frame, and is no failure. */
static bool pass_over_log(Draft *draft, Str line) {
    (void)draft;
    return indent_of(line) >= 4 || indent_of(line) == line.size;
}

bool start_jest(Draft *draft, Str line) {
    if (str_is(line, "  ● Console") || str_starts(line, "  console."))
        return draft_start(draft, "exception", NO_TEXT, pass_over_log);
    return str_starts(line, "  ● ") && draft_start(draft, "exception", NO_TEXT, continue_jest);
}

static bool continue_vitest(Draft *draft, Str line) {
    Match found;
    if (str_starts(line, "⎯") || (draft->found.message && str_starts(line, " FAIL  ")))
        return false;
    if (match(&found, line, " ❯ %s"))
        draft_add_place(draft, str_after_last(found.part[0], ' '), str_before_last(found.part[0], ' '));
    else if (!draft->found.message && !str_starts(line, " FAIL  "))
        draft_set_exception(draft, line);
    return true;
}

bool start_vitest(Draft *draft, Str line) {
    return str_starts(line, " FAIL  ") && (str_contains(line, " > ") || str_contains(line, " [ ")) &&
           draft_start(draft, "exception", NO_TEXT, continue_vitest);
}
