#include "server/routes/held_hulls.h"

#include <string.h>

static const Hull *find(void *context, const char *reference, Error *err)
{
    HeldHulls *hulls = context;
    for (uint32_t i = 0; i < hulls->count; i++)
        if (strcmp(hulls->held[i].reference, reference) == 0)
            return hulls->held[i].upload->content;
    if (hulls->count == HELD_HULLS_MAX) {
        error_set(err, ERR_TOO_LARGE, NULL, "a request may name at most %d hulls; split it",
                  HELD_HULLS_MAX);
        return NULL;
    }
    const Upload *upload = catalog_hold_upload(hulls->catalog, UPLOAD_HULL, reference, NULL, err);
    hulls->missed |= !upload;
    if (!upload)
        return NULL;
    hulls->held[hulls->count].reference = reference;
    hulls->held[hulls->count++].upload = upload;
    return upload->content;
}

HullFinder held_hulls_finder(HeldHulls *hulls)
{
    return (HullFinder){find, hulls};
}

void held_hulls_release(HeldHulls *hulls)
{
    while (hulls->count > 0)
        upload_release(hulls->held[--hulls->count].upload);
}
