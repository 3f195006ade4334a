#include "runner/verify/gate.h"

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

static bool review_change(Review *out, Run *run, Change change, const Delta *delta, Error *err) {
    const ReviewRequest *original = run->request;
    ReviewRequest request = *original;
    change.head = with_edits(&change.head, delta->edits, &run->arena);
    request.change = &change;
    request.may_be_empty = true;
    run->request = &request;
    bool ok = run_review(out, run, err);
    cache_store(run_cache(run)); /* while the tests run, and before another review adds to it */
    run->request = original;
    out->change_name = change.bases.count ? delta->name : NULL;
    return ok;
}

bool review_new_side(Review *out, Run *run, const Delta *delta, Error *err) {
    return review_change(out, run, (Change){.head = delta->change.head}, delta, err);
}

/* Spoils the word, and moves no line or column. */
static void disarm(FileEdit *edit, uint32_t line_number, Arena *arena) {
    Buffer text = {.arena = arena};
    uint32_t number = 0;
    for (Str rest = text_decode(edit->after.bytes, arena), line; str_split(&rest, '\n', &line);) {
        buffer_add(&text,
                   ++number == line_number ? str_replace(arena, line, SUPPRESSION, "assay_ignore") : line);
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
        if (edit && str_contains(text_decode(edit->after.bytes, arena), SUPPRESSION)) {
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

static bool review_including(Review *out, PatternList files, Run *run, const Delta *delta, Error *err) {
    array_push(&run->arena, run->settings.include, (PathRule){.paths.patterns = files});
    bool ok = review_change(out, run, delta->change, delta, err);
    run->settings.include.count--;
    return ok;
}

bool review_delta(Review *out, size_t *ignored, Run *run, const Delta *delta, Error *err) {
    double *watches =
               &run->settings.rules
                    .values[registry_index(run->settings.registry, &rule_new_suppression)][SLOT_ENABLED],
           wanted = *watches;
    *watches = 1; /* its findings tell which suppressions are new */
    bool ok = review_change(out, run, delta->change, delta, err);
    PatternList hidden = ok ? newly_left_out(out, delta->change.bases.items, &run->arena) : (PatternList){0};
    ok = ok && (!hidden.count || review_including(out, hidden, run, delta, err));
    *watches = wanted;
    Delta disarmed = *delta;
    disarmed.edits = edits_copy(delta->edits, &run->arena);
    size_t comments = ok ? disarm_new_suppressions(disarmed.edits, out, &run->arena) : 0;
    *ignored = comments + hidden.count;
    return ok && ((!comments && wanted != 0) || review_including(out, hidden, run, &disarmed, err));
}
