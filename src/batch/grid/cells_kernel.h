/* Items and their cells, a vector at a time. No include guard: see simd/simd.h. */

/* Along one axis, where items begin. They end at `at + size` whatever their kind. */
KERNEL_INLINE vint KERNEL(near_edge)(grz_batch_kind kind, vint at, vint size) {
    return kind == GRZ_BOXES ? at : v_sub(at, size);
}

KERNEL_INLINE vint KERNEL(middle)(grz_batch_kind kind, vint at, vint size) {
    return kind == GRZ_BOXES ? v_add(at, v_shift_right(size, 1)) : at;
}

/* The larger of their width and height. */
KERNEL_INLINE vint KERNEL(extent)(grz_batch_kind kind, vint width, vint height) {
    return kind == GRZ_BOXES ? v_max(width, height) : v_add(width, width);
}

/* A mask of the items that can hit nothing: those with no layers, and boxes with no area. */
KERNEL_INLINE vint KERNEL(absent)(grz_batch_kind kind, vint layers, vint width, vint height) {
    const vint dead = v_equal(layers, v_splat(0));
    return kind == GRZ_BOXES ? v_or(dead, v_equal(v_min(width, height), v_splat(0))) : dead;
}

/* The entries of the cells that hold the items' centres. */
KERNEL_INLINE vint KERNEL(entries_of)(lattice cells, grz_batch_kind kind, vint x, vint y,
                                      vint width, vint height) {
    const vint column = v_shift_right(KERNEL(middle)(kind, x, width), cells.shift);
    const vint row = v_shift_right(KERNEL(middle)(kind, y, height), cells.shift);
    return v_and(v_add(v_mul(row, v_splat(cells.stride)), column), v_splat(cells.size - 1));
}
