/* What a name tells of the files that are in none of assay's languages. */
#include "analyzers/languages/languages.h"
#include "analyzers/syntax/language.h"
#include "base/path.h"

const Language language_text = {.id = "text"};

static Str extension_of(const char *path) {
    const char *dot = strrchr(path_name(path), '.');
    return str_of(dot ? dot + 1 : "?");
}

const char *language_unknown(const char *path) {
    static const char *const languages[][2] = {
        {"Ada", "ada adb ads"},
        {"Apex", "apex trigger"},
        {"Assembly", "asm s S nasm"},
        {"Batch", "bat cmd"},
        {"Clojure", "clj cljs cljc"},
        {"COBOL", "cob cbl"},
        {"CoffeeScript", "coffee"},
        {"Crystal", "cr"},
        {"Cython", "pyx pxd"},
        {"Elixir", "ex exs"},
        {"Elm", "elm"},
        {"Erlang", "erl hrl"},
        {"F#", "fs fsi fsx"},
        {"fish", "fish"},
        {"Fortran", "f for f77 f90 f95 f03 F F90"},
        {"GDScript", "gd"},
        {"Gleam", "gleam"},
        {"Groovy", "groovy gradle"},
        {"Haskell", "hs lhs"},
        {"Haxe", "hx"},
        {"Julia", "jl"},
        {"Lisp", "lisp el scm rkt"},
        {"Lua", "lua luau"},
        {"Nim", "nim"},
        {"Objective-C or MATLAB", "m"},
        {"Objective-C++", "mm"},
        {"OCaml", "ml mli"},
        {"Pascal", "pas dpr"},
        {"Perl", "pl pm"},
        {"PowerShell", "ps1 psm1"},
        {"R", "r R"},
        {"Razor", "razor cshtml"},
        {"ReScript", "res"},
        {"Solidity", "sol"},
        {"Tcl", "tcl"},
        {"Vala", "vala"},
        {"Verilog", "sv svh"},
        {"VHDL", "vhd vhdl"},
        {"Visual Basic", "vb vbs bas"},
        {"Zig", "zig"},
        {"zsh", "zsh"},
    };
    Str extension = extension_of(path);
    for (size_t i = 0; i < COUNT(languages); i++)
        if (str_in(extension, languages[i][1]))
            return languages[i][0];
    return NULL;
}

bool language_is_never_text(const char *path) {
    return str_in(
        extension_of(path),
        "7z a avif bin bmp bz2 class dll dylib eot exe gif gz ico jar jpeg jpg mov mp3 mp4 o ogg otf pdf png "
        "psd pyc so tar tgz tiff ttf wasm wav webm webp whl woff woff2 xz zip zst");
}
