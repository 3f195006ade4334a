#include "engine/cache/disk.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "engine/cache/bundle.h"

enum { CACHE_LIMIT_MB = 1024, BUNDLE_SHARE = 4 };

typedef struct {
    const char *path;
    CacheFile *database;
} Folder;

struct CacheDisk {
    Array(Folder) folders;
    bool keeps_bundle;
    Bundle bundle;
    size_t bundle_size; /* on the disk, which may have a newer one */
    atomic_bool is_open;
    pthread_mutex_t lock;
    Arena arena;
};

CacheDisk *cache_disk_new(StringList folders, bool keeps_bundle, Arena *arena) {
    CacheDisk *disk = arena_new(arena, CacheDisk, 1);
    disk->keeps_bundle = keeps_bundle && folders.count;
    for (size_t i = 0; i < folders.count; i++)
        array_push(arena, disk->folders, (Folder){folders.items[i], NULL});
    pthread_mutex_init(&disk->lock, NULL);
    return disk;
}

void cache_disk_open(CacheDisk *disk) {
    if (disk->is_open)
        return;
    pthread_mutex_lock(&disk->lock);
    if (!disk->is_open && disk->keeps_bundle) {
        disk->bundle = bundle_open(disk->folders.items[0].path, &disk->arena);
        disk->bundle_size = disk->bundle.bytes.size;
    }
    for (size_t i = 0; !disk->is_open && i < disk->folders.count; i++)
        disk->folders.items[i].database = cache_file_open(disk->folders.items[i].path, i == 0, &disk->arena);
    disk->is_open = true;
    pthread_mutex_unlock(&disk->lock);
}

bool cache_disk_began_empty(CacheDisk *disk) {
    cache_disk_open(disk);
    return disk->folders.count && cache_file_began_empty(disk->folders.items[0].database);
}

RowPlace cache_disk_find(CacheRow *row, CacheDisk *disk, uint64_t salt, Arena *arena) {
    cache_disk_open(disk);
    const BundledRow *bundled = bundle_find(&disk->bundle, row->key);
    if (bundled && bundled->row.checksum == row_checksum(bundled->digest, salt)) {
        *row = bundled->row;
        return ROW_IN_BUNDLE;
    }
    for (size_t i = 0; i < disk->folders.count; i++) {
        if (cache_file_began_empty(disk->folders.items[i].database))
            continue;
        pthread_mutex_lock(&disk->lock);
        bool is_stored = cache_file_find(row, disk->folders.items[i].database, arena);
        pthread_mutex_unlock(&disk->lock);
        if (is_stored && row->checksum == row_checksum(hash_str(row->bytes), salt))
            return ROW_IN_DATABASE;
    }
    return ROW_ABSENT;
}

size_t cache_disk_limit(void) {
    const char *setting = getenv("ASSAY_CACHE_LIMIT_MB");
    return (setting && is_digit(setting[0]) ? strtoul(setting, NULL, 10) : CACHE_LIMIT_MB) * MEGABYTE;
}

bool cache_disk_store(CacheDisk *disk, CacheRowList rows, const Map *spared) {
    if (!disk->folders.count || !rows.count)
        return disk->folders.count;
    cache_disk_open(disk);
    pthread_mutex_lock(&disk->lock);
    size_t limit = cache_disk_limit();
    bool ok = cache_file_store(disk->folders.items[0].database, rows,
                               limit - min_size(disk->bundle_size, limit / BUNDLE_SHARE), spared);
    pthread_mutex_unlock(&disk->lock);
    return ok;
}

void cache_disk_bundle(CacheDisk *disk, CacheRowList rows) {
    pthread_mutex_lock(&disk->lock);
    if (disk->keeps_bundle)
        disk->bundle_size =
            bundle_write(disk->folders.items[0].path, rows, cache_disk_limit() / BUNDLE_SHARE, &disk->arena);
    pthread_mutex_unlock(&disk->lock);
}

void cache_disk_close(CacheDisk *disk) {
    for (size_t i = 0; disk->is_open && i < disk->folders.count; i++)
        cache_file_close(disk->folders.items[i].database);
    bundle_close(&disk->bundle);
    pthread_mutex_destroy(&disk->lock);
    arena_free(&disk->arena);
}
