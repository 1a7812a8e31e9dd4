#include "server/store/database.h"

#include <stdlib.h>

static bool read_number(void *out, const Value *row, Error *err)
{
    (void)err;
    *(int64_t *)out = strtoll(row[0].bytes, NULL, 10);
    return true;
}

bool database_ask_number(Database *database, const char *sql, int64_t *out, Error *err)
{
    return database->run(database, (Statement){sql, .read_row = read_number, .context = out}, err);
}
