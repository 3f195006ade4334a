#include "review/recall.h"

#define STALE_SHARE (1.0 / 32)

/* The lists follow in this order. */
typedef struct {
    uint32_t slots, files, hashes, padding;
} Header;

static size_t size_of(Header header) {
    return sizeof header + header.slots * sizeof(MapSlot) + header.files * sizeof(uint64_t) +
           header.hashes * sizeof(uint32_t);
}

void recall_unpack(StoredRecall *stored, Str bytes) {
    if (bytes.size < sizeof(Header) || size_of(*(const Header *)bytes.data) != bytes.size)
        return;
    Header header = *(const Header *)bytes.data;
    const MapSlot *slots = (const MapSlot *)(bytes.data + sizeof header);
    stored->likenesses = map_view(slots, header.slots);
    stored->leads.files.items = (uint64_t *)(slots + header.slots);
    stored->leads.files.count = header.files;
    stored->leads.hashes = (IndexList){(uint32_t *)(stored->leads.files.items + header.files), header.hashes};
}

StoredRecall recall_load(Cache *cache, const char *top, Arena *arena) {
    StoredRecall stored = {hash_str_wide(str_of(arena_printf(arena, "recall %s", top)))};
    Str bytes;
    if (cache_get(&bytes, cache, stored.key, arena))
        recall_unpack(&stored, bytes);
    return stored;
}

static char *append(char *at, const void *items, size_t size) {
    return size ? mempcpy(at, items, size) : at;
}

void recall_renew(const StoredRecall *stored, const Recall *recall, Cache *cache, Arena *arena) {
    if (recall->clones.unknown_share <= STALE_SHARE && recall->similar.unknown_share <= STALE_SHARE)
        return;
    const CloneLeads *leads = &recall->clones.learnt;
    const Map *likenesses = recall->similar.learnt;
    Header header = {(uint32_t)likenesses->capacity, (uint32_t)leads->files.count,
                     (uint32_t)leads->hashes.count};
    char *bytes = arena_take(arena, size_of(header)), *at = append(bytes, &header, sizeof header);
    at = append(at, likenesses->slots, header.slots * sizeof(MapSlot));
    at = append(at, leads->files.items, header.files * sizeof(uint64_t));
    append(at, leads->hashes.items, header.hashes * sizeof(uint32_t));
    cache_put(cache, stored->key, (Str){bytes, size_of(header)}, true);
}
