#include "app/cli/piped.h"

#include <unistd.h>

#include "base/path.h"
#include "engine/measure.h"

/* The nearest folder that exists decides which project it is. */
static StringList place_of(const char *absolute, Arena *arena) {
    const char *folder = absolute;
    while (!file_is_folder(folder))
        folder = path_parent(arena, folder);
    StringList places = {0};
    array_push(arena, places, folder);
    return places;
}

static bool read_input(Str *out, const Arguments *arguments, const char *path, Error *err) {
    if (arguments->operands.count || argument_given(arguments, FLAG_STAGED) ||
        argument_given(arguments, FLAG_UNTIL))
        return fail(
            err,
            "--stdin-name reviews one file of the working tree. Leave out other paths, --staged and --until.");
    if (!*path || file_is_folder(path))
        return fail(err, "--stdin-name takes the path of a file, not \"%s\".", path);
    int code =
        file_read_stream(out, STDIN_FILENO, (size_t)SOURCE_SIZE_LIMIT_MB * MEGABYTE + 1, arguments->arena);
    return code == 0 || fail(err, "cannot read standard input: %s", file_error_text(code));
}

bool piped_workspace_open(CliWorkspace *out, const Arguments *arguments, const char *path, Error *err) {
    Arena *arena = arguments->arena;
    Str *text = arena_new(arena, Str, 1);
    *out = (CliWorkspace){0};
    const char *here = file_real_path(".", arena),
               *absolute = path_normalize(arena, path_join(arena, here ? here : "/", path));
    StringList place = place_of(absolute, arena);
    if (!read_input(text, arguments, path, err) || !cli_workspace_open(out, arguments, place, err))
        return false;
    Project *project = &out->workspace.project;
    const char *real =
        path_join(arena, file_real_path(place.items[0], arena), path_below(place.items[0], absolute));
    array_push(arena, out->request.overlays, (SnapshotEntry){project_narrow(project, real), .buffer = text});
    /* Outside Git, a file elsewhere than below the current folder may lie among any number of strangers. */
    project->reads_all = project->reads_top = project->repository || (here && path_below(here, real));
    return true;
}
