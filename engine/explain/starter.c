#include "engine/explain/starter.h"

#include "analyzers/languages/languages.h"
#include "base/buffer.h"
#include "base/suggest.h"

extern const char *const embedded_init_jsonc;

static const char *census(const Review *review, Arena *arena) {
    StringList ids = language_ids(arena);
    size_t *counts = arena_new(arena, size_t, ids.count + 1);
    for (size_t i = 0; i < review->files.count; i++)
        if (review->files.items[i].language)
            counts[name_index(review->files.items[i].language, ids.items, ids.count)]++;
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < ids.count; i++)
        if (counts[i])
            buffer_printf(&text, "%s%zu %s file%s", text.size ? ", " : "", counts[i], ids.items[i],
                          counts[i] == 1 ? "" : "s");
    return text.size ? buffer_str(&text).data : "no source file yet";
}

/* These names often hold what the authors did not write, but not always, so they are only offered. */
static const char *exclusions(const Review *review, Arena *arena) {
    static const char *const folders[] = {"deps", "external",  "extern", "contrib",  "dist",      "build",
                                          "out",  "generated", "gen",    "examples", "migrations"};
    Buffer text = {.arena = arena};
    for (size_t i = 0; i < COUNT(folders); i++) {
        const char *inside = arena_printf(arena, "/%s/", folders[i]);
        size_t count = 0;
        for (size_t j = 0; j < review->files.count; j++) {
            Str path = str_of(review->files.items[j].project_path);
            count += str_starts(path, inside + 1) || str_contains(path, inside);
        }
        if (count)
            buffer_printf(&text, "\n    // \"%s\", // %zu file%s: yours to review?", inside + 1, count,
                          count == 1 ? "" : "s");
    }
    buffer_add(&text, str_of(text.size ? "\n  " : ""));
    return buffer_str(&text).data;
}

Str starter_rule_file(const Review *review, Arena *arena) {
    Str text = str_replace(arena, str_of(embedded_init_jsonc), "@CENSUS@", census(review, arena));
    return str_replace(arena, text, "@EXCLUDE@", exclusions(review, arena));
}
