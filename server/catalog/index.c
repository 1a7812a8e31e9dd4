#include "server/catalog/index.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char name[NAME_MAX_BYTES + 1]; /* first, so that a bare name is a key */
    const Version *newest;
    void *ids; /* a tree of each held version's `id` */
    size_t version_count, bytes;
} Shelf;

static int compare(const void *a, const void *b)
{
    return strcmp(a, b);
}

static void *look_up(void *const *tree, const char *key)
{
    void *const *node = tfind(key, tree, compare);
    return node ? *node : NULL;
}

static const Version *version_at(const char *id)
{
    return id ? (const Version *)(id - offsetof(Version, id)) : NULL;
}

static void release_id(void *id)
{
    version_release(version_at(id));
}

static void free_shelf(void *shelf)
{
    tdestroy(((Shelf *)shelf)->ids, release_id);
    free(shelf);
}

typedef struct {
    void (*visit)(void *context, const void *key);
    void *context;
} Walk;

static void step(const void *node, VISIT turn, void *context)
{
    const Walk *walk = context;
    if (turn == postorder || turn == leaf)
        walk->visit(walk->context, *(void *const *)node);
}

static void each_key(const void *tree, void (*visit)(void *context, const void *key), void *context)
{
    twalk_r(tree, step, &(Walk){visit, context});
}

void index_init(Index *index)
{
    /* By default a steady flow of readers would keep the writer out for good. */
    *index = (Index){.lock = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP};
}

void index_free(Index *index)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        tdestroy(index->names[kind], free_shelf);
    pthread_rwlock_destroy(&index->lock);
}

bool index_refuse_name(const char *kind_name, const char *name, const char *field, Error *err)
{
    return FAIL(err, ERR_NOT_FOUND, field, "there is no %s \"%.64s\"; GET /v1/%ss lists them",
                kind_name, name, kind_name);
}

const Version *index_hold(Index *index, Kind kind, const char *name, const char *id,
                          const char *field, Error *err)
{
    pthread_rwlock_rdlock(&index->lock);
    const Shelf *shelf = look_up(&index->names[kind], name);
    const Version *version = shelf ? shelf->newest : NULL;
    if (shelf && id && strcmp(id, version->id) != 0)
        version = version_at(look_up(&shelf->ids, id));
    if (version)
        version_hold(version);
    pthread_rwlock_unlock(&index->lock);

    const char *noun = kind_names[kind];
    if (!shelf)
        index_refuse_name(noun, name, field, err);
    else if (!version && kind == KIND_SEA)
        error_set(err, ERR_NOT_FOUND, "rev", "the sea \"%s\" has no revision \"%.64s\"", name, id);
    else if (!version)
        error_set(err, ERR_NOT_FOUND, field,
                  "the %s \"%s\" has no version \"%.64s\"; upload that file, or leave out the @id",
                  noun, name, id);
    return version;
}

const Version *index_hold_reference(Index *index, Kind kind, const char *reference,
                                    const char *field, Error *err)
{
    char name[NAME_MAX_BYTES + 2] = ""; /* a name that is too long must match none */
    const char *at = strchrnul(reference, '@');
    const size_t length = (size_t)(at - reference);
    memcpy(name, reference, length < sizeof name ? length : sizeof name - 1);
    return index_hold(index, kind, name, *at ? at + 1 : NULL, field, err);
}

static void hold_newest(void *context, const void *shelf)
{
    const Version ***next = context;
    *(*next)++ = version_hold(((const Shelf *)shelf)->newest);
}

const Version **index_hold_all(Index *index, Kind kind)
{
    pthread_rwlock_rdlock(&index->lock);
    const Version **versions = calloc(index->name_counts[kind] + 1, sizeof(Version *));
    const Version **next = versions;
    if (versions)
        each_key(index->names[kind], hold_newest, &next);
    pthread_rwlock_unlock(&index->lock);
    return versions;
}

void index_release_all(const Version **versions)
{
    for (const Version **version = versions; *version; version++)
        version_release(*version);
    free(versions);
}

static bool shelve(Index *index, Shelf *shelf, const Version *version)
{
    char *const *node = tsearch(version->id, &shelf->ids, compare);
    if (!node)
        return false;
    if (*node == version->id && !version->shelved) {
        ((Version *)version_hold(version))->shelved = true;
        shelf->version_count++;
        shelf->bytes += version->bytes;
        index->version_count++;
        index->bytes += version->bytes;
    }
    shelf->newest = version_at(*node);
    return true;
}

static Shelf *add_shelf(Index *index, const Version *version)
{
    Shelf *shelf = calloc(1, sizeof *shelf);
    if (!shelf)
        return NULL;
    memcpy(shelf->name, version->name, sizeof shelf->name);
    if (!tsearch(shelf, &index->names[version->kind], compare)) {
        free(shelf);
        return NULL;
    }
    index->name_counts[version->kind]++;
    return shelf;
}

static void take_down(Index *index, Kind kind, const Shelf *shelf)
{
    tdelete(shelf, &index->names[kind], compare);
    index->name_counts[kind]--;
    index->version_count -= shelf->version_count;
    index->bytes -= shelf->bytes;
}

bool index_publish(Index *index, const Version *version, Error *err)
{
    pthread_rwlock_wrlock(&index->lock);
    Shelf *shelf = look_up(&index->names[version->kind], version->name);
    if (!shelf)
        shelf = add_shelf(index, version);
    const bool published = shelf && shelve(index, shelf, version);
    if (shelf && !shelf->newest) {
        take_down(index, version->kind, shelf);
        free(shelf);
    }
    pthread_rwlock_unlock(&index->lock);
    return published || FAIL_NO_MEMORY(err);
}

void index_charge(Index *index, const Version *version, size_t bytes)
{
    Shelf *shelf = look_up(&index->names[version->kind], version->name);
    shelf->bytes += bytes;
    index->bytes += bytes;
}

void index_remove(Index *index, Kind kind, const char *name)
{
    Shelf *shelf = look_up(&index->names[kind], name);
    if (!shelf)
        return;
    pthread_rwlock_wrlock(&index->lock);
    take_down(index, kind, shelf);
    pthread_rwlock_unlock(&index->lock);
    free_shelf(shelf);
}

typedef struct {
    Kind kind;
    const char *name;
    const Version *user;
} Search;

static void search_version(void *context, const void *id)
{
    Search *search = context;
    const Version *version = version_at(id);
    for (uint32_t i = 0; !search->user && i < version->use_count; i++)
        if (version->uses[i]->kind == search->kind &&
            strcmp(version->uses[i]->name, search->name) == 0)
            search->user = version;
}

static void search_shelf(void *search, const void *shelf)
{
    each_key(((const Shelf *)shelf)->ids, search_version, search);
}

const Version *index_find_user(Index *index, Kind kind, const char *name)
{
    Search search = {kind, name, NULL};
    each_key(index->names[KIND_SEA], search_shelf, &search);
    return search.user;
}
