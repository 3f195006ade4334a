#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <pcre2.h>
#include <pthread.h>

#include "base/array.h"
#include "base/guard.h"
#include "base/library.h"

#define LIBRARY "libpcre2-8.so.0"

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(compile) X(jit_compile) X(code_free) X(get_error_message) X(general_context_create) \
    X(match_context_create) X(set_match_limit) X(match_data_create) X(match) X(get_ovector_pointer)
/* clang-format on */

#define DECLARE(name)                                                                                        \
    __typeof__(pcre2_##name##_8) *name; /* NOLINT(bugprone-macro-parentheses): a declarator */
static struct { EACH_FUNCTION(DECLARE) } pcre;
static bool is_loaded;

/* Bound at once: a search may be cut off anywhere, and must not be inside the dynamic linker then. */
static void load(void) {
#define SYMBOL(name) {"pcre2_" #name "_8", &pcre.name},
    const LibrarySymbol symbols[] = {EACH_FUNCTION(SYMBOL)};
    Error cause;
    is_loaded = library_load_bound(LIBRARY, symbols, COUNT(symbols), &cause);
}

bool regex_compile(Regex **out, size_t *error_offset, Str source, bool by_lines, Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | (by_lines ? PCRE2_MULTILINE : 0);
    PCRE2_UCHAR cause[256];
    int code = 0;
    *error_offset = 0;
    pthread_once(&once, load);
    if (!is_loaded)
        return fail(err, "patterns need " LIBRARY
                         ", which cannot be loaded (install PCRE2: libpcre2-8-0 on Debian)");
    pcre2_code *compiled =
        pcre.compile((PCRE2_SPTR)source.data, source.size, options, &code, error_offset, NULL);
    if (!compiled) {
        pcre.get_error_message(code, cause, sizeof cause);
        return fail(err, "%s", (const char *)cause);
    }
    pcre.jit_compile(compiled, PCRE2_JIT_COMPLETE); /* where it is refused, matching is only slower */
    *out = (Regex *)compiled;
    return true;
}

void regex_free(Regex *regex) {
    if (regex)
        pcre.code_free((pcre2_code *)regex);
}

static void *take(size_t size, void *context) {
    (void)context;
    return guard_resize(NULL, size);
}

static void release(void *block, void *context) {
    (void)context;
    guard_resize(block, 0);
}

bool regex_find(RegexSearch *search, const Regex *regex, Str text, size_t from) {
    if (!search->data) {
        pcre2_general_context *memory = pcre.general_context_create(take, release, NULL);
        search->data = pcre.match_data_create(1, memory);
        search->context = pcre.match_context_create(memory);
        pcre.set_match_limit(search->context, UINT32_MAX); /* the guard is the limit */
    }
    int code = PCRE2_ERROR_JIT_STACKLIMIT;
    for (int round = 0; round < 2 && code == PCRE2_ERROR_JIT_STACKLIMIT; round++)
        code = pcre.match((const pcre2_code *)regex, (PCRE2_SPTR)text.data, text.size, from,
                          PCRE2_NO_UTF_CHECK | (round ? PCRE2_NO_JIT : 0), search->data, search->context);
    search->has_failed |= code < 0 && code != PCRE2_ERROR_NOMATCH;
    if (code < 0)
        return false;
    search->start = pcre.get_ovector_pointer(search->data)[0];
    search->end = pcre.get_ovector_pointer(search->data)[1];
    return true;
}
