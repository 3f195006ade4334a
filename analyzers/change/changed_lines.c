/* Each line of the base is claimed once by a line of the head with the same text: first within its own
 * file, by code that is known to be old before any other, and then from any file that lost it.
 * What is left on both sides may be the same code in another layout. */
#include "analyzers/change/changed_lines.h"

#include <stdlib.h>

#include "analyzers/change/lost_names.h"
#include "analyzers/change/reformatting.h"
#include "base/encoding.h"
#include "base/hash.h"

enum { TEXT_LIMIT = 32 << 20 };

typedef struct {
    Map own, anywhere; /* how many lines of the base are left, by path and text and by text alone */
    Arena *arena;
    TextLines lines;
} Pool;

static int compare_with_token_line(const void *line, const void *item) {
    return compare_sizes(*(const uint32_t *)line, ((const TokenLine *)item)->line);
}

size_t token_line_index(const Facts *facts, uint32_t line) {
    size_t count = facts->token_lines.count;
    const TokenLine *found =
        count ? bsearch(&line, facts->token_lines.items, count, sizeof(TokenLine), compare_with_token_line)
              : NULL;
    return found ? (size_t)(found - facts->token_lines.items) : count;
}

static bool has_new_words(const ReviewFile *file, uint32_t line) {
    return line >= 1 && line <= file->change.new_text.count && file->change.new_words[line - 1];
}

bool line_has_new_code(const ReviewFile *file, uint32_t line) {
    size_t index = token_line_index(file->facts, line);
    if (!file->change.edited || index == file->facts->token_lines.count)
        return has_new_words(file, line);
    /* A short line beside an edit is too little for its tokens to be traced, but its text is still there. */
    return file->change.edited[index] &&
           (line > file->change.new_text.count || file->change.new_text.items[line - 1]);
}

static bool read_lines(TextLines *out, const Snapshot *snapshot, const char *path, Arena *arena, Error *err) {
    const SnapshotEntry *entry = snapshot_find(snapshot, path);
    FileContents contents = {{"", 0}, 0};
    Error cause;
    bool ok = !entry || entry->kind != ENTRY_FILE ||
              snapshot_read(&contents, snapshot, entry, TEXT_LIMIT, arena, &cause) || !entry->blob ||
              fail(err, "cannot read %s from Git: %s.", path, cause.message);
    Str rest = text_is_binary(contents.bytes) ? str_of("") : text_decode(contents.bytes, arena);
    const char *end = rest.data + rest.size;
    for (Str line; str_split(&rest, '\n', &line);) {
        Str code = str_trim(line);
        Str unindented = code.size ? str_from(line, (size_t)(code.data - line.data)) : line;
        array_push(arena, *out, (TextLine){line.data, end, hash_str(unindented)});
    }
    return ok;
}

static bool pool_file(Pool *pool, const Snapshot *base, const char *path, Error *err) {
    size_t first = pool->lines.count;
    uint64_t file = hash_str(str_of(path));
    bool ok = read_lines(&pool->lines, base, path, pool->arena, err);
    for (size_t i = first; i < pool->lines.count; i++) {
        ++*map_at(&pool->own, hash_mix(file, pool->lines.items[i].hash));
        ++*map_at(&pool->anywhere, pool->lines.items[i].hash);
    }
    return ok;
}

static bool fill_pool(Pool *pool, const Review *head, const Change *change, const Snapshot *base,
                      Error *err) {
    for (size_t i = 0; i < head->files.count; i++)
        if (head->files.items[i].change.is_touched &&
            !pool_file(pool, base, head->files.items[i].project_path, err))
            return false;
    for (size_t i = 0; i < base->entries.count; i++) {
        const char *path = base->entries.items[i].path;
        if (!snapshot_find(&change->head, path) && !pool_file(pool, base, path, err))
            return false;
    }
    return true;
}

static bool take(Map *counts, uint64_t key) {
    return map_get(counts, key) && (*map_at(counts, key))--;
}

static void claim_own(Pool *pool, const ReviewFile *file, TextLines lines, bool *is_claimed) {
    uint64_t path = hash_str(str_of(file->project_path));
    for (int takes_edited = 0; takes_edited <= 1; takes_edited++)
        for (uint32_t i = 0; i < lines.count; i++)
            if (!is_claimed[i] && (takes_edited || !line_has_new_code(file, i + 1)))
                is_claimed[i] = take(&pool->own, hash_mix(path, lines.items[i].hash)) &&
                                take(&pool->anywhere, lines.items[i].hash);
}

static void claim(Pool *pool, Review *head, const TextLines *lines) {
    bool **claimed = arena_new(pool->arena, bool *, head->files.count);
    for (size_t i = 0; i < head->files.count; i++) {
        claimed[i] = arena_new(pool->arena, bool, lines[i].count);
        claim_own(pool, &head->files.items[i], lines[i], claimed[i]);
    }
    for (size_t i = 0; i < head->files.count; i++) {
        FileChange *change = &head->files.items[i].change;
        for (size_t j = 0; j < lines[i].count; j++) {
            change->new_text.items[j] &= !claimed[i][j] && !take(&pool->anywhere, lines[i].items[j].hash);
            change->new_words[j] &= change->new_text.items[j];
        }
    }
    for (int round = 0; round < 2; round++) {
        FormerText former = former_text_open(pool->lines, &pool->anywhere);
        for (size_t i = 0; i < head->files.count; i++)
            former_text_claim(&former, lines[i], head->files.items[i].change.new_words,
                              head->files.items[i].language);
    }
}

static void find_lost_names(ReviewFile *file, TextLines lines, const Change *change, Arena *arena) {
    Arena scratch = {0};
    TextLines before = {0};
    Error unread; /* The pool reads the same file, and reports that. */
    if (lines.count && change->bases.count == 1 &&
        read_lines(&before, change->bases.items, file->project_path, &scratch, &unread))
        file->change.lost_name = lost_names_find(before, lines, arena);
    arena_free(&scratch);
}

bool changed_lines_find(Review *head, const Change *change, Arena *arena, Error *err) {
    Arena scratch = {0};
    TextLines *lines = arena_new(&scratch, TextLines, head->files.count);
    bool ok = true;
    for (size_t i = 0; ok && i < head->files.count; i++) {
        ReviewFile *file = &head->files.items[i];
        ok = !file->change.is_touched ||
             read_lines(&lines[i], &change->head, file->project_path, &scratch, err);
        if (head->tool_findings.count)
            find_lost_names(file, lines[i], change, arena);
        for (size_t j = 0; j < lines[i].count; j++)
            array_push(arena, file->change.new_text, true);
        if (lines[i].count)
            file->change.new_words =
                arena_copy(arena, file->change.new_text.items, lines[i].count * sizeof(bool));
    }
    for (size_t i = 0; ok && i < change->bases.count; i++) {
        Pool pool = {{.arena = &scratch}, {.arena = &scratch}, &scratch};
        ok = fill_pool(&pool, head, change, &change->bases.items[i], err);
        claim(&pool, head, lines);
    }
    arena_free(&scratch);
    return ok;
}
