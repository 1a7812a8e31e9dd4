/* The clips at hand, in order of time. It outlasts connections: a new stream's clips replace the
 * old ones one by one, so that there is always something to draw. */
#pragma once

#include "api/clients/c/clip.h"

enum { PLAYLIST_MAX_CLIPS = 256 };

/* Starts zeroed. */
typedef struct {
    size_t count;
    Clip *clips[PLAYLIST_MAX_CLIPS];
    uint64_t added; /* ever */
} Playlist;

/* Takes the clip, in place of any that it overlaps. False if memory runs out. */
bool playlist_add(Playlist *playlist, Clip *clip);

/* Drops what lies outside the two times, bar one clip to go on showing. */
void playlist_trim(Playlist *playlist, int64_t from_us, int64_t to_us);

/* The last clip that starts by then, or else the first. Borrowed; NULL if there are none. */
Clip *playlist_nearest(const Playlist *playlist, int64_t time_us);

/* Whether an instant can be drawn in full, coast and all. */
bool playlist_covers(const Playlist *playlist, double t);
void playlist_free(Playlist *playlist);
