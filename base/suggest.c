#include "base/suggest.h"

#include <ctype.h>

#include "base/buffer.h"

enum { LONGEST_NAME = 64, FEW_NAMES = 10 };

/* Where a name cannot hold a `+`, it has a `p`. */
static int folded(char c) {
    if (c == '+')
        return 'p';
    return c == '_' ? '-' : tolower((unsigned char)c);
}

/* Edits between the two, where swapping neighbours is one edit. */
static size_t edit_distance(Str a, Str b) {
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= LONGEST_NAME; i++)
        cost[i][0] = cost[0][i] = i;
    for (size_t i = 1; i <= a.size; i++) {
        for (size_t j = 1; j <= b.size; j++) {
            size_t best = cost[i - 1][j - 1] + (folded(a.data[i - 1]) != folded(b.data[j - 1]));
            if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
                best = min_size(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = min_size(best, min_size(cost[i - 1][j], cost[i][j - 1]) + 1);
        }
    }
    return cost[a.size][b.size];
}

static size_t remoteness(const char *typed, const char *name) {
    size_t edits =
        edit_distance((Str){typed, strnlen(typed, LONGEST_NAME)}, (Str){name, strnlen(name, LONGEST_NAME)});
    bool abbreviates = strlen(typed) > 2 && (strstr(name, typed) || strstr(typed, name));
    return abbreviates ? edits : edits * LONGEST_NAME / 4;
}

const char *suggest_nearest(const char *typed, const char *const *names, size_t count) {
    size_t best = 0;
    for (size_t i = 1; i < count; i++)
        if (remoteness(typed, names[i]) < remoteness(typed, names[best]))
            best = i;
    return names[best];
}

const char *suggest_sentence(Arena *arena, const char *typed, const char *const *names, size_t count) {
    Buffer sentence = {.arena = arena};
    buffer_printf(&sentence, "Did you mean \"%s\"?", suggest_nearest(typed, names, count));
    for (size_t i = 0; count > 1 && count <= FEW_NAMES && i < count; i++)
        buffer_printf(&sentence, "%s%s%s", i ? ", " : " Valid here: ", names[i], i + 1 == count ? "." : "");
    return buffer_str(&sentence).data;
}

size_t name_index(const char *name, const char *const *names, size_t count) {
    size_t index = 0;
    while (index < count && strcmp(name, names[index]) != 0)
        index++;
    return index;
}
