/* Counts the parse errors, and the code that they hide from every other measure.
 *
 * An error loses what it covers if that is long, or defines or decides something. An error between functions
 * loses all the code there if that decides something, for it is then likely to be the body of a function
 * whose head or braces are broken. Functions that were recovered inside such a stretch are not lost. A small
 * error can also make the parser misread what follows, as a string or as methods named `if`. That shows in
 * lines that start like a decision and gave none. */
#include "analyzers/analyzer.h"
#include "base/hash.h"
#include "model/embedding.h"

enum { MOST_HARMLESS_LINES = 3, FEWEST_MISREAD_LINES = 3 };

#define DEFINING_WORDS "def fn fun func function lambda =>"
#define DECIDING_WORDS                                                                                       \
    "case catch elif elsif except for foreach if loop match rescue switch unless until when while"

typedef struct {
    uint32_t lines, first_line, body;
    bool defines, decides;
} Stretch;

static bool is_recovered(const Outline *outline, const Token *token, Span span) {
    return token->function != NO_INDEX &&
           outline->functions.items[token->function].span.start >= span.start &&
           outline->functions.items[token->function].span.end <= span.end;
}

/* In `impl Read for File` and in `for<'a>`, the word starts no loop. */
static bool decides(const Outline *outline, size_t token) {
    Str word = outline_token_text(outline, token);
    if (!str_is(word, "for") || token == 0)
        return str_in(word, DECIDING_WORDS);
    bool starts_statement = outline->tokens.items[token - 1].line < outline->tokens.items[token].line ||
                            str_in(outline_token_text(outline, token - 1), "{ } ; )");
    return starts_statement && !outline_token_is(outline, token + 1, '<');
}

static Stretch survey(const Outline *outline, Span span) {
    Stretch stretch = {0};
    uint32_t last_line = 0;
    for (size_t i = outline_token_at(outline, span.start);
         i < outline->tokens.count && outline->tokens.items[i].span.start < span.end; i++) {
        const Token *token = &outline->tokens.items[i];
        if (is_recovered(outline, token, span))
            continue;
        uint32_t end_line = outline_line(outline, token->span.end - 1);
        stretch.first_line = stretch.lines ? stretch.first_line : token->line;
        stretch.lines += end_line - token->line + (token->line > last_line);
        last_line = end_line;
        stretch.body = (uint32_t)hash_mix(stretch.body, token->hash);
        stretch.defines |= str_in(outline_text(outline, token->span), DEFINING_WORDS);
        stretch.decides |= decides(outline, i);
    }
    return stretch;
}

/* What has no tokens, such as a comment that never ends, is counted by its text. */
static Stretch survey_error(const Outline *outline, Span error) {
    Stretch stretch = survey(outline, error);
    Str text = str_trim(outline_text(outline, error));
    if (text.size == 0 || outline_token_at(outline, error.start) != outline_token_at(outline, error.end))
        return stretch;
    uint32_t first = outline_line(outline, error.start);
    return (Stretch){outline_line(outline, error.end - 1) - first + 1, first, (uint32_t)hash_str(text),
                     .decides = str_contains(text, "{")};
}

/* The text between the outermost functions around `offset`. It is empty inside a function. `*next` is the
 * first function that has not been passed, and offsets must not go down. */
static Span gap_around(const Outline *outline, uint32_t offset, size_t *next, uint32_t *last_end) {
    const OutlineFunction *functions = outline->functions.items;
    for (; *next < outline->functions.count && functions[*next].span.start <= offset; ++*next)
        *last_end = (uint32_t)max_size(*last_end, functions[*next].span.end);
    if (*last_end > offset)
        return (Span){offset, offset};
    return (Span){*last_end, *next < outline->functions.count ? functions[*next].span.start
                                                              : (uint32_t)outline->text.size};
}

static bool starts_like_decision(Str line) {
    return str_in(str_leading_word(str_trim(line)), "for if while");
}

/* The lines of `span` from the first to the last that start like a decision, though no function has one
 * there.
 * `*next` is the first decision that has not been passed. */
static Stretch survey_misread(const Outline *outline, Span span, size_t *next) {
    const DecisionList *decisions = &outline->decisions;
    Stretch stretch = {0};
    size_t count = 0;
    for (Str rest = outline_text(outline, span), line; str_split(&rest, '\n', &line);) {
        uint32_t start = (uint32_t)(line.data - outline->text.data);
        while (*next < decisions->count &&
               (decisions->items[*next].span.start < start || decisions->items[*next].function == NO_INDEX))
            ++*next;
        if (!starts_like_decision(line) ||
            (*next < decisions->count && decisions->items[*next].span.start < start + line.size))
            continue;
        stretch.first_line = count++ ? stretch.first_line : outline_line(outline, start);
        stretch.lines = outline_line(outline, start) - stretch.first_line + 1;
        stretch.body = (uint32_t)hash_mix(stretch.body, hash_str(str_trim(line)));
    }
    return count >= FEWEST_MISREAD_LINES ? stretch : (Stretch){0};
}

/* Whether it is a function that no statement was mistaken for. */
static bool is_genuine(const OutlineFunction *function) {
    return function->parent == NO_INDEX && !str_in(function->name, DECIDING_WORDS) && !function->is_lambda;
}

static void lose(FileFacts *file, Stretch stretch) {
    file->first_lost_line = file->lost_lines ? file->first_lost_line : stretch.first_line;
    file->lost_lines += stretch.lines;
    file->lost_body = (uint32_t)hash_mix(file->lost_body, stretch.body);
}

/* Each stretch from one genuine function to the next is looked at if it holds an error. */
static void lose_misread(FileFacts *file, const Outline *outline) {
    size_t error = 0, decision = 0;
    uint32_t start = 0;
    for (size_t i = 0; i <= outline->functions.count && error < outline->errors.count; i++) {
        bool is_last = i == outline->functions.count;
        if (!is_last && !is_genuine(&outline->functions.items[i]))
            continue;
        Span span = {start, is_last ? (uint32_t)outline->text.size : outline->functions.items[i].span.start};
        size_t first_error = error;
        while (error < outline->errors.count && outline->errors.items[error].start < span.end + is_last)
            error++;
        Stretch stretch = error > first_error ? survey_misread(outline, span, &decision) : (Stretch){0};
        if (stretch.lines)
            lose(file, stretch);
        start = span.end;
    }
}

static bool does_harm(Stretch stretch) {
    return stretch.defines || stretch.decides || stretch.lines > MOST_HARMLESS_LINES;
}

static void measure(Facts *facts, const Outline *outline, Arena *arena) {
    (void)arena;
    FileFacts *file = &facts->file;
    size_t next = 0;
    uint32_t last_end = 0, judged = 0, surveyed = 0;
    file->parse_errors = (uint32_t)outline->errors.count;
    file->first_error_line = file->parse_errors ? outline_line(outline, outline->errors.items[0].start) : 0;
    for (size_t i = 0; i < outline->errors.count; i++) {
        Span error = outline->errors.items[i], gap = gap_around(outline, error.start, &next, &last_end);
        if (error.start < judged)
            continue;
        if (gap.end > surveyed && !outline_is_notebook(outline) && survey(outline, gap).decides)
            error = (Span){(uint32_t)max_size(gap.start, judged), (uint32_t)max_size(gap.end, error.end)};
        surveyed = gap.end;
        Stretch stretch = survey_error(outline, error);
        if (does_harm(stretch))
            lose(file, stretch);
        judged = error.end;
    }
    if (!file->lost_lines)
        lose_misread(file, outline);
}

const Analyzer analyzer_parse_errors = {.measure = measure};
