/* Whether two device names are of one device. A driver may put its own versions into the name. */
#ifndef CTSDIFF_MODEL_DEVICE_H
#define CTSDIFF_MODEL_DEVICE_H

#include "model/run.h"

/* Of "llvmpipe (LLVM 15.0.6, 256 bits)", but not of "Acme G1", it drops the numbers with dots. */
char *device_without_versions(struct span name);

/* The devices that a finished run names. Free it with g_hash_table_unref(). */
GHashTable *devices_of_run(const struct run *run);

/* Whether the run is known not to have used the device. Either may be unnamed, and then it is not.
 */
bool devices_lack(GHashTable *devices, const struct atom *device);

#endif
