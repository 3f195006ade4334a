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
     "error errx err usage unreachable longjmp siglongjmp bug skip skipf oom nomem bail quit terminate invalid unsupported "
     "unexpected exception croak execv execvp execve impossible crash "
     "handle bad",
     "log pr dev print printf"},
    {CALLEE_ASSERTS,
     "assert debugassert asserts assume bug require expect verify ensure check checks invariant must", ""},
    {CALLEE_ACQUIRES,
     "alloc malloc calloc kmalloc kzalloc kcalloc vmalloc vzalloc zalloc xmalloc xcalloc zmalloc zcalloc strdup xstrdup "
     "kstrdup kmemdup strndup dup new create open fopen opendir socket acquire aprintf allocate clone",
     "devm devres pool arena ctx is size load len count"},
    {CALLEE_RELEASES,
     "free kfree xfree zfree vfree kvfree safefree sdsfree close fclose closedir sclose destroy release delete cleanup put unref",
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
    {CALLEE_FREES, "free kfree xfree zfree vfree kvfree g_free fclose closedir"},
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

unsigned callee_traits(Map *known, const Code *code, const Term *call) {
    const Term *callee = term_part(call, AS_CALLEE);
    uint32_t *traits = map_at(known, callee->kind == TERM_MEMBER ? term_last(callee)->hash : callee->hash);
    if (!*traits)
        *traits = traits_of(term_name(code, call), code);
    /* A method that is called `free` is not the C library's. */
    return callee->kind == TERM_NAME ? *traits
                                     : *traits & ~(CALLEE_ALLOCATES | CALLEE_FREES | CALLEE_KEEPS_NOTHING);
}
