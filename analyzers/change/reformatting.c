/* Two runs of lines hold the same code if they start and end with their lines and have the same tokens. So
 * a word that was deleted counts as an edit, just as one that was added. */
#include "analyzers/change/reformatting.h"

#include "analyzers/languages/languages.h"
#include "base/hash.h"

enum { MOST_CANDIDATES = 8, EFFORT_PER_BYTE = 64, LEAST_EFFORT = 1 << 16 };

/* A run is looked up by so many of its first words, the most telling key first. */
static const unsigned key_sizes[] = {5, 2, 1};

/* Stands on a token: a word, or any other single character. It is empty at the end of the file. */
typedef struct {
    Str token;
    const char *end;
    uint32_t line, last_line; /* of this token and of the one before */
} Cursor;

typedef struct {
    uint32_t first, last;
} LineRun;

static bool is_blank(const char *at, const char *end) {
    return is_space(*at) || (*at == '\\' && at + 1 < end && (at[1] == '\n' || at[1] == '\r'));
}

static void advance(Cursor *cursor) {
    const char *at = cursor->token.data + cursor->token.size;
    cursor->last_line = cursor->line;
    for (; at < cursor->end && is_blank(at, cursor->end); at++)
        cursor->line += *at == '\n';
    size_t size = at < cursor->end;
    while (at + size < cursor->end && is_word_byte(*at) && is_word_byte(at[size]))
        size++;
    cursor->token = (Str){at, size};
}

static Cursor cursor_at(TextLines lines, uint32_t line) {
    Cursor cursor = {{lines.items[line].start, 0}, lines.items[line].end_of_file, line, line};
    advance(&cursor);
    return cursor;
}

static Cursor after(Cursor cursor) {
    advance(&cursor);
    return cursor;
}

static bool is_one_of(Cursor cursor, const char *characters) {
    return cursor.token.size == 1 && is_among(cursor.token.data[0], characters);
}

static bool starts_line(Cursor cursor) {
    return cursor.line > cursor.last_line || cursor.token.size == 0;
}

/* What a formatter adds when it wraps: a last comma, the second half of a string, a comment's leader. */
static unsigned wrapping_tokens(Cursor cursor) {
    Cursor next = after(cursor);
    if (is_one_of(cursor, ","))
        return is_one_of(next, ")]}");
    if (is_one_of(cursor, "\""))
        return is_one_of(next, "\"") && starts_line(next) ? 2 : 0;
    if (!starts_line(cursor))
        return 0;
    return is_one_of(cursor, "/") && is_one_of(next, "/") ? 2 : is_one_of(cursor, "*#");
}

/* The formatters of loose languages also wrap in parentheses, and add or remove semicolons. */
static bool skip_layout(Cursor *cursor, bool is_loose) {
    unsigned count = wrapping_tokens(*cursor);
    if (is_loose && count == 0)
        count = is_one_of(*cursor, ";") || (is_one_of(*cursor, "(") && starts_line(after(*cursor))) ||
                (is_one_of(*cursor, ")") && starts_line(*cursor));
    for (unsigned i = 0; i < count; i++)
        advance(cursor);
    return count > 0;
}

typedef struct {
    Cursor now, then;
    int depth; /* of the parentheses that only one side has */
    bool is_loose;
} Walk;

static bool step_alone(Walk *walk, Cursor *cursor) {
    int nesting = is_one_of(*cursor, "(") - is_one_of(*cursor, ")");
    if ((nesting < 0 && walk->depth == 0) || !skip_layout(cursor, walk->is_loose))
        return false;
    walk->depth += nesting;
    return true;
}

static bool step(Walk *walk) {
    bool are_quotes = walk->is_loose && is_one_of(walk->now, "'\"") && is_one_of(walk->then, "'\"");
    if (walk->now.token.size && (are_quotes || str_equal(walk->now.token, walk->then.token))) {
        advance(&walk->now);
        advance(&walk->then);
        return true;
    }
    /* What is left of a line comes before what starts the next. */
    bool is_now_first = !starts_line(walk->now) || is_one_of(walk->now, ")");
    return step_alone(walk, is_now_first ? &walk->now : &walk->then) ||
           step_alone(walk, is_now_first ? &walk->then : &walk->now);
}

/* Goes on to where both sides end a line together. False if they differ before. */
static bool walk_run(Walk *walk) {
    bool agrees = str_equal(walk->now.token, walk->then.token) || is_one_of(walk->now, "'\"(");
    do
        agrees = agrees && step(walk);
    while (agrees && !(starts_line(walk->now) && starts_line(walk->then) && walk->depth == 0));
    return agrees;
}

static size_t bytes_read(Cursor cursor, const TextLine *start) {
    return (size_t)(cursor.token.data - start->start) + cursor.token.size;
}

static uint64_t key_of(TextLines lines, uint32_t line, unsigned words) {
    enum { MOST_TOKENS = 32 };
    Cursor cursor = cursor_at(lines, line);
    uint64_t key = words;
    for (unsigned i = 0; words && cursor.token.size && i < MOST_TOKENS; i++, advance(&cursor)) {
        if (is_word_byte(cursor.token.data[0])) {
            key = hash_mix(key, hash_str(cursor.token));
            words--;
        }
    }
    return key;
}

static bool is_unclaimed(const FormerText *former, size_t line) {
    return line < former->lines.count && map_get(former->unclaimed, former->lines.items[line].hash);
}

static bool has_text(TextLines lines, uint32_t line, bool needs_word) {
    const TextLine *text = &lines.items[line];
    for (const char *at = text->start; at < text->end_of_file && *at != '\n'; at++)
        if (needs_word ? is_word_byte(*at) : !is_blank(at, text->end_of_file))
            return true;
    return false;
}

/* A run may start with a line that another has claimed, such as a lone brace. */
FormerText former_text_open(TextLines lines, Map *unclaimed) {
    FormerText former = {lines, unclaimed, {.arena = unclaimed->arena}, .effort = LEAST_EFFORT};
    for (uint32_t line = (uint32_t)lines.count; line-- > 0;) {
        if (!(is_unclaimed(&former, line) || is_unclaimed(&former, line + 1)) ||
            !has_text(lines, line, false))
            continue;
        for (size_t i = 0; i < COUNT(key_sizes); i++) {
            uint32_t *first = map_at(&former.first, key_of(lines, line, key_sizes[i]));
            array_push(unclaimed->arena, former.links, (LineLink){line, *first});
            *first = (uint32_t)former.links.count;
        }
    }
    return former;
}

/* False for a copy: every line of the run that has a word has been claimed already. */
static bool is_left(const FormerText *former, LineRun run) {
    bool has_words = false;
    for (uint32_t line = run.first; line <= run.last; line++) {
        if (!has_text(former->lines, line, true))
            continue;
        if (is_unclaimed(former, line))
            return true;
        has_words = true;
    }
    return !has_words;
}

typedef struct {
    FormerText *former;
    TextLines lines;
    bool *is_new;
    bool is_loose;
    uint32_t next, next_former; /* the lines that follow the last run that was found */
} Search;

/* A line of the run that happened to equal some other line of the base gives that one back. */
static void claim_run(const Search *search, LineRun now, LineRun then) {
    FormerText *former = search->former;
    for (uint32_t line = now.first; line <= now.last; line++) {
        *map_at(former->unclaimed, search->lines.items[line].hash) += !search->is_new[line];
        search->is_new[line] = false;
    }
    for (uint32_t line = then.first; line <= then.last; line++)
        if (is_unclaimed(former, line))
            --*map_at(former->unclaimed, former->lines.items[line].hash);
}

static bool try_run(Search *search, uint32_t line, uint32_t former_line) {
    FormerText *former = search->former;
    if (former->effort == 0)
        return false;
    Walk walk = {cursor_at(search->lines, line), cursor_at(former->lines, former_line), 0, search->is_loose};
    bool agrees = walk_run(&walk);
    former->effort -= min_size(former->effort, bytes_read(walk.now, &search->lines.items[line]) +
                                                   bytes_read(walk.then, &former->lines.items[former_line]));
    if (!agrees)
        return false;
    LineRun now = {line, walk.now.last_line}, then = {former_line, walk.then.last_line};
    if (memchr(search->is_new + line, true, now.last - line + 1)) {
        if (!is_left(former, then))
            return false;
        claim_run(search, now, then);
    }
    search->next = walk.now.last_line + 1;
    search->next_former = walk.then.token.size ? walk.then.line : UINT32_MAX;
    return true;
}

static bool try_key(Search *search, uint32_t line, uint64_t key) {
    FormerText *former = search->former;
    uint32_t *first = map_at(&former->first, key);
    while (*first && !is_unclaimed(former, former->links.items[*first - 1].line) &&
           !is_unclaimed(former, former->links.items[*first - 1].line + 1))
        *first = former->links.items[*first - 1].next;
    uint32_t link = *first;
    for (int tried = 0; link && tried < MOST_CANDIDATES; tried++, link = former->links.items[link - 1].next)
        if (try_run(search, line, former->links.items[link - 1].line))
            return true;
    return false;
}

static void find_run(Search *search, uint32_t line) {
    if (search->next_former != UINT32_MAX && try_run(search, line, search->next_former))
        return;
    search->next_former = UINT32_MAX;
    bool is_sought = search->is_new[line] || (line + 1 < search->lines.count && search->is_new[line + 1]);
    for (size_t i = 0; is_sought && i < COUNT(key_sizes); i++)
        is_sought = !try_key(search, line, key_of(search->lines, line, key_sizes[i]));
}

void former_text_claim(FormerText *former, TextLines lines, bool *is_new, const char *language) {
    if (lines.count == 0 || !memchr(is_new, true, lines.count))
        return;
    Search search = {former, lines, is_new, language_has(language, TRAIT_QUOTES_ARE_ALIKE),
                     .next_former = UINT32_MAX};
    former->effort += EFFORT_PER_BYTE * (size_t)(lines.items[0].end_of_file - lines.items[0].start);
    for (uint32_t line = 0; line < lines.count; line = (uint32_t)max_size(line + 1, search.next))
        if (has_text(lines, line, false))
            find_run(&search, line);
}
