#include "search/source.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/path.h"
#include "engine/measure.h"
#include "engine/secrets.h"
#include "model/secrets.h"

static Str joined_strings(Str inside, Arena *arena) {
    const Json *lines = NULL;
    Buffer code = {.arena = arena};
    if (!json_parse(&lines, str_of(arena_printf(arena, "[\"%.*s\"]", STR_ARG(inside))), "", arena,
                    &(Error){0}))
        return inside;
    for (const Json *line = lines->first; line && line->type == JSON_STRING; line = line->next)
        buffer_add(&code, str_of(line->string));
    return buffer_str(&code);
}

bool source_of_hit(Str *out, SourceReader *reader, const Hit *hit) {
    if (!reader->path || strcmp(reader->path, hit->path) != 0) {
        FileContents contents;
        Arena *arena = &reader->arena;
        arena_reset(arena);
        reader->path = NULL;
        if (file_read(&contents, path_join(arena, reader->workspace->project.top, hit->path),
                      (size_t)SOURCE_SIZE_LIMIT_MB << 20, arena) != 0)
            return false;
        reader->path = str_copy(arena, str_of(hit->path));
        reader->content = hash_str(contents.bytes);
        reader->text = text_decode(contents.bytes, arena);
        reader->secrets = workspace_find_secrets(reader->workspace, hit->path, reader->text, arena);
    }
    Span span = hit->facts.text;
    if (reader->content != hit->content || span.start > span.end || span.end > reader->text.size)
        return false;
    *out = str_slice(reader->text, span.start, span.end);
    if (secrets_touch(reader->secrets, (Span){hit->facts.text_line, hit->facts.end_line}))
        *out = secrets_blank(reader->secrets, *out, hit->facts.text_line, &reader->arena);
    else if (str_ends(str_of(hit->path), ".ipynb"))
        *out = joined_strings(*out, &reader->arena);
    return true;
}
