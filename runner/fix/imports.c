#include "base/buffer.h"
#include "runner/fix/names.h"

/* Names that mean one thing in their language's own library. NAME stands for the name. */
static const struct {
    const char *language, *statement, *names;
    bool is_module; /* so it is followed by a dot */
} known[] = {
    {"python", "import NAME",
     "argparse asyncio base64 bisect collections contextlib copy csv dataclasses datetime decimal enum fnmatch functools glob "
     "hashlib heapq io itertools json logging math operator os pathlib pickle pytest random re shlex shutil socket statistics "
     "string struct subprocess sys tempfile textwrap threading time typing unittest uuid warnings",
     true},
    {"python", "from collections import NAME", "Counter OrderedDict defaultdict deque namedtuple"},
    {"python", "from dataclasses import NAME", "dataclass"},
    {"python", "from decimal import NAME", "Decimal"},
    {"python", "from functools import NAME", "lru_cache partial reduce wraps"},
    {"python", "from pathlib import NAME", "Path"},
    {"python", "from typing import NAME",
     "Any Callable Dict Iterable Iterator List Optional Sequence Set Tuple Union"},
    {"go", "import \"NAME\"",
     "bufio bytes context errors fmt io log math os reflect regexp sort strconv strings sync testing time unicode",
     true},
    {"go", "import \"encoding/NAME\"", "base64 csv hex json", true},
    {"go", "import \"path/NAME\"", "filepath", true},
    {"javascript", "const NAME = require(\"node:NAME\");",
     "assert child_process fs http https os path readline url util zlib", true},
    {"java", "import java.util.NAME;",
     "ArrayDeque ArrayList Arrays Collections Deque HashMap HashSet List Map Objects Optional Set TreeMap"},
};

static bool is_followed_by_dot(const Outline *outline, uint32_t line, Str name) {
    for (size_t i = 0; i < outline->tokens.count; i++)
        if (outline->tokens.items[i].line == line && str_equal(outline_token_text(outline, i), name))
            return outline_token_is(outline, i + 1, '.');
    return false;
}

static bool is_es_module(const EditedFile *piece) {
    Str text = piece->outline.text;
    return str_ends(str_of(piece->path), ".mjs") || str_starts(text, "import ") ||
           str_contains(text, "\nimport ") || str_starts(text, "export ") || str_contains(text, "\nexport ");
}

static const char *library_import(const EditedFile *piece, uint32_t line, Str name) {
    for (size_t i = 0; i < COUNT(known); i++) {
        if (strcmp(known[i].language, piece->language) != 0 || !str_in(name, known[i].names) ||
            (known[i].is_module && !is_followed_by_dot(&piece->outline, line, name)))
            continue;
        bool is_module = strcmp(piece->language, "javascript") == 0 && is_es_module(piece);
        return str_replace(piece->arena,
                           str_of(is_module ? "import NAME from \"node:NAME\";" : known[i].statement), "NAME",
                           str_copy(piece->arena, name))
            .data;
    }
    return NULL;
}

static bool defines(const ReviewFile *file, Str name) {
    const Facts *facts = file->facts;
    for (size_t i = 0; i < facts->functions.count; i++)
        if (str_is(name, facts_text(facts, facts->functions.items[i].qualified_name)))
            return true;
    for (size_t i = 0; i < facts->classes.count; i++)
        if (str_is(name, facts_text(facts, facts->classes.items[i].qualified_name)))
            return true;
    return false;
}

/* From the one Python module of the project that defines the name. */
static const char *project_import(const EditedFile *piece, Str name, const Review *review) {
    Str module = {"", 0};
    for (const ReviewFile *file = review->files.items; file < review->files.items + review->files.count;
         file++) {
        if (file->is_test || !str_ends(str_of(file->project_path), ".py") || !defines(file, name))
            continue;
        if (module.size || strcmp(file->project_path, piece->path) == 0)
            return NULL;
        module = str_before_last(str_of(file->project_path), '.');
    }
    module = str_from(module, str_starts(module, "src/") ? strlen("src/") : 0);
    module = str_ends(module, "/__init__") ? str_before_last(module, '/') : module;
    return module.size ? arena_printf(piece->arena, "from %s import %.*s",
                                      str_replace(piece->arena, module, "/", ".").data, STR_ARG(name))
                       : NULL;
}

/* Below what must come first, and above all other code. */
static uint32_t import_line(const Outline *outline) {
    uint32_t line = outline->tokens.count ? outline->tokens.items[0].line : 1;
    for (size_t i = 0; i < outline->tokens.count && outline->tokens.items[i].line <= line; i++) {
        Str word = outline_token_text(outline, i);
        if (str_in(word, "package __future__") || str_contains(word, "use strict") || str_starts(word, "#!"))
            line = outline->tokens.items[i].line + 1;
    }
    return line;
}

const char *add_import(EditedFile *piece, uint32_t line, Str name, const Review *review) {
    const char *statement =
        strcmp(piece->language, "python") == 0 ? project_import(piece, name, review) : NULL;
    if (!statement && !(statement = library_import(piece, line, name)))
        return NULL;
    uint32_t at = edited_file_line_start(piece, import_line(&piece->outline));
    Str below = str_from(piece->outline.text, at);
    edited_file_splice(piece, (Span){at, at}, arena_printf(piece->arena, "%s\n", statement));
    /* The blank line is a splice of its own, which several imports share. */
    if (str_starts(below, "\n"))
        edited_file_splice(piece, (Span){at, at}, "\n");
    else if (below.size && !str_starts(below, "import ") && !str_starts(below, "from "))
        edited_file_splice(piece, (Span){at, at + 1}, arena_printf(piece->arena, "\n%c", below.data[0]));
    return arena_printf(piece->arena, "add %s", statement);
}
