/* Compiled programs that go wrong: sanitizers' reports, failed assertions, and what a shell or a build tool
 * says of a signal. */
#include "runner/diagnose/draft.h"

enum { PREAMBLE_LINES = 6 };

/* "in f(int) /src/a.c:3:7", "in f (/lib/libc.so.6+0x27)", or ThreadSanitizer's "f a.c:3 (program+0x1)". */
static void read_frame(Draft *draft, Str text) {
    Match found;
    if (match(&found, text, "0x%w%_%s"))
        text = str_starts(found.part[1], "in ") ? str_from(found.part[1], 3) : found.part[1];
    text = str_slice(text, 0, str_find(text, " (BuildId"));
    Str module = str_after_last(text, ' ');
    if (str_starts(module, "(") && str_ends(module, ")"))
        text = str_before_last(text, ' ');
    if (!draft_add_place(draft, str_after_last(text, ' '), str_before_last(text, ' ')))
        draft_add_frame(draft, module, 0, 0, text);
}

/* The first stack is where it went wrong. */
static bool continue_report(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%_#%d %s")) {
        if (!draft->stage++)
            draft->found.frames.count = draft->insertion = 0;
        read_frame(draft, found.part[1]);
        return true;
    }
    return !draft->stage && !draft->found.frames.count &&
           draft->line_number - draft->first_line < PREAMBLE_LINES;
}

/* Addresses and process ids differ from run to run. */
static Str without_addresses(Str text) {
    static const char *const starts[] = {" on address ", " on unknown address ", " on 0x", " (pid=", " (pc "};
    for (size_t i = 0; i < COUNT(starts); i++)
        text.size = str_find(text, starts[i]);
    return text;
}

bool start_sanitizer(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%s: runtime error: %s") &&
        draft_start(draft, "sanitizer", NO_TEXT, continue_report)) {
        if (draft_add_place(draft, found.part[0], NO_TEXT))
            draft_set_message(draft, found.part[1]);
        return true;
    }
    if (match(&found, line, "Direct leak of %s allocated from:"))
        return draft_start(
            draft, "sanitizer",
            str_of(arena_printf(&draft->arena, "LeakSanitizer: memory leak of %.*s", STR_ARG(found.part[0]))),
            continue_report);
    bool is_report = match(&found, line, "%sERROR: %w %s") || match(&found, line, "%sWARNING: %w %s");
    if (!is_report || !str_ends(found.part[1], "Sanitizer:") || str_contains(line, "detected memory leaks"))
        return false;
    return draft_start(draft, "sanitizer",
                       without_addresses(str_from(line, (size_t)(found.part[1].data - line.data))),
                       continue_report);
}

/* The values that it compared may take several lines. */
static bool continue_cmocka(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%s[   LINE   ] --- %s: error: %s")) {
        draft->next = NULL;
        draft_add_place(draft, found.part[1], NO_TEXT);
        return true;
    }
    if (str_starts(line, "[  ") || draft->line_number - draft->first_line > PREAMBLE_LINES)
        return false;
    draft_extend_message(draft, "\\n", line);
    return true;
}

static bool start_cmocka(Draft *draft, Str line) {
    Match found;
    if (str_contains(line, "[   LINE   ] --- ")) { /* after fail_msg, which prints its message first */
        Str said = memo_recall(&draft->previous, draft, 1);
        return draft_start(draft, "assertion", str_starts(said, "ERROR: ") ? said : str_of("a check failed"),
                           NULL) &&
               continue_cmocka(draft, line);
    }
    return match(&found, line, "[  ERROR   ] --- %s") &&
           draft_start(draft, str_contains(line, "with exception") ? "signal" : "assertion", found.part[0],
                       continue_cmocka);
}

static bool start_signal(Draft *draft, Str line) {
    static const char *const names[] = {"Segmentation fault",  "Bus error", "Floating point exception",
                                        "Illegal instruction", "Aborted",   "Killed"};
    for (size_t i = 0; i < COUNT(names); i++) {
        size_t at = str_find(line, names[i]);
        if (at == line.size)
            continue;
        Match found;
        Str before = str_slice(line, 0, at), after = str_trim(str_from(line, at + strlen(names[i])));
        bool is_from_shell = match(&found, before, "%s: line %d:%_%d ") || match(&found, before, "make%s] ");
        if (is_from_shell || (at == 0 && (after.size == 0 || str_is(after, "(core dumped)"))))
            return draft_start(draft, "signal", str_of(names[i]), NULL);
    }
    return false;
}

bool start_native(Draft *draft, Str line) {
    Match found;
    if (str_starts(line, "[  ") && start_cmocka(draft, line))
        return true;
    if (match(&found, line, "# %s: error: Failure!") ||
        match(&found, line, "%s: error: Failure!]]>%s")) /* its TAP and XML */
        return draft_start(draft, "assertion", str_of("a check failed"), NULL) &&
               draft_add_place(draft, found.part[0], NO_TEXT);
    if (match(&found, line, "%s: %s:%d: %s: Assertion `%s' failed.")) {
        draft_start(draft, "assertion", str_from(line, str_find(line, "Assertion `")), NULL);
        draft_add_frame(draft, found.part[1], number_of(found.part[2]), 0, found.part[3]);
        return true;
    }
    if (match(&found, line, "%s (signal: %d, %s)")) /* Cargo */
        return draft_start(draft, "signal", found.part[2], NULL);
    return start_signal(draft, line);
}
