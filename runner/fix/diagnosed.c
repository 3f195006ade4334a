#include "runner/fix/fixers.h"
#include "runner/fix/names.h"

static uint32_t offset_of(const EditedFile *piece, uint32_t line, uint32_t column) {
    return (uint32_t)min_size((size_t)edited_file_line_start(piece, line) + max_size(column, 1) - 1,
                              UINT32_MAX);
}

static const char *apply_fix_its(EditedFile *piece, const Diagnosis *diagnosis) {
    for (const FixIt *fix = diagnosis->fix_its.items;
         fix < diagnosis->fix_its.items + diagnosis->fix_its.count; fix++)
        if (strcmp(fix->path, piece->path) == 0)
            edited_file_splice(piece,
                               (Span){offset_of(piece, fix->line, fix->column),
                                      offset_of(piece, fix->end_line, fix->end_column)},
                               fix->text);
    return arena_printf(piece->arena, "apply the compiler's fix for: %s", diagnosis->message);
}

static const char *repair_one(EditedFile *piece, const Diagnosis *diagnosis, const Review *review) {
    if (diagnosis->fix_its.count)
        return apply_fix_its(piece, diagnosis);
    bool is_member = false;
    Str name = missing_name(str_of(diagnosis->message), &is_member);
    const char *change =
        name.size && !is_member ? add_import(piece, diagnosis->place.line, name, review) : NULL;
    return change || !name.size ? change : correct_spelling(piece, diagnosis, name, review);
}

static bool is_in_file(const Diagnosis *diagnosis, const char *path) {
    return diagnosis->place.is_in_project && strcmp(diagnosis->place.path, path) == 0;
}

/* All of a file's repairs are made at once, while the diagnoses' lines are still right. */
static void repair_file(Proposal *proposal, const char *path, const Diagnoses *diagnoses,
                        const Review *review) {
    EditedFile piece;
    size_t before = proposal->changes.count;
    if (!edited_file_open(&piece, &proposal->tree, path, proposal->arena))
        return;
    for (size_t i = 0; i < diagnoses->list.count; i++) {
        const Diagnosis *diagnosis = &diagnoses->list.items[i];
        const char *change = is_in_file(diagnosis, path) ? repair_one(&piece, diagnosis, review) : NULL;
        if (change)
            array_push(proposal->arena, proposal->changes,
                       arena_printf(proposal->arena, "%s:%u: %s", path, diagnosis->place.line, change));
    }
    if (!edited_file_close(&piece, &proposal->tree))
        proposal->changes.count = before;
}

void repair_diagnosed(Proposal *proposal, const Diagnoses *diagnoses, const Review *review) {
    for (size_t i = 0; i < diagnoses->list.count; i++) {
        const Frame *place = &diagnoses->list.items[i].place;
        size_t first = 0;
        while (place->is_in_project && !is_in_file(&diagnoses->list.items[first], place->path))
            first++;
        if (place->is_in_project && first == i)
            repair_file(proposal, place->path, diagnoses, review);
    }
}
