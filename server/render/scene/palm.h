/* A coconut palm, about 12 m tall, that stands at the origin and leans toward +x. */
#pragma once

#include "server/render/scene/mesh.h"

typedef enum { PALM_NEAR, PALM_MIDDLE, PALM_FAR, PALM_DETAILS } PalmDetail;

/* Appends its triangles. Alpha is 0 on the trunk, and rises to 1 at a frond's tip. */
void palm_mesh(PalmDetail detail, Buffer *mesh);
