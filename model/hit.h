/* What a search finds: functions and classes, called symbols. */
#pragma once

#include "model/facts.h"

typedef enum {
    MEASURE_CYCLOMATIC,
    MEASURE_COGNITIVE,
    MEASURE_NESTING,
    MEASURE_PARAMETERS,
    MEASURE_CODE_LINES,
    MEASURE_COUNT
} Measure;

/* As in reports and in filters. */
extern const char *const measure_names[MEASURE_COUNT];

/* It holds no pointer, so that it can be stored as it is. */
typedef struct {
    uint64_t text_hash;
    Span text; /* in the decoded file, with the doc comment */
    uint32_t text_line, start_line, line, end_line;
    uint32_t measures[MEASURE_COUNT]; /* a class has none */
    uint8_t is_class, is_test;
    uint8_t is_inner; /* of a function or a class */
    uint8_t has_sketch;
    uint8_t sketch[SKETCH_SIZE];
} SymbolFacts;

typedef struct Hit {
    const char *path, *language, *name, *qualified_name;
    SymbolFacts facts;
    int64_t id;       /* in the index */
    uint64_t content; /* a hash of the file's bytes */
    double score;     /* higher is better; it compares only within one search */
    Str source;       /* what `facts.text` spans, with secrets blanked */
    /* The line of the source, apart from that of the name, with most of the query's words; else 0. */
    uint32_t matching_line;
    /* These are known only of a hit that was sought at a place. */
    struct Hit *outer; /* the outermost function around it, or NULL */
    bool is_in_class;
} Hit;

typedef Array(Hit) HitList;

typedef struct {
    HitList hits;       /* best first */
    StringList notices; /* sentences on what was not searched, or not as asked */
    size_t symbols;     /* in the whole index */
} SearchResult;

static inline const char *hit_kind(const Hit *hit) {
    return hit->facts.is_class ? "class" : "function";
}

/* At most `count` lines of its source from the file's line `first`, without the last line end. */
Str hit_lines(const Hit *hit, uint32_t first, uint32_t count);
/* For qsort: by falling score, then by place. */
int hit_compare(const void *left, const void *right);
