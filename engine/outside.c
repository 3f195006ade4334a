#include "engine/outside.h"

#include "analyzers/change/changed_lines.h"
#include "analyzers/external/coverage/coverage.h"
#include "analyzers/external/sarif/sarif.h"
#include "analyzers/external/tool_findings.h"
#include "base/encoding.h"
#include "base/path.h"
#include "engine/compile.h"
#include "gates/tool_findings.h"

bool outside_read(Review *head, Run *run, Error *err) {
    const ReviewRequest *request = run->request;
    const Snapshot *snapshot = &run->change.head;
    head->coverage_is_optional = request->coverage_is_optional;
    head->plugins_are_optional = request->plugins_are_optional;
    if (request->coverage.count && !coverage_read(head, request->coverage, snapshot, &run->arena, err))
        return false;
    for (size_t i = 0; i < request->imports.count; i++)
        if (!sarif_import(head, request->imports.items[i], snapshot, &run->arena, err))
            return false;
    if (request->coverage.count || request->imports.count)
        run_end_stage(run, "inputs");
    if (request->compile_commands.count && !compile_units(head, run, err))
        return false;
    if (head->tool_findings.count)
        tool_findings_place(head, snapshot, &run->arena);
    return true;
}

static bool differs_on_disk(const Snapshot *index, const char *path, Arena *arena) {
    const SnapshotEntry *entry = snapshot_find(index, path);
    size_t limit = (size_t)SOURCE_SIZE_LIMIT_MB << 20;
    FileContents staged, disk;
    Error unread;
    return entry && snapshot_read(&staged, index, entry, limit, arena, &unread) &&
           file_read(&disk, path_join(arena, index->project->top, path), limit, arena) == 0 &&
           !str_equal(text_decode(staged.bytes, arena), text_decode(disk.bytes, arena));
}

/* Tests and linters run on the disk. */
static void notice_unstaged_edits(Review *head, Run *run) {
    Arena scratch = {0};
    for (size_t i = 0; i < head->files.count; i++, arena_reset(&scratch)) {
        const ReviewFile *file = &head->files.items[i];
        if (!file->change.is_touched || !differs_on_disk(&run->change.head, file->project_path, &scratch))
            continue;
        array_push(
            &run->arena, head->notices,
            arena_printf(
                &run->arena,
                "%s has edits that are not staged, so the lines in other tools' reports may not be those of the change",
                file->path));
        break;
    }
    arena_free(&scratch);
}

bool outside_follow_change(Review *head, Review *bases, Run *run, Error *err) {
    if (!head->change_name || (!head->has_coverage && !head->tool_findings.count))
        return true;
    if (!changed_lines_find(head, &run->change, &run->arena, err))
        return false;
    if (run->request->is_staged && (head->has_coverage || run->request->imports.count))
        notice_unstaged_edits(head, run);
    coverage_mark_changes(head, bases, &run->change.head, &run->arena);
    tool_findings_settle(head);
    for (size_t i = 0; head->tool_findings.count && i < run->change.bases.count; i++)
        tool_findings_backdate(&bases[i], head, &run->arena);
    return true;
}
