/* The readers of a log's processes. Processes whose lines are interleaved each have a channel. */
#ifndef CTSDIFF_PARSE_WRAPPERS_CHANNELS_H
#define CTSDIFF_PARSE_WRAPPERS_CHANNELS_H

#include "parse/salvage/salvage.h"

struct channels {
    struct parse_context *context;
    ARRAY(struct salvage *) readers; /* by channel; NULL where unused */
};

static inline bool channels_has(const struct channels *channels, uint32_t channel)
{
    return channel < channels->readers.count && channels->readers.items[channel];
}

static inline struct salvage *channels_get(struct channels *channels, uint32_t channel)
{
    if (!channels_has(channels, channel)) {
        while (channels->readers.count <= channel) {
            (void)ARRAY_PUSH(channels->readers, NULL);
        }
        channels->readers.items[channel] = salvage_new(channels->context);
    }
    return channels->readers.items[channel];
}

#endif
