#include "runner/verify/gate.h"

#include <sys/mman.h>
#include <unistd.h>

#include "analyzers/suppressions/exemptions.h"
#include "base/buffer.h"
#include "base/encoding.h"
#include "base/hash.h"
#include "rules/rules.h"

#define SUPPRESSION "assay-ignore"

static Snapshot with_edits(const Snapshot *head, EditList edits, Arena *arena) {
    Snapshot edited = {head->project};
    Map is_edited = {.arena = arena};
    for (FileEdit *edit = edits.items; edit < edits.items + edits.count; edit++) {
        *map_at(&is_edited, hash_str(str_of(edit->path))) = 1;
        if (edit->after.mode)
            array_push(arena, edited.entries,
                       (SnapshotEntry){.path = edit->path,
                                       .buffer = &edit->after.bytes,
                                       .kind = edit->after.mode == MODE_LINK ? ENTRY_LINK : ENTRY_FILE});
    }
    for (size_t i = 0; i < head->entries.count; i++)
        if (!map_get(&is_edited, hash_str(str_of(head->entries.items[i].path))))
            array_push(arena, edited.entries, head->entries.items[i]);
    snapshot_finish(&edited, arena);
    return edited;
}

/* Replaces `*out`, which may be NULL. */
static bool review_change(const Review **out, Workspace *workspace, ReviewRequest request, const Delta *delta,
                          Error *err) {
    Change change = request.change ? *request.change : delta->change;
    change.head = with_edits(&change.head, delta->edits, &workspace->arena);
    request.change = &change;
    request.change_name = delta->name;
    request.may_be_empty = true;
    if (*out)
        review_free(*out);
    bool ok = workspace_review_as(out, workspace, &request, err);
    cache_store(workspace_cache(workspace)); /* while the tests run, and before another review adds to it */
    return ok;
}

bool review_new_side(Review *out, Workspace *workspace, const Delta *delta, Error *err) {
    const Review *review = NULL;
    ReviewRequest request = *workspace->request;
    request.change = &(Change){.head = delta->change.head};
    if (!review_change(&review, workspace, request, delta, err))
        return false;
    *out = *review;
    return true;
}

/* Spoils the word, and moves no line or column. */
static void disarm(FileEdit *edit, uint32_t line_number, Arena *arena) {
    Buffer text = {.arena = arena};
    uint32_t number = 0;
    for (Str rest = text_decode(edit->after.bytes, arena), line; str_split(&rest, '\n', &line);) {
        if (++number == line_number)
            line = exemptions_spoil(str_replace(arena, line, SUPPRESSION, "assay_ignore"), arena);
        buffer_add(&text, line);
        buffer_add_byte(&text, '\n');
    }
    edit->after.bytes = buffer_str(&text);
}

static size_t disarm_new_suppressions(EditList edits, const Review *review, Arena *arena) {
    size_t count = 0;
    for (const Finding *finding = review->findings.items;
         finding < review->findings.items + review->findings.count; finding++) {
        FileEdit *edit = finding->rule == &rule_new_suppression && finding_counts(finding)
                             ? edits_find(edits, review->files.items[finding->file].project_path)
                             : NULL;
        if (edit && review->files.items[finding->file].facts->suppressions.count) {
            disarm(edit, finding->line, arena);
            count++;
        }
    }
    return count;
}

static Pattern pattern_for(const char *path, Arena *arena) {
    Buffer glob = {.arena = arena};
    for (const char *at = path; *at; at++)
        buffer_printf(&glob, "%s%c", strchr("*?[\\", *at) ? "\\" : "", *at);
    return (Pattern){buffer_str(&glob), .anchored = true};
}

/* Files that were reviewed, and that the change marks as generated or the like. */
static PatternList newly_left_out(const Review *review, const Snapshot *base, Arena *arena) {
    PatternList files = {0};
    for (const SkippedFile *file = review->skipped.items;
         file < review->skipped.items + review->skipped.count; file++)
        if (!file->is_old && snapshot_find(base, file->project_path))
            array_push(arena, files, pattern_for(file->project_path, arena));
    return files;
}

static bool review_without_excuses(Review *out, size_t *ignored, Workspace *workspace, ReviewRequest request,
                                   const Delta *delta, Error *err) {
    const Review *review = NULL;
    Arena *arena = &workspace->arena;
    request.also_enabled = &rule_new_suppression; /* Those findings tell which suppressions are new. */
    if (!review_change(&review, workspace, request, delta, err))
        return false;
    request.also_included = newly_left_out(review, delta->change.bases.items, arena);
    if (request.also_included.count && !review_change(&review, workspace, request, delta, err))
        return false;
    Delta disarmed = *delta;
    disarmed.edits = edits_copy(delta->edits, arena);
    size_t comments = disarm_new_suppressions(disarmed.edits, review, arena);
    *ignored = comments + request.also_included.count;
    request.also_enabled = NULL;
    bool is_final =
        !comments && settings_option(&workspace->settings, &rule_new_suppression, &option_enabled) != 0;
    if (!is_final && !review_change(&review, workspace, request, &disarmed, err))
        return false;
    *out = *review;
    return true;
}

/* The reports lay in a view that is gone, so they are read from memory. */
bool review_delta(Review *out, size_t *ignored, Workspace *workspace, const Delta *delta, RunFindings found,
                  Error *err) {
    ReviewRequest request = *workspace->request;
    Arena *arena = &workspace->arena;
    int *files = arena_new(arena, int, found.coverage.count + 1);
    request.observed = found.observed;
    for (size_t i = 0; i < found.coverage.count; i++) {
        files[i] = memfd_create("coverage", MFD_CLOEXEC);
        if (dprintf(files[i], "%s", found.coverage.items[i]) > 0)
            array_push(arena, request.coverage, arena_printf(arena, "/proc/self/fd/%d", files[i]));
    }
    bool ok = review_without_excuses(out, ignored, workspace, request, delta, err);
    for (size_t i = 0; i < found.coverage.count; i++)
        close(files[i]);
    return ok;
}
