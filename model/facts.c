#include "model/facts.h"

/* clang-format off */
#define EACH_LIST(X) \
    X(functions) X(todos) X(suppressions) X(imports) X(dead_code) X(bugs) X(acquisitions) X(exports) \
    X(uses) X(bindings) X(tests) X(checks) X(probes) \
    X(unnamed) X(names) X(classes) X(class_references) X(tokens) X(test_tokens) X(token_lines) \
    X(inert_lines) X(fingerprints) X(sketches) X(matches) X(measures) X(secret_lines) X(cells) X(strings)
/* clang-format on */

const Facts no_facts;

TextId facts_add_text(Facts *facts, Str text, Arena *arena) {
    if (facts->strings.count == 0)
        array_push(arena, facts->strings, '\0');
    TextId id = (TextId)facts->strings.count;
    for (size_t i = 0; i < text.size; i++)
        array_push(arena, facts->strings, text.data[i]);
    array_push(arena, facts->strings, '\0');
    return id;
}

size_t facts_token_line(const Facts *facts, uint32_t token) {
    size_t low = 0, high = facts->token_lines.count;
    while (low + 1 < high) {
        size_t middle = low + (high - low) / 2;
        *(facts->token_lines.items[middle].first_token <= token ? &low : &high) = middle;
    }
    return low;
}

LineRange facts_token_lines(const Facts *facts, uint32_t token, uint32_t count) {
    return (LineRange){facts_token_line(facts, token), facts_token_line(facts, token + count - 1)};
}

uint32_t facts_line_end(const Facts *facts, size_t token_line) {
    bool is_last = token_line + 1 >= facts->token_lines.count;
    return is_last ? (uint32_t)facts->tokens.count : facts->token_lines.items[token_line + 1].first_token;
}

uint32_t facts_function_at(const Facts *facts, uint32_t line) {
    size_t low = 0, high = facts->functions.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (facts->functions.items[middle].start_line <= line)
            low = middle + 1;
        else
            high = middle;
    }
    uint32_t function = (uint32_t)low - 1;
    while (function != NO_INDEX && facts->functions.items[function].end_line < line)
        function = facts->functions.items[function].parent;
    return function;
}

uint32_t facts_cell_at(const Facts *facts, Place place) {
    uint32_t cell = 0;
    for (const Place *start = facts->cells.items; start != array_end(facts->cells); start++)
        cell += start->line < place.line ||
                (start->line == place.line && start->column <= max_size(place.column, 1));
    return cell;
}

static size_t padded(size_t size) {
    return (size + 7) & ~(size_t)7;
}

/* The lists follow it. With their lengths in one place, unpacking need not touch them. */
#define DECLARE_COUNT(list) uint32_t list;
typedef struct {
    FileFacts file;
    struct {
        EACH_LIST(DECLARE_COUNT)
    } counts;
} Header;

static char *pack_list(char *at, const void *items, size_t size) {
    if (size)
        memcpy(at, items, size);
    return at + padded(size);
}

Str facts_pack(const Facts *facts, Arena *arena) {
    size_t size = sizeof(Header);
#define ADD_SIZE(list) size += padded(facts->list.count * sizeof facts->list.items[0]);
    EACH_LIST(ADD_SIZE)
    Header *header = arena_alloc(arena, size, 1);
    char *at = (char *)(header + 1);
    header->file = facts->file;
#define PACK(list)                                                                                           \
    header->counts.list = (uint32_t)facts->list.count;                                                       \
    at = pack_list(at, facts->list.items, facts->list.count * sizeof facts->list.items[0]);
    EACH_LIST(PACK)
    return (Str){(const char *)header, (size_t)(at - (char *)header)};
}

/* Sets `rest->data` to NULL if the list does not fit. */
static void *unpack_list(Str *rest, size_t size) {
    const char *items = padded(size) <= rest->size ? rest->data : NULL;
    *rest = items ? str_from(*rest, padded(size)) : (Str){0};
    return (void *)items;
}

bool facts_unpack(Facts *out, Str packed) {
    *out = (Facts){0};
    if (packed.size < sizeof(Header))
        return false;
    const Header *header = (const Header *)packed.data;
    Str rest = str_from(packed, sizeof(Header));
    out->file = header->file;
#define UNPACK(list)                                                                                         \
    out->list.count = header->counts.list;                                                                   \
    out->list.items = unpack_list(&rest, out->list.count * sizeof out->list.items[0]);
    EACH_LIST(UNPACK)
    return rest.data && rest.size == 0;
}
