#include "sources/attributes.h"

#include "base/encoding.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/pattern.h"

enum { SIZE_LIMIT = 100 * 1024 * 1024 }; /* Git's own */
enum { GENERATED, VENDORED, FILTER, ATTRIBUTE_COUNT };

/* What one line, or one macro, says. */
typedef struct {
    bool is_given[ATTRIBUTE_COUNT];
    Attribute values[ATTRIBUTE_COUNT];
} Effect;

typedef struct {
    Map macro_numbers; /* from the hash of a name to an index plus one */
    Array(Effect) macros;
    Arena *arena;
} Reader;

/* Takes the next word off `*line`. A pattern with spaces is in double quotes. */
static Str next_word(Str *line) {
    *line = str_trim(*line);
    bool is_quoted = str_starts(*line, "\"");
    size_t end = is_quoted;
    while (end < line->size && (is_quoted ? line->data[end] != '"' : !is_space(line->data[end])))
        end++;
    Str word = str_slice(*line, is_quoted, end);
    *line = str_from(*line, min_size(end + 1, line->size));
    return word;
}

static void overlay(Effect *effect, Effect later) {
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        effect->is_given[i] |= later.is_given[i];
        effect->values[i] = later.is_given[i] ? later.values[i] : effect->values[i];
    }
}

static Effect effect_of_word(const Reader *reader, Str word) {
    static const char *const names[ATTRIBUTE_COUNT] = {"linguist-generated", "linguist-vendored", "filter"};
    uint32_t macro = map_get(&reader->macro_numbers, hash_str(word));
    if (macro)
        return reader->macros.items[macro - 1];
    bool is_negated = str_starts(word, "-"), is_reset = str_starts(word, "!");
    Str value = str_from(word, is_negated || is_reset), key = {"", 0};
    str_split(&value, '=', &key);
    Attribute said = is_negated || str_is(value, "false") ? ATTRIBUTE_UNSET : ATTRIBUTE_SET;
    Effect effect = {0};
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++) {
        effect.is_given[i] = str_is(key, names[i]);
        effect.values[i] = is_reset ? ATTRIBUTE_UNSPECIFIED : said;
    }
    return effect;
}

static Effect effect_of(const Reader *reader, Str words) {
    Effect effect = {0};
    for (Str word = next_word(&words); word.size; word = next_word(&words))
        overlay(&effect, effect_of_word(reader, word));
    return effect;
}

static void read_macros(Reader *reader, Str text) {
    for (Str line; str_split(&text, '\n', &line);) {
        Str name = next_word(&line);
        if (!str_starts(name, "[attr]"))
            continue;
        Effect effect = effect_of(reader, line);
        array_push(reader->arena, reader->macros, effect);
        *map_at(&reader->macro_numbers, hash_str(str_from(name, strlen("[attr]")))) =
            (uint32_t)reader->macros.count;
    }
}

static void affect(SnapshotEntry *entry, Effect effect) {
    Attribute *fields[ATTRIBUTE_COUNT] = {&entry->generated, &entry->vendored, &entry->filter};
    for (size_t i = 0; i < ATTRIBUTE_COUNT; i++)
        *fields[i] = effect.is_given[i] ? effect.values[i] : *fields[i];
}

/* `folder` is empty, or ends in a slash. */
static void apply_file(Snapshot *target, const Reader *reader, const char *folder, Str text) {
    PatternList patterns = {0};
    Array(Effect) effects = {0};
    for (Str line; str_split(&text, '\n', &line);) {
        Str glob = next_word(&line);
        Effect effect = effect_of(reader, line);
        Pattern pattern;
        if (!memchr(effect.is_given, true, sizeof effect.is_given) || str_starts(glob, "[attr]") ||
            !pattern_parse(&pattern, glob))
            continue;
        array_push(reader->arena, patterns, pattern);
        array_push(reader->arena, effects, effect);
    }
    patterns_index(&patterns, reader->arena);
    for (size_t i = snapshot_first_from(target, folder);
         effects.count && i < target->entries.count &&
         str_starts(str_of(target->entries.items[i].path), folder);
         i++) {
        SnapshotEntry *entry = &target->entries.items[i];
        IndexList lines =
            patterns_all_matches(&patterns, str_of(entry->path + strlen(folder)), false, reader->arena);
        for (size_t j = 0; j < lines.count; j++)
            affect(entry, effects.items[lines.items[j]]);
    }
}

static int compare_depths(const void *left, const void *right) {
    const SnapshotEntry *a = left, *b = right;
    return compare_sizes(strlen(a->path), strlen(b->path));
}

void attributes_apply(Snapshot *target, const Snapshot *source, Arena *arena) {
    Reader reader = {{.arena = arena}, .arena = arena};
    Array(SnapshotEntry) files = {0};
    for (size_t i = 0; i < source->entries.count; i++)
        if (source->entries.items[i].kind == ENTRY_FILE &&
            strcmp(path_name(source->entries.items[i].path), ".gitattributes") == 0)
            array_push(arena, files, source->entries.items[i]);
    array_sort(files, compare_depths); /* The nearer file has the last word. */
    for (size_t i = 0; i < target->entries.count; i++)
        affect(&target->entries.items[i], (Effect){{true, true, true}});
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path,
                   *folder = str_copy(arena, (Str){path, (size_t)(path_name(path) - path)});
        FileContents contents;
        Error unread;
        if (!snapshot_read(&contents, source, &files.items[i], SIZE_LIMIT, arena, &unread))
            continue;
        Str text = text_decode(contents.bytes, arena);
        if (!*folder)
            read_macros(&reader, text);
        apply_file(target, &reader, folder, text);
    }
}
