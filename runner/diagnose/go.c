/* Go: panics and races, whose frames take two lines each, failed tests, and the compiler. */
#include "runner/diagnose/draft.h"

enum { PREAMBLE_LINES = 12, REMARK_LINES = 200 };

/* Only the first goroutine is the one that failed. */
static bool continue_panic(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%_%s.go:%d%s") && indent_of(line)) {
        Str call = str_trim(memo_recall(&draft->previous, draft, 1)), function = str_before_last(call, '(');
        draft_add_frame(draft, (Str){found.part[0].data, found.part[0].size + 3}, number_of(found.part[1]), 0,
                        str_starts(call, "created by ") ? call : function);
        return true;
    }
    if (draft->found.frames.count)
        return str_ends(line, ")") || str_starts(line, "created by ") || str_starts(line, "...");
    return draft->line_number - draft->first_line < PREAMBLE_LINES;
}

/* Whether the frames are those of a test, and not of one that only waits for its subtests. */
static bool is_stuck_test(Draft *draft) {
    const FrameList *frames = &draft->found.frames;
    for (size_t i = frames->count; i-- > 0;) {
        Str function = str_of(frames->items[i].function ? frames->items[i].function : "");
        if (str_starts(function, "testing.(*T)."))
            draft->found.test = NULL;
        else if (str_ends(str_of(frames->items[i].path), "_test.go") && str_contains(function, ".Test") &&
                 !str_starts(function, "created by"))
            draft->found.test = str_from(function, str_find(function, ".Test") + 1).data;
    }
    return draft->found.test != NULL;
}

/* After a timeout, the first goroutine is only the alarm's. */
static bool continue_timeout(Draft *draft, Str line) {
    if (line.size && !str_starts(line, "FAIL") && !str_starts(line, "exit status")) {
        if (indent_of(line) && continue_panic(draft, line))
            is_stuck_test(draft); /* the log may end here */
        return true;
    }
    if (is_stuck_test(draft))
        return false;
    draft->found.frames.count = draft->insertion = 0;
    return !line.size;
}

static bool read_remark(Draft *draft, Str line) {
    Match found;
    if (!indent_of(line) || !match(&found, line, "%_%s.go:%d:%s"))
        return false;
    draft_set_message(draft, found.part[2].size ? found.part[2] : str_of("a check failed"));
    draft_add_frame(draft, (Str){found.part[0].data, found.part[0].size + 3}, number_of(found.part[1]), 0,
                    NO_TEXT);
    draft->next = NULL;
    return true;
}

/* With -v, what a test says comes before its outcome. Otherwise it comes after. */
static bool start_test(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%_--- FAIL: %s")) {
        draft_start(draft, "assertion", NO_TEXT, read_remark);
        read_remark(draft, memo_recall(&draft->remark, draft, REMARK_LINES));
        draft->remark.size = 0;
        return true;
    }
    if (match(&found, line, "%_--- %s") && indent_of(line) == 0)
        draft->remark.size = 0;
    else if (match(&found, line, "    %s_test.go:%d:%s"))
        memo_keep(&draft->remark, draft, line);
    return false;
}

bool start_go(Draft *draft, Str line) {
    Match found;
    if (str_starts(line, "panic: test timed out"))
        return draft_start(draft, "panic", str_from(line, strlen("panic: ")), continue_timeout);
    if (match(&found, line, "panic: %s") || match(&found, line, "fatal error: %s"))
        return draft_start(draft, "panic",
                           str_slice(found.part[0], 0, str_find(found.part[0], " [recovered")),
                           continue_panic);
    if (str_is(line, "WARNING: DATA RACE"))
        return draft_start(draft, "sanitizer", str_of("data race"), continue_panic);
    line = str_starts(line, "vet: ") ? str_from(line, strlen("vet: ")) : line;
    if (indent_of(line) || !match(&found, line, "%s.go:%d:%d: %s"))
        return start_test(draft, line);
    draft_start(draft, "compile_error", found.part[3], NULL);
    draft_add_frame(draft, str_slice(line, 0, found.part[0].size + 3), number_of(found.part[1]),
                    number_of(found.part[2]), NO_TEXT);
    return true;
}
