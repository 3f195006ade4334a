#include "search/embedder.h"

#include <curl/curl.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>

#include "base/json.h"
#include "base/json_text.h"
#include "base/library.h"
#include "base/utf8.h"

/* clang-format off */
#define EACH_FUNCTION(X) \
    X(global_init) X(easy_init) X(easy_setopt) X(easy_perform) X(easy_getinfo) X(easy_strerror) \
    X(easy_cleanup) X(slist_append) X(slist_free_all)
/* clang-format on */

#define LIBRARY_NAME(name) curl_##name
LIBRARY(curl, EACH_FUNCTION)

#define USUAL_MODEL "text-embedding-3-small"
#define FIRST_PAUSE_SECONDS 0.25

enum {
    MOST_ATTEMPTS = 6,
    LONGEST_PAUSE_SECONDS = 60,
    CONNECT_SECONDS = 10,
    REPLY_SECONDS = 120,
    LONGEST_REPLY = 32 * 1024 * 1024,
    LONGEST_QUOTE = 200,
};

struct EmbedderLink {
    const Embedder *embedder;
    CURL *handle;
    struct curl_slist *headers;
    Buffer reply;
};

static bool is_loaded;

static void load(void) {
    Error unused;
    is_loaded = curl_load("libcurl.so.4", &unused) && curl.global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK;
}

static const char *endpoint_of(const char *url, Arena *arena) {
    Str base = {url, strcspn(url, "?")};
    const char *parameters = url + base.size;
    while (str_ends(base, "/"))
        base.size--;
    const char *path = str_contains(str_from(base, min_size(str_find(base, "//") + 2, base.size)), "/")
                           ? "/embeddings"
                           : "/v1/embeddings";
    return arena_printf(arena, "%.*s%s%s", STR_ARG(base), str_ends(base, "/embeddings") ? "" : path,
                        parameters);
}

bool embedder_configure(Embedder *out, const char *url, const char *model, Arena *arena, Error *err) {
    const char *key = getenv("ASSAY_EMBEDDINGS_KEY");
    *out = (Embedder){0};
    if (!url)
        return !model || fail(err, "--embeddings-model needs --embeddings URL.");
    if (!str_starts(str_of(url), "http://") && !str_starts(str_of(url), "https://"))
        return fail(err, "--embeddings takes an address such as http://localhost:11434/v1, not \"%s\".", url);
    key = key && *key ? str_copy(arena, str_trim(str_of(key))) : NULL;
    *out = (Embedder){endpoint_of(url, arena), model, key};
    return !key || !strpbrk(key, "\r\n") || fail(err, "ASSAY_EMBEDDINGS_KEY holds a line break. Remove it.");
}

static size_t add_to_reply(char *data, size_t size, size_t count, void *context) {
    Buffer *reply = context;
    if (reply->size + size * count > LONGEST_REPLY)
        return 0;
    buffer_add(reply, (Str){data, size * count});
    return size * count;
}

EmbedderLink *embedder_open(const Embedder *embedder, Arena *arena, Error *err) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    if (!library_can_load(err))
        return NULL;
    pthread_once(&once, load);
    CURL *handle = is_loaded ? curl.easy_init() : NULL;
    if (!handle) {
        error_set(err, "libcurl cannot be loaded. Install it (libcurl4 on Debian).");
        return NULL;
    }
    EmbedderLink *link = arena_new(arena, EmbedderLink, 1);
    *link = (EmbedderLink){embedder, handle, curl.slist_append(NULL, "Content-Type: application/json")};
    link->headers = curl.slist_append(link->headers, "Expect:");
    if (embedder->key)
        link->headers =
            curl.slist_append(link->headers, arena_printf(arena, "Authorization: Bearer %s", embedder->key));
    /* Redirects stay off: the code goes to the address that was given, and to no other. */
    curl.easy_setopt(handle, CURLOPT_URL, embedder->url);
    curl.easy_setopt(handle, CURLOPT_HTTPHEADER, link->headers);
    curl.easy_setopt(handle, CURLOPT_USERAGENT, "assay/" ASSAY_VERSION);
    curl.easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl.easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    curl.easy_setopt(handle, CURLOPT_TIMEOUT, (long)REPLY_SECONDS);
    curl.easy_setopt(handle, CURLOPT_WRITEFUNCTION, add_to_reply);
    curl.easy_setopt(handle, CURLOPT_WRITEDATA, &link->reply);
    return link;
}

void embedder_close(EmbedderLink *link) {
    if (!link)
        return;
    curl.easy_cleanup(link->handle);
    curl.slist_free_all(link->headers);
}

static Str request_body(const Embedder *embedder, StringList texts, Arena *arena) {
    JsonText body;
    JsonWriter *json = json_text_open(&body);
    json_open_row(json, NULL);
    json_write_string(json, "model", embedder->model ? embedder->model : USUAL_MODEL);
    json_open_list(json, "input");
    for (size_t i = 0; i < texts.count; i++)
        json_write_string(json, NULL, texts.items[i]);
    json_close_list(json);
    json_close_object(json);
    return json_text_close(&body, arena);
}

/* False if the endpoint asks for a longer pause than anyone would wait at a prompt. */
static bool back_off(const EmbedderLink *link, int attempt) {
    curl_off_t asked = 0;
    curl.easy_getinfo(link->handle, CURLINFO_RETRY_AFTER, &asked);
    double seconds = fmax((double)asked, ldexp(FIRST_PAUSE_SECONDS, attempt));
    if (attempt + 1 == MOST_ATTEMPTS || seconds > LONGEST_PAUSE_SECONDS)
        return false;
    nanosleep(&(struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)}, NULL);
    return true;
}

static bool post(EmbedderLink *link, Str body, Arena *arena, Error *err) {
    long status = 0;
    int attempt = 0;
    curl.easy_setopt(link->handle, CURLOPT_POSTFIELDSIZE, (long)body.size);
    curl.easy_setopt(link->handle, CURLOPT_POSTFIELDS, body.data);
    do {
        link->reply = (Buffer){.arena = arena};
        CURLcode code = curl.easy_perform(link->handle);
        if (code == CURLE_WRITE_ERROR)
            return fail(err, "its reply is larger than %d MB.", LONGEST_REPLY >> 20);
        if (code != CURLE_OK)
            return fail(err, "%s. Check the address, and that it is running.", curl.easy_strerror(code));
        curl.easy_getinfo(link->handle, CURLINFO_RESPONSE_CODE, &status);
    } while ((status == 429 || status == 503) && back_off(link, attempt++));
    if (status == 401 || status == 403) /* such a reply may quote the key */
        return fail(err, "HTTP %ld. Put a valid key in ASSAY_EMBEDDINGS_KEY.", status);
    return status == 200 || fail(err, "HTTP %ld %.*s", status,
                                 STR_ARG(utf8_prefix(str_trim(buffer_str(&link->reply)), LONGEST_QUOTE)));
}

static bool read_vector(Vector *out, const Json *numbers, Arena *arena) {
    Array(float) items = {0};
    double squares = 0;
    if (!numbers || numbers->type != JSON_ARRAY)
        return false;
    for (const Json *number = numbers->first; number; number = number->next) {
        if (number->type != JSON_NUMBER)
            return false;
        squares += number->number * number->number;
    }
    for (const Json *number = numbers->first; number; number = number->next)
        array_push(arena, items, squares > 0 ? (float)(number->number / sqrt(squares)) : 0);
    *out = (Vector){items.items, items.count};
    return items.count > 0;
}

/* Items come in any order, and say by `index` which text they are for. */
static bool read_item(Vector *out, size_t count, const Json *item, size_t position, Arena *arena) {
    if (item->type != JSON_OBJECT)
        return false;
    const Json *given = json_member(item, "index");
    double index = given ? given->number : (double)position;
    bool is_valid = (!given || given->type == JSON_NUMBER) && index >= 0 && index < (double)count;
    return is_valid && !out[(size_t)index].items &&
           read_vector(&out[(size_t)index], json_member(item, "embedding"), arena);
}

bool embedder_embed(Vector *out, EmbedderLink *link, StringList texts, Arena *arena, Error *err) {
    const Json *reply = NULL;
    if (!post(link, request_body(link->embedder, texts, arena), arena, err) ||
        !json_parse(&reply, buffer_str(&link->reply), "its reply", arena, err))
        return false;
    const Json *data = reply->type == JSON_OBJECT ? json_member(reply, "data") : NULL;
    size_t count = 0;
    memset(out, 0, texts.count * sizeof *out);
    for (const Json *item = data ? data->first : NULL; item; item = item->next)
        if (!read_item(out, texts.count, item, count++, arena))
            return fail(err,
                        "item %zu of its reply lacks an `index` of its own or an `embedding` of numbers.",
                        count);
    return count == texts.count || fail(err, "it gave %zu embeddings for %zu texts.", count, texts.count);
}
