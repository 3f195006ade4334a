#include "analyzers/structure/lint_markers.h"

static bool holds_any(Str text, const char *words) {
    char word[16];
    for (Str rest = str_of(words), part; str_split(&rest, ' ', &part);) {
        *(char *)mempcpy(word, part.data, part.size) = '\0';
        if (str_contains(text, word))
            return true;
    }
    return false;
}

static bool is_lint_marker(Str comment) {
    Str rest = str_from(comment, min_size(str_find(comment, "noqa"), str_find(comment, "NOQA")));
    if (rest.size)
        return !str_starts(str_from(rest, strlen("noqa")), ":") || str_contains(rest, "F401");
    return str_ends(comment, "nolint") || (holds_any(comment, "nused deadcode U1000") &&
                                           holds_any(comment, "disable ignore noinspection nolint"));
}

LintMarkers lint_markers_collect(const Outline *outline, Arena *arena) {
    LintMarkers markers = {{.arena = arena}};
    for (size_t i = 0; i < outline->comments.count; i++) {
        Span comment = outline->comments.items[i];
        Str text = str_trim(outline_text(outline, comment));
        if (!is_lint_marker(text) || str_contains(text, "assay-ignore"))
            continue;
        uint32_t line = outline_line(outline, comment.start),
                 before = outline_token_at(outline, comment.start);
        bool stands_alone = before == 0 || outline->tokens.items[before - 1].line < line;
        *map_at(&markers.lines, line + stands_alone) = 1;
        markers.is_for_file |=
            stands_alone && (str_contains(text, ": noqa") || str_contains(text, "pylint: disable=") ||
                             str_contains(text, "eslint-disable "));
    }
    return markers;
}
