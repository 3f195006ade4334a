#include "engine/policy_changes.h"

#include "engine/idle_rules.h"
#include "engine/policy.h"

/* A rule file or baseline that is broken has nothing to compare; the run that uses it says why. */
static Policy load_policy(Pipeline *pipeline, const Snapshot *snapshot, bool with_baseline,
                          Buffer *transcript) {
    Settings *settings = arena_new(&pipeline->arena, Settings, 1);
    Policy policy = {.baseline_path = BASELINE_NAME};
    Error unusable;
    bool exists = false;
    if (policy_load_settings(settings, pipeline_policy(pipeline), (PolicySource){snapshot, true, transcript},
                             &unusable))
        policy.settings = settings;
    if (with_baseline &&
        !policy_load_baseline(&policy.baseline, &exists, pipeline_policy(pipeline), snapshot, &unusable))
        policy.baseline.count = 0;
    return policy;
}

static bool has_same_blob(const Snapshot *a, const Snapshot *b, const char *path) {
    const SnapshotEntry *first = snapshot_find(a, path), *second = snapshot_find(b, path);
    return first && second && first->blob && second->blob && strcmp(first->blob, second->blob) == 0;
}

static void keep_common(LooseningList *list, LooseningList other) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        bool is_common = false;
        for (size_t j = 0; j < other.count && !is_common; j++)
            is_common = strcmp(list->items[i].path, other.items[j].path) == 0 &&
                        list->items[i].line == other.items[j].line;
        if (is_common)
            list->items[kept++] = list->items[i];
    }
    list->count = kept;
}

void report_loosening(Review *head, const Review *bases, Pipeline *pipeline) {
    const Change *change = &pipeline->change;
    LooseningList list = {0};
    const Settings *first_settings = NULL;
    for (size_t i = 0; i < change->bases.count; i++) {
        bool with_baseline = !has_same_blob(&change->bases.items[i], &change->head, BASELINE_NAME);
        Buffer old_rules = {.arena = &pipeline->arena}, new_rules = old_rules;
        Policy before = load_policy(pipeline, &change->bases.items[i], with_baseline, &old_rules),
               after = load_policy(pipeline, &change->head, with_baseline, &new_rules);
        /* Rules that stayed as they were need not be compared for every file. */
        if (before.settings && after.settings && str_equal(buffer_str(&old_rules), buffer_str(&new_rules)))
            after.settings = before.settings;
        /* Before a first commit there were no rules to loosen. */
        before.settings = change->commits.count ? before.settings : NULL;
        LooseningList found = loosenings_find(&bases[i], &before, head, &after, &pipeline->arena);
        if (i == 0) {
            list = found;
            first_settings = before.settings;
        } else {
            keep_common(&list, found);
        }
    }
    loosenings_report(head, list, first_settings, &pipeline->arena);
    for (size_t i = 0; i < head->skipped.count; i++)
        head->skipped.items[i].is_old = review_skips(bases, head->skipped.items[i].project_path);
}

bool refuse_broken_policy(Pipeline *pipeline, Error *err) {
    const Snapshot *head = &pipeline->change.head;
    Settings *settings = arena_new(&pipeline->arena, Settings, 1);
    Baseline baseline;
    bool exists = false;
    if (!pipeline->request->config_from || !pipeline->change.bases.count)
        return true;
    return (policy_load_settings(settings, pipeline_policy(pipeline), (PolicySource){head, true}, err) &&
            stray_rule_files_refuse(pipeline, settings, head, err) &&
            (pipeline->request->no_baseline ||
             policy_load_baseline(&baseline, &exists, pipeline_policy(pipeline), head, err))) ||
           fail(err, "in the change: %s", err->message);
}
