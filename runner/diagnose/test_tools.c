/* The reports of RSpec, PHPUnit, `dotnet test` and Gradle: a message, and then its frames. */
#include "runner/diagnose/draft.h"

enum { MESSAGE_LINES = 3 };

static void add_to_message(Draft *draft, Str text) {
    if (!str_trim(text).size || draft->stage++ >= MESSAGE_LINES)
        return;
    if (draft->found.message)
        draft_extend_message(draft, " ", text);
    else
        draft_set_message(draft, text);
}

static bool continue_rspec(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%_# %s:%d%s")) {
        draft_add_frame(draft, found.part[0], number_of(found.part[1]), 0, NO_TEXT);
        return true;
    }
    if (draft->found.frames.count)
        return false;
    if (!draft->found.message && str_ends(line, ":") && !str_contains(str_trim(line), " "))
        draft->found.kind = "exception";
    add_to_message(draft, line);
    return true;
}

bool start_rspec(Draft *draft, Str line) {
    return str_starts(str_trim(line), "Failure/Error:") &&
           draft_start(draft, "assertion", NO_TEXT, continue_rspec);
}

static bool continue_phpunit(Draft *draft, Str line) {
    if (str_starts(line, "/") && draft_add_place(draft, line, NO_TEXT))
        return true;
    if (draft->found.frames.count)
        return false;
    if (!draft->found.message && !str_starts(line, "Failed asserting") &&
        (str_contains(line, "Exception") || str_contains(line, "Error:")))
        draft->found.kind = "exception";
    add_to_message(draft, line);
    return true;
}

bool start_phpunit(Draft *draft, Str line) {
    Match found;
    return match(&found, line, "%d) %s::%s") && !str_contains(found.part[1], " ") &&
           draft_start(draft, "assertion", NO_TEXT, continue_phpunit);
}

static bool continue_dotnet(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%_at %s in %s:line %d"))
        draft_add_frame(draft, found.part[1], number_of(found.part[2]), 0,
                        str_before_last(found.part[0], '('));
    else if (str_is(line, "  Stack Trace:"))
        draft->stage = MESSAGE_LINES + 1;
    else if (draft->stage > MESSAGE_LINES && draft->found.frames.count && !match(&found, line, "%_at %s"))
        return false;
    else if (match(&found, line, "%_%w : %s") && str_ends(found.part[0], "Exception") &&
             !draft->found.message)
        draft_set_exception(draft, line);
    else
        add_to_message(draft, line);
    return !test_announced(line).size;
}

bool start_dotnet(Draft *draft, Str line) {
    return str_is(line, "  Error Message:") && draft_start(draft, "assertion", NO_TEXT, continue_dotnet);
}

/* By default it gives only the type and the place. */
bool start_gradle(Draft *draft, Str line) {
    Match found;
    if (!str_ends(memo_recall(&draft->previous, draft, 1), " FAILED") || !match(&found, line, "    %w at %w"))
        return false;
    draft_start(draft, "exception", NO_TEXT, NULL);
    draft_set_exception(draft, found.part[0]);
    return draft_add_place(draft, found.part[1], NO_TEXT);
}
