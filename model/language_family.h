/* What rules that look across files need to know about kinds of file. */
#pragma once

#include "base/hash.h"

/* Equal for languages that can use each other's names. Accepts NULL. */
static inline uint64_t language_family(const char *id) {
    static const char *const families[] = {"c cpp", "javascript typescript", "java kotlin"};
    for (size_t i = 0; id && i < sizeof families / sizeof families[0]; i++)
        if (str_in(str_of(id), families[i]))
            return i;
    return hash_str(str_of(id ? id : ""));
}

/* Of a C or C++ file: whether it is there to be included, so that even its static functions are for others.
 */
static inline bool language_is_header(const char *path) {
    return !str_in(str_after_last(str_of(path), '.'), "c cc cpp cxx c++ C CC CPP CXX");
}

/* Whether the file is there to pass its imports on. */
static inline bool language_reexports(const char *path) {
    return str_in(str_after_last(str_of(path), '/'), "__init__.py __init__.pyi conftest.py");
}

/* Whether the file only describes code that is elsewhere, and never runs. */
static inline bool language_is_stub(const char *path) {
    return str_ends(str_of(path), ".pyi") || str_ends(str_of(path), ".d.ts");
}
