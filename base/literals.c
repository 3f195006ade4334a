/* Sixteen places are tried at once, by the first, the middle and the last byte of the literal. */
#include "base/literals.h"

typedef char Bytes __attribute__((vector_size(16)));

static Bytes bytes_at(const char *at) {
    Bytes bytes;
    memcpy(&bytes, at, sizeof bytes);
    return bytes;
}

static bool occurs(Str literal, Str text) {
    const size_t last = literal.size - 1, middle = last / 2, stretch = sizeof(Bytes) + last;
    const char marks[] = {literal.data[0], literal.data[middle], literal.data[last]};
    size_t at = 0;
    for (; at + stretch <= text.size; at += sizeof(Bytes)) {
        const char *here = text.data + at;
        Bytes fits = (Bytes)((bytes_at(here) == marks[0]) & (bytes_at(here + middle) == marks[1]) &
                             (bytes_at(here + last) == marks[2]));
        uint64_t halves[2];
        memcpy(halves, &fits, sizeof halves);
        if ((halves[0] | halves[1]) && memmem(here, stretch, literal.data, literal.size))
            return true;
    }
    return memmem(text.data + at, text.size - at, literal.data, literal.size) != NULL;
}

bool literals_occur(StringList literals, Str text) {
    for (size_t i = 0; i < literals.count; i++)
        if (text.size && occurs(str_of(literals.items[i]), text))
            return true;
    return false;
}
