#include "engine/idle_rules.h"

#include <strings.h>

#include "base/path.h"
#include "rules/rules.h"

static bool is_near_name(const char *name) {
    name += name[0] == '.';
    return strncasecmp(name, "assay", strlen("assay")) == 0 &&
           str_in(str_of(name + strlen("assay")),
                  ".json .JSON .jsonc .json5 .json.txt .yaml .yml .toml .config.json rc rc.json");
}

/* Files that were read from a snapshot are named from the top, and the others from the current folder. */
static bool is_used(Pipeline *pipeline, const Settings *settings, const char *path) {
    const char *real =
        file_real_path(path_join(&pipeline->arena, pipeline->project.top, path), &pipeline->arena);
    for (size_t i = 0; i < settings->files.count; i++) {
        const char *other = file_real_path(settings->files.items[i], &pipeline->arena);
        if (strcmp(settings->files.items[i], path) == 0 || (real && other && strcmp(real, other) == 0))
            return true;
    }
    return false;
}

static bool is_stray(Pipeline *pipeline, const Settings *settings, const SnapshotEntry *entry) {
    const char *path = entry->path;
    bool is_candidate = !settings->rule_file && strcmp(path, RULE_FILE_NAME) != 0 && is_near_name(path);
    return is_candidate && !entry->buffer && !entry->is_ignored && !settings_exclude(settings, path, NULL) &&
           !is_used(pipeline, settings, path);
}

bool stray_rule_files_refuse(Pipeline *pipeline, const Settings *settings, const Snapshot *snapshot,
                             Error *err) {
    for (size_t i = 0; !pipeline->request->config && i < snapshot->entries.count; i++) {
        const char *path = snapshot->entries.items[i].path;
        if (is_stray(pipeline, settings, &snapshot->entries.items[i]))
            return fail(err,
                        "%s would have no effect: the rule file is " RULE_FILE_NAME
                        ", in JSON. Rename it, or name it with --config.",
                        path);
    }
    return true;
}

static void notice_if_idle(Review *review, const Selector *selector, JsonPlace place, const char *what,
                           Arena *arena) {
    for (size_t i = 0; i < review->files.count; i++)
        if (patterns_select(&selector->paths.patterns, review->files.items[i].project_path))
            return;
    array_push(arena, review->notices,
               arena_printf(arena, "%s:%u: the %s for %s matches no reviewed file, so it has no effect",
                            place.file, place.line, what, selector->paths.texts.items[0]));
}

static bool tightens(const Settings *settings, const Assignment *assignment) {
    const Rule *rule = builtin_rule_find(assignment->rule);
    if (!rule)
        return assignment->option == &option_severity && assignment->value == SEVERITY_ERROR;
    return option_is_looser(assignment->option, assignment->value,
                            settings_option(settings, rule, assignment->option));
}

void notice_idle_patterns(Review *review, Arena *arena) {
    enum { MOST_CHECKED = 100 }; /* Each costs a pass over the files. */
    const Settings *settings = review->settings;
    const Selector *last = NULL;
    if (!review->sees_whole_project)
        return;
    for (size_t i = 0; i < settings->layers.count; i++)
        notice_if_idle(review, settings->layers.items[i].selector, settings->layers.items[i].source->place,
                       "layer", arena);
    for (size_t i = 0, checked = 0; i < settings->overrides.count && checked < MOST_CHECKED; i++) {
        const Assignment *assignment = &settings->overrides.items[i];
        if (!assignment->selector || assignment->selector == last ||
            !assignment->selector->paths.texts.count || assignment->is_command_line ||
            !tightens(settings, assignment))
            continue;
        last = assignment->selector;
        notice_if_idle(review, last, assignment->origin, "override", arena);
        checked++;
    }
}
