/* grz_heap as a symbol. It is alone in its file, so only a program that asks for it links malloc.
 * The drop-in file is one object, and has it only when it is built as a shared library. */
#include <graze/ffi.h>

#if __STDC_HOSTED__ && (!defined(GRZI_DROP_IN) || defined(GRZ_BUILDING_SHARED))
#undef grz_heap

grz_allocator grz_heap(void) {
    return grzi_heap();
}

grz_status grz_heap_ptr(grz_allocator *out) {
    if (!out) {
        return GRZ_ERROR_NULL;
    }
    *out = grzi_heap();
    return GRZ_OK;
}
#endif
