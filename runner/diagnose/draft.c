#include "runner/diagnose/draft.h"

#include "base/utf8.h"

/* With these, and a limit on its lines, a draft's memory is bounded. */
enum { MOST_FRAMES = 128, MOST_FIX_ITS = 64, LONGEST_MESSAGE = 1000, LONGEST_NAME = 512 };

bool draft_start(Draft *draft, const char *kind, Str message, Continuation *next) {
    draft->found = (Diagnosis){.kind = kind, .count = 1};
    draft->next = next;
    draft->first_line = draft->line_number;
    draft->insertion = draft->indent = draft->stage = 0;
    draft->held = NULL;
    draft_set_message(draft, message);
    return true;
}

void draft_set_message(Draft *draft, Str message) {
    message = utf8_prefix(str_trim(message), LONGEST_MESSAGE);
    draft->found.message = message.size ? str_copy(&draft->arena, message) : NULL;
}

void draft_extend_message(Draft *draft, const char *separator, Str more) {
    const char *message = draft->found.message;
    if (message && strlen(message) < LONGEST_MESSAGE / 2)
        draft_set_message(draft, str_of(arena_printf(&draft->arena, "%s%s%.*s", message, separator,
                                                     STR_ARG(str_trim(more)))));
}

void draft_add_frame(Draft *draft, Str path, uint32_t line, uint32_t column, Str function) {
    FrameList *frames = &draft->found.frames;
    if (draft->insertion >= MOST_FRAMES)
        return;
    Frame frame = {str_copy(&draft->arena, utf8_prefix(path, LONGEST_NAME)), line, column,
                   function.size ? str_copy(&draft->arena, utf8_prefix(function, LONGEST_NAME)) : NULL};
    if (frames->count < MOST_FRAMES)
        array_push(&draft->arena, *frames, frame);
    Frame *at = &frames->items[draft->insertion++];
    memmove(at + 1, at, (frames->count - draft->insertion) * sizeof frame);
    *at = frame;
}

static bool take_last_number(Str *text, uint32_t *number) {
    Match found;
    Str before = str_before_last(*text, ':');
    if (!before.size || !match(&found, str_after_last(*text, ':'), "%d"))
        return false;
    *number = number_of(found.part[0]);
    *text = before;
    return true;
}

bool draft_add_place(Draft *draft, Str place, Str function) {
    uint32_t last = 0, line = 0;
    if (!take_last_number(&place, &last))
        return false;
    bool has_column = take_last_number(&place, &line);
    draft_add_frame(draft, place, has_column ? line : last, has_column ? last : 0, function);
    return true;
}

void draft_add_fix_it(Draft *draft, FixIt fix_it) {
    if (draft->found.fix_its.count < MOST_FIX_ITS)
        array_push(&draft->arena, draft->found.fix_its, fix_it);
}

void memo_keep(Memo *memo, const Draft *draft, Str line) {
    memo->size = min_size(line.size, sizeof memo->text);
    memo->number = draft->line_number;
    memcpy(memo->text, line.data, memo->size);
}

Str memo_recall(const Memo *memo, const Draft *draft, size_t lines) {
    return (Str){memo->text, draft->line_number - memo->number <= lines ? memo->size : 0};
}
