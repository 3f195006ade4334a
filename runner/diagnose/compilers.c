/* The errors of GCC, Clang, their linker, javac and tsc. */
#include "runner/diagnose/draft.h"
#include "runner/patch/quoting.h"

enum { QUOTED_LINES = 3, INSTANTIATION_LINES = 5 };

static bool read_fix_it(Draft *draft, Str line) {
    Match found;
    if (!match(&found, line, "fix-it:\"%s\":{%d:%d-%d:%d}:\"%s\""))
        return false;
    if (!draft->stage)
        draft_add_fix_it(draft,
                         (FixIt){text_unescaped(found.part[0], &draft->arena), number_of(found.part[1]),
                                 number_of(found.part[2]), number_of(found.part[3]), number_of(found.part[4]),
                                 text_unescaped(found.part[5], &draft->arena)});
    return true;
}

/* The notes lead from a library's header back to the project. Each may propose another fix, so the stage
 * is 1 once there is one. */
static bool continue_error(Draft *draft, Str line) {
    Match found;
    if (read_fix_it(draft, line))
        return true;
    if (match(&found, line, "%s: note: %s")) {
        draft->stage = draft->found.fix_its.count > 0;
        draft_add_place(draft, found.part[0], NO_TEXT);
        return true;
    }
    if (match(&found, line, "  symbol:%_%w %s")) /* javac */
        draft_extend_message(draft, ": ", found.part[1]);
    /* Clang quotes the source as it is. */
    return !str_contains(line, "error") && !str_contains(line, "warning:") &&
           (indent_of(line) || draft->line_number - draft->first_line <= QUOTED_LINES);
}

static bool start_error(Draft *draft, Str place, Str message) {
    draft_start(draft, "compile_error", message, continue_error);
    if (!draft_add_place(draft, str_trim(place), NO_TEXT)) /* from the driver, it only sums up */
        draft->found.message = NULL;
    draft_add_place(draft, memo_recall(&draft->instantiation, draft, INSTANTIATION_LINES), NO_TEXT);
    return true;
}

static bool start_link_error(Draft *draft, Str line) {
    Match found;
    size_t at =
        min_size(str_find(line, "undefined reference to "), str_find(line, "multiple definition of "));
    if (at == line.size)
        return false;
    draft_start(draft, "link_error", str_from(line, at), NULL);
    Str place = str_after_last(str_trim(str_slice(line, 0, at)), ' ');
    if (match(&found, place, "%s:%d:%s"))
        draft_add_frame(draft, found.part[0], number_of(found.part[1]), 0, NO_TEXT);
    else if (match(&found, place, "%s:(%s"))
        draft_add_frame(draft, found.part[0], 0, 0, NO_TEXT);
    return true;
}

bool start_compiler(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "%s(%d,%d): error %s") || match(&found, line, "%s:%d:%d - error %s") ||
        match(&found, line, "[ERROR] %s:[%d,%d] %s")) {
        draft_start(draft, "compile_error", found.part[3], NULL);
        draft_add_frame(draft, str_trim(found.part[0]), number_of(found.part[1]), number_of(found.part[2]),
                        NO_TEXT);
        return true;
    }
    if (match(&found, line, "%s: error: %s") || match(&found, line, "%s: fatal error: %s"))
        return start_error(draft, found.part[0], found.part[1]);
    /* C99 forbids it, and it is what a misspelt call looks like before the linker fails. */
    if (match(&found, line, "%s: warning: %s") && str_starts(found.part[1], "implicit"))
        return start_error(draft, found.part[0], found.part[1]);
    if (match(&found, line, "%s:   required from here"))
        memo_keep(&draft->instantiation, draft, found.part[0]);
    return start_link_error(draft, line);
}
