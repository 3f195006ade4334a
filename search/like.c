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

static size_t distance_to(const Hit *hit, const SearchRequest *request) {
    size_t lines = max_size(hit->facts.line, request->line) - min_size(hit->facts.line, request->line);
    return lines + (hit->facts.text_hash == request->content ? 0 : UINT32_MAX);
}

static bool fits_better(const Hit *hit, const Hit *best, const SearchRequest *request) {
    if (request->name)
        return strcmp(hit->qualified_name, request->name) == 0 &&
               (!best || distance_to(hit, request) < distance_to(best, request));
    return hit->facts.text_line <= request->line && request->line <= hit->facts.end_line &&
           (!best || is_closer(hit, best, request->line));
}

static bool holds(const Hit *outer, const Hit *inner) {
    return outer != inner && outer->facts.text.start <= inner->facts.text.start &&
           inner->facts.text.end <= outer->facts.text.end;
}

static void look_around(Hit *hit, HitList all) {
    for (Hit *other = all.items; other != array_end(all); other++) {
        if (!holds(other, hit))
            continue;
        hit->is_in_class |= other->facts.is_class;
        if (!other->facts.is_class && (!hit->outer || holds(other, hit->outer)))
            hit->outer = other;
    }
}

bool hit_at(Hit *out, Index *index, const SearchRequest *request, Arena *arena, Error *err) {
    const char *path = request->path;
    HitList all = {0};
    Hit *best = NULL;
    sqlite3_stmt *rows =
        store_query(&index->store, SELECT_HITS "WHERE file = (SELECT id FROM files WHERE path = ?)",
                    VALUES(TEXT(str_of(path))));
    for (Hit hit; index_next_hit(&hit, index, rows);)
        hit_keep(&all, hit, arena);
    for (Hit *hit = all.items; hit != array_end(all); hit++)
        best = fits_better(hit, best, request) ? hit : best;
    if (!best && request->name)
        return fail(err, "%s has no %s. If the file has changed, search again.", path, request->name);
    if (!best && all.count)
        return fail(err, "%s:%u is in no function or class. Search for file:%s to list them.", path,
                    request->line, path);
    if (!best)
        return fail(
            err, "%s is not among the project's source files, or holds no function or class. Check the path.",
            path);
    look_around(best, all);
    if (best->outer)
        look_around(best->outer, all);
    *out = *best;
    return true;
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
