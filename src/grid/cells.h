/* cells_kernel.h for every CPU, shared by the kernels that build and search. */
#ifndef GRAZE_SRC_GRID_CELLS_H
#define GRAZE_SRC_GRID_CELLS_H

#include "grid/grid.h"

/* An item in each lane. */
#define item_lanes KERNEL(items)

#include "grid/cells_kernel.h"
#ifdef HAVE_AVX2
#include "simd/begin_avx2.h"

#include "grid/cells_kernel.h"

#include "simd/end_avx2.h"
#endif

#endif
