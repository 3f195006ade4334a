#include "sources/ignore.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"

enum { IGNORE_FILE_LIMIT = 4 * 1024 * 1024 };

static const IgnoreRules *add_file(const IgnoreRules *outer, const char *file, size_t prefix, Arena *arena) {
    FileContents contents;
    if (file_read(&contents, file, IGNORE_FILE_LIMIT, arena) != 0)
        return outer;
    IgnoreRules *rules = arena_new(arena, IgnoreRules, 1);
    *rules = (IgnoreRules){.prefix = prefix, .caseless = outer->caseless, .outer = outer};
    Pattern pattern;
    for (Str rest = text_decode(contents.bytes, arena), line; str_split(&rest, '\n', &line);) {
        if (!pattern_parse(&pattern, line) || (outer->drops_catch_all && str_in(str_trim(line), "* /*")))
            continue;
        pattern.caseless = rules->caseless;
        array_push(arena, rules->patterns, pattern);
    }
    patterns_index(&rules->patterns, arena);
    return rules;
}

static const char *default_excludes_file(Arena *arena) {
    const char *config = getenv("XDG_CONFIG_HOME"), *home = getenv("HOME");
    if (config && *config)
        return path_join(arena, config, "git/ignore");
    return path_join(arena, home ? home : "/", ".config/git/ignore");
}

bool ignore_rules_open(const IgnoreRules **out, const Project *project, Arena *arena, Error *err) {
    IgnoreRules *none = arena_new(arena, IgnoreRules, 1);
    const char *excludes = NULL, *ignores_case = NULL;
    *out = none;
    if (!project->repository)
        return true;
    if (!repository_config(&excludes, project->repository, "core.excludesFile", err) ||
        !repository_config(&ignores_case, project->repository, "core.ignoreCase", err))
        return false;
    none->caseless = ignores_case && str_in(str_of(ignores_case), "true yes on 1");
    *out = add_file(*out, excludes ? path_join(arena, project->top, excludes) : default_excludes_file(arena),
                    0, arena);
    *out = add_file(*out, path_join(arena, repository_paths(project->repository)->common_dir, "info/exclude"),
                    0, arena);
    return true;
}

const IgnoreRules *ignore_rules_enter(const IgnoreRules *outer, const Project *project, const char *folder,
                                      Arena *arena) {
    const char *file = path_join(arena, project->top, path_join(arena, folder, ".gitignore"));
    return add_file(outer, file, *folder ? strlen(folder) + 1 : 0, arena);
}

bool ignore_rules_match(const IgnoreRules *rules, const char *path, bool is_folder) {
    for (; rules; rules = rules->outer) {
        const Pattern *match = patterns_last_match(&rules->patterns, str_of(path + rules->prefix), is_folder);
        if (match)
            return !match->negated;
    }
    return false;
}
