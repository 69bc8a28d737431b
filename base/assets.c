#include "base/assets.h"

#include <glib.h>
#include <string.h>

const struct asset *asset_get(const char *name)
{
    const struct asset *asset = embedded_assets;
    while (asset->name && strcmp(asset->name, name) != 0)
        asset++;
    g_assert(asset->name);
    return asset;
}
