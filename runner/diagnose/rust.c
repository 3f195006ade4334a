/* Rust: panics with their backtraces, and rustc's errors with the first change that each proposes. */
#include "runner/diagnose/draft.h"

/* The place of the panic goes first, so the frame that repeats it only adds its function. */
static void read_place(Draft *draft, Str place) {
    Match found;
    FrameList *frames = &draft->found.frames;
    Str function =
        match(&found, memo_recall(&draft->previous, draft, 1), "%_%d: %s") ? found.part[1] : NO_TEXT;
    if (match(&found, function, "%_0x%w - %s"))
        function = found.part[1];
    if (!draft_add_place(draft, place, function) || frames->count < 2 || frames->items[0].function)
        return;
    Frame last = array_last(*frames);
    if (last.line == frames->items[0].line && str_ends(str_of(last.path), frames->items[0].path)) {
        frames->items[0].function = last.function;
        frames->count = draft->insertion = 1;
    }
}

static bool continue_panic(Draft *draft, Str line) {
    Match found;
    if (!draft->found.message) {
        draft_set_message(draft, line.size ? line : str_of("explicit panic"));
        draft->found.kind = str_starts(line, "assertion") ? "assertion" : "panic";
    } else if (match(&found, line, "%_left: %s") || match(&found, line, "%_right: %s")) {
        draft_extend_message(draft, ", ", line);
    } else if (match(&found, line, "%_at %s")) {
        read_place(draft, found.part[0]);
    } else {
        return str_is(line, "stack backtrace:") || match(&found, line, "%_%d: %s");
    }
    return true;
}

enum { LONGEST_ERROR = 200 };
enum { ERROR_BODY, ERROR_HELP, ERROR_IMPORT, ERROR_REST };

/* A proposal shows each line as it should be. The numbers of added lines count those added before. */
static void read_proposal(Draft *draft, Str line) {
    Match found;
    if (!match(&found, line, "%_%d %w%s") || found.part[1].size != 1 ||
        draft->line_number - draft->first_line > LONGEST_ERROR)
        return;
    /* Older compilers do not mark a proposed import as added. */
    int mark = draft->stage == ERROR_IMPORT ? '+' : found.part[1].data[0];
    uint32_t number = number_of(found.part[0]);
    Str text = str_from(found.part[2], found.part[2].size > 0);
    FixIt fix_it = {draft->found.frames.items[0].path, number, 1, number + 1, 1, ""};
    if (mark != '-')
        fix_it.text = arena_printf(&draft->arena, "%.*s\n", STR_ARG(text));
    FixIt *last = draft->found.fix_its.count ? &array_last(draft->found.fix_its) : NULL;
    if (mark == '+' && last)
        last->text = arena_printf(&draft->arena, "%.*s%s", (int)strnlen(last->text, LOG_LINE_LIMIT),
                                  last->text, fix_it.text);
    else if (mark == '+')
        draft_add_fix_it(draft, (FixIt){fix_it.path, number, 1, number, 1, fix_it.text});
    else
        draft_add_fix_it(draft, fix_it);
}

/* A short proposal stands beside the carets, and replaces what they mark. */
static void read_short_proposal(Draft *draft, Str line) {
    Match found;
    const Frame *place = &draft->found.frames.items[0];
    if (draft->found.fix_its.count || !match(&found, line, "%_|%_%w help: %s: `%s`") ||
        found.part[0].data[0] != '^')
        return;
    draft_add_fix_it(draft, (FixIt){place->path, place->line, place->column, place->line,
                                    place->column + (uint32_t)found.part[0].size,
                                    str_copy(&draft->arena, found.part[2])});
}

/* Older compilers hang a proposal below the marks of any line shown. `held` is that line's number, a bar
 * and its marks. */
static void read_hanging_proposal(Draft *draft, Str line) {
    Match found, above;
    if (draft->found.fix_its.count || !match(&found, line, "%_|%s"))
        return;
    Str label = found.part[0];
    if (match(&above, memo_recall(&draft->previous, draft, 1), "%_%d |%s")) {
        if (draft->line_number - draft->first_line <= LONGEST_ERROR)
            draft->held = arena_printf(&draft->arena, "%.*s|%.*s", STR_ARG(above.part[0]), STR_ARG(label));
        return;
    }
    if (!match(&found, label, "%_help: %s: `%s`") || !match(&above, str_of(draft->held), "%d|%s"))
        return;
    uint32_t number = number_of(above.part[0]), column = (uint32_t)str_find(label, "help: ");
    uint32_t width = column < above.part[1].size ? (uint32_t)strspn(above.part[1].data + column, "-^") : 0;
    if (column && width)
        draft_add_fix_it(draft, (FixIt){draft->found.frames.items[0].path, number, column, number,
                                        column + width, str_copy(&draft->arena, found.part[1])});
}

static bool continue_error(Draft *draft, Str line) {
    Match found;
    if (str_starts(line, "help: ")) {
        unsigned kind = str_starts(line, "help: consider importing") ? ERROR_IMPORT : ERROR_HELP;
        draft->stage = draft->found.fix_its.count ? ERROR_REST : kind;
    } else if (str_starts(line, "note: ") || match(&found, line, "%_--> %s")) {
        draft->stage = ERROR_REST;
    } else if (draft->stage == ERROR_BODY) {
        read_short_proposal(draft, line);
        read_hanging_proposal(draft, line);
    } else if (draft->stage != ERROR_REST) {
        read_proposal(draft, line);
    }
    return line.size > 0 && !str_starts(line, "error");
}

/* An error without a place only sums up. */
static bool expect_place(Draft *draft, Str line) {
    Match found;
    if (!match(&found, line, "%_--> %s") || !draft_add_place(draft, found.part[0], NO_TEXT))
        return false;
    draft_set_message(draft, str_of(draft->held));
    draft->next = continue_error;
    return true;
}

static bool start_panic(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "thread '%s has overflowed its stack"))
        return draft_start(draft, "panic", str_of("stack overflow"), NULL);
    if (match(&found, line, "thread '%s panicked at '%s', %w")) /* before Rust 1.73 */
        return draft_start(draft, "panic", found.part[1], continue_panic) &&
               draft_add_place(draft, found.part[2], NO_TEXT);
    return match(&found, line, "thread '%s panicked at %s:") &&
           draft_start(draft, "panic", NO_TEXT, continue_panic) &&
           draft_add_place(draft, found.part[1], NO_TEXT);
}

bool start_rust(Draft *draft, Str line) {
    Match found;
    if (match(&found, line, "error[%s]: %s")) {
        draft_start(draft, "compile_error", NO_TEXT, expect_place);
        draft->held =
            arena_printf(&draft->arena, "%.*s: %.*s", STR_ARG(found.part[0]), STR_ARG(found.part[1]));
    } else if (match(&found, line, "error: %s")) {
        draft_start(draft, "compile_error", NO_TEXT, expect_place);
        draft->held = str_copy(&draft->arena, found.part[0]);
    } else {
        return start_panic(draft, line);
    }
    return true;
}
