/* FTS5's own bm25() knows one length for all columns, and looks it up in a table for each row. This
 * reads each word's entries once, which gives both the symbols with all words and those with any. */
#include "search/rank.h"

#include <math.h>

#include "search/words.h"

static const float field_weights[FIELD_COUNT] = {
    [FIELD_NAME] = 6, [FIELD_PLACE] = 3, [FIELD_DOC] = 2, [FIELD_BODY] = 1};

#define SATURATION 3.0F     /* BM25's k1 */
#define LENGTH_EFFECT 0.75F /* and its b */
#define NAME_LENGTH_EFFECT 0.5F
#define TEST_SHARE 0.7F
#define CLASS_SHARE 0.7F /* it has the names of all its methods */
#define FILLER_WEIGHT 0.4F
#define ABBREVIATION_WEIGHT 0.3F
#define COMPOUND_WEIGHT 0.7F

enum { SHORTEST_ABBREVIATION = 3, LONGEST_ABBREVIATION = 6 };

typedef struct {
    float weight;
    bool counts; /* towards having all the words; these terms come first */
} Term;

typedef struct {
    const Index *index;
    Array(Term) terms;
    Buffer expression; /* with one phrase for each term */
    Ranking ranking, postings, spare;
    Arena *arena;
} Ranker;

static float length_factor(uint32_t length, double average, float effect) {
    return 1 - effect + effect * (float)length / (float)average;
}

static int add_posting(const Fts5ExtensionApi *api, Fts5Context *row, void *context) {
    Ranker *ranker = context;
    const Index *index = ranker->index;
    float counts[FIELD_COUNT] = {0};
    Fts5PhraseIter position;
    int field = -1, offset = 0, code = api->xPhraseFirst(row, 0, &position, &field, &offset);
    for (; code == SQLITE_OK && field >= 0 && field < FIELD_COUNT;
         api->xPhraseNext(row, &position, &field, &offset))
        counts[field] += field_weights[field];
    int64_t id = api->xRowid(row);
    SymbolShape shape = shape_of_id(id);
    float frequency =
        counts[FIELD_NAME] / length_factor(shape.name, index->average_name, NAME_LENGTH_EFFECT) +
        counts[FIELD_PLACE] +
        counts[FIELD_DOC] / length_factor(shape.doc, index->average_doc, LENGTH_EFFECT) +
        counts[FIELD_BODY] / length_factor(shape.body, index->average_body, LENGTH_EFFECT);
    float share = (shape.is_test ? TEST_SHARE : 1) * (shape.is_class ? CLASS_SHARE : 1);
    array_push(ranker->arena, ranker->postings.candidates,
               (Candidate){id, share * frequency / (frequency + SATURATION)});
    return code;
}

static void merge_postings(Ranker *ranker, Term term) {
    const Candidate *old = ranker->ranking.candidates.items, *postings = ranker->postings.candidates.items;
    size_t old_count = ranker->ranking.candidates.count, count = ranker->postings.candidates.count, at = 0;
    float rarity =
        (float)log(1 + (fmax(ranker->index->symbols - (double)count, 0) + 0.5) / ((double)count + 0.5));
    ranker->ranking.words += term.counts;
    if (count == 0)
        return;
    Ranking merged = ranker->spare;
    merged.candidates.count = 0;
    for (size_t i = 0; i < count; i++) {
        for (; at < old_count && old[at].id < postings[i].id; at++)
            array_push(ranker->arena, merged.candidates, old[at]);
        Candidate sum =
            at < old_count && old[at].id == postings[i].id ? old[at++] : (Candidate){postings[i].id};
        sum.weight += postings[i].weight * rarity * term.weight;
        sum.words += term.counts;
        if (sum.words)
            array_push(ranker->arena, merged.candidates, sum);
    }
    for (; at < old_count; at++)
        array_push(ranker->arena, merged.candidates, old[at]);
    merged.words = ranker->ranking.words;
    ranker->spare = ranker->ranking;
    ranker->ranking = merged;
}

/* An auxiliary function of FTS5. It is called for one row, and goes through all. */
static void weigh(const Fts5ExtensionApi *api, Fts5Context *row, sqlite3_context *result, int count,
                  sqlite3_value **values) {
    Ranker *ranker = count == 1 ? sqlite3_value_pointer(values[0], "ranker") : NULL;
    int code = ranker ? SQLITE_OK : SQLITE_ERROR;
    for (int i = 0; code == SQLITE_OK && i < api->xPhraseCount(row) && (size_t)i < ranker->terms.count; i++) {
        ranker->postings.candidates.count = 0;
        code = api->xQueryPhrase(row, i, ranker, add_posting);
        merge_postings(ranker, ranker->terms.items[i]);
    }
    if (code != SQLITE_OK)
        sqlite3_result_error_code(result, code);
}

static void register_weigh(Store *store) {
    fts5_api *api = NULL;
    sqlite3_stmt *query = store_query(store, "SELECT fts5(?)", NULL);
    if (query && sqlite3_bind_pointer(query, 1, (void *)&api, "fts5_api_ptr", NULL) == SQLITE_OK)
        store_next(store, query);
    sqlite3_reset(query);
    if (api)
        api->xCreateFunction(api, "weigh", NULL, weigh, NULL);
}

/* A word holds no quote, and between quotes nothing is syntax. */
static void add_term(Ranker *ranker, Str word, Term term) {
    buffer_printf(&ranker->expression, "%s\"%.*s\"", ranker->terms.count ? " OR " : "", STR_ARG(word));
    array_push(ranker->arena, ranker->terms, term);
}

static void add_words(Ranker *ranker, StringList words) {
    bool are_all_fillers = true;
    for (size_t i = 0; i < words.count; i++)
        are_all_fillers &= word_is_filler(str_of(words.items[i]));
    for (size_t i = 0; i < words.count; i++)
        if (are_all_fillers || !word_is_filler(str_of(words.items[i])))
            add_term(ranker, str_of(words.items[i]), (Term){1, true});
    for (size_t i = 0; !are_all_fillers && i < words.count; i++)
        if (word_is_filler(str_of(words.items[i])))
            add_term(ranker, str_of(words.items[i]), (Term){FILLER_WEIGHT});
}

/* Names cut words short and run them together: `init` for "initialise", `readline` for "read line".
 * These only add weight to a symbol that has one of the words itself. */
static void add_spellings(Ranker *ranker, StringList words) {
    for (size_t i = 0; i < words.count; i++) {
        Str word = str_of(words.items[i]);
        for (size_t size = SHORTEST_ABBREVIATION; size <= LONGEST_ABBREVIATION && size + 2 <= word.size;
             size++)
            add_term(ranker, str_slice(word, 0, size), (Term){ABBREVIATION_WEIGHT});
        if (i > 0)
            add_term(ranker, str_of(arena_printf(ranker->arena, "%s%s", words.items[i - 1], word.data)),
                     (Term){COMPOUND_WEIGHT});
    }
}

Ranking rank_words(Index *index, StringList words, bool guesses_spellings, Arena *arena) {
    Ranker ranker = {index, .expression = {.arena = arena}, .arena = arena};
    if (words.count == 0)
        return ranker.ranking;
    add_words(&ranker, words);
    if (guesses_spellings)
        add_spellings(&ranker, words);
    register_weigh(&index->store);
    sqlite3_stmt *query = store_query(&index->store, "SELECT weigh(words, ?2) FROM words(?1) LIMIT 1",
                                      VALUES(TEXT(buffer_str(&ranker.expression))));
    if (query && sqlite3_bind_pointer(query, 2, &ranker, "ranker", NULL) == SQLITE_OK)
        store_next(&index->store, query);
    sqlite3_reset(query);
    return ranker.ranking;
}

const Candidate *ranking_find(const Ranking *ranking, int64_t id) {
    size_t low = 0, high = ranking->candidates.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (ranking->candidates.items[middle].id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < ranking->candidates.count && ranking->candidates.items[low].id == id
               ? &ranking->candidates.items[low]
               : NULL;
}
