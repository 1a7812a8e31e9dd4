/* Turns a Response into libmicrohttpd's, with the headers for caches and browsers. */
#include "server/http/transport.h"

#include <string.h>

#define YEAR_S "31536000"

/* OPTIONS is no route's method, so it arrives as a 405. */
static void list_methods(Exchange *exchange)
{
    Response *response = &exchange->response;
    char allow[ALLOW_SIZE];
    router_list_methods(&exchange->loop->server->router, exchange->path, allow);
    if (strcmp(exchange->request.method, "OPTIONS") == 0) {
        response_reset(response);
        exchange->err.code = ERR_NONE;
        response->status = 204;
        response_header(response, "Access-Control-Allow-Methods", allow);
        response_header(response, "Access-Control-Allow-Headers", "*, Authorization");
        response_header(response, "Access-Control-Max-Age", "86400");
    }
    response_header(response, "Allow", allow);
}

/* A cache that asks /v1/access about each caller sends the scope back, and keys its copy by it. */
static bool cache_checks_access(const Exchange *exchange)
{
    const char *claimed = request_header(&exchange->request, "Ocean-Scope");
    if (!claimed)
        return false;
    char scope[SCOPE_SIZE];
    guard_name_scope(&exchange->caller, scope);
    return strcmp(claimed, scope) == 0;
}

static void add_caching(const Exchange *exchange, struct MHD_Response *reply)
{
    static const char *const policies[][2] = {
        [CACHING_NONE] = {"no-store", "no-store"},
        [CACHING_REVALIDATE] = {"no-cache", "private, no-cache"},
        [CACHING_IMMUTABLE] = {"public, max-age=" YEAR_S ", immutable",
                               "private, max-age=" YEAR_S ", immutable"},
    };
    const Caching caching = exchange->response.caching;
    const bool guarded = exchange->request.service->settings->read_token && exchange->endpoint &&
                         exchange->endpoint->route->access != ACCESS_OPEN;
    /* Before Cache-Control: nginx 1.22 heeds whichever comes first. */
    if (caching == CACHING_IMMUTABLE && cache_checks_access(exchange))
        MHD_add_response_header(reply, "X-Accel-Expires", YEAR_S);
    MHD_add_response_header(reply, "Cache-Control", policies[caching][guarded]);
}

static void add_headers(const Exchange *exchange, struct MHD_Response *reply)
{
    const Response *response = &exchange->response;
    if (response->type)
        MHD_add_response_header(reply, "Content-Type", response->type);
    for (uint32_t i = 0; i < response->header_count; i++)
        MHD_add_response_header(reply, response->headers[i].name, response->headers[i].value);
    add_caching(exchange, reply);
    /* A copy in a cache must suit pages too, whoever asked first. */
    if (response->caching != CACHING_NONE || request_header(&exchange->request, "Origin")) {
        MHD_add_response_header(reply, "Access-Control-Allow-Origin", "*");
        MHD_add_response_header(reply, "Access-Control-Expose-Headers", "*");
    }
    if (exchange->closing || exchange->loop->server->draining)
        MHD_add_response_header(reply, "Connection", "close");
}

enum MHD_Result exchange_send(Exchange *exchange)
{
    Response *response = &exchange->response;
    if (exchange->err.code == ERR_METHOD_NOT_ALLOWED)
        list_methods(exchange);
    if (response->etag && response->status == 200 && strcmp(exchange->request.method, "GET") == 0 &&
        etag_listed(request_header(&exchange->request, "If-None-Match"), response->etag)) {
        response->status = 304;
        response_static(response, NULL, NULL, 0);
    }
    exchange_record(exchange);

    /* The body stays with the exchange, and exchange_finish() releases it. */
    struct MHD_Response *reply =
        response->stream && !exchange->head && response->status != 304
            ? stream_attach(response->stream, exchange)
            : MHD_create_response_from_buffer(response->size, (void *)response->body,
                                              MHD_RESPMEM_PERSISTENT);
    if (!reply)
        return MHD_NO;
    add_headers(exchange, reply);
    const enum MHD_Result queued =
        MHD_queue_response(exchange->connection, response->status, reply);
    MHD_destroy_response(reply);
    return queued;
}
