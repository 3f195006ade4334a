/* Patterns, the operands of `${…}` and heredocs become plain words. */
#include "analyzers/languages/respell/bash.h"
#include "base/array.h"

/* Looking further for a closing bracket would be quadratic where there is none. */
enum { LONGEST_GROUP = 500, MOST_HEREDOCS = 8 };

typedef enum { IN_COMMAND, IN_QUOTES, IN_ARITHMETIC } Place;

typedef struct {
    Place place;
    bool in_test;       /* between [[ and ]] */
    bool in_assignment; /* the latest word is one */
} Context;

typedef struct {
    Str text;
    char *out;
    size_t at;
    Array(Context) stack;
    Str heredoc_ends[MOST_HEREDOCS]; /* of those opened on this line */
    size_t heredocs;
    Arena *arena;
} Shell;

static char peek(const Shell *shell, size_t offset) {
    return (char)(offset < shell->text.size ? shell->text.data[offset] : '\n');
}

static Str rest_of(const Shell *shell) {
    return str_from(shell->text, shell->at);
}

static bool ends_word(char c) {
    return is_space(c) || is_among(c, ";&|()<>");
}

static void skip_to(Shell *shell, size_t end) {
    shell->at = min_size(end, shell->text.size);
}

static void fill_to(Shell *shell, size_t end, char filler) {
    size_t start = shell->at;
    skip_to(shell, end);
    memset(shell->out + start, filler, shell->at - start);
}

static void enter(Shell *shell, Place place, size_t opener_size) {
    bool in_test = peek(shell, shell->at) == '(' && shell->stack.count && array_last(shell->stack).in_test;
    array_push(shell->arena, shell->stack, (Context){place, in_test});
    shell->at += opener_size;
}

/* The `)` of a case pattern has no opener. */
static void leave(Shell *shell) {
    shell->stack.count -= shell->stack.count > 1;
    shell->at++;
}

/* The offset after the character, escape or quotation at `start`. */
static size_t piece_end(const Shell *shell, size_t start, size_t limit) {
    char first = peek(shell, start);
    bool has_escapes = first == '"' || peek(shell, start - 1) == '$';
    if (first != '"' && first != '\'')
        return start + 1 + (first == '\\');
    size_t end = start + 1;
    while (end < limit && peek(shell, end) != first)
        end += 1 + (has_escapes && peek(shell, end) == '\\');
    return end + 1;
}

/* The offset of the first of `stops` outside brackets and quotes, or 0 if none is near. */
static size_t find_stop(const Shell *shell, size_t start, const char *brackets, const char *stops) {
    size_t limit = min_size(start + LONGEST_GROUP, shell->text.size), depth = 0;
    for (size_t at = start; at < limit; at = piece_end(shell, at, limit)) {
        char c = peek(shell, at);
        if (depth == 0 && is_among(c, stops))
            return at;
        depth += c == brackets[0] && (c != '{' || peek(shell, at - 1) == '$');
        depth -= c == brackets[1] && depth > 0;
    }
    return 0;
}

static bool may_decide(const Shell *shell, size_t end) {
    Str text = str_slice(shell->text, shell->at, end);
    return str_contains(text, "$(") && (str_contains(text, "&&") || str_contains(text, "||"));
}

/* ${name/a/b} becomes ${name-___}. */
static void read_expansion(Shell *shell) {
    shell->at += 2;
    size_t end = find_stop(shell, shell->at, "{}", "}");
    if (!end || may_decide(shell, end))
        return;
    size_t name = shell->at + is_among(peek(shell, shell->at), "#!"), name_end = name;
    while (is_word_byte(peek(shell, name_end)))
        name_end++;
    if (name == shell->at && name < name_end && name_end < end) {
        shell->at = name_end;
        fill_to(shell, name_end + 1, '-');
    }
    fill_to(shell, end, 'x');
    shell->at++;
}

/* What means the same inside quotes and outside. False if there is none here. */
static bool read_substitution(Shell *shell) {
    Str rest = rest_of(shell);
    if (str_starts(rest, "${")) {
        read_expansion(shell);
    } else if (str_starts(rest, "$((")) {
        enter(shell, IN_ARITHMETIC, 2);
    } else if (str_starts(rest, "$(")) {
        enter(shell, IN_COMMAND, 2);
    } else if (rest.data[0] == '\\' ||
               (rest.data[0] == '$' && is_among(peek(shell, shell->at + 1), "#?*@!$"))) {
        skip_to(shell, shell->at + 2);
    } else {
        return false;
    }
    return true;
}

static void open_heredoc(Shell *shell) {
    size_t start = shell->at + 2 + (peek(shell, shell->at + 2) == '-');
    while (is_among(peek(shell, start), " \t'\"\\"))
        start++;
    size_t end = start;
    while (!ends_word(peek(shell, end)) && !is_among(peek(shell, end), "'\""))
        end++;
    if (end > start && shell->heredocs < MOST_HEREDOCS)
        shell->heredoc_ends[shell->heredocs++] = str_slice(shell->text, start, end);
    shell->at++;
    fill_to(shell, shell->at + 1 + (peek(shell, shell->at + 1) == '-'), ' ');
}

static size_t heredoc_end(const Shell *shell, size_t start, Str last_line) {
    Str rest = str_from(shell->text, min_size(start, shell->text.size)), line;
    while (str_split(&rest, '\n', &line))
        if (str_equal(str_trim(line), last_line))
            return (size_t)(line.data - shell->text.data) + line.size;
    return 0;
}

/* The bodies become one quoted word on a line of its own, or nothing where no command may stand. */
static void read_heredocs(Shell *shell) {
    size_t start = shell->at + 1, end = shell->at;
    bool ends_arm = str_ends(
        str_trim(str_slice(shell->text, shell->at - min_size(shell->at, LONGEST_GROUP), shell->at)), ";;");
    for (size_t i = 0; i < shell->heredocs && end; i++)
        end = heredoc_end(shell, end + 1, shell->heredoc_ends[i]);
    shell->heredocs = 0;
    if (!end) { /* The rest is beyond repair. */
        skip_to(shell, shell->text.size);
        return;
    }
    shell->at = start;
    fill_to(shell, end, ' ');
    if (!ends_arm && end - start >= 2)
        shell->out[start] = shell->out[end - 1] = '\'';
}

static void read_redirection(Shell *shell) {
    Str rest = rest_of(shell);
    if (str_starts(rest, "<<<") || str_starts(rest, "<>")) {
        shell->at++;
        fill_to(shell, shell->at + 1 + (rest.data[1] == '<'), ' ');
    } else if (str_starts(rest, "<<")) {
        open_heredoc(shell);
    } else {
        shell->at++;
    }
}

static bool is_assignment(Str word) {
    size_t size = str_leading_word(word).size;
    return size > 0 && str_starts(str_from(word, size), "=");
}

/* The pattern or regular expression after a comparison in [[ ]]. After `=~` even a word takes in a `)`. */
static void read_test_operand(Shell *shell, size_t start) {
    if (str_starts(rest_of(shell), "=~"))
        shell->out[shell->at + 1] = '=';
    skip_to(shell, start);
    while (shell->at < shell->text.size &&
           (is_space(peek(shell, shell->at)) || str_starts(rest_of(shell), "\\\n")))
        fill_to(shell, shell->at + 1, ' ');
    size_t end = find_stop(shell, shell->at, "()", " \t\n)");
    if (end && !may_decide(shell, end))
        fill_to(shell, end, 'x');
}

static size_t word_end(const Shell *shell) {
    size_t end = shell->at;
    while (!ends_word(peek(shell, end)))
        end++;
    return end;
}

static bool lacks_separator(Str word, Str after) {
    return str_in(word, "esac fi done }") &&
           (str_starts(after, " }") || str_starts(after, " then") || str_starts(after, " do"));
}

/* False if the word is to be read piece by piece. */
static bool read_whole_word(Shell *shell, Context *context) {
    size_t end = word_end(shell);
    Str word = str_slice(shell->text, shell->at, end);
    bool follows_assignment = context->in_assignment;
    context->in_assignment = is_assignment(word);
    if (str_in(word, "[[ ]]"))
        context->in_test = word.data[0] == '[';
    if (lacks_separator(word, str_from(shell->text, end)))
        shell->out[end] = ';';
    if (str_starts(word, "#"))
        skip_to(shell, shell->at + str_find(rest_of(shell), "\n"));
    else if (context->in_test && str_in(word, "= == != =~"))
        read_test_operand(shell, end);
    else if (follows_assignment && str_starts(rest_of(shell), "2>/"))
        fill_to(shell, end + 1, 'x'); /* The grammar wants a command here. */
    else if (str_in(word, "[ ] [[ ]] *") && peek(shell, end) != '(')
        skip_to(shell, end);
    else
        return false;
    return true;
}

/* With any quotation that follows it, as in *' '*. */
static size_t wildcard_end(const Shell *shell) {
    size_t next = shell->at + 1;
    return peek(shell, next) == '\'' ? piece_end(shell, next, shell->text.size) : next;
}

static void read_pattern_mark(Shell *shell) {
    char mark = peek(shell, shell->at);
    size_t end = 0;
    if (mark == '[')
        end = find_stop(shell, shell->at + 1, "[]", "] \n");
    else if (peek(shell, shell->at + 1) == '(')
        end = find_stop(shell, shell->at + 2, "()", ")");
    bool is_group = end > shell->at + 2 && !is_space(peek(shell, end)) && !may_decide(shell, end);
    if (is_group)
        fill_to(shell, end + 1, 'x');
    else if (mark == '?' || mark == '*')
        fill_to(shell, wildcard_end(shell), 'x');
    else
        shell->at++;
}

static void read_grouping(Shell *shell, Place place) {
    char c = peek(shell, shell->at);
    if (c == '"')
        enter(shell, IN_QUOTES, 1);
    else if (c == '(')
        enter(shell, peek(shell, shell->at + 1) == '(' ? IN_ARITHMETIC : place, 1);
    else if (c == ')')
        leave(shell);
    else
        skip_to(shell, piece_end(shell, shell->at, shell->text.size));
}

/* An operand such as 16#$a or 0x${a[1]} becomes one name. */
static void read_in_arithmetic(Shell *shell) {
    char c = peek(shell, shell->at), next = peek(shell, shell->at + 1);
    size_t brace = c == '$' && next == '{' ? find_stop(shell, shell->at + 2, "{}", "}") : 0;
    if (brace)
        fill_to(shell, brace + 1, 'x');
    else if (is_digit(c) || is_among(c, "#[]") || (c == '$' && is_word_byte(next)))
        fill_to(shell, shell->at + 1, 'x');
    else if (!read_substitution(shell))
        read_grouping(shell, IN_ARITHMETIC);
}

static bool starts_word(const Shell *shell) {
    char before = peek(shell, shell->at - 1);
    return ends_word(before) && before != ')' && !ends_word(peek(shell, shell->at));
}

/* Replaces a few characters that the grammar misreads. False if there are none here. */
static bool read_awkward_marks(Shell *shell) {
    static const char *const replacements[][2] = {{"\\\n", "  "}, {";;&", ";; "}, {";&", ";;"}, {"$)", "x"}};
    for (size_t i = 0; i < COUNT(replacements); i++) {
        if (str_starts(rest_of(shell), replacements[i][0])) {
            Str replacement = str_of(replacements[i][1]);
            memcpy(shell->out + shell->at, replacement.data, replacement.size);
            shell->at += replacement.size;
            return true;
        }
    }
    return false;
}

static void read_in_command(Shell *shell) {
    char c = peek(shell, shell->at);
    if (read_awkward_marks(shell))
        return;
    if (c == '\n' && shell->heredocs)
        read_heredocs(shell);
    else if (c == '<')
        read_redirection(shell);
    else if (is_among(c, "?*+@!["))
        read_pattern_mark(shell);
    else if (!read_substitution(shell))
        read_grouping(shell, IN_COMMAND);
}

static void read_in_quotes(Shell *shell) {
    if (peek(shell, shell->at) == '"')
        leave(shell);
    else if (!read_substitution(shell))
        shell->at++;
}

static void read_next(Shell *shell) {
    Context *context = &array_last(shell->stack);
    if (context->place == IN_QUOTES)
        read_in_quotes(shell);
    else if (context->place == IN_ARITHMETIC)
        read_in_arithmetic(shell);
    else if (!starts_word(shell) || !read_whole_word(shell, context))
        read_in_command(shell);
}

Str respell_bash(Str text, Arena *arena) {
    Shell shell = {.text = text, .out = str_copy(arena, text), .arena = arena};
    enter(&shell, IN_COMMAND, 0);
    while (shell.at < text.size)
        read_next(&shell);
    return (Str){shell.out, text.size};
}
