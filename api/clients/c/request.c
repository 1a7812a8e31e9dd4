#include "api/clients/c/request.h"

#include "api/clients/c/failure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_PENDING 4096

static OceandRequest no_memory = {
    .status = OCEAND_UNAVAILABLE,
    .reply = {{.code = "no_memory", .message = NO_MEMORY_MESSAGE}, NAN, .rev = "", .body = ""},
};

static OceandRequest *request_create(void)
{
    OceandRequest *request = calloc(1, sizeof *request);
    if (!request)
        return NULL;
    request->holders = 2;
    request->status = OCEAND_PENDING;
    request->reply = (OceandReply){.t = NAN, .rev = request->rev, .body = ""};
    monitor_init(&request->monitor);
    return request;
}

void question_free(Question *question)
{
    buffer_free(&question->path);
    buffer_free(&question->body);
}

void oceand_request_free(OceandRequest *request)
{
    if (!request || request == &no_memory || atomic_fetch_sub(&request->holders, 1) > 1)
        return;
    buffer_free(&request->transfer.received);
    free(request->results);
    monitor_destroy(&request->monitor);
    free(request);
}

void request_finish(OceandRequest *request, OceandStatus status)
{
    question_free(&request->question);
    monitor_enter(&request->monitor);
    request->status = status;
    monitor_announce(&request->monitor);
    oceand_request_free(request);
}

/* NOLINTBEGIN(clang-analyzer-unix.Malloc): it cannot see that the caller is still a holder. */
OceandRequest *request_refuse(const char *field, const char *message)
{
    OceandRequest *request = request_create();
    if (!request)
        return &no_memory;
    request_finish(request, fail_invalid(&request->reply.error, field, message));
    return request;
}

static OceandStatus enqueue(OceandClient *client, OceandRequest *request)
{
    if (client->closing)
        return fail_closed(&request->reply.error);
    if (client->pending_count == MAX_PENDING)
        return fail(&request->reply.error, OCEAND_UNAVAILABLE, "too_many_requests",
                    "4096 requests are pending: wait for some, or put more in each");
    client->pending_count++;
    *(client->unsent ? &client->last_unsent->next : &client->unsent) = request;
    client->last_unsent = request;
    return OCEAND_PENDING;
}

OceandRequest *request_start(OceandClient *client, Question question)
{
    Buffer *path = &question.path;
    if (path->size && strchr("?&", path->bytes[path->size - 1]))
        path->size--;
    OceandRequest *request = buffer_text(path) && !question.body.failed ? request_create() : NULL;
    if (!request) {
        question_free(&question);
        return &no_memory;
    }
    snprintf(request->method, sizeof request->method, "%s", question.method);
    request->question = question;
    request->deadline = steady_now() + client->options.timeout;

    monitor_enter(&client->monitor);
    const OceandStatus status = enqueue(client, request);
    monitor_leave(&client->monitor);
    if (status == OCEAND_PENDING)
        curl_multi_wakeup(client->request_transfers);
    else
        request_finish(request, status);
    return request;
}
/* NOLINTEND(clang-analyzer-unix.Malloc) */

OceandStatus oceand_poll(OceandRequest *request)
{
    return request->status;
}

OceandStatus oceand_wait(OceandRequest *request, double seconds)
{
    if (request->status == OCEAND_PENDING) {
        const double deadline = steady_now() + seconds;
        monitor_enter(&request->monitor);
        while (request->status == OCEAND_PENDING && monitor_wait(&request->monitor, deadline))
            continue;
        monitor_leave(&request->monitor);
    }
    return request->status;
}

const OceandReply *oceand_reply(OceandRequest *request)
{
    return request->status == OCEAND_PENDING ? NULL : &request->reply;
}

bool request_answered(OceandRequest *request, ReplyReader read)
{
    return request && request->status == OCEAND_OK && request->question.read == read;
}

OceandRequest *oceand_call(OceandClient *client, const char *method, const char *path,
                           const void *body, size_t size)
{
    const size_t letters = method ? strspn(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") : 0;
    if (!letters || method[letters] || letters >= sizeof no_memory.method)
        return request_refuse("method", "must be GET, PUT, POST or the like");
    if (!path || path[0] != '/')
        return request_refuse("path", "must start with a slash, as /v1/seas does");
    Question question = {.method = method};
    buffer_add_text(&question.path, path);
    if (size)
        buffer_add(&question.body, body, size);
    return request_start(client, question);
}
