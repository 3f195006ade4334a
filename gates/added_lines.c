#include "gates/added_lines.h"

#include "gates/findings.h"

enum { IN_NO_CLONE, IN_OLD_CLONE, IN_NEW_CLONE };

static bool is_touched(const Comparison *comparisons, size_t count, size_t file) {
    for (size_t i = 0; i < count; i++)
        if (!comparisons[i].lineage.files[file].origins)
            return false;
    return true;
}

static void mark_added_places(const Review *head, const Clone *clone, uint8_t **marks) {
    for (size_t i = 0; i < clone->places.count; i++) {
        Clone one = {.places = {&clone->places.items[i], 1, 1}, .tokens = clone->tokens};
        if (clone->places.items[i].is_added)
            clone_mark(head, &one, marks, IN_NEW_CLONE);
    }
}

static uint8_t **mark_clone_lines(const Review *head, Arena *scratch) {
    uint8_t **marks = arena_new(scratch, uint8_t *, head->files.count);
    for (size_t i = 0; i < head->files.count; i++)
        if (head->files.items[i].change.is_touched)
            marks[i] = arena_new(scratch, uint8_t, head->files.items[i].facts->token_lines.count);
    for (int round = IN_OLD_CLONE; round <= IN_NEW_CLONE; round++) {
        for (size_t i = 0; i < head->findings.count; i++) {
            const Finding *finding = &head->findings.items[i];
            if (finding->rule != &rule_duplicate_code)
                continue;
            if (round == IN_OLD_CLONE && finding->state != STATE_SUPPRESSED)
                clone_mark(head, &head->clones.items[finding->clone], marks, IN_OLD_CLONE);
            else if (round == IN_NEW_CLONE && finding->state == STATE_NEW)
                mark_added_places(head, &head->clones.items[finding->clone], marks);
        }
    }
    return marks;
}

static void count_file(ReviewFile *file, uint32_t index, const uint8_t *marks, const Comparison *comparisons,
                       size_t count, Arena *arena) {
    uint8_t *edited = arena_new(arena, uint8_t, file->facts->token_lines.count);
    FileChange *change = &file->change;
    change->edited = edited;
    change->added_lines = UINT32_MAX;
    for (size_t i = 0; i < count; i++)
        change->added_lines =
            (uint32_t)min_size(change->added_lines, comparisons[i].lineage.files[index].added_inert);
    for (size_t line = 0; line < file->facts->token_lines.count; line++) {
        edited[line] = true;
        for (size_t i = 0; i < count; i++)
            edited[line] &= lineage_line(&comparisons[i].lineage, index, line) != LINE_SAME;
        change->added_lines += edited[line] && marks[line] != IN_OLD_CLONE;
        change->duplicated_lines += edited[line] && marks[line] == IN_NEW_CLONE;
    }
}

void count_added_lines(Review *head, const Comparison *comparisons, size_t count, Arena *arena) {
    const Lineage *lineage = &comparisons->lineage;
    for (uint32_t i = 0; i < head->files.count; i++) {
        FileChange *change = &head->files.items[i].change;
        uint32_t source = lineage_source(lineage, i);
        change->is_touched = is_touched(comparisons, count, i);
        if (change->is_touched && source != NO_INDEX)
            change->former_path = lineage->base->files.items[source].project_path;
    }
    uint8_t **marks = mark_clone_lines(head, comparisons[0].arena);
    for (uint32_t i = 0; i < head->files.count; i++)
        if (marks[i])
            count_file(&head->files.items[i], i, marks[i], comparisons, count, arena);
}
