/* Moved; include rules/catalogue.h. */
#include "rules/catalogue.h"
