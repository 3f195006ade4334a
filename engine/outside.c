#include "engine/outside.h"

#include "analyzers/change/changed_lines.h"
#include "analyzers/external/coverage/coverage.h"
#include "analyzers/external/sarif/sarif.h"
#include "analyzers/external/tool_findings.h"
#include "base/encoding.h"
#include "base/path.h"
#include "engine/compile.h"
#include "gates/tool_findings.h"
#include "model/secrets.h"
#include "rules/rules.h"

bool outside_read(Review *head, Pipeline *pipeline, Error *err) {
    const ReviewRequest *request = pipeline->request;
    const Snapshot *snapshot = &pipeline->change.head;
    head->coverage_is_optional = request->coverage_is_optional;
    head->plugins_are_optional = request->plugins_are_optional;
    if (request->coverage.count && !coverage_read(head, request->coverage, snapshot, &pipeline->arena, err))
        return false;
    for (size_t i = 0; i < request->imports.count; i++)
        if (!sarif_import(head, request->imports.items[i], snapshot, &pipeline->arena, err))
            return false;
    if (request->coverage.count || request->imports.count)
        workspace_end_stage(pipeline->workspace, "inputs");
    if (request->compile_commands.count && !compile_units(head, pipeline, err))
        return false;
    if (head->tool_findings.count)
        tool_findings_place(head, snapshot, &pipeline->arena);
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
static void notice_unstaged_edits(Review *head, Pipeline *pipeline) {
    Arena scratch = {0};
    for (size_t i = 0; i < head->files.count; i++, arena_reset(&scratch)) {
        const ReviewFile *file = &head->files.items[i];
        if (!file->change.is_touched ||
            !differs_on_disk(&pipeline->change.head, file->project_path, &scratch))
            continue;
        array_push(
            &pipeline->arena, head->notices,
            arena_printf(
                &pipeline->arena,
                "%s has edits that are not staged, so the lines in other tools' reports may not be those of the change",
                file->path));
        break;
    }
    arena_free(&scratch);
}

bool outside_follow_change(Review *head, Review *bases, Pipeline *pipeline, Error *err) {
    if (!head->change_name || (!head->has_coverage && !head->tool_findings.count))
        return true;
    if (!changed_lines_find(head, &pipeline->change, &pipeline->arena, err))
        return false;
    if (pipeline->request->is_staged && (head->has_coverage || pipeline->request->imports.count))
        notice_unstaged_edits(head, pipeline);
    coverage_mark_changes(head, bases, &pipeline->change.head, &pipeline->arena);
    tool_findings_settle(head);
    for (size_t i = 0; head->tool_findings.count && i < pipeline->change.bases.count; i++)
        tool_findings_backdate(&bases[i], head, &pipeline->arena);
    return true;
}

void outside_add_observed(Review *head, Pipeline *pipeline) {
    ObservedList list = pipeline->request->observed;
    for (const Observed *seen = list.items; seen < list.items + list.count; seen++)
        for (uint32_t i = 0; i < head->files.count; i++) {
            const ReviewFile *file = &head->files.items[i];
            if (strcmp(file->project_path, seen->path) == 0 && rule_covers(file, seen->rule))
                report_at(&(Check){head, seen->rule, file, i, &pipeline->arena}, seen->line, 1,
                          secrets_touch(file->found, (Span){seen->line, seen->line}) ? WITHHELD_TEXT
                                                                                     : seen->message);
        }
}
