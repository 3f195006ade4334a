#include "engine/cache/bundle.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"

#define BUNDLE_NAME "cache.bundle"

/* Each row's bytes follow it. */
typedef struct {
    uint64_t key, checksum, size;
} RowHeader;

static size_t padding_for(size_t size) {
    return -size % 8;
}

static Str map_file(const char *folder, Arena *arena) {
    int descriptor = open(path_join(arena, folder, BUNDLE_NAME), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (descriptor < 0)
        return (Str){0};
    size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    void *bytes = system_map(descriptor, size);
    close(descriptor);
    return (Str){bytes, bytes ? size : 0};
}

static bool next_row(CacheRow *out, Str *rest) {
    RowHeader header;
    if (rest->size < sizeof header)
        return false;
    memcpy(&header, rest->data, sizeof header);
    size_t room = rest->size - sizeof header;
    if (header.size > room || header.size + padding_for(header.size) > room)
        return false;
    *out = (CacheRow){header.key, header.checksum, {rest->data + sizeof header, header.size}};
    *rest = str_from(*rest, sizeof header + header.size + padding_for(header.size));
    return true;
}

Bundle bundle_open(const char *folder, Arena *arena) {
    return bundle_of(map_file(folder, arena), arena);
}

Bundle bundle_of(Str bytes, Arena *arena) {
    Bundle bundle = {bytes, .positions = {.arena = arena}};
    CacheRow row;
    for (Str rest = bundle.bytes; next_row(&row, &rest);)
        if (map_index(&bundle.positions, row.key, bundle.rows.count) == bundle.rows.count)
            array_push(arena, bundle.rows, (BundledRow){row, hash_str(row.bytes)});
    return bundle;
}

const BundledRow *bundle_find(const Bundle *bundle, uint64_t key) {
    uint32_t position = map_get(&bundle->positions, key);
    return position ? &bundle->rows.items[position - 1] : NULL;
}

void bundle_close(const Bundle *bundle) {
    if (bundle->bytes.size)
        munmap((void *)bundle->bytes.data, bundle->bytes.size);
}

size_t bundle_write(const char *folder, CacheRowList rows, size_t limit, Arena *arena) {
    static const uint64_t zeros;
    const char *path = path_join(arena, folder, BUNDLE_NAME);
    size_t size = 0;
    for (size_t i = 0; i < rows.count; i++)
        size += sizeof(RowHeader) + rows.items[i].bytes.size + padding_for(rows.items[i].bytes.size);
    OutputFile file;
    Error unused;
    unlink(path);
    if (size > limit || !output_open(&file, path, arena, &unused))
        return 0;
    fchmod(fileno(file.stream), 0600);
    for (const CacheRow *row = rows.items; row < rows.items + rows.count; row++) {
        fwrite(&(RowHeader){row->key, row->checksum, row->bytes.size}, sizeof(RowHeader), 1, file.stream);
        fwrite(row->bytes.data, 1, row->bytes.size, file.stream);
        fwrite(&zeros, 1, padding_for(row->bytes.size), file.stream);
    }
    return output_commit(&file, &unused) ? size : 0;
}
