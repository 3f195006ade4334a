#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8

#include <pcre2.h>

#include "base/array.h"
#include "base/guard.h"

bool regex_compile(Regex **out, size_t *error_offset, Str source, bool by_lines, Error *err) {
    uint32_t options = PCRE2_UTF | PCRE2_NEVER_BACKSLASH_C | (by_lines ? PCRE2_MULTILINE : 0);
    PCRE2_UCHAR cause[256];
    int code = 0;
    *error_offset = 0;
    pcre2_code *compiled =
        pcre2_compile((PCRE2_SPTR)source.data, source.size, options, &code, error_offset, NULL);
    if (!compiled) {
        pcre2_get_error_message(code, cause, sizeof cause);
        return fail(err, "%s", (const char *)cause);
    }
    pcre2_jit_compile(compiled, PCRE2_JIT_COMPLETE); /* where it is refused, matching is only slower */
    *out = (Regex *)compiled;
    return true;
}

void regex_free(Regex *regex) {
    if (regex)
        pcre2_code_free((pcre2_code *)regex);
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
        pcre2_general_context *memory = pcre2_general_context_create(take, release, NULL);
        search->data = pcre2_match_data_create(1, memory);
        search->context = pcre2_match_context_create(memory);
        pcre2_set_match_limit(search->context, UINT32_MAX); /* the guard is the limit */
    }
    int code = PCRE2_ERROR_JIT_STACKLIMIT;
    for (int round = 0; round < 2 && code == PCRE2_ERROR_JIT_STACKLIMIT; round++)
        code = pcre2_match((const pcre2_code *)regex, (PCRE2_SPTR)text.data, text.size, from,
                           PCRE2_NO_UTF_CHECK | (round ? PCRE2_NO_JIT : 0), search->data, search->context);
    search->has_failed |= code < 0 && code != PCRE2_ERROR_NOMATCH;
    if (code < 0)
        return false;
    search->start = pcre2_get_ovector_pointer(search->data)[0];
    search->end = pcre2_get_ovector_pointer(search->data)[1];
    return true;
}
