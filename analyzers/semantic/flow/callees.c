#include "analyzers/semantic/flow/callees.h"

#include <pthread.h>

#include "analyzers/semantic/words.h"
#include "base/hash.h"

static const struct {
    unsigned trait;
    const char *words, *unless;
} by_word[] = {
    {CALLEE_MAY_NOT_RETURN,
     "exit abort die died fatal fatalf fatalx fatalln panic panicf panicln fail failed failure raise reraise throw rethrow "
     "error errx errc err usage unreachable longjmp siglongjmp bug skip skipf oom nomem bail quit terminate invalid unsupported "
     "unexpected exception croak execv execvp execve impossible crash "
     "handle bad",
     "log pr dev print printf"},
    {CALLEE_ASSERTS,
     "assert debugassert asserts assume bug require expect verify ensure check checks invariant must", ""},
    {CALLEE_ACQUIRES,
     "alloc malloc calloc kmalloc kzalloc kcalloc vmalloc vzalloc zalloc xmalloc xcalloc zmalloc zcalloc strdup xstrdup "
     "kstrdup kmemdup strndup dup new create open fopen opendir socket acquire aprintf allocate clone "
     "escape",
     "devm devres pool arena gc ctx is size load len count"},
    {CALLEE_OPENS,
     "open create dial listen accept connect do get post head cancel timeout deadline ticker stream socket temp",
     "byte array string memory"},
    {CALLEE_RELEASES,
     "free kfree xfree zfree vfree kvfree safefree sdsfree close fclose closedir sclose destroy release delete cleanup put unref "
     "dispose freezero regfree freeaddrinfo deinit fini decref",
     "is"},
    {CALLEE_LOCKS, "lock rdlock wrlock",
     "try trylock is init destroy assert held get set free interruptible killable"},
    {CALLEE_UNLOCKS, "unlock", ""},
    {CALLEE_MAY_KEEP, "set add insert register attach append push queue enqueue send link store bind", ""},
};

static const struct {
    unsigned trait;
    const char *names;
} by_name[] = {
    {CALLEE_ALLOCATES,
     "malloc calloc strdup strndup fopen opendir kmalloc kzalloc kcalloc xmalloc xcalloc xstrdup"},
    {CALLEE_IS_MACRO,
     "struct_size flex_array_size offsetof offsetofend container_of sizeof_field va_start va_arg va_end va_copy"},
    {CALLEE_FREES, "free kfree xfree zfree vfree kvfree g_free fclose closedir close sclose closesocket"},
    {CALLEE_KEEPS_NOTHING,
     "memset memcpy memmove memcmp strcpy strncpy strlcpy strcat strcmp strncmp strlen snprintf sprintf printf fprintf fread "
     "fwrite fgets fputs fseek ftell feof ferror read write"},
};

/* From a word, or a whole name, to its traits. Above them stand those that the word rules out. */
enum { RULED_OUT_SHIFT = 16, WHOLE_NAME = 1 };

static Arena table_arena;
static Map table = {.arena = &table_arena};

static void add_all(const char *words, uint64_t manner, uint32_t bits) {
    for (Str rest = str_of(words), word; str_split(&rest, ' ', &word);)
        *map_at(&table, (manner ? hash_str(word) : word_hash(word)) + manner) |= bits;
}

static void fill_table(void) {
    for (size_t i = 0; i < COUNT(by_word); i++) {
        add_all(by_word[i].words, 0, by_word[i].trait);
        add_all(by_word[i].unless, 0, by_word[i].trait << RULED_OUT_SHIFT);
    }
    for (size_t i = 0; i < COUNT(by_name); i++)
        add_all(by_name[i].names, WHOLE_NAME, by_name[i].trait);
}

static unsigned traits_of(Str name, const Code *code) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    uint32_t bits = 0;
    for (Str rest = name, word; name_next_word(&rest, &word);)
        bits |= map_get(&table, word_hash(word));
    bool is_macro = (code->dialect & DIALECT_HAS_MACROS) && (str_is_shouted(name) || str_starts(name, "Py_"));
    return (uint16_t)(bits & ~(bits >> RULED_OUT_SHIFT)) | map_get(&table, hash_str(name) + WHOLE_NAME) |
           CALLEE_IS_KNOWN | (is_macro ? CALLEE_IS_MACRO : 0);
}

/* `git__calloc(1, size)`. An allocator with more arguments than the C library's takes from a pool. */
static bool wraps_allocator(Str name, const Term *call) {
    size_t count = term_count(call, AS_ARGUMENT);
    bool fits = count == 1 ? str_ends(name, "_malloc") || str_ends(name, "_strdup")
                           : count == 2 && str_ends(name, "_calloc");
    Str rest = name, word;
    name_next_word(&rest, &word);
    name_next_word(&rest, &word);
    return fits && rest.size == 0 && !name_has_word(name, "gc pool arena slab tmp temp ctx");
}

/* The file shows that `git__free` goes with `git__malloc`. */
static bool wraps_free(const Code *code, Str name) {
    Str prefix = str_slice(name, 0, name.size - min_size(name.size, strlen("free")));
    return str_ends(name, "_free") &&
           (str_contains(code->outline->text, arena_printf(code->arena, "%.*smalloc(", STR_ARG(prefix))) ||
            str_contains(code->outline->text, arena_printf(code->arena, "%.*scalloc(", STR_ARG(prefix))));
}

static unsigned traits_in_c(const Code *code, const Term *call) {
    Str name = term_name(code, call);
    return (wraps_allocator(name, call) ? CALLEE_ALLOCATES : 0) | (wraps_free(code, name) ? CALLEE_FREES : 0);
}

/* Whether it ends by freeing its only parameter, with no way out before but for null. */
static bool frees_parameter(Callees *callees, const Term *function) {
    const Term *body = term_part(function, AS_BODY), *call = term_first(term_last(body));
    const Term *parameter = term_first(term_part(function, AS_PARAMETER));
    if (term_count(function, AS_PARAMETER) != 1 || !(callee_traits(callees, call) & CALLEE_FREES) ||
        !terms_are_alike(term_last(call), parameter))
        return false;
    for (const Term *term = body; term; term = term_following(term, body)) {
        const Term *test = term_part(term_enclosing(term, TERM_IF), AS_CONDITION);
        if (term->kind == TERM_RETURN && !(test->height == 1 && terms_are_alike(term_first(test), parameter)))
            return false;
    }
    return true;
}

static void learn_macros(Callees *callees) {
    static const char opening[] = "#define ";
    for (Str rest = callees->code->outline->text; (rest = str_from(rest, str_find(rest, opening))).size;) {
        rest = str_from(rest, strlen(opening));
        Str name = str_leading_word(rest);
        if (str_starts(str_from(rest, name.size), "("))
            *map_at(&callees->traits, (uint32_t)hash_str(name)) =
                traits_of(name, callees->code) | CALLEE_IS_MACRO;
    }
}

static void learn_from_file(Callees *callees) {
    callees->knows_file = true;
    learn_macros(callees);
    for (const Term *function = callees->code->top->first; function; function = function->next) {
        const Term *name = term_part(function, AS_KEY);
        if (function->kind == TERM_FUNCTION && frees_parameter(callees, function))
            *map_at(&callees->traits, name->hash) = traits_of(term_text(callees->code, name), callees->code) |
                                                    CALLEE_FREES | CALLEE_RELEASES | CALLEE_DESTROYS;
    }
}

unsigned callee_traits(Callees *callees, const Term *call) {
    const Code *code = callees->code;
    if (call->kind != TERM_CALL)
        return 0;
    bool is_c = code->dialect & DIALECT_HAS_MACROS;
    if (is_c && !callees->knows_file && !(code->dialect & DIALECT_OVERLOADS_OPERATORS))
        learn_from_file(callees);
    const Term *callee = term_part(call, AS_CALLEE);
    uint32_t *traits =
        map_at(&callees->traits, callee->kind == TERM_MEMBER ? term_last(callee)->hash : callee->hash);
    if (!*traits)
        *traits = traits_of(term_name(code, call), code) | (is_c ? traits_in_c(code, call) : 0);
    /* A method that is called `free` is not the C library's. */
    return callee->kind == TERM_NAME && is_c
               ? *traits
               : *traits & ~(CALLEE_ALLOCATES | CALLEE_FREES | CALLEE_KEEPS_NOTHING);
}
