#include "sources/provenance.h"

#include <strings.h>

#include "base/path.h"

enum { HEADER_LINES = 200, LONG_LINE = 500 };

static bool ends_with_any(Str name, const char *suffixes) {
    for (Str rest = str_of(suffixes), word; str_split(&rest, ' ', &word);)
        if (name.size >= word.size &&
            strncasecmp(name.data + name.size - word.size, word.data, word.size) == 0)
            return true;
    return false;
}

/* `vendor` is also a word of trade. So below the top it counts only where a package manager or a web project
 * would put it. `inside` is the rest of the path. */
static bool is_vendor_folder(Str parent, Str inside) {
    Str first = str_slice(inside, 0, str_find(inside, "/"));
    bool is_nested = first.size < inside.size;
    if (parent.size == 0)
        return !ends_with_any(
            first, "admin.py apps.py forms.py models.py serializers.py urls.py views.py migrations");
    if (str_ends(inside, ".go"))
        return is_nested && str_contains(first, ".");
    if (str_ends(inside, ".php"))
        return str_in(first, "autoload.php composer") ||
               (str_contains(str_from(inside, min_size(first.size + 1, inside.size)), "/") &&
                !str_in(parent, "views lang"));
    if (str_ends(inside, ".rb"))
        return str_in(first, "bundle cache gems ruby");
    return str_in(parent, "assets static public js javascript javascripts scripts wwwroot") &&
           ends_with_any(inside, ".js .mjs .cjs");
}

/* A project's own wrappers lie directly in such a folder, and in Java, Kotlin and C# it names a package. */
static bool is_third_party_folder(Str parent, Str inside) {
    return parent.size == 0 || (str_contains(inside, "/") && !ends_with_any(inside, ".java .kt .scala .cs"));
}

static bool holds_swift_packages(Str folder, Str rest) {
    return str_in(folder, "Pods Carthage") && str_ends(rest, ".swift");
}

static bool names_vendors(Str parent, Str folder) {
    return str_is(folder, "vendor") || (parent.size && str_is(folder, "vendors"));
}

static bool is_in_vendor_folder(const char *path) {
    Str rest = str_of(path), parent = {"", 0};
    for (Str folder; str_split(&rest, '/', &folder) && rest.size; parent = folder) {
        if (str_in(
                folder,
                "vendored _vendor node_modules bower_components site-packages .yarn .dart_tool .ipynb_checkpoints") ||
            holds_swift_packages(folder, rest) ||
            (names_vendors(parent, folder) && is_vendor_folder(parent, rest)) ||
            (str_in(folder, "third_party third-party thirdparty ThirdParty 3rdparty") &&
             is_third_party_folder(parent, rest)))
            return true;
    }
    return str_starts(str_of(path), "deps/") && strchr(path + strlen("deps/"), '/');
}

static bool has_generated_name(Str name) {
    bool is_qt = (str_starts(name, "moc_") || str_starts(name, "qrc_")) && str_ends(name, ".cpp");
    bool is_build_helper = str_in(
        name,
        "gradlew mvnw config.guess config.sub depcomp install-sh ltmain.sh ylwrap GeneratedPluginRegistrant.swift generated_plugin_registrant.dart");
    return is_qt || is_build_helper || str_starts(name, "zz_generated") ||
           str_contains(name, ".generated.") ||
           ends_with_any(
               name,
               ".pb.go .pb.gw.go .pb.cc .pb.h .pb-c.c .pb-c.h _pb2.py _pb2.pyi _pb2_grpc.py _pb.js _pb.d.ts .gen.ts .yy.c .tab.c .tab.h .designer.cs .g.cs .g.i.cs _pb.rb .pb.swift .grpc.swift .g.dart .freezed.dart .gr.dart .mocks.dart .mapper.dart .gen.dart .pb.dart .pbenum.dart .pbgrpc.dart .pbjson.dart .pbserver.dart");
}

const char *provenance_by_path(const SnapshotEntry *entry) {
    Str name = str_of(path_name(entry->path));
    if (entry->vendored == ATTRIBUTE_SET)
        return "vendored: linguist-vendored";
    if (entry->vendored == ATTRIBUTE_UNSPECIFIED && is_in_vendor_folder(entry->path))
        return "vendored: folder name";
    if (entry->generated != ATTRIBUTE_UNSPECIFIED)
        return entry->generated == ATTRIBUTE_SET ? "generated: linguist-generated" : NULL;
    if (has_generated_name(name))
        return "generated: file name";
    return ends_with_any(name, ".min.js .min.mjs .min.cjs") ? "minified: file name" : NULL;
}

/* A marker in quotes is being talked about. */
static bool has_marker(Str line, const char *marker) {
    size_t at = str_find(line, marker), end = at + strlen(marker);
    if (at == line.size || (end < line.size && is_word_byte(line.data[end])))
        return false;
    bool is_quoted =
        at > 0 && strchr("\"'`", line.data[at - 1]) && !str_ends(str_slice(line, 0, at), "\"\"\"");
    return !is_quoted && (at == 0 || !is_word_byte(line.data[at - 1]));
}

static bool starts_with_any(Str text, const char *const *prefixes) {
    while (*prefixes && !str_starts(text, *prefixes))
        prefixes++;
    return *prefixes != NULL;
}

/* Whether what follows this text is the object of its sentence. A generator's banner may run on. */
static bool continues_sentence(Str text) {
    if (text.size == 0 || !is_lower(text.data[text.size - 1]))
        return false;
    return !str_contains(text, "generated by") && !str_contains(text, "generated from") &&
           !ends_with_any(text, "generated please file code so");
}

/* The order is a sentence of its own, or says which file it is about. In "skips files that say do not edit"
 * it is talked about, and "do not edit the table below" is about a part. */
static bool gives_order(Str line, const char *order) {
    static const char *const whole[] = {"this file", "this code", "this class", "the class", "the file",
                                        "it",        "by hand",   "manually",   "directly",  "or ",
                                        "generated", "auto",      NULL};
    if (!has_marker(line, order))
        return false;
    size_t at = str_find(line, order);
    Str before = str_trim(str_slice(line, 0, at)), after = str_trim(str_from(line, at + strlen(order)));
    return (!after.size || !is_lower(after.data[0]) || starts_with_any(after, whole)) &&
           !continues_sentence(before);
}

/* People warn against edits too, and generators leave files for people to edit. Only both together tell. */
typedef struct {
    bool says_generated, forbids_edits;
} Banner;

static void read_banner(Banner *banner, Str comment) {
    static const char *const claims[] = {"generated", "autogenerated", "made by", "produced by",
                                         "edit by hand"};
    static const char *const orders[] = {"do not edit", "do not modify", "don't edit"};
    char lower[LONG_LINE];
    Str line = {lower, min_size(comment.size, sizeof lower)};
    for (size_t i = 0; i < line.size; i++)
        lower[i] = (char)(is_upper(comment.data[i]) ? comment.data[i] - 'A' + 'a' : comment.data[i]);
    for (size_t i = 0; i < COUNT(claims); i++)
        banner->says_generated |= has_marker(line, claims[i]);
    for (size_t i = 0; i < COUNT(orders); i++)
        banner->forbids_edits |= gives_order(line, orders[i]);
    banner->forbids_edits |= str_contains(line, "will be overwritten") || str_contains(line, "will be lost");
}

static const char *marker_in(Str comment, Banner *banner) {
    static const struct {
        const char *marker, *reason;
    } markers[] = {
        {"@generated", "generated: @generated marker"},
        {"<auto-generated", "generated: <auto-generated> marker"},
        {"A Bison parser, made by", "generated: by Bison"},
        {"Generated by GNU Autoconf", "generated: by Autoconf"},
        {"is auto-generated from the current state of the database", "generated: by Rails"},
        {"automatically generated by Racc", "generated: by Racc"},
        {"Generated by Cython", "generated: by Cython"},
        {"automatically generated by SWIG", "generated: by SWIG"},
        {"automatically generated by rust-bindgen", "generated: by bindgen"},
        {"Generated by re2c", "generated: by re2c"},
        {"Generated By:JavaCC", "generated: by JavaCC"},
        {"Generated By:JJTree", "generated: by JavaCC"},
    };
    for (size_t i = 0; i < COUNT(markers); i++)
        if (has_marker(comment, markers[i].marker))
            return markers[i].reason;
    read_banner(banner, comment);
    return banner->says_generated && banner->forbids_edits ? "generated: DO NOT EDIT marker" : NULL;
}

/* What ends the block comment that is still open after this line, or NULL. */
static const char *closer_after(Str line, const char *closer) {
    if (closer)
        return str_contains(line, closer) ? NULL : closer;
    closer = str_starts(line, "/*") ? "*/" : "\"\"\"";
    bool opens = str_starts(line, "/*") || str_starts(line, "\"\"\"");
    return opens && !str_contains(str_from(line, strlen(closer)), closer) ? closer : NULL;
}

static bool starts_comment(Str line) {
    Str word = str_trim(str_from(line, str_starts(line, "#")));
    bool is_directive =
        str_starts(word, "define") || str_starts(word, "error") || str_starts(word, "include");
    return str_starts(line, "//") || str_starts(line, "/*") || str_starts(line, "\"\"\"") ||
           (str_starts(line, "#") && !is_directive);
}

static bool is_preamble(Str line) {
    return line.size == 0 || str_starts(line, "#") || str_starts(line, "package ") ||
           str_starts(line, "<?php") || str_starts(str_from(line, 1), "use strict");
}

/* Only the comments above the first code count: further down, a marker is about part of the file. */
const char *generated_marker(Str text) {
    const char *closer = NULL;
    Banner banner = {0};
    Str line;
    for (int count = 0; count < HEADER_LINES && str_split(&text, '\n', &line); count++) {
        line = str_trim(line);
        if (closer || starts_comment(line)) {
            const char *reason = marker_in(line, &banner);
            if (reason)
                return reason;
            closer = closer_after(line, closer);
        } else if (!is_preamble(line)) {
            break;
        }
    }
    return NULL;
}

/* A long line of data or markup has few assignments or semicolons, and code that people write has spaces. */
static bool is_packed_code(Str line) {
    size_t spaces = 0, marks = 0;
    for (size_t i = 0; i < line.size; i++) {
        spaces += line.data[i] == ' ';
        marks += line.data[i] == ';' ||
                 (line.data[i] == '=' && i + 1 < line.size && !is_among(line.data[i + 1], "\"'"));
    }
    return spaces * 8 < line.size && marks * 100 > line.size;
}

const char *minified_layout(Str text) {
    enum { MOST_INDENTED_LINES = 5 };
    size_t packed = 0, indented = 0;
    for (Str rest = text, line; str_split(&rest, '\n', &line);) {
        packed += line.size >= LONG_LINE && is_packed_code(line) ? line.size : 0;
        indented += line.size && is_space(line.data[0]) && ends_with_any(line, "; { } )") &&
                    !str_starts(str_trim(line), "*");
    }
    /* A pasted line among lines that someone laid out does not make the file minified. */
    return packed * 2 > text.size && (indented <= MOST_INDENTED_LINES || packed / 50 * 51 > text.size)
               ? "minified: long lines of packed code"
               : NULL;
}

bool provenance_is_translation(const char *path) {
    Str folder = str_after_last(str_before_last(str_of(path), '/'), '/'),
        name = str_after_last(str_of(path), '/');
    size_t letters = 0;
    while (letters < name.size && is_lower(name.data[letters]))
        letters++;
    return str_in(folder, "locale locales i18n l10n translations") && (letters == 2 || letters == 3) &&
           letters < name.size && is_among(name.data[letters], ".-_") &&
           !str_in(str_slice(name, 0, letters), "api app cli lib mod use");
}
