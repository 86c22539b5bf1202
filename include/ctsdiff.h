#ifndef CTSDIFF_H
#define CTSDIFF_H

#define CTSDIFF_VERSION "1.0.0"

#endif
