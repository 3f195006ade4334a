#include "engine/cache/cache.h"

#include <pthread.h>

#include "base/system.h"
#include "engine/cache/disk.h"

enum { LEAST_BATCH_SIZE = 2 * 1024 * 1024, BATCH_SHARE = 8 };

typedef struct {
    CacheRow row;
    uint64_t salt; /* the other half of its key */
    bool is_lasting, needs_storing;
    bool is_from_database;
} Entry;

/* A thread that runs beside the caller. If it cannot be started, its work is done when it is needed. */
typedef struct {
    pthread_t thread;
    bool is_running;
} Helper;

struct Cache {
    CacheDisk *disk;
    uint64_t build;       /* mixed into every key: another build may measure differently */
    pthread_mutex_t lock; /* for the five below */
    Array(Entry) entries; /* those that this run has used */
    Map positions;
    Arena arena;
    size_t put_size, stored_size; /* in all, and when the last store began */
    pthread_mutex_t store_lock;   /* for the three below */
    CacheRowList next_bundle, unstored;
    bool has_failed;
    Helper opener, writer;
};

static void helper_start(Helper *helper, void *(*work)(void *), Cache *cache) {
    helper->is_running = helper->is_running || pthread_create(&helper->thread, NULL, work, cache) == 0;
}

static void helper_join(Helper *helper) {
    if (helper->is_running)
        pthread_join(helper->thread, NULL);
    helper->is_running = false;
}

Cache *cache_open(StringList folders, bool keeps_bundle, Arena *arena) {
    Cache *cache = arena_new(arena, Cache, 1);
    cache->disk = cache_disk_new(system_build_id().size ? folders : (StringList){0}, keeps_bundle, arena);
    cache->positions.arena = &cache->arena;
    cache->build = hash_str(system_build_id());
    pthread_mutex_init(&cache->lock, NULL);
    pthread_mutex_init(&cache->store_lock, NULL);
    return cache;
}

static void *open_disk(void *cache) {
    cache_disk_open(((Cache *)cache)->disk);
    return NULL;
}

void cache_start_opening(Cache *cache) {
    helper_start(&cache->opener, open_disk, cache);
}

static Entry entry_for(const Cache *cache, Hash128 key) {
    return (Entry){.row.key = hash_mix(key.low, cache->build), .salt = key.high, .is_lasting = true};
}

static void remember(Cache *cache, Entry entry) {
    pthread_mutex_lock(&cache->lock);
    size_t index = map_index(&cache->positions, entry.row.key, cache->entries.count);
    if (index == cache->entries.count)
        array_push(&cache->arena, cache->entries, entry);
    else if (entry.needs_storing)
        cache->entries.items[index] = entry;
    pthread_mutex_unlock(&cache->lock);
}

static bool find_in_memory(Entry *entry, Cache *cache) {
    pthread_mutex_lock(&cache->lock);
    uint32_t position = map_get(&cache->positions, entry->row.key);
    bool is_known = position && cache->entries.items[position - 1].salt == entry->salt;
    if (is_known)
        *entry = cache->entries.items[position - 1];
    pthread_mutex_unlock(&cache->lock);
    return is_known;
}

bool cache_get(Str *out, Cache *cache, Hash128 key, Arena *arena) {
    Entry entry = entry_for(cache, key);
    if (!find_in_memory(&entry, cache)) {
        RowPlace place = cache_disk_find(&entry.row, cache->disk, entry.salt, arena);
        if (place == ROW_ABSENT)
            return false;
        entry.is_from_database = place == ROW_IN_DATABASE;
        remember(cache, entry);
    }
    *out = entry.row.bytes;
    return true;
}

/* Stores entries until those of this run alone fill the limit. What fails is tried again the next time. */
static void store_locked(Cache *cache) {
    Arena scratch = {0};
    pthread_mutex_lock(&cache->lock);
    for (size_t i = 0, room = cache_disk_limit();
         i < cache->entries.count && cache->entries.items[i].row.bytes.size <= room; i++) {
        Entry *entry = &cache->entries.items[i];
        room -= entry->row.bytes.size;
        if (entry->needs_storing)
            array_push(&cache->arena, cache->unstored, entry->row);
        entry->needs_storing = false;
    }
    cache->stored_size = cache->put_size;
    Map spared = cache->positions;
    spared.slots = arena_copy(&scratch, spared.slots, spared.capacity * sizeof(MapSlot));
    pthread_mutex_unlock(&cache->lock);
    if (cache->next_bundle.count)
        cache_disk_bundle(cache->disk, cache->next_bundle);
    cache->next_bundle.count = 0;
    cache->has_failed = !cache_disk_store(cache->disk, cache->unstored, &spared);
    if (!cache->has_failed)
        cache->unstored.count = 0;
    arena_free(&scratch);
}

static void *store(void *context) {
    Cache *cache = context;
    pthread_mutex_lock(&cache->store_lock);
    store_locked(cache);
    pthread_mutex_unlock(&cache->store_lock);
    return NULL;
}

/* A first run stores as it goes, or else all cores would wait for one write at its end. A later run must not:
 * it could drop entries that it has yet to ask for. Batches grow, since each rewrites pages of the last. */
static void store_when_due(Cache *cache, size_t added_size) {
    pthread_mutex_lock(&cache->lock);
    cache->put_size += added_size;
    bool is_due = cache->put_size - cache->stored_size >= LEAST_BATCH_SIZE + cache->stored_size / BATCH_SHARE;
    pthread_mutex_unlock(&cache->lock);
    if (!is_due || !cache_disk_began_empty(cache->disk) || pthread_mutex_trylock(&cache->store_lock) != 0)
        return;
    if (!cache->has_failed)
        store_locked(cache);
    pthread_mutex_unlock(&cache->store_lock);
}

void cache_put(Cache *cache, Hash128 key, Str bytes, bool is_lasting) {
    Entry entry = entry_for(cache, key);
    entry.row.bytes = bytes;
    entry.row.checksum = row_checksum(hash_str(bytes), entry.salt);
    entry.is_lasting = entry.needs_storing = is_lasting;
    remember(cache, entry);
    if (is_lasting)
        store_when_due(cache, bytes.size);
}

void cache_plan_bundle(Cache *cache) {
    enum {
        STALE_SHARE = 32
    }; /* a bundle that lacks no more than one entry in so many is not worth a write */
    size_t unbundled = 0;
    for (size_t i = 0; i < cache->entries.count; i++)
        unbundled += cache->entries.items[i].is_from_database;
    if (cache->writer.is_running || unbundled * STALE_SHARE <= cache->entries.count)
        return;
    cache->next_bundle = (CacheRowList){0};
    for (Entry *entry = cache->entries.items; entry < cache->entries.items + cache->entries.count; entry++) {
        if (entry->is_lasting)
            array_push(&cache->arena, cache->next_bundle, entry->row);
        entry->is_from_database = false;
    }
}

void cache_start_storing(Cache *cache) {
    helper_start(&cache->writer, store, cache);
}

bool cache_store(Cache *cache) {
    helper_join(&cache->writer);
    store(cache);
    return !cache->has_failed;
}

void cache_close(Cache *cache) {
    if (!cache)
        return;
    helper_join(&cache->opener);
    cache_store(cache);
    cache_disk_close(cache->disk);
    pthread_mutex_destroy(&cache->lock);
    pthread_mutex_destroy(&cache->store_lock);
    arena_free(&cache->arena);
}
