/* Scratch memory that grows to the largest need. Start from {0}, and free() `bytes` at the end. */
#pragma once

#include <stdlib.h>

typedef struct {
    void *bytes;
    size_t size;
} Room;

/* At least `size` bytes that keep their contents, though they may move. NULL when out of memory. */
static inline void *room_for(Room *room, size_t size)
{
    if (size <= room->size)
        return room->bytes;
    void *bytes = realloc(room->bytes, 2 * size);
    if (bytes)
        *room = (Room){bytes, 2 * size};
    return bytes;
}
