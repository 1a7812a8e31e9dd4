/* What the routes of one process share, and the parts that make it up. */
#pragma once

#include "server/catalog/catalog.h"
#include "server/http/route.h"
#include "server/water/engine.h"

/* A change may start no sooner than this after now, so streams may run this far ahead. */
enum { CHANGE_LEAD_US = 5000000 };

typedef struct Settings Settings;

struct Service {
    const Settings *settings;
    Engine *engine;
    Catalog *catalog;
    Pool *workers;
};

/* One subject of the service. A file in server/routes defines it, at the start of a line, as
 * `const Part NAME_part = {...};`. Every member is optional. */
typedef struct {
    const Route *routes;
    /* Runs before the first request. What it puts in *state comes back as Request.state. */
    bool (*start)(Service *service, void **state, Error *err);
    /* Runs once every connection is closed. */
    void (*stop)(void *state);
    /* Runs on the writer's thread after a sea got a new revision or was deleted. */
    void (*sea_changed)(void *state, const char *name);
    /* `oceand COMMAND ...` calls run(), with COMMAND as argv[0], and exits with its result. */
    struct {
        const char *name;
        const char *summary; /* for --help; NULL hides it */
        int (*run)(int argc, char **argv);
    } command;
} Part;

/* Microseconds since the Unix epoch. */
int64_t clock_now_us(void);
