#include "engine/dashboard/former_sources.h"

#include "base/encoding.h"
#include "engine/dashboard/notebook_text.h"
#include "engine/dashboard/secret_lines.h"
#include "engine/dashboard/shown_sources.h"
#include "engine/pipeline.h"
#include "engine/secrets.h"

/* A secret that the change removes may still work. */
static FormerSource read_former(const Snapshot *base, const char *path, Workspace *workspace) {
    Arena scratch = {0};
    const SnapshotEntry *entry = snapshot_find(base, path);
    FileContents contents;
    FormerSource former = {path};
    size_t limit = shown_size_limit(path);
    if (entry && snapshot_read(&contents, base, entry, limit, &scratch, &(Error){0}) &&
        contents.size <= limit) {
        Str text = text_decode(contents.bytes, &scratch);
        text = withhold_secret_lines(notebook_text(path, text, &scratch),
                                     workspace_find_secrets(workspace, path, text, &scratch),
                                     &former.withheld, &workspace->arena);
        former.text = str_copy(&workspace->arena, text);
    }
    arena_free(&scratch);
    return former;
}

void former_sources_read(Dashboard *dashboard, const Review *review, Workspace *workspace) {
    const Pipeline *pipeline = (const Pipeline *)review;
    const Review *base = pipeline->across[1].review;
    Map continued = {.arena = &workspace->arena};
    for (size_t i = 0; i < review->files.count; i++) {
        const char *path = review->files.items[i].change.former_path;
        if (path)
            *map_at(&continued, hash_str(str_of(path))) = 1;
        if (path && dashboard->sources && !dashboard->sources[i].absence)
            dashboard->sources[i].former = read_former(pipeline->change.bases.items, path, workspace);
    }
    for (const ReviewFile *file = base->files.items; file != array_end(base->files); file++)
        if (dashboard_shows(file) && !snapshot_find(review->snapshot, file->project_path) &&
            !map_get(&continued, hash_str(str_of(file->project_path))))
            array_push(&workspace->arena, dashboard->deleted, *file);
}
