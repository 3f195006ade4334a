#include "model/hit.h"

const char *const measure_names[MEASURE_COUNT] = {"cyclomatic", "cognitive", "nesting", "parameters",
                                                  "code_lines"};

static Str skip_lines(Str text, uint32_t count) {
    Str line;
    while (count && str_split(&text, '\n', &line))
        count--;
    return text;
}

Str hit_lines(const Hit *hit, uint32_t first, uint32_t count) {
    Str lines = skip_lines(hit->source, first - (uint32_t)min_size(first, hit->facts.text_line));
    lines.size -= skip_lines(lines, count).size;
    lines.size -= str_ends(lines, "\n");
    return lines;
}

int hit_compare(const void *left, const void *right) {
    const Hit *a = left, *b = right;
    if (a->score != b->score)
        return a->score > b->score ? -1 : 1;
    int order = strcmp(a->path, b->path);
    return order ? order : compare_sizes(a->facts.text.start, b->facts.text.start);
}
