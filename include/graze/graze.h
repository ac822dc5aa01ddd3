/* Graze: exact sprite collision for 2D games. This header brings in the whole core.
 *
 * The same conventions hold throughout:
 * - Units. A double is pixels, or degrees. Only the grz_fixed type is 24.8.
 * - Arguments. What is made or asked comes first, then the inputs, the options, and last the
 *   results or the memory. Options may be NULL, and zero is each field's default.
 * - Errors. A call that can fail returns a grz_status. A constructor that fails leaves its output
 *   untouched; a query that fails reports a miss.
 * - Lists. A call that fills a buffer returns the total found, which may be more than the
 *   capacity, or a negative grz_status. The buffer holds the start of the documented order.
 * - Ownership. Graze borrows what you point it at, and allocates only where you give it an
 *   allocator. Queries change nothing, so any number of threads may run them at once. */
#ifndef GRAZE_H
#define GRAZE_H

#include "allocator.h"
#include "base.h"
#include "batch.h"
#include "column.h"
#include "crowd.h"
#include "decompose.h"
#include "draw.h"
#include "ffi.h"
#include "grid.h"
#include "laser.h"
#include "level.h"
#include "mask.h"
#include "move.h"
#include "overlap.h"
#include "property.h"
#include "sector.h"
#include "shape.h"
#include "shots.h"
#include "slide.h"
#include "sprite.h"
#include "sweep.h"
#include "tilemap.h"
#include "world.h"

#endif
