/* Lines are aligned by their longest common subsequence, where renaming and other literals make no
 * difference. What lies between two aligned rows is paired from the top. */
#include "engine/explain/alignment.h"

#include "analyzers/similar/likeness.h"
#include "base/hash.h"

/* Past this many lines on a side, the table would be too large, and all are paired from the top. */
enum { MOST_ALIGNED = 4000 };

typedef struct {
    RowSide side;
    uint64_t key;
} Line;

typedef Array(Line) LineList;

typedef struct {
    LineList left, right;
    size_t next_left, next_right; /* the first lines that are in no row yet */
    RowList rows;
    Arena *arena;
} Aligner;

/* `*next` is the first of Facts.token_lines that is not before the line. */
static uint64_t key_of(const Facts *facts, RowSide side, size_t *next) {
    while (*next < facts->token_lines.count && facts->token_lines.items[*next].line < side.line)
        ++*next;
    if (*next == facts->token_lines.count || facts->token_lines.items[*next].line != side.line)
        return hash_str(str_trim(side.text));
    uint64_t key = 0;
    for (uint32_t at = facts->token_lines.items[*next].first_token; at < facts_line_end(facts, *next); at++)
        if (code_class(facts->tokens.items[at]) != CODE_CLOSER)
            key = hash_mix(key, code_essence(facts->tokens.items[at]));
    return key;
}

static LineList list_lines(Listing listing, Arena *arena) {
    LineList lines = {0};
    size_t next = 0;
    for (RowSide side = {.line = listing.first_line}; str_split(&listing.source, '\n', &side.text);
         side.line++) {
        side.text.size -= str_ends(side.text, "\r");
        array_push(arena, lines, (Line){side, key_of(listing.facts, side, &next)});
    }
    return lines;
}

static RowMark mark_of(const Line *left, const Line *right) {
    if (!left || !right)
        return left ? ROW_ONLY_LEFT : ROW_ONLY_RIGHT;
    if (str_equal(str_trim(left->side.text), str_trim(right->side.text)))
        return ROW_SAME;
    return left->key == right->key ? ROW_RENAMED : ROW_CHANGED;
}

static void add_rows_until(Aligner *aligner, size_t left_end, size_t right_end) {
    while (aligner->next_left < left_end || aligner->next_right < right_end) {
        const Line *left = aligner->next_left < left_end ? &aligner->left.items[aligner->next_left++] : NULL;
        const Line *right =
            aligner->next_right < right_end ? &aligner->right.items[aligner->next_right++] : NULL;
        RowSide none = {0, str_of("")};
        array_push(aligner->arena, aligner->rows,
                   (Row){mark_of(left, right), left ? left->side : none, right ? right->side : none});
    }
}

/* Of lines that look alike, the one with the very same text is the better match. */
static uint16_t worth(const Line *left, const Line *right) {
    if (left->key != right->key)
        return 0;
    return mark_of(left, right) == ROW_SAME ? 3 : 2;
}

/* For each pair of positions, the worth of the best alignment of all that follows. */
static const uint16_t *tabulate(const Aligner *aligner) {
    size_t width = aligner->right.count + 1;
    uint16_t *table = arena_new(aligner->arena, uint16_t, (aligner->left.count + 1) * width);
    for (size_t i = aligner->left.count; i-- > 0;) {
        for (size_t j = aligner->right.count; j-- > 0;) {
            uint16_t *cell = &table[i * width + j];
            size_t paired =
                (size_t)cell[width + 1] + worth(&aligner->left.items[i], &aligner->right.items[j]);
            *cell = (uint16_t)max_size(paired, max_size(cell[1], cell[width]));
        }
    }
    return table;
}

static void add_aligned_rows(Aligner *aligner) {
    const uint16_t *table = tabulate(aligner);
    size_t width = aligner->right.count + 1;
    for (size_t i = 0, j = 0; i < aligner->left.count && j < aligner->right.count;) {
        const uint16_t *cell = &table[i * width + j];
        uint16_t gain = worth(&aligner->left.items[i], &aligner->right.items[j]);
        if (gain && *cell == cell[width + 1] + gain) {
            add_rows_until(aligner, i, j);
            add_rows_until(aligner, ++i, ++j);
        } else if (*cell == cell[width]) {
            i++;
        } else {
            j++;
        }
    }
}

RowList align_listings(Listing left, Listing right, Arena *arena) {
    Aligner aligner = {list_lines(left, arena), list_lines(right, arena), .arena = arena};
    if (max_size(aligner.left.count, aligner.right.count) <= MOST_ALIGNED)
        add_aligned_rows(&aligner);
    add_rows_until(&aligner, aligner.left.count, aligner.right.count);
    return aligner.rows;
}
