#include "app/http/access.h"

#include <arpa/inet.h>
#include <strings.h>
#include <unistd.h>

bool address_is_loopback(const char *address) {
    struct in_addr old;
    struct in6_addr new;
    if (inet_pton(AF_INET, address, &old) == 1)
        return ntohl(old.s_addr) >> 24 == IN_LOOPBACKNET;
    return inet_pton(AF_INET6, address, &new) == 1 && IN6_IS_ADDR_LOOPBACK(&new);
}

static bool is_address(const char *name) {
    struct in6_addr unused;
    return inet_pton(AF_INET, name, &unused) == 1 || inet_pton(AF_INET6, name, &unused) == 1;
}

/* Without the port, which a tunnel may change. */
static const char *name_in(Str host, Arena *arena) {
    size_t end = host.size;
    while (end > 0 && is_digit(host.data[end - 1]))
        end--;
    host.size = end > 0 && host.data[end - 1] == ':' ? end - 1 : host.size;
    bool is_bracketed = str_starts(host, "[") && str_ends(host, "]");
    return str_copy(arena, is_bracketed ? str_slice(host, 1, host.size - 1) : host);
}

static bool is_own_name(const Server *server, const char *name) {
    const ServerOptions *options = server->options;
    char machine[256] = "";
    for (size_t i = 0; i < options->allowed_hosts.count; i++)
        if (strcasecmp(name, options->allowed_hosts.items[i]) == 0)
            return true;
    if (strcasecmp(name, "localhost") == 0 || strcasecmp(name, options->host) == 0 ||
        address_is_loopback(name))
        return true;
    /* No other site can take an address for its name. */
    return !server->is_loopback && (is_address(name) || (gethostname(machine, sizeof machine - 1) == 0 &&
                                                         strcasecmp(name, machine) == 0));
}

static bool is_origin_of(const char *origin, const char *host) {
    size_t scheme = str_starts(str_of(origin), "https://") ? strlen("https://") : strlen("http://");
    return (str_starts(str_of(origin), "http://") || str_starts(str_of(origin), "https://")) &&
           strcasecmp(origin + scheme, host) == 0;
}

bool access_allows_site(Exchange *exchange) {
    const char *host = pair_value(exchange->headers, "Host"),
               *origin = pair_value(exchange->headers, "Origin");
    if (!host || !is_own_name(exchange->server, name_in(str_of(host), &exchange->arena)))
        return refuse(
            exchange, HTTP_FORBIDDEN,
            "the Host header does not name this server. Start it with --allow-host NAME to add a name.");
    return !origin || is_origin_of(origin, host) ||
           refuse(exchange, HTTP_FORBIDDEN, "pages of another origin may not call this server.");
}

/* The time that it takes does not tell how much of a guess is right. */
static bool is_same_secret(Str given, Str secret) {
    volatile size_t difference = given.size ^ secret.size;
    for (size_t i = 0; i < given.size; i++)
        difference |= (unsigned char)(given.data[i] ^ secret.data[i % secret.size]);
    return difference == 0;
}

bool access_allows_token(Exchange *exchange) {
    static const char scheme[] = "Bearer ";
    const char *header = pair_value(exchange->headers, "Authorization");
    if (!header || strncasecmp(header, scheme, strlen(scheme)) != 0)
        return refuse(exchange, HTTP_UNAUTHORIZED,
                      "send the server's token, in the header \"Authorization: Bearer TOKEN\".");
    return is_same_secret(str_trim(str_of(header + strlen(scheme))),
                          str_of(exchange->server->options->token)) ||
           refuse(exchange, HTTP_UNAUTHORIZED,
                  "the token is wrong. Use the one that the server printed, or its ASSAY_TOKEN.");
}
