/* Vue, Svelte and Astro: markup with scripts in it. The scripts keep their offsets, and all else is blank. */
#include <strings.h>

#include "analyzers/syntax/language.h"

extern const Language language_javascript, language_typescript, language_tsx;

typedef struct {
    Embedding *out;
    char *code, *rest;
    size_t at;
    const char *closed_elements; /* no script inside these is the component's; NULL for every element */
    bool has_expressions;        /* in braces */
    bool has_markup_in_expressions;
    bool has_types, has_jsx, is_foreign;
} Markup;

static Str ahead(const Markup *markup) {
    return str_from(markup->out->file, markup->at);
}

static bool starts_tag(Str text, const char *opener, Str name) {
    size_t size = strlen(opener), end = size + name.size;
    return str_starts(text, opener) && text.size > end &&
           strncasecmp(text.data + size, name.data, name.size) == 0 &&
           (is_space(text.data[end]) || is_among(text.data[end], ">/"));
}

/* A quote that its line does not close is an apostrophe. */
static size_t quoted_size(Str text) {
    for (size_t at = 1; at < text.size && (text.data[at] != '\n' || text.data[0] == '`'); at++) {
        if (text.data[at] == text.data[0])
            return at + 1;
        at += text.data[at] == '\\';
    }
    return 1;
}

/* After braces that never close, none are skipped, or the time would be quadratic. */
static size_t expression_size(Markup *markup, Str text) {
    size_t depth = 0;
    for (size_t at = 0; markup->has_expressions && at < text.size;) {
        depth += (size_t)(text.data[at] == '{') - (text.data[at] == '}');
        if (depth == 0)
            return at + 1;
        at += is_among(text.data[at], "\"'`") ? quoted_size(str_from(text, at)) : 1;
    }
    markup->has_expressions = false;
    return 1;
}

static size_t tag_size(Markup *markup, Str text) {
    size_t at = 1;
    while (at < text.size && text.data[at] != '>') {
        const char *end = is_among(text.data[at], "\"'") && text.data[at - 1] == '='
                              ? memchr(text.data + at + 1, text.data[at], text.size - at - 1)
                              : NULL;
        at = end ? (size_t)(end - text.data) + 1
                 : at + (text.data[at] == '{' ? expression_size(markup, str_from(text, at)) : 1);
    }
    return min_size(at + 1, text.size);
}

static Str attribute(Str tag, const char *name) {
    for (size_t at = 1, size = strlen(name); at + size + 1 < tag.size; at++) {
        if (!is_space(tag.data[at - 1]) || !str_starts(str_from(tag, at), name) ||
            is_word_byte(tag.data[at + size]))
            continue;
        Str rest = str_trim(str_from(tag, at + size));
        rest = str_starts(rest, "=") ? str_trim(str_from(rest, 1)) : str_of("");
        rest = str_from(rest, rest.size && is_among(rest.data[0], "\"'"));
        size_t end = 0;
        while (end < rest.size && !is_among(rest.data[end], "\"' \t\n>"))
            end++;
        return str_slice(rest, 0, end);
    }
    return str_of("");
}

/* Where the element's end tag starts, or the size of `text`. Only a template can hold its like. */
static size_t content_size(Markup *markup, Str text, Str name) {
    size_t depth = 1, at = str_find(text, "<");
    for (bool nests = str_is(name, "template"); at < text.size;
         at += 1 + str_find(str_from(text, at + 1), "<")) {
        Str rest = str_from(text, at);
        if (starts_tag(rest, "</", name) && --depth == 0)
            break;
        size_t size = nests && starts_tag(rest, "<", name) ? tag_size(markup, rest) : 0;
        depth += size && rest.data[size - 2] != '/';
        at += size                                ? size - 1
              : nests && str_starts(rest, "<!--") ? min_size(str_find(rest, "-->"), rest.size - 1)
                                                  : 0;
    }
    return at;
}

static void take_script(Markup *markup, Str script) {
    size_t start = (size_t)(script.data - markup->out->file.data), lines = 0;
    memcpy(markup->code + start, script.data, script.size);
    for (size_t i = 0; i < script.size; i++)
        markup->rest[start + i] = script.data[i] == '\n' ? '\n' : ' ';
    for (Str rest = str_trim(script), line; str_split(&rest, '\n', &line);)
        lines++;
    markup->out->lines += (uint32_t)lines;
}

static void read_script(Markup *markup, Str tag, Str script) {
    Str language = attribute(tag, "lang"), type = attribute(tag, "type");
    if (type.size && !str_in(type, "module text/javascript application/javascript text/typescript ts"))
        return;
    markup->has_types |= str_in(language, "ts tsx typescript") || str_in(type, "text/typescript ts");
    markup->has_jsx |= str_in(language, "jsx tsx");
    markup->is_foreign |= language.size && !str_in(language, "js jsx javascript babel ts tsx typescript");
    take_script(markup, script);
}

static Str tag_name(Str text) {
    size_t end = 1;
    while (end < text.size && (is_word_byte(text.data[end]) || is_among(text.data[end], ":-.")))
        end++;
    return str_slice(text, 1, end);
}

static bool read_element(Markup *markup, Error *err) {
    Str name = tag_name(ahead(markup)),
        tag = str_slice(ahead(markup), 0, name.size ? tag_size(markup, ahead(markup)) : 1);
    bool is_script = str_is(name, "script");
    bool is_closed = name.size && (!markup->closed_elements || str_in(name, markup->closed_elements));
    markup->at += tag.size;
    if (str_ends(tag, "/>") || !(is_script || is_closed))
        return true;
    size_t size = content_size(markup, ahead(markup), name);
    if (size == ahead(markup).size) {
        markup->closed_elements = ""; /* The markup is broken, but a script may still follow. */
        return !is_script || fail(err, "its <script> is never closed with </script>");
    }
    if (is_script)
        read_script(markup, tag, str_slice(ahead(markup), 0, size));
    markup->at += size;
    return true;
}

/* Astro's expressions hold markup, as in `{isLive && <script>…</script>}`. */
static size_t size_before_script(Markup *markup, Str text) {
    Str expression = str_slice(text, 0, expression_size(markup, text));
    Str before = str_slice(expression, 0, str_find(expression, "<script")), lead = str_trim(before);
    bool has_script = markup->has_markup_in_expressions && before.size < expression.size &&
                      is_among(lead.data[lead.size - 1], "&(?:>");
    return has_script ? before.size : expression.size;
}

static bool read_markup(Markup *markup, Error *err) {
    for (Str rest; (rest = ahead(markup)).size;) {
        if (str_starts(rest, "<!--"))
            markup->at += max_size(str_find(rest, "-->"), 1);
        else if (rest.data[0] != '<')
            markup->at += rest.data[0] == '{' ? size_before_script(markup, rest) : 1;
        else if (!read_element(markup, err))
            return false;
    }
    return true;
}

/* `<date-picker v-click-outside>` names DatePicker, datePicker and vClickOutside. */
static void add_camel_case(Buffer *names, Str word, bool is_capital) {
    buffer_add_byte(names, ' ');
    for (size_t i = 0; i < word.size; i++) {
        if (word.data[i] != '-')
            buffer_add_byte(names,
                            (char)(word.data[i] - (is_capital && is_lower(word.data[i]) ? 'a' - 'A' : 0)));
        is_capital = word.data[i] == '-';
    }
}

static void add_name(Buffer *names, Str word, bool is_tag) {
    buffer_add_byte(names, ' ');
    buffer_add(names, word);
    if (is_tag || str_contains(word, "-")) {
        add_camel_case(names, word, false);
        add_camel_case(names, word, true);
    }
}

static void list_names(Embedding *out) {
    for (Str rest = out->rest; rest.size;) {
        size_t size = 0;
        while (size < rest.size && (is_word_byte(rest.data[size]) || rest.data[size] == '-'))
            size++;
        Str word = str_slice(rest, 0, size);
        bool is_tag = rest.data > out->rest.data && rest.data[-1] == '<';
        if (size)
            add_name(&out->names, word, is_tag);
        rest = str_from(rest, str_starts(rest, "<!--") ? str_find(rest, "-->") : max_size(size, 1));
    }
}

/* Columns count characters, so each that comes before a script on its line is as many bytes of white space.
 */
static void keep_columns(const Markup *markup) {
    Str file = markup->out->file;
    bool is_before_code = false;
    for (size_t at = file.size; at-- > 0;) {
        unsigned char byte = (unsigned char)file.data[at];
        is_before_code = byte != '\n' && (is_before_code || markup->code[at] != ' ');
        if (is_before_code && markup->code[at] == ' ' && byte >= 0xC0 && byte < 0xF0)
            memcpy(markup->code + at, byte < 0xE0 ? "\u00A0" : "\u2003", byte < 0xE0 ? 2 : 3);
    }
}

static Markup start(Embedding *out, const char *closed_elements, Arena *arena) {
    Markup markup = {out, str_copy(arena, out->file), str_copy(arena, out->file),
                     .closed_elements = closed_elements, .has_expressions = closed_elements != NULL};
    for (size_t i = 0; i < out->file.size; i++)
        markup.code[i] = markup.code[i] == '\n' ? '\n' : ' ';
    out->code = (Str){markup.code, out->file.size};
    out->rest = (Str){markup.rest, out->file.size};
    out->is_open = true;
    return markup;
}

static bool finish(const Language **guest, Markup *markup, Error *err) {
    if (!read_markup(markup, err))
        return false;
    keep_columns(markup);
    list_names(markup->out);
    const Language *typed = markup->has_jsx ? &language_tsx : &language_typescript;
    *guest = markup->is_foreign ? NULL : markup->has_types ? typed : &language_javascript;
    return true;
}

static bool find_in_vue(const Language **guest, Embedding *out, Arena *arena, Error *err) {
    Markup markup = start(out, NULL, arena);
    return finish(guest, &markup, err);
}

static bool find_in_svelte(const Language **guest, Embedding *out, Arena *arena, Error *err) {
    Markup markup = start(out, "style svelte:head", arena);
    return finish(guest, &markup, err);
}

static bool read_front_matter(Markup *markup, Error *err) {
    Str rest = str_trim(markup->out->file);
    if (str_starts(rest, "<!--"))
        rest = str_trim(str_from(rest, min_size(str_find(rest, "-->") + strlen("-->"), rest.size)));
    if (!str_starts(rest, "---"))
        return true;
    rest = str_from(rest, strlen("---"));
    Str script = {rest.data, 0};
    for (Str line; str_split(&rest, '\n', &line);) {
        script.size = (size_t)(line.data - script.data);
        if (str_starts(line, "---") || str_is(str_trim(line), "---")) {
            take_script(markup, script);
            markup->at = (size_t)(line.data - markup->out->file.data);
            return true;
        }
    }
    return fail(err, "its front matter is never closed with ---");
}

static bool find_in_astro(const Language **guest, Embedding *out, Arena *arena, Error *err) {
    Markup markup = start(out, "style", arena);
    markup.has_types = markup.has_markup_in_expressions = true;
    buffer_add(&out->names, str_of("Props")); /* the type of Astro.props */
    return read_front_matter(&markup, err) && finish(guest, &markup, err);
}

const Language language_vue = {
    .id = "javascript", .extensions = "vue", .interpreters = "", .find_code = find_in_vue};
const Language language_svelte = {
    .id = "javascript", .extensions = "svelte", .interpreters = "", .find_code = find_in_svelte};
const Language language_astro = {
    .id = "typescript", .extensions = "astro", .interpreters = "", .find_code = find_in_astro};
