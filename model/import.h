/* Imports as a file states them, and as they link the files of a project. */
#pragma once

#include "base/array.h"
#include "base/hash.h"
#include "base/map.h"

/* How an import's target names a file. A new language picks the one that fits. */
typedef enum {
    SCHEME_PATH,    /* "dir/a.h": from the importing file, else from a folder on a search path */
    SCHEME_PYTHON,  /* "a.b", "..a" */
    SCHEME_NODE,    /* "./a", a tsconfig alias, or a package */
    SCHEME_GO,      /* "example.org/module/folder" */
    SCHEME_RUST,    /* "crate::a::B" */
    SCHEME_PACKAGE, /* "a.b.C", among the packages that files declare */
    SCHEME_DART,    /* "a/b.dart", "package:name/b.dart" */
    SCHEME_SWIFT,   /* a module */
    SCHEME_COUNT
} ImportScheme;

enum {
    IMPORT_TYPE_ONLY = 1 << 0,
    IMPORT_DEFERRED = 1 << 1,      /* not run when the file is loaded */
    IMPORT_KEPT = 1 << 2,          /* has a purpose even if its name is not used */
    IMPORT_STANDARD = 1 << 3,      /* from the language's own library */
    IMPORT_SEARCHED = 1 << 4,      /* never from the importing file's folder: <a.h> */
    IMPORT_WILDCARD = 1 << 5,      /* all of a package */
    IMPORT_MAY_BE_MEMBER = 1 << 6, /* the target's last part may be a name inside the module */
    IMPORT_USES_IMPORTS = 1 << 7,  /* its path may start with a name that another import brought */
    IMPORT_BESIDE_JSX = 1 << 8,    /* the compiler may call it for each element */
    /* Set in the facts only: */
    IMPORT_UNUSED = 1 << 9,
    IMPORT_IN_TYPE_COMMENT = 1 << 10, /* unused, but for a comment that states a type */
    IMPORT_ENDS_STATEMENT = 1 << 11,
};

/* What a JavaScript module offers to others, and takes from them. */
typedef enum {
    BINDING_EXPORT,     /* `name`; with an import, it passes on that module's `member`, or all as one */
    BINDING_PASSES_ALL, /* export * from */
    BINDING_TAKES,      /* the import's `member`, or without one any */
    BINDING_PATH,       /* `name` is a string that may be the path of a module, or a pattern of several */
} BindingKind;

enum {
    BINDING_IS_TYPE = 1 << 0,
    BINDING_IS_USED_HERE = 1 << 1,
    BINDING_IS_PUBLIC = 1 << 2, /* by its documentation */
};

typedef struct {
    uint32_t from, to; /* indexes into the review's files */
    uint32_t import;   /* an index into the imports of `from` */
    uint32_t names;    /* how many of its imports lead there */
    bool binds;        /* it can be part of a cycle */
} ImportEdge;

/* One edge for each pair of files, in order of `from`. */
typedef struct {
    Array(ImportEdge) edges;
    uint32_t *first; /* for each file, and one more: where its edges start */
} ImportGraph;

/* Where a compiler found that #include lines lead. They are known by their text, so the base of a change
 * is linked in the same way as its head. */
typedef struct {
    Map positions;             /* from known_include_key to an index into `targets`, plus one */
    Array(StringList) targets; /* the project's files; several if units have different search paths */
} KnownIncludes;

static inline uint64_t known_include_key(const char *project_path, const char *target) {
    return hash_mix(hash_mix(0, hash_str(str_of(project_path))), hash_str(str_of(target)));
}

/* Of a file or a folder: how many files outside it import it, and how many it imports. */
typedef struct {
    uint32_t fan_in, fan_out;
} Fan;

static inline double fan_instability(Fan fan) {
    return fan.fan_out ? (double)fan.fan_out / (fan.fan_in + fan.fan_out) : 0;
}

/* Files that all reach each other by imports. */
typedef struct {
    IndexList files;
    IndexList cycle; /* edges in order, starting with the one to cut */
} CycleGroup;

typedef Array(CycleGroup) CycleGroupList;
