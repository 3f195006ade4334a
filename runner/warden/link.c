#include "runner/warden/link.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "runner/warden/must.h"

void link_open(Link *link, Arena *arena) {
    *link = (Link){.incoming.bytes.arena = arena, .outgoing.bytes.arena = arena};
    must(fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK), "set up", "the warden's input");
    must(fcntl(STDOUT_FILENO, F_SETFL, O_NONBLOCK), "set up", "the warden's output");
}

void link_receive(Link *link) {
    ssize_t got = queue_fill(&link->incoming, STDIN_FILENO);
    link->is_closed |= got == 0 || (got < 0 && errno != EAGAIN);
}

void link_read_plan(Plan *out, Link *link, Arena *arena) {
    *out = (Plan){0};
    while (!link->is_closed) {
        poll(&(struct pollfd){STDIN_FILENO, POLLIN}, 1, -1);
        link_receive(link);
        for (Message message; wire_take(&message, &link->incoming);) {
            if (message.type == WIRE_GO)
                return;
            if (!plan_add(out, &message, arena))
                give_up("the warden was sent something other than a plan");
        }
    }
    give_up("the run was stopped before it began");
}

void link_send(Link *link) {
    Str pending = queue_pending(&link->outgoing);
    ssize_t sent = pending.size ? write(STDOUT_FILENO, pending.data, pending.size) : 0;
    if (sent >= 0) {
        link->outgoing.taken += (size_t)sent;
    } else if (errno != EAGAIN) {
        link->outgoing.taken += pending.size;
        link->is_closed = true;
    }
}

void link_flush(Link *link) {
    for (link_send(link); queue_pending(&link->outgoing).size; link_send(link))
        poll(&(struct pollfd){STDOUT_FILENO, POLLOUT}, 1, -1);
}

bool link_is_behind(const Link *link) {
    return queue_pending(&link->outgoing).size >= WIRE_CHUNK;
}
