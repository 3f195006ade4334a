/* Likeness has two halves: the sketch of the tokens, which renaming leaves alone, and the words, which
 * a rewrite tends to keep. */
#include "search/like.h"

#include <math.h>

#include "base/hash.h"
#include "base/map.h"
#include "search/rank.h"

#define SHAPE_SHARE 0.6
#define LEAST_LIKENESS 0.1

enum { MOST_WORDS = 200 };

static bool is_closer(const Hit *hit, const Hit *best, uint32_t line) {
    bool is_named_there = hit->facts.line == line;
    if (is_named_there != (best->facts.line == line))
        return is_named_there;
    /* Of several that are named on one line, the outer one is meant. */
    return (hit->facts.text.end - hit->facts.text.start < best->facts.text.end - best->facts.text.start) !=
           is_named_there;
}

bool hit_at(Hit *out, Index *index, const char *path, uint32_t line, Arena *arena, Error *err) {
    HitList found = {0};
    Hit hit;
    bool has_symbols = false;
    sqlite3_stmt *rows =
        store_query(&index->store, SELECT_HITS "WHERE file = (SELECT id FROM files WHERE path = ?)",
                    VALUES(TEXT(str_of(path))));
    for (; index_next_hit(&hit, index, rows); has_symbols = true)
        if (hit.facts.text_line <= line && line <= hit.facts.end_line &&
            (!found.count || is_closer(&hit, &array_last(found), line)))
            hit_keep(&found, hit, arena);
    if (found.count)
        *out = array_last(found);
    else if (has_symbols)
        error_set(err, "%s:%u is in no function or class. Search for file:%s to list them.", path, line,
                  path);
    else
        error_set(
            err, "%s is not among the project's source files, or holds no function or class. Check the path.",
            path);
    return found.count > 0;
}

static StringList words_of_symbol(Index *index, int64_t id, Arena *arena) {
    StringList words = {0};
    Map seen = {.arena = arena};
    sqlite3_stmt *row = store_query(&index->store, "SELECT name || body || doc FROM words WHERE rowid = ?",
                                    VALUES(NUMBER(id)));
    Str rest = store_next(&index->store, row) ? column_bytes(row, 0) : str_of(""), word;
    while (words.count < MOST_WORDS && str_split(&rest, ' ', &word))
        if ((*map_at(&seen, hash_str(word)))++ == 0)
            array_push(arena, words, str_copy(arena, word));
    return words;
}

static double shared_shape(const SymbolFacts *a, const SymbolFacts *b) {
    size_t same = 0;
    for (size_t i = 0; b->has_sketch && i < SKETCH_SIZE; i++)
        same += a->sketch[i] == b->sketch[i];
    return (double)same / SKETCH_SIZE;
}

static bool is_apart(const Hit *a, const Hit *b) {
    return a->facts.text.end <= b->facts.text.start || b->facts.text.end <= a->facts.text.start ||
           strcmp(a->path, b->path) != 0;
}

HitList hits_like(Index *index, const Hit *model, const Query *query, Arena *arena) {
    Ranking ranking = rank_words(index, words_of_symbol(index, model->id, arena), false, arena);
    const Candidate *own = ranking_find(&ranking, model->id);
    double shape_share = model->facts.has_sketch ? SHAPE_SHARE : 0;
    HitList hits = {0};
    Hit hit;
    for (sqlite3_stmt *rows = store_query(&index->store, SELECT_HITS, NULL);
         index_next_hit(&hit, index, rows);) {
        const Candidate *other = own ? ranking_find(&ranking, hit.id) : NULL;
        hit.score = shape_share * shared_shape(&model->facts, &hit.facts) +
                    (1 - shape_share) * (other ? fmin(other->weight / own->weight, 1) : 0);
        if (hit.score >= LEAST_LIKENESS && hit.facts.is_class == model->facts.is_class &&
            is_apart(model, &hit) && query_admits(query, &hit))
            hit_keep(&hits, hit, arena);
    }
    return hits;
}
