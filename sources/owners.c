#include "sources/owners.h"

#include <strings.h>

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/suggest.h"

enum { SIZE_LIMIT = 3 * MEGABYTE };

typedef struct {
    CodeOwners owners;
    StringList sections, defaults;
    uint32_t section;
    bool is_for_gitlab;
    Arena *arena;
} Reader;

/* A backslash keeps a space in the word. */
static Str next_field(Str *rest) {
    *rest = str_trim(*rest);
    size_t size = 0;
    while (size < rest->size && !is_space(rest->data[size]))
        size = min_size(size + 1 + (rest->data[size] == '\\'), rest->size);
    Str field = str_slice(*rest, 0, size);
    *rest = str_from(*rest, size);
    return field;
}

static StringList read_names(Str rest, Arena *arena) {
    StringList names = {0};
    for (Str name; (name = next_field(&rest)).size && name.data[0] != '#';)
        if (str_contains(name, "@"))
            array_push(arena, names, str_copy(arena, name));
    return names;
}

/* Of `^[Name][2] @default`: moves past the brackets, and gives the name. Empty if the line is no heading. */
static Str take_heading(Str *line) {
    Str rest = str_from(*line, str_starts(*line, "^"));
    size_t end = str_find(rest, "]");
    if (!str_starts(rest, "[") || end == rest.size)
        return str_of("");
    Str name = str_trim(str_slice(rest, 1, end));
    rest = str_from(rest, end + 1);
    rest = str_starts(rest, "[") ? str_from(rest, min_size(str_find(rest, "]") + 1, rest.size)) : rest;
    if (rest.size && !is_space(rest.data[0]))
        return str_of("");
    *line = rest;
    return name;
}

static void start_section(Reader *reader, Str heading, Str rest) {
    const char *name = str_copy(reader->arena, heading);
    size_t index = 0;
    while (index < reader->sections.count && strcasecmp(reader->sections.items[index], name) != 0)
        index++;
    if (index == reader->sections.count)
        array_push(reader->arena, reader->sections, name);
    reader->section = (uint32_t)index + 1;
    reader->defaults = read_names(rest, reader->arena);
}

static Str glob_of_service(const Reader *reader, Pattern pattern, Str text) {
    if (!reader->is_for_gitlab && !str_contains(text, "\\["))
        return str_replace(reader->arena, pattern.glob, "[", "\\[");
    if (reader->is_for_gitlab && pattern.anchored && !str_starts(str_from(text, pattern.negated), "/"))
        return str_of(arena_printf(reader->arena, "**/%.*s", STR_ARG(pattern.glob)));
    return pattern.glob;
}

/* GitHub has no ranges in brackets and no "!". On GitLab, only a slash at the start anchors a pattern. */
static void add_rule(Reader *reader, Str line) {
    Str text = next_field(&line);
    Pattern pattern;
    if (!pattern_parse(&pattern, str_is(text, "/") ? str_of("*") : text) ||
        (pattern.negated && !reader->is_for_gitlab))
        return;
    pattern.glob = glob_of_service(reader, pattern, text);
    StringList names = read_names(line, reader->arena);
    array_push(reader->arena, reader->owners.patterns, pattern);
    array_push(reader->arena, reader->owners.rules,
               (OwnerRule){names.count ? names : reader->defaults, reader->section, str_ends(text, "/*")});
}

CodeOwners owners_parse(Str text, bool is_for_gitlab, Arena *arena) {
    Reader reader = {.is_for_gitlab = is_for_gitlab, .arena = arena};
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(line);
        Str heading = is_for_gitlab ? take_heading(&line) : str_of("");
        if (heading.size)
            start_section(&reader, heading, line);
        else
            add_rule(&reader, line);
    }
    reader.owners.section_count = reader.sections.count + 1;
    patterns_index(&reader.owners.patterns, arena);
    return reader.owners;
}

static bool has_heading(Str text) {
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(line);
        if (take_heading(&line).size)
            return true;
    }
    return false;
}

static bool read_text(Str *out, const Snapshot *snapshot, const char *path, bool may_read_disk,
                      Arena *arena) {
    const SnapshotEntry *entry = snapshot_find(snapshot, snapshot_follow_links(snapshot, path, arena));
    FileContents contents;
    bool is_read = entry && entry->kind == ENTRY_FILE
                       ? snapshot_read(&contents, snapshot, entry, SIZE_LIMIT, arena, &(Error){0})
                       : may_read_disk && file_read(&contents, path_join(arena, snapshot->project->top, path),
                                                    SIZE_LIMIT, arena) == 0;
    if (is_read)
        *out = text_decode(contents.bytes, arena);
    return is_read;
}

CodeOwners owners_read(const Snapshot *snapshot, bool may_read_disk, Arena *arena) {
    static const char *const places[] = {".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS",
                                         ".gitlab/CODEOWNERS"};
    Str text, unused;
    size_t place = 0;
    while (place < COUNT(places) && !read_text(&text, snapshot, places[place], may_read_disk, arena))
        place++;
    if (place == COUNT(places))
        return (CodeOwners){0};
    bool is_for_gitlab = place > 0 && (place + 1 == COUNT(places) || has_heading(text) ||
                                       read_text(&unused, snapshot, ".gitlab-ci.yml", may_read_disk, arena));
    CodeOwners owners = owners_parse(text, is_for_gitlab, arena);
    owners.path = places[place];
    return owners;
}

typedef struct {
    const CodeOwners *owners;
    const char *path;
    size_t *latest; /* for each section: a rule plus one, or SIZE_MAX once the file is excluded */
} Lookup;

static void consider(void *context, size_t position) {
    const Lookup *lookup = context;
    const Pattern *pattern = &lookup->owners->patterns.items[position];
    const OwnerRule *rule = &lookup->owners->rules.items[position];
    if (!rule->is_shallow || pattern_matches(pattern, str_of(lookup->path), false))
        lookup->latest[rule->section] =
            pattern->negated ? SIZE_MAX : max_size(lookup->latest[rule->section], position + 1);
}

StringList owners_of(const CodeOwners *owners, const char *path, Arena *arena) {
    Lookup lookup = {owners, path, arena_new(arena, size_t, owners->section_count)};
    StringList found = {0};
    patterns_visit_selecting(&owners->patterns, path, consider, &lookup);
    for (size_t section = 0; section < owners->section_count; section++) {
        size_t latest = lookup.latest[section];
        StringList names =
            latest && latest != SIZE_MAX ? owners->rules.items[latest - 1].owners : (StringList){0};
        for (size_t i = 0; i < names.count; i++)
            if (name_index(names.items[i], found.items, found.count) == found.count)
                array_push(arena, found, names.items[i]);
    }
    return found;
}
