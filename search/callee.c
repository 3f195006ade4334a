#include "search/callee.h"

typedef struct {
    Str owner; /* what qualifies its name */
    const char *name, *qualified_name;
    Str head; /* its decorators and modifiers */
    bool is_class, is_in_class;
} Callee;

static bool has_word(Str text, const char *words) {
    for (size_t start = 0, end = 0; start < text.size; start = end + 1) {
        for (end = start; end < text.size && is_word_byte(text.data[end]);)
            end++;
        if (end > start && str_in(str_slice(text, start, end), words))
            return true;
    }
    return false;
}

static const char *in_python(const Callee *it, Arena *arena) {
    if (it->is_class || !it->is_in_class || has_word(it->head, "staticmethod classmethod"))
        return arena_printf(arena, "%s()", it->qualified_name);
    if (str_in(str_of(it->name), "__init__ __new__"))
        return arena_printf(arena, "%.*s()", STR_ARG(it->owner));
    bool is_property = has_word(it->head, "property cached_property setter deleter");
    return arena_printf(arena, "%.*s().%s%s", STR_ARG(it->owner), it->name, is_property ? "" : "()");
}

static const char *in_javascript(const Callee *it, Arena *arena) {
    const char *brackets = has_word(it->head, "get set") ? "" : "()";
    if (it->is_class)
        return arena_printf(arena, "new %s()", it->qualified_name);
    if (!it->is_in_class || has_word(it->head, "static"))
        return arena_printf(arena, "%s%s", it->qualified_name, brackets);
    if (strcmp(it->name, "constructor") == 0)
        return arena_printf(arena, "new %.*s()", STR_ARG(it->owner));
    return it->name[0] == '#'
               ? NULL
               : arena_printf(arena, "new %.*s().%s%s", STR_ARG(it->owner), it->name, brackets);
}

static const char *in_go(const Callee *it, Arena *arena) {
    if (it->is_class)
        return arena_printf(arena, "new(%s)", it->name);
    return it->owner.size ? arena_printf(arena, "new(%.*s).%s()", STR_ARG(it->owner), it->name)
                          : arena_printf(arena, "%s()", it->name);
}

/* Outside its class, only the capital tells a method from a function of a namespace. */
static const char *in_c(const Callee *it, Arena *arena) {
    Str class = str_after_last(it->owner, ':');
    if (it->is_class)
        return arena_printf(arena, "sizeof(%s%s)", has_word(it->head, "struct") ? "struct " : "",
                            it->qualified_name);
    if (!(it->is_in_class || (class.size && is_upper(class.data[0]))) || has_word(it->head, "static"))
        return arena_printf(arena, "%s()", it->qualified_name);
    return str_is(class, it->name + (it->name[0] == '~'))
               ? arena_printf(arena, "%.*s()", STR_ARG(it->owner))
               : arena_printf(arena, "%.*s().%s()", STR_ARG(it->owner), it->name);
}

static Callee callee_of(const Hit *hit) {
    Str qualified = str_of(hit->qualified_name), line = hit_lines(hit, hit->facts.line, 1);
    Str owner = str_slice(qualified, 0, qualified.size - min_size(qualified.size, strlen(hit->name)));
    while (owner.size && is_among(owner.data[owner.size - 1], ".:"))
        owner.size--;
    const char *start = hit_lines(hit, hit->facts.start_line, 1).data;
    const char *end = line.data + str_find(line, hit->name);
    return (Callee){owner,
                    hit->name,
                    hit->qualified_name,
                    {start, start < end ? (size_t)(end - start) : 0},
                    hit->facts.is_class,
                    hit->is_in_class};
}

const char *hit_call(const Hit *hit, Arena *arena) {
    Callee callee = callee_of(hit->outer ? hit->outer : hit);
    Str language = str_of(hit->language);
    if (str_contains(str_of(callee.qualified_name), "<anonymous>"))
        return NULL;
    if (str_in(language, "javascript typescript"))
        return in_javascript(&callee, arena);
    if (str_is(language, "python"))
        return in_python(&callee, arena);
    return (str_is(language, "go") ? in_go : in_c)(&callee, arena);
}
