/* A buoy's files taken together. */
#pragma once

#include "api/buffer.h"
#include "api/buoy/ndbc.h"
#include "sim/weather.h"

typedef struct {
    const NdbcTable *parts[BUOY_PARTS]; /* borrowed; all but the density may be NULL */
} Buoy;

/* Refuses a direction file that shares no record, or not its frequencies, with the density file. */
bool buoy_check_part(const NdbcTable *density, const NdbcTable *part, Error *err);

/* Writes members into an open object: the records' number, and the oldest and newest one's waves.
 */
void buoy_describe(const Buoy *buoy, Buffer *out);

/* The density file's record that is nearest to a time. */
uint32_t buoy_nearest_record(const Buoy *buoy, int64_t time_s);

/* Fills a record's bins. Those with no measured direction come `from` this bearing. */
void buoy_fill_bins(const Buoy *buoy, uint32_t record, double from, BuoyBin *bins);
