/* Columns for callers that cannot use the macros. */
#include <graze/column.h>

grz_status grz_column_at(grz_column *out, const void *first, size_t stride, grz_number_type type) {
    static const uint16_t sizes[] = {[GRZ_TYPE_FLOAT] = sizeof(float),
                                     [GRZ_TYPE_DOUBLE] = sizeof(double),
                                     [GRZ_TYPE_INT8] = sizeof(int8_t),
                                     [GRZ_TYPE_INT16] = sizeof(int16_t),
                                     [GRZ_TYPE_INT32] = sizeof(int32_t)};
    if (!out) {
        return GRZ_ERROR_NULL;
    }
    if ((uint32_t)type > GRZ_TYPE_INT32) {
        return GRZ_ERROR_OPTION;
    }
    /* A stride of 0 would make a NULL array look like one value for all. */
    if (stride < sizes[type] || stride > INT32_MAX) {
        return GRZ_ERROR_COLUMN;
    }
    *out = grzi_array_column(first, (uint32_t)stride, sizes[type], type <= GRZ_TYPE_DOUBLE);
    return GRZ_OK;
}

grz_status grz_column_same(grz_column *out, double value) {
    if (!out) {
        return GRZ_ERROR_NULL;
    }
    *out = GRZ_SAME(value);
    return GRZ_OK;
}
