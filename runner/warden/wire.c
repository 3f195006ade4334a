#include "runner/warden/wire.h"

#include <unistd.h>

enum { WARDEN_BYTES = 8 << 20, SPARE_DISK_BYTES = 256 << 10, PAGE_BYTES = 4096 };

typedef struct {
    uint32_t type, tag, size;
} Header;

Str queue_pending(const Queue *queue) {
    return queue->bytes.data ? str_from((Str){queue->bytes.data, queue->bytes.size}, queue->taken)
                             : str_of("");
}

/* Reuses the room of what was taken, once that outweighs what must be moved. */
static void compact(Queue *queue) {
    Str pending = queue_pending(queue);
    if (queue->taken <= pending.size)
        return;
    memcpy(queue->bytes.data, pending.data, pending.size);
    queue->bytes.size = pending.size;
    queue->taken = 0;
}

ssize_t queue_fill(Queue *queue, int descriptor) {
    compact(queue);
    ssize_t got = read(descriptor, buffer_reserve(&queue->bytes, WIRE_CHUNK), WIRE_CHUNK);
    queue->bytes.size += got > 0 ? (size_t)got : 0;
    return got;
}

static void put_parts(Queue *queue, Header header, Str first, Str second) {
    header.size = (uint32_t)(first.size + second.size);
    compact(queue);
    buffer_add(&queue->bytes, WIRE_STRUCT(header));
    if (first.size)
        buffer_add(&queue->bytes, first);
    if (second.size)
        buffer_add(&queue->bytes, second);
}

void wire_put(Queue *queue, WireType type, uint32_t tag, Str body) {
    put_parts(queue, (Header){type, tag}, body, (Str){0});
}

void wire_put_pair(Queue *queue, WireType type, uint32_t tag, const char *first, Str second) {
    put_parts(queue, (Header){type, tag}, (Str){first, strlen(first) + 1}, second);
}

bool wire_take(Message *out, Queue *queue) {
    Str pending = queue_pending(queue);
    Header header;
    if (pending.size < sizeof header)
        return false;
    memcpy(&header, pending.data, sizeof header);
    /* What is no message at all is handed on at once, for the reader to refuse. */
    if (header.type < WIRE_SETTINGS || header.type > WIRE_DONE)
        header.size = 0;
    if (pending.size - sizeof header < header.size)
        return false;
    *out = (Message){header.type, header.tag, {pending.data + sizeof header, header.size}};
    queue->taken += sizeof header + header.size;
    return true;
}

bool wire_read_struct(void *out, size_t size, const Message *message) {
    if (message->body.size == size)
        memcpy(out, message->body.data, size);
    return message->body.size == size;
}

JobFile wire_read_file(const Message *message, Arena *arena) {
    const char *copy = str_copy(arena, message->body);
    Str content = str_from((Str){copy, message->body.size}, min_size(strlen(copy) + 1, message->body.size));
    return (JobFile){copy, message->tag ? content : (Str){0}};
}

void plan_put(Queue *queue, const Plan *plan) {
    wire_put(queue, WIRE_SETTINGS, 0, WIRE_STRUCT(plan->settings));
    for (PlanList list = 0; list < LIST_COUNT; list++)
        for (size_t i = 0; i < plan->lists[list].count; i++)
            wire_put(queue, WIRE_LIST, list, str_of(plan->lists[list].items[i]));
    for (size_t i = 0; i < plan->mounts.count; i++) {
        const Mount *mount = &plan->mounts.items[i];
        wire_put_pair(queue, WIRE_MOUNT, mount->kind, mount->source, str_of(mount->target));
    }
    for (size_t i = 0; i < plan->files.count; i++)
        wire_put_pair(queue, WIRE_FILE, true, plan->files.items[i].path, plan->files.items[i].content);
    wire_put(queue, WIRE_GO, 0, (Str){0});
}

bool plan_add(Plan *plan, const Message *message, Arena *arena) {
    if (message->type == WIRE_FILE) {
        array_push(arena, plan->files, wire_read_file(message, arena));
    } else if (message->type == WIRE_LIST && message->tag < LIST_COUNT) {
        array_push(arena, plan->lists[message->tag], str_copy(arena, message->body));
    } else if (message->type == WIRE_MOUNT) {
        const char *source = str_copy(arena, message->body);
        array_push(arena, plan->mounts, (Mount){message->tag, source, source + strlen(source) + 1});
    } else {
        return message->type == WIRE_SETTINGS &&
               wire_read_struct(&plan->settings, sizeof plan->settings, message);
    }
    return true;
}

double plan_ceiling(const Plan *plan, Limit limit) {
    double run = plan->settings.limits[STEP_RUN].of[limit], files = 0;
    double compile =
        plan->lists[LIST_ARGUMENTS + STEP_COMPILE].count ? plan->settings.limits[STEP_COMPILE].of[limit] : 0;
    for (size_t i = 0; i < plan->files.count; i++)
        files += (double)plan->files.items[i].content.size + PAGE_BYTES;
    if (limit == LIMIT_DISK)
        return compile + run + files + SPARE_DISK_BYTES;
    return (compile > run ? compile : run) + (limit == LIMIT_MEMORY ? WARDEN_BYTES + 4 * files : 1);
}
