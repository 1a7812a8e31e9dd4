/* Reads the spectral text files of NOAA's National Data Buoy Center, realtime and historical. */
#pragma once

#include "sim/error.h"

#include <stddef.h>
#include <stdint.h>

enum { NDBC_MAX_RECORDS = 200000, NDBC_MAX_BYTES = 64 << 20 };

typedef enum { BUOY_DENSITY, BUOY_ALPHA1, BUOY_ALPHA2, BUOY_R1, BUOY_R2, BUOY_PARTS } BuoyPart;

extern const char *const buoy_part_names[]; /* "density", "alpha1", ..., NULL */

/* One file. Its records are oldest first, without those that are wholly missing. */
typedef struct {
    uint32_t bin_count, record_count;
    uint32_t missing_count; /* records left out */
    double *frequencies;    /* Hz, ascending */
    int64_t *times_s;       /* Unix time of each record */
    float *values;          /* by record, then bin: m^2/Hz, degrees, or 0 to 1; NaN if missing */
} NdbcTable;

/* NULL, with err, on failure. `text` needs no NUL. */
NdbcTable *ndbc_read(BuoyPart part, const char *text, size_t size, Error *err);
void ndbc_free(NdbcTable *table);
