#include "engine/ownership.h"

#include <strings.h>

#include "base/suggest.h"

/* Both services ignore case, and a shell makes the sign easy to leave out. */
static bool is_owned_by(StringList owners, const char *name) {
    for (size_t i = 0; i < owners.count; i++)
        if (strcasecmp(owners.items[i], name) == 0 ||
            (owners.items[i][0] == '@' && strcasecmp(owners.items[i] + 1, name) == 0))
            return true;
    return false;
}

static bool is_known(const CodeOwners *owners, const char *name, Arena *arena, Error *err) {
    StringList all = {0};
    for (const OwnerRule *rule = owners->rules.items; rule != array_end(owners->rules); rule++)
        for (size_t i = 0; i < rule->owners.count; i++)
            array_push(arena, all, rule->owners.items[i]);
    if (!all.count)
        return fail(
            err,
            "--owner needs a CODEOWNERS file that names one, at the top or in .github/, .gitlab/ or docs/");
    return is_owned_by(all, name) || fail(err, "%s names no owner \"%s\". Did you mean \"%s\"?", owners->path,
                                          name, suggest_nearest(name, all.items, all.count));
}

static void assign(Review *review, Pipeline *pipeline) {
    const char *wanted = pipeline->request->owner;
    for (ReviewFile *file = review->files.items; file != array_end(review->files); file++) {
        file->owners = owners_of(&pipeline->owners, file->project_path, &pipeline->arena);
        file->is_reported &= !wanted || is_owned_by(file->owners, wanted);
    }
    for (SkippedFile *file = review->skipped.items; wanted && file != array_end(review->skipped); file++)
        file->is_reported &=
            is_owned_by(owners_of(&pipeline->owners, file->project_path, &pipeline->arena), wanted);
}

/* A change cannot hand its own files to another team. */
static CodeOwners read_owners(Pipeline *pipeline) {
    const ReviewRequest *request = pipeline->request;
    if (request->config_from)
        return owners_read(&pipeline->workspace->rules_snapshot, false, &pipeline->arena);
    return owners_read(&pipeline->change.head, !request->is_staged && !request->until && !request->change,
                       &pipeline->arena);
}

bool ownership_assign(Review *sides, size_t count, Pipeline *pipeline, Error *err) {
    const ReviewRequest *request = pipeline->request;
    if (request->skips_gates || request->buffer_path || request->buffers.count)
        return true;
    pipeline->owners = read_owners(pipeline);
    if (request->owner && !is_known(&pipeline->owners, request->owner, &pipeline->arena, err))
        return false;
    for (size_t i = 0; pipeline->owners.path && i < (request->owner ? count : 1); i++)
        assign(&sides[i], pipeline);
    return true;
}

void ownership_assign_by_disk(Review *review, Pipeline *pipeline) {
    pipeline->owners = owners_read(&(Snapshot){.project = &pipeline->project}, true, &pipeline->arena);
    if (pipeline->owners.path)
        assign(review, pipeline);
}

void ownership_mark_findings(Review *head, Pipeline *pipeline) {
    for (Finding *it = head->findings.items; pipeline->owners.path && it != array_end(head->findings); it++) {
        ReviewFile *file = &head->files.items[it->file];
        /* Some files were added only to carry a finding. */
        if (!file->language && !file->owners.count)
            file->owners = owners_of(&pipeline->owners, file->project_path, &pipeline->arena);
        it->owners = file->owners;
    }
    for (Finding *it = head->resolved.items; pipeline->owners.path && it != array_end(head->resolved); it++)
        it->owners = owners_of(&pipeline->owners, it->identity.path, &pipeline->arena);
}
