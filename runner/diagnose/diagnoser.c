#include "runner/diagnose/diagnoser.h"

#include <stdlib.h>

#include "base/hash.h"
#include "base/json.h"
#include "runner/diagnose/draft.h"
#include "runner/diagnose/hints.h"

/* The first failures are mostly the cause, and the last are what ended the run. */
enum { KEPT_FIRST = 40, KEPT_LAST = 10, LONGEST_DRAFT = 20000, FARTHEST_HEADING = 200 };

typedef struct {
    Diagnosis diagnosis;
    uint64_t key;
    Arena arena;
} Slot;

struct Diagnoser {
    Draft draft;
    Slot slots[KEPT_FIRST + KEPT_LAST];
    size_t count; /* of all that were ever put in a slot */
};

static bool (*const starters[])(Draft *, Str) = {
    start_python,    start_pytest, start_tap_failure, start_go,       start_rust,
    start_sanitizer, start_jest,   start_vitest,      start_rspec,    start_phpunit,
    start_dotnet,    start_gradle, start_native,      start_compiler, start_stack};

Diagnoser *diagnoser_start(void) {
    return memory_zeroed(1, sizeof(Diagnoser));
}

/* The same message from the same place is one cause, whoever called it. */
static uint64_t key_of(const Diagnosis *diagnosis) {
    uint64_t key = hash_str(str_of(diagnosis->message));
    for (size_t i = 0; i < diagnosis->frames.count; i++) {
        const Frame *frame = &diagnosis->frames.items[i];
        key = hash_mix(hash_mix(key, hash_str(str_of(frame->path))),
                       (uint64_t)frame->line << 32 | frame->column);
        if (!path_is_foreign(frame->path))
            break;
    }
    return key;
}

static const char *copied(const char *text, Arena *arena) {
    return text ? str_copy(arena, str_of(text)) : NULL;
}

static Diagnosis copy_of(const Diagnosis *found, Arena *arena) {
    Diagnosis copy = {found->kind, copied(found->message, arena), .test = copied(found->test, arena),
                      .count = found->count};
    for (size_t i = 0; i < found->frames.count; i++) {
        Frame frame = found->frames.items[i];
        frame.path = copied(frame.path, arena);
        frame.function = copied(frame.function, arena);
        array_push(arena, copy.frames, frame);
    }
    for (size_t i = 0; i < found->fix_its.count; i++) {
        FixIt fix_it = found->fix_its.items[i];
        fix_it.path = copied(fix_it.path, arena);
        fix_it.text = copied(fix_it.text, arena);
        array_push(arena, copy.fix_its, fix_it);
    }
    return copy;
}

static size_t slot_for(size_t number) {
    return number < KEPT_FIRST ? number : KEPT_FIRST + (number - KEPT_FIRST) % KEPT_LAST;
}

static void keep(Diagnoser *diagnoser) {
    Draft *draft = &diagnoser->draft;
    uint64_t key = key_of(&draft->found);
    for (size_t i = 0; i < min_size(diagnoser->count, COUNT(diagnoser->slots)); i++) {
        if (diagnoser->slots[i].key == key) {
            diagnoser->slots[i].diagnosis.count++;
            return;
        }
    }
    Slot *slot = &diagnoser->slots[slot_for(diagnoser->count++)];
    arena_reset(&slot->arena);
    slot->diagnosis = copy_of(&draft->found, &slot->arena);
    slot->key = key;
}

static void end_draft(Diagnoser *diagnoser) {
    Draft *draft = &diagnoser->draft;
    if (draft->found.message) {
        keep(diagnoser);
        draft->test.size = 0;
    }
    draft->found = (Diagnosis){0};
    draft->next = NULL;
    arena_reset(&draft->arena);
}

/* A heading names the first failure after it, and no other. */
static void name_test(Draft *draft, Str line) {
    Str name = test_announced(line);
    if (name.size)
        memo_keep(&draft->test, draft, name);
    name = memo_recall(&draft->test, draft, FARTHEST_HEADING);
    if (draft->found.kind && name.size && !draft->found.test)
        draft->found.test = str_copy(&draft->arena, name);
}

static void read_line(Diagnoser *diagnoser, Str line) {
    Draft *draft = &diagnoser->draft;
    draft->line_number++;
    if (!draft->next || draft->line_number - draft->first_line > LONGEST_DRAFT || !draft->next(draft, line)) {
        if (draft->found.kind)
            end_draft(diagnoser);
        for (size_t i = 0; line.size && i < COUNT(starters) && !starters[i](draft, line); i++)
            continue;
        name_test(draft, line);
    }
    if (line.size)
        memo_keep(&draft->previous, draft, line);
}

/* `go test -json` wraps each line in an event. */
void diagnoser_take(void *context, Str line) {
    if (!str_starts(line, "{\"Time\":")) {
        read_line(context, line);
        return;
    }
    Arena scratch = {0};
    const Json *event = NULL;
    Error other;
    const Json *output = json_parse(&event, line, "", &scratch, &other) ? json_member(event, "Output") : NULL;
    if (output && output->type == JSON_STRING)
        read_line(context, (Str){output->string, strcspn(output->string, "\n")});
    arena_free(&scratch);
}

Diagnoses diagnoser_finish(Diagnoser *diagnoser, SourceTree *tree, Arena *arena) {
    end_draft(diagnoser);
    diagnoser->count = tree ? diagnoser->count : 0;
    Diagnoses all = {.omitted = diagnoser->count - min_size(diagnoser->count, COUNT(diagnoser->slots))};
    for (size_t i = 0; i < diagnoser->count - all.omitted; i++) {
        Diagnosis diagnosis =
            copy_of(&diagnoser->slots[slot_for(i < KEPT_FIRST ? i : i + all.omitted)].diagnosis, arena);
        diagnosis_locate(&diagnosis, tree, arena);
        diagnosis.hint = hint_for(&diagnosis, arena);
        array_push(arena, all.list, diagnosis);
    }
    for (size_t i = 0; i < COUNT(diagnoser->slots); i++)
        arena_free(&diagnoser->slots[i].arena);
    arena_free(&diagnoser->draft.arena);
    free(diagnoser);
    return all;
}

void diagnoses_add(Diagnoses *diagnoses, const char *kind, const char *message, Arena *arena) {
    Diagnosis diagnosis = {kind, message, .count = 1};
    diagnosis.hint = hint_for(&diagnosis, arena);
    array_push(arena, diagnoses->list, diagnosis);
}
