#include "base/pattern.h"

#include <fnmatch.h>
#include <limits.h>

static Str without_trailing_spaces(Str line) {
    while (str_ends(line, " ") && !str_ends(line, "\\ "))
        line.size--;
    return line;
}

bool pattern_parse(Pattern *out, Str line) {
    Pattern pattern = {.glob = without_trailing_spaces(line), .negated = str_starts(line, "!")};
    if (pattern.glob.size == 0 || line.data[0] == '#')
        return false;
    pattern.glob = str_from(pattern.glob, pattern.negated);
    pattern.folders_only = str_ends(pattern.glob, "/");
    pattern.glob.size -= pattern.folders_only;
    pattern.anchored = str_contains(pattern.glob, "/");
    pattern.glob = str_from(pattern.glob, str_starts(pattern.glob, "/"));
    *out = pattern;
    return pattern.glob.size > 0;
}

static bool is_special(char c) {
    return c == '*' || c == '?' || c == '[' || c == ']' || c == '\\';
}

/* Most patterns start or end in a plain byte, which rules out most names at once. */
static bool ends_differ(Str glob, Str name) {
    char first = glob.data[0], last = glob.data[glob.size - 1];
    return (!is_special(first) && first != name.data[0]) ||
           (!is_special(last) && last != name.data[name.size - 1]);
}

static bool name_matches(Str glob, Str name, bool caseless) {
    char glob_text[PATH_MAX], name_text[PATH_MAX];
    if (glob.size == 0 || name.size == 0 || max_size(glob.size, name.size) >= PATH_MAX)
        return false;
    if (!caseless && ends_differ(glob, name))
        return false;
    *(char *)mempcpy(glob_text, glob.data, glob.size) = '\0';
    *(char *)mempcpy(name_text, name.data, name.size) = '\0';
    return fnmatch(glob_text, name_text, caseless ? FNM_CASEFOLD : 0) == 0;
}

/* Only the latest "**" ever needs to give way, so there is one point to go back to. */
static bool components_match(Str glob, Str path, bool caseless) {
    Str retry_glob = {0}, retry_path = {0}, part, name;
    while (path.size) {
        bool has_part = str_split(&glob, '/', &part);
        if (has_part && str_is(part, "**")) {
            if (glob.size == 0)
                return true;
            retry_glob = glob;
            retry_path = path;
        } else if (!has_part || !str_split(&path, '/', &name) || !name_matches(part, name, caseless)) {
            if (!str_split(&retry_path, '/', &name))
                return false;
            glob = retry_glob;
            path = retry_path;
        }
    }
    return glob.size == 0;
}

bool pattern_matches(const Pattern *pattern, Str path, bool is_folder) {
    if (pattern->folders_only && !is_folder)
        return false;
    if (pattern->anchored)
        return components_match(pattern->glob, path, pattern->caseless);
    const char *slash = memrchr(path.data, '/', path.size);
    Str name = slash ? str_from(path, (size_t)(slash - path.data) + 1) : path;
    return name_matches(pattern->glob, name, pattern->caseless);
}
