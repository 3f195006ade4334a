#include "analyzers/languages/go_module.h"

#include "base/buffer.h"

Str go_module_name(Str text, Arena *arena) {
    for (Str line; str_split(&text, '\n', &line);) {
        line = str_trim(str_slice(line, 0, str_find(line, "//")));
        if (str_starts(line, "module"))
            return str_replace(arena, str_trim(str_from(line, strlen("module"))), "\"", "");
    }
    return str_of("");
}
