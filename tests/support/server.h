/* The real server on loopback, and requests to it. Anything unexpected, such as a server that dies
 * or trips a sanitizer, prints the reason and aborts, which fails a test or a benchmark alike. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* A NULL-terminated list: LIST("--threads", "1"). */
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct {
    const char *const *arguments;   /* further flags */
    const char *const *environment; /* "NAME=value" */
} ServerOptions;

typedef struct Reply {
    long status;
    char *body; /* followed by a NUL */
    size_t size;
    cJSON *json; /* NULL unless the reply is JSON */
    char *headers;
    struct Reply *earlier;
} Reply;

typedef struct {
    pid_t pid;
    int port;
    char url[32];    /* "http://127.0.0.1:PORT" */
    char folder[64]; /* scratch, removed at the end; holds "data" and the standard error, "log" */
    void *curl;
    Reply *replies;
} Server;

typedef struct {
    const char *method, *path;
    const void *body;
    size_t size;                /* 0 for the length of a string */
    const char *const *headers; /* "Name: value" */
} Call;

/* Starts $OCEAND_BINARY on a free port with a new data folder. It cannot outlive this process. */
Server *server_start(void);
Server *server_start_with(ServerOptions options);

/* Sends SIGTERM, insists on a clean exit, and frees the server and all of its replies. */
void server_stop(Server *server);

/* Ends the process with a signal; server_relaunch() brings it back with the same data and port. */
void server_halt(Server *server, int signal);
void server_relaunch(Server *server, ServerOptions options);

/* Replies belong to the server. Use one thread per Server. */
const Reply *server_call(Server *server, Call call);
__attribute__((format(printf, 2, 3))) const Reply *server_get(Server *server, const char *path,
                                                              ...);
const Reply *server_put(Server *server, const char *path, const char *text);
const Reply *server_post(Server *server, const char *path, const char *text);
const Reply *server_delete(Server *server, const char *path);

/* Frees the replies so far, for long loops. */
void server_forget_replies(Server *server);

/* Returns the reply if it has this status; otherwise aborts, showing the body. */
#define expect_status(reply, status) reply_expect(reply, status, __FILE__, __LINE__)
const Reply *reply_expect(const Reply *reply, long status, const char *file, int line);

/* NULL where it is absent. */
const char *reply_header(const Reply *reply, const char *name);

/* By a path such as "bodies.0.volume". reply_item() gives NULL where the others abort. */
const cJSON *reply_item(const Reply *reply, const char *path);
double reply_number(const Reply *reply, const char *path);
const char *reply_string(const Reply *reply, const char *path);

/* One sample of /metrics, without its prefix: "frames_built_total". */
double server_metric(Server *server, const char *name);

/* All that the server has written to its standard error. The caller frees it. */
char *server_read_log(const Server *server);

/* Runs the program to its end. Gives its exit status as `status`, and all that it printed as
 * `body`. */
const Reply *server_run_command(Server *server, const char *const *arguments);

/* $OCEAND_BINARY, or the plain build. */
const char *server_binary(void);
