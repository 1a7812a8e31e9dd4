/* The seas and uploads, in memory. Reads never wait on the database, and what they are handed is
 * immutable and stays valid until they release it. Thread-safe. */
#pragma once

#include "sim/error.h"
#include "sim/sea.h"

enum { REV_TEXT_SIZE = 33 };

typedef struct Catalog Catalog;
typedef struct Definition Definition;

typedef struct Revision {
    Digest rev;
    char rev_text[REV_TEXT_SIZE];
    Sea sea;
    const Definition *definition; /* as it was PUT: take the changes from `sea` */
} Revision;

typedef enum { UPLOAD_BUOY, UPLOAD_HULL, UPLOAD_TERRAIN, UPLOAD_KINDS } UploadKind;

typedef struct {
    const char *name;
    Digest id;
    const void *content; /* a Buoy, a Hull or a Terrain */
} Upload;

/* The sea's revision `rev`, or its newest for NULL. NULL, with err, where there is none. */
const Revision *catalog_hold_revision(Catalog *catalog, const char *name, const char *rev,
                                      Error *err);

/* One more hold on a revision that is held, to keep it beyond a request. */
const Revision *revision_hold(const Revision *revision);

/* NULL is passed over. */
void revision_release(const Revision *revision);

/* `reference` is "name" or "name@id". NULL, with err about `field`, where there is none. */
const Upload *catalog_hold_upload(Catalog *catalog, UploadKind kind, const char *reference,
                                  const char *field, Error *err);

/* NULL is passed over. */
void upload_release(const Upload *upload);
