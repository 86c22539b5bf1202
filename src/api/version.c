#include "ctsdiff.h"

const char *ctsdiff_version(void)
{
    return CTSDIFF_VERSION;
}
