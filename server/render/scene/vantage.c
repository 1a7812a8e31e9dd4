#include "server/render/scene/vantage.h"

bool vantage_find(const Sea *sea, const Scenery *scenery, Camera *out)
{
    (void)sea, (void)scenery;
    *out = (Camera){{-60, 3, -95}, {100, 6, -110}, 0};
    return true;
}
