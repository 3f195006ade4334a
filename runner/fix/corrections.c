#include "runner/fix/fixers.h"
#include "runner/fix/splice.h"

bool correct_bugs(Proposal *proposal, const char *path, const Finding *findings, size_t count) {
    EditedFile file = {0};
    StringList changes = {0};
    for (const Finding *finding = findings; finding < findings + count; finding++) {
        if (!finding->insertion || finding->state == STATE_SUPPRESSED ||
            (!changes.count && !edited_file_open(&file, &proposal->tree, path, proposal->arena)))
            continue;
        edited_file_splice(&file, (Span){finding->insertion_offset, finding->insertion_offset},
                           finding->insertion);
        array_push(proposal->arena, changes,
                   arena_printf(proposal->arena, "%s:%u: add `%.*s`, for %s", path, finding->line,
                                STR_ARG(str_trim(str_of(finding->insertion))), finding->rule->id));
    }
    if (!changes.count || !edited_file_close(&file, &proposal->tree))
        return false;
    for (size_t i = 0; i < changes.count; i++)
        array_push(proposal->arena, proposal->changes, changes.items[i]);
    return true;
}
