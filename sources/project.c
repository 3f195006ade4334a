#include "sources/project.h"

#include <errno.h>

#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"

typedef struct {
    const char *given, *absolute;
    const char *folder; /* itself, or the one that holds it */
    bool is_folder;
} Target;

static bool resolve_target(Target *out, const char *given, Arena *arena, Error *err) {
    const char *real = file_real_path(given, arena);
    if (!real)
        return fail(err, "cannot review %s: %s. Check the path.", given, file_error_text(errno));
    *out = (Target){given, real, real, file_is_folder(real)};
    if (out->is_folder)
        return true;
    /* A link to a file keeps its own name and place. */
    const char *folder = file_real_path(path_join(arena, path_parent(arena, given), "."), arena);
    out->folder = folder ? folder : path_parent(arena, real);
    out->absolute = path_join(arena, out->folder, path_name(given));
    return true;
}

/* Outside Git: the outermost folder with a rule file, from the paths' common folder up to the current one.
 * One that also has a baseline is a project of its own. */
static const char *plain_top(const char *common, const char *here, Arena *arena) {
    if (!path_below(here, common))
        return common;
    const char *top = here;
    for (const char *folder = common;; folder = path_parent(arena, folder)) {
        bool has_rules = file_exists(path_join(arena, folder, RULE_FILE_NAME));
        top = has_rules ? folder : top;
        if (strcmp(folder, here) == 0 || (has_rules && file_exists(path_join(arena, folder, BASELINE_NAME))))
            return top;
    }
}

static const char *common_folder(const Target *targets, size_t count, Arena *arena) {
    const char *common = targets[0].folder;
    for (size_t i = 1; i < count; i++)
        while (!path_below(common, targets[i].folder))
            common = path_parent(arena, common);
    return common;
}

static void add_named(Project *project, const char *path) {
    *map_at(&project->named, hash_str(str_of(path))) = PLACE_NAMED;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        uint32_t *naming = map_at(&project->named, hash_str((Str){path, (size_t)(slash - path)}));
        *naming = *naming ? *naming : PLACE_ABOVE_NAMED;
    }
}

static bool locate_top(Project *project, const Target *targets, size_t count, const char *here, Error *err) {
    Arena *arena = project->named.arena;
    const char *common = common_folder(targets, count, arena);
    project->repository = repository_find(common, arena);
    if (project->repository) {
        project->top = repository_paths(project->repository)->top;
        project->shown_prefix = "";
        return true;
    }
    project->top = plain_top(common, here, arena);
    project->shown_prefix = path_relative(arena, here, project->top);
    /* Work trees side by side can be reviewed as plain folders, but not by the rules of just one. */
    Repository *own = count > 1 ? repository_find(targets[0].folder, arena) : NULL;
    bool holds_here = own && path_below(repository_paths(own)->top, here);
    repository_close(own);
    return !holds_here ||
           fail(err, "the paths are not all in the Git work tree of %s. Review each project by itself.",
                targets[0].given);
}

bool project_locate(Project *out, StringList paths, Arena *arena, Error *err) {
    const char *here = file_real_path(".", arena);
    if (!here)
        return fail(err, "cannot find the current folder: %s. Change to one that exists.",
                    file_error_text(errno));
    Target *targets = arena_new(arena, Target, paths.count + 1);
    targets[0] = (Target){".", here, here, true};
    *out = (Project){.named = {.arena = arena}, .names_only_files = paths.count > 0};
    for (size_t i = 0; i < paths.count; i++) {
        if (!resolve_target(&targets[i], paths.items[i], arena, err))
            return false;
        out->names_only_files &= !targets[i].is_folder;
    }
    if (!locate_top(out, targets, max_size(paths.count, 1), here, err))
        return false;
    for (size_t i = 0; i < paths.count; i++)
        add_named(out, path_below(out->top, targets[i].absolute));
    if (paths.count == 0)
        add_named(out, "");
    out->reads_all = !out->names_only_files;
    return true;
}

Project project_widen(Project *project) {
    Project narrow = *project;
    project->named = (Map){.arena = narrow.named.arena};
    project->names_only_files = false;
    project->reads_all = true;
    add_named(project, "");
    return narrow;
}

const char *project_narrow(Project *project, const char *path) {
    Arena *arena = project->named.arena;
    const char *here = file_real_path(".", arena);
    const char *inside =
        here ? path_below(project->top, path_normalize(arena, path_join(arena, here, path))) : NULL;
    inside = inside ? inside : path_name(path);
    project->named = (Map){.arena = arena};
    project->names_only_files = true;
    project->reads_all = false;
    add_named(project, inside);
    return inside;
}

void project_close(Project *project) {
    repository_close(project->repository);
    project->repository = NULL;
}

Naming project_naming(const Project *project, const char *path) {
    return (Naming)map_get(&project->named, hash_str(str_of(path)));
}

bool project_selects(const Project *project, const char *path) {
    if (project_naming(project, "") == PLACE_NAMED)
        return true;
    for (const char *end = path; *end; end += *end == '/') {
        end = strchrnul(end, '/');
        Naming naming = (Naming)map_get(&project->named, hash_str((Str){path, (size_t)(end - path)}));
        if (naming != PLACE_ABOVE_NAMED)
            return naming == PLACE_NAMED;
    }
    return false;
}

const char *project_path_from_here(const char *path, Arena *arena) {
    const char *here = file_real_path(".", arena);
    Repository *repository = here && !file_exists(path) ? repository_find(here, arena) : NULL;
    const char *from_top = repository ? path_join(arena, repository_paths(repository)->top, path) : NULL;
    repository_close(repository);
    return from_top && file_exists(from_top) ? path_relative(arena, here, path_normalize(arena, from_top))
                                             : path;
}
