/* Looks a path up in a list of patterns. A path can match a pattern only if it contains each stretch of the
 * pattern's literal text. So the index files each pattern in a trie under its rarest stretch, and a lookup
 * walks the trie from each byte of the path. */
#include "base/hash.h"
#include "base/map.h"
#include "base/pattern.h"

/* Below this many patterns, trying each is quicker. */
enum { LEAST_INDEXED = 32, LONGEST_KEY = 128 };

struct PatternIndex {
    Map edges;        /* from a node and a byte to the next node; the root is node 0 */
    IndexList last;   /* for each node, the position plus one of the last pattern that is filed there */
    uint32_t *next;   /* for each pattern, likewise the one before it at its node */
    size_t count;     /* of the patterns that are filed */
    bool starts[256]; /* whether the root has an edge for the byte */
};

static unsigned char folded(char c) {
    return (unsigned char)(is_upper(c) ? c - 'A' + 'a' : c);
}

static uint64_t edge_key(uint32_t node, char c) {
    return hash_mix(node, folded(c));
}

/* How many bytes the wildcard or the escape at the start of `glob` takes. A class is taken to end at the last
 * bracket, which is never too early. */
static size_t wildcard_size(Str glob) {
    if (glob.data[0] == '[')
        return max_size(glob.size - str_after_last(glob, ']').size, 1);
    return glob.data[0] == '\\' ? min_size(glob.size, 2) : 1;
}

/* Moves the next stretch of literal text from `*glob` to `*out`. A slash that starts it or ends the pattern
 * is left off, since the path need not have it. */
static bool next_literal(Str *glob, Str *out) {
    while (glob->size && is_among(glob->data[0], "*?[\\/"))
        *glob = str_from(*glob, wildcard_size(*glob));
    size_t size = 0;
    while (size < min_size(glob->size, LONGEST_KEY) && !is_among(glob->data[size], "*?[\\"))
        size++;
    *out = str_slice(*glob, 0, size - (size == glob->size && str_ends(*glob, "/")));
    *glob = str_from(*glob, size);
    return size > 0;
}

/* Empty for a pattern without literal text. */
static Str rarest_literal(Str glob, const Map *uses) {
    Str best = {0};
    uint32_t fewest = UINT32_MAX;
    for (Str literal; next_literal(&glob, &literal);) {
        uint32_t count = map_get(uses, hash_str(literal));
        if (count < fewest || (count == fewest && literal.size > best.size)) {
            fewest = count;
            best = literal;
        }
    }
    return best;
}

static void file_pattern(PatternIndex *index, uint32_t position, Str key, Arena *arena) {
    uint32_t node = 0;
    if (key.size)
        index->starts[folded(key.data[0])] = true;
    for (size_t i = 0; i < key.size; i++) {
        uint32_t *child = map_at(&index->edges, edge_key(node, key.data[i]));
        if (*child == 0) {
            *child = (uint32_t)index->last.count;
            array_push(arena, index->last, 0);
        }
        node = *child;
    }
    index->next[position] = index->last.items[node];
    index->last.items[node] = position + 1;
}

void patterns_index(PatternList *list, Arena *arena) {
    if (list->count < LEAST_INDEXED)
        return;
    Arena scratch = {0};
    Map uses = {.arena = &scratch};
    for (size_t i = 0; i < list->count; i++)
        for (Str glob = list->items[i].glob, literal; next_literal(&glob, &literal);)
            ++*map_at(&uses, hash_str(literal));
    PatternIndex *index = arena_new(arena, PatternIndex, 1);
    index->edges.arena = arena;
    index->next = arena_new(arena, uint32_t, list->count);
    index->count = list->count;
    array_push(arena, index->last, 0);
    for (uint32_t i = 0; i < list->count; i++)
        file_pattern(index, i, rarest_literal(list->items[i].glob, &uses), arena);
    list->index = index;
    arena_free(&scratch);
}

typedef struct {
    const PatternList *list;
    Str path;
    bool is_folder;
    PatternVisitor *visit; /* NULL if only the last match is wanted */
    void *context;
    size_t latest; /* without a visitor, the position plus one of the last match so far */
} Lookup;

static void try_pattern(Lookup *lookup, size_t position) {
    if (!pattern_matches(&lookup->list->items[position], lookup->path, lookup->is_folder))
        return;
    if (lookup->visit)
        lookup->visit(lookup->context, position);
    else
        lookup->latest = position + 1;
}

static void try_node(Lookup *lookup, uint32_t node) {
    const PatternIndex *index = lookup->list->index;
    for (uint32_t link = index->last.items[node]; link > lookup->latest; link = index->next[link - 1])
        try_pattern(lookup, link - 1);
}

static void walk_trie(Lookup *lookup, Str text) {
    uint32_t node = 0;
    for (size_t i = 0; i < text.size; i++) {
        node = map_get(&lookup->list->index->edges, edge_key(node, text.data[i]));
        if (node == 0)
            return;
        try_node(lookup, node);
    }
}

static void look_up(Lookup *lookup) {
    const PatternIndex *index = lookup->list->index;
    size_t filed = index ? index->count : 0;
    for (size_t end = lookup->list->count; end > max_size(filed, lookup->latest); end--)
        try_pattern(lookup, end - 1);
    if (!index)
        return;
    try_node(lookup, 0);
    for (size_t start = 0; start < lookup->path.size; start++)
        if (index->starts[folded(lookup->path.data[start])])
            walk_trie(lookup, str_from(lookup->path, start));
}

void patterns_visit_matches(const PatternList *list, Str path, bool is_folder, PatternVisitor *visit,
                            void *context) {
    look_up(&(Lookup){list, path, is_folder, visit, context});
}

void patterns_visit_selecting(const PatternList *list, const char *path, PatternVisitor *visit,
                              void *context) {
    for (const char *end = path; list->count && *end; end += *end == '/') {
        end = strchrnul(end, '/');
        patterns_visit_matches(list, (Str){path, (size_t)(end - path)}, *end == '/', visit, context);
    }
}

typedef struct {
    IndexList positions;
    Arena *arena;
} Matches;

static void add_match(void *context, size_t position) {
    Matches *matches = context;
    array_push(matches->arena, matches->positions, (uint32_t)position);
}

static int compare_positions(const void *left, const void *right) {
    return compare_sizes(*(const uint32_t *)left, *(const uint32_t *)right);
}

IndexList patterns_all_matches(const PatternList *list, Str path, bool is_folder, Arena *arena) {
    Matches matches = {.arena = arena};
    patterns_visit_matches(list, path, is_folder, add_match, &matches);
    IndexList all = matches.positions;
    array_sort(all, compare_positions);
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++)
        if (kept == 0 || all.items[kept - 1] != all.items[i])
            all.items[kept++] = all.items[i];
    all.count = kept;
    return all;
}

const Pattern *patterns_last_match(const PatternList *list, Str path, bool is_folder) {
    Lookup lookup = {list, path, is_folder};
    look_up(&lookup);
    return lookup.latest ? &list->items[lookup.latest - 1] : NULL;
}

size_t patterns_select(const PatternList *list, const char *path) {
    const Pattern *latest = NULL;
    size_t selected = 0, depth = 0;
    for (const char *end = path; list->count && *end; end += *end == '/') {
        end = strchrnul(end, '/');
        depth++;
        const Pattern *match = patterns_last_match(list, (Str){path, (size_t)(end - path)}, *end == '/');
        if (match && (!latest || match >= latest)) {
            latest = match;
            selected = match->negated ? 0 : depth;
        }
    }
    return selected;
}
