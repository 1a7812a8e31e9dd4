/* What the store needs of a database. The SQL itself is the same for all, and is in store.c. */
#pragma once

#include "sim/error.h"

#include <stddef.h>

enum { DATABASE_MAX_COLUMNS = 8 };

/* Numbers travel as text, and nothing is NULL. */
typedef struct {
    const char *bytes; /* text is followed by a NUL */
    size_t size;
    bool binary; /* set on arguments only */
} Value;

/* The values last until it returns. False, with err, ends the statement. */
typedef bool (*RowReader)(void *context, const Value *row, Error *err);

typedef struct {
    const char *sql; /* one statement, with $1, $2, ... in that order */
    const Value *arguments;
    size_t argument_count;
    RowReader read_row; /* may be NULL */
    void *context;
} Statement;

/* A driver puts this first in its own struct. One thread uses it at a time. */
typedef struct Database {
    /* A fault of the database is ERR_UNAVAILABLE. Rows come one at a time: each may be large. */
    bool (*run)(struct Database *database, Statement statement, Error *err);
    /* Starts a transaction that shuts out every other writer, and sees all that they committed. */
    bool (*begin)(struct Database *database, Error *err);
    /* Returns once the transaction is durable, and tells any replicas. */
    bool (*commit)(struct Database *database, Error *err);
    /* Harmless where no transaction is open. */
    void (*rollback)(struct Database *database);
    void (*close)(struct Database *database);
    const char *binary_type; /* in CREATE TABLE */
    bool shared;             /* other processes write to it too */
} Database;

typedef enum {
    SQLITE_USE_OWN,    /* made if it is missing, and closed to any other writer */
    SQLITE_USE_READ,   /* may belong to a running server */
    SQLITE_USE_EXPORT, /* a new file that is complete without its log */
} SqliteUse;

/* Each gives NULL, with err, on failure. */
Database *sqlite_open_file(const char *path, SqliteUse use, Error *err);
Database *sqlite_open_folder(const char *folder, SqliteUse use, Error *err);
