#include "runner/sandbox/runtime.h"

#include "base/buffer.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/utf8.h"
#include "runner/sandbox/java.h"

extern const char *const embedded_runtimes_json;

/* Of the memory limit: enough that assay's limit, which has a status, is met before a runtime's own. */
enum { HEAP_FACTOR = 2, LEAST_HEAP_MEGABYTES = 32 };

static StringList words_of(const Json *entry, const char *key, Arena *arena) {
    const Json *member = json_member(entry, key);
    StringList words = {0};
    Str word;
    for (Str rest = str_of(member ? member->string : ""); rest.size && str_split(&rest, ' ', &word);)
        array_push(arena, words, str_copy(arena, word));
    return words;
}

RuntimeList runtimes_load(Arena *arena) {
    RuntimeList all = {0};
    const Json *table = NULL;
    Error err;
    if (!json_parse(&table, str_of(embedded_runtimes_json), "runtimes.json", arena, &err))
        return all;
    for (const Json *entry = table->first; entry; entry = entry->next)
        array_push(arena, all,
                   (Runtime){entry->key, json_member(entry, "package")->string,
                             json_member(entry, "image")->string, words_of(entry, "extensions", arena),
                             words_of(entry, "tools", arena), words_of(entry, "environment", arena),
                             words_of(entry, "compile", arena), words_of(entry, "run", arena)});
    return all;
}

static bool has_extension(const Runtime *runtime, const char *name) {
    for (size_t i = 0; i < runtime->extensions.count; i++)
        if (str_ends(str_of(name), runtime->extensions.items[i]))
            return true;
    return false;
}

static const Runtime *find_runtime(const Source *source, Arena *arena, Error *err) {
    RuntimeList all = runtimes_load(arena);
    Buffer ids = {.arena = arena};
    for (size_t i = 0; i < all.count; i++) {
        const Runtime *runtime = &all.items[i];
        if (source->language ? strcmp(source->language, runtime->id) == 0
                             : source->name && has_extension(runtime, source->name))
            return runtime;
        buffer_printf(&ids, "%s%s", i ? ", " : "", runtime->id);
    }
    if (source->language)
        error_set(err, "cannot run the language \"%s\". Choose from %s.", source->language,
                  buffer_str(&ids).data);
    else
        error_set(
            err, "cannot tell the language of %s. Add --language with one of %s, or put -- before a command.",
            source->name ? source->name : "the code", buffer_str(&ids).data);
    return NULL;
}

/* Few compilers read UTF-16, and no shell CRLF. A file in a one-byte encoding may declare it, and stays. */
static Str as_saved_cleanly(Str text, Arena *arena) {
    bool is_wide = text.size && memchr(text.data, '\0', text.size);
    uint32_t code_point = 0;
    for (size_t at = 0, size = 0; !is_wide && at < text.size; at += size) {
        size = utf8_decode(str_from(text, at), &code_point);
        if (!size)
            return str_replace(arena, text, "\r\n", "\n");
    }
    return text_is_binary(text) ? text : text_decode(text, arena);
}

typedef struct {
    const char *key, *value;
} Blank;

enum { BLANK_COUNT = 4 };

static void add_filled(StringList *list, StringList words, const Blank blanks[BLANK_COUNT], Arena *arena) {
    for (size_t i = 0; i < words.count; i++) {
        Str word = str_of(words.items[i]);
        for (size_t j = 0; j < BLANK_COUNT; j++)
            word = str_replace(arena, word, blanks[j].key, blanks[j].value);
        array_push(arena, *list, word.data);
    }
}

static const char *place_source(const Job *job, const Source *source, const char *name, Arena *arena) {
    /* A snippet must neither litter a kept folder nor replace one of its files. */
    if (job->kept_folder && !source->name)
        return path_join(arena, job->scratch_folder, name);
    return is_word_byte(name[0]) ? name : arena_printf(arena, "./%s", name); /* not an option, nor an @file */
}

static const char *name_source(const Runtime *runtime, const Source *source, Arena *arena) {
    const char *name = source->name ? path_name(source->name) : "snippet";
    return has_extension(runtime, name) ? name
                                        : arena_printf(arena, "%s%s", name, runtime->extensions.items[0]);
}

bool job_set_source(Job *job, const Source *source, Arena *arena, Error *err) {
    const Runtime *runtime = find_runtime(source, arena, err);
    if (!runtime)
        return false;
    Str text = as_saved_cleanly(source->text, arena);
    JavaNames java = {name_source(runtime, source, arena), ""};
    if (strcmp(runtime->id, "java") == 0)
        java = java_names(text, java.file, arena);
    const char *path = place_source(job, source, java.file, arena);
    size_t heap = (size_t)job->steps[STEP_RUN].limits.of[LIMIT_MEMORY] * HEAP_FACTOR >> 20;
    const Blank blanks[] = {{"{megabytes}", arena_printf(arena, "%zu", max_size(heap, LEAST_HEAP_MEGABYTES))},
                            {"{scratch}", job->scratch_folder},
                            {"{class}", java.main_class},
                            {"{source}", path}};
    StringList environment = {0}; /* the caller's come last, and win */
    add_filled(&environment, runtime->environment, blanks, arena);
    for (size_t i = 0; i < job->environment.count; i++)
        array_push(arena, environment, job->environment.items[i]);
    job->environment = environment;
    add_filled(&job->steps[STEP_COMPILE].arguments, runtime->compile, blanks, arena);
    add_filled(&job->steps[STEP_RUN].arguments, runtime->run, blanks, arena);
    for (size_t i = 0; i < source->arguments.count; i++)
        array_push(arena, job->steps[STEP_RUN].arguments, source->arguments.items[i]);
    add_filled(&job->tools, runtime->tools, blanks, arena);
    array_push(arena, job->files, (JobFile){path, text});
    job->package = runtime->package;
    job->image = job->image ? job->image : runtime->image;
    return true;
}
