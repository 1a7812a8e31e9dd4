#include "server/render/scene/vantage.h"

bool vantage_find(const Sea *sea, const Scenery *scenery, Camera *out)
{
    (void)sea, (void)scenery;
    *out = (Camera){{60, 6, 60}, {0, 10, -130}, 0};
    return true;
}
