#include "analyzers/change/lineage.h"

#include "base/hash.h"
#include "base/map.h"
#include "model/token_code.h"

static uint64_t path_key(const ReviewFile *file) {
    return hash_str(str_of(file->project_path));
}

/* Sets each file's `before`, and returns for each of the base's whether it is there unchanged. */
static bool *pair_files(const Lineage *lineage, Arena *arena) {
    const Review *base = lineage->base, *head = lineage->head;
    bool *is_kept = arena_new(arena, bool, base->files.count),
         *is_paired = arena_new(arena, bool, base->files.count);
    Map by_path = {.arena = arena}, gone_by_content = {.arena = arena};
    for (uint32_t i = 0; i < base->files.count; i++)
        *map_at(&by_path, path_key(&base->files.items[i])) = i + 1;
    for (size_t i = 0; i < head->files.count; i++) {
        uint32_t before = lineage->files[i].before = map_get(&by_path, path_key(&head->files.items[i])) - 1;
        if (before == NO_INDEX)
            continue;
        is_paired[before] = true;
        is_kept[before] = base->files.items[before].content == head->files.items[i].content;
    }
    for (uint32_t i = 0; i < base->files.count; i++)
        if (!is_paired[i])
            *map_at(&gone_by_content, base->files.items[i].content) = i + 1;
    for (size_t i = 0; i < head->files.count; i++) {
        if (lineage->files[i].before != NO_INDEX)
            continue;
        uint32_t *gone = map_at(&gone_by_content, head->files.items[i].content);
        lineage->files[i].before = *gone - 1;
        *gone = 0;
    }
    return is_kept;
}

LineFate lineage_line(const Lineage *lineage, uint32_t file, size_t token_line) {
    const Facts *facts = lineage->head->files.items[file].facts;
    LineFate fate = LINE_SAME;
    uint32_t begin = facts->token_lines.items[token_line].first_token,
             end = facts_line_end(facts, token_line);
    for (uint32_t at = begin; at < end; at++) {
        Origin origin = lineage->files[file].origins[at];
        TokenCode now = facts->tokens.items[at];
        /* A formatter adds commas and semicolons at the ends of lines. */
        if (origin.file == NO_INDEX && (code_class(now) != CODE_CLOSER || at == begin))
            return LINE_EDITED;
        if (origin.file == NO_INDEX ||
            code_spelling(now) ==
                code_spelling(lineage->base->files.items[origin.file].facts->tokens.items[origin.token]))
            continue;
        if (!code_is_name(now))
            return LINE_EDITED;
        fate = LINE_RENAMED;
    }
    return fate;
}

/* The inert lines of the base's touched files, by hash: how many are left, and one file that had them. */
typedef struct {
    Map counts, files;
} InertPool;

static void find_ancestor(const Lineage *lineage, uint32_t file, InertPool *pool, Arena *scratch) {
    const Facts *facts = lineage->head->files.items[file].facts;
    FileLineage *own = &lineage->files[file];
    IndexList sources = {0};
    for (size_t i = 0; i < facts->inert_lines.count; i++) {
        uint32_t *count = map_at(&pool->counts, facts->inert_lines.items[i].hash);
        own->added_inert += *count == 0;
        if (*count)
            array_push(scratch, sources, map_get(&pool->files, facts->inert_lines.items[i].hash));
        *count -= *count > 0;
    }
    for (size_t i = 0; i < facts->token_lines.count; i++)
        if (lineage_line(lineage, file, i) != LINE_EDITED)
            array_push(scratch, sources, own->origins[facts->token_lines.items[i].first_token].file);
    Map votes = {.arena = scratch};
    for (size_t i = 0; i < sources.count; i++)
        if (++*map_at(&votes, sources.items[i]) * 2 > facts->file.lines.code)
            own->ancestor = sources.items[i];
}

static void find_ancestors(const Lineage *lineage, Arena *scratch) {
    InertPool pool = {{.arena = scratch}, {.arena = scratch}};
    for (uint32_t file = 0; file < lineage->base->files.count; file++) {
        const Facts *facts = lineage->base->files.items[file].facts;
        for (size_t i = 0; lineage->claimed[file] && i < facts->inert_lines.count; i++) {
            ++*map_at(&pool.counts, facts->inert_lines.items[i].hash);
            *map_at(&pool.files, facts->inert_lines.items[i].hash) = file;
        }
    }
    for (uint32_t file = 0; file < lineage->head->files.count; file++) {
        lineage->files[file].ancestor = NO_INDEX;
        if (lineage->files[file].origins)
            find_ancestor(lineage, file, &pool, scratch);
    }
}

Lineage lineage_trace(const Review *base, const Review *head, Arena *arena) {
    Lineage lineage = {base, head, arena_new(arena, FileLineage, head->files.count),
                       arena_new(arena, uint8_t *, base->files.count)};
    const bool *is_kept = pair_files(&lineage, arena);
    for (size_t i = 0; i < base->files.count; i++)
        if (!is_kept[i])
            lineage.claimed[i] = arena_new(arena, uint8_t, base->files.items[i].facts->tokens.count + 1);
    for (size_t i = 0; i < head->files.count; i++) {
        size_t size = (head->files.items[i].facts->tokens.count + 1) * sizeof(Origin);
        if (lineage.files[i].before == NO_INDEX || !is_kept[lineage.files[i].before])
            lineage.files[i].origins = memset(arena_take(arena, size), 0xFF, size);
    }
    Arena scratch = {0};
    lineage_tile(&lineage, &scratch);
    find_ancestors(&lineage, &scratch);
    arena_free(&scratch);
    return lineage;
}
