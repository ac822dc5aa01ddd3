/* Tile maps: their cells, their table and their queries. */
#include "binding.h"

/* A table has an entry for each value up to the largest in use, which bounds the values. */
enum { MAX_VALUE = (1 << 20) - 1 };

static bool read_value(PyObject *value, uint32_t *out) {
    int32_t number = -1;
    if (PyUnicode_Check(value) && PyUnicode_GetLength(value) == 1) {
        number = (int32_t)PyUnicode_ReadChar(value, 0);
        number = number == '.' || number == ' ' || number == '0' ? 0 : number;
    } else if (!PyIndex_Check(value)) {
        return wrong_type("a cell", "a whole number or one character", value);
    } else if (!read_int(value, "a cell", &number)) {
        PyErr_Clear();
        number = -1;
    }
    *out = (uint32_t)number;
    return *out <= MAX_VALUE ||
           refuse("a cell must be from 0, which is empty, to %d, not %R; in Tiled's numbers, "
                  "clear the bits that flip a tile",
                  MAX_VALUE, value);
}

static bool value_item(PyObject *value, const char *Py_UNUSED(name), void *out) {
    return read_value(value, out);
}

/* Grows the table to take in a value. New entries are solid, but for that of 0. */
static bool cover(tilemap_object *self, uint32_t value) {
    const int32_t old = self->map.tile_count;
    if ((int32_t)value < old) {
        return true;
    }
    const int32_t count = (int32_t)(value + value / 2 + 1);
    grz_tile *const tiles = PyMem_Realloc(self->base.memory, (size_t)count * sizeof *tiles);
    if (!tiles) {
        return succeeded(GRZ_ERROR_MEMORY);
    }
    for (int32_t i = old; i < count; i++) {
        tiles[i] = (grz_tile){.kind = i ? GRZ_TILE_SOLID : GRZ_TILE_EMPTY};
    }
    self->map.tiles = self->base.memory = tiles;
    self->map.tile_count = count;
    return true;
}

static bool put_cell(tilemap_object *self, int32_t column, int32_t row, uint32_t value) {
    const bool good = !self->map.tiles || cover(self, value);
    if (good) {
        ((uint32_t *)self->map.cells)[(size_t)row * (size_t)self->map.columns + (size_t)column] =
            value;
    }
    return good;
}

static bool read_row(tilemap_object *self, int32_t row, PyObject *values) {
    grz_tilemap *const map = &self->map;
    array cells;
    bool good = read_array(values, "a cell", value_item, sizeof(uint32_t), &cells);
    if (good && row == 0) {
        map->columns = cells.count;
        map->cells = allocate_in(self->base.held, (size_t)map->rows * (size_t)map->columns,
                                 sizeof(uint32_t));
        good = map->cells;
    }
    good = good && (cells.count == map->columns || refuse("row %d has %d cells, and row 0 has %d",
                                                          row, cells.count, map->columns));
    for (int32_t column = 0; good && column < cells.count; column++) {
        good = put_cell(self, column, row, ((uint32_t *)cells.items)[column]);
    }
    Py_XDECREF(cells.held);
    return good;
}

static bool read_rows(tilemap_object *self, PyObject *cells) {
    if (PyUnicode_Check(cells)) {
        return wrong_type("cells", "a list of rows, such as text.splitlines()", cells);
    }
    PyObject *const rows = PySequence_Tuple(cells);
    bool good =
        rows &&
        succeeded(Py_SIZE(rows) > 0 && Py_SIZE(rows) < INT32_MAX ? GRZ_OK : GRZ_ERROR_MAP_SIZE);
    self->map.rows = good ? (int32_t)Py_SIZE(rows) : 0;
    for (int32_t row = 0; good && row < self->map.rows; row++) {
        good = read_row(self, row, PyTuple_GetItem(rows, row));
    }
    Py_XDECREF(rows);
    return good;
}

static bool read_kind(PyObject *name, grz_tile *out) {
    const Py_ssize_t kind = PySequence_Index(classes.tile_kinds, name);
    if (kind < 0) {
        PyErr_Clear();
        return refuse("a tile is a Tile, 'empty', 'solid', 'one_way' or 'trigger', or a Tile of "
                      "kind 'floor' or 'ceiling', not %R",
                      name);
    }
    out->kind = (grz_tile_kind)kind;
    return true;
}

static bool read_tile_fields(tilemap_object *self, PyObject *tile, grz_tile *out) {
    array shapes = {.held = NULL};
    PyObject *const kind = PyObject_GetAttrString(tile, "kind");
    PyObject *const listed = kind ? PyObject_GetAttrString(tile, "shapes") : NULL;
    const bool good =
        listed && read_kind(kind, out) && read_attribute(tile, "left", AS_NUMBER, &out->left) &&
        read_attribute(tile, "right", AS_NUMBER, &out->right) &&
        read_one_or_many(listed, "a tile's shape", shape_item, sizeof(grz_shape), &shapes) &&
        PyList_Append(self->base.held, shapes.held) == 0;
    out->shapes = shapes.count ? shapes.items : NULL;
    out->shape_count = shapes.count;
    Py_XDECREF(kind);
    Py_XDECREF(listed);
    Py_XDECREF(shapes.held);
    return good;
}

static bool read_tile(tilemap_object *self, PyObject *key, PyObject *given) {
    grz_tile tile = {.kind = GRZ_TILE_EMPTY};
    uint32_t value = 0;
    if (!read_value(key, &value) ||
        !(PyObject_TypeCheck(given, (PyTypeObject *)classes.tile)
              ? read_tile_fields(self, given, &tile)
              : read_kind(given, &tile)) ||
        !cover(self, value)) {
        return false;
    }
    const bool is_slope = tile.kind == GRZ_TILE_FLOOR || tile.kind == GRZ_TILE_CEILING;
    if (is_slope != (tile.left != 0 || tile.right != 0) || (is_slope && tile.shapes)) {
        return refuse("tile %R: a floor or a ceiling needs left or right and takes no shapes, and "
                      "no other tile takes left or right",
                      key);
    }
    grz_tilemap alone = self->map;
    alone.cells = &(uint32_t){0};
    alone.columns = alone.rows = alone.tile_count = 1;
    alone.tiles = &tile;
    if (grz_tilemap_check(&alone) == GRZ_ERROR_TILE) {
        return refuse("tile %R: %s", key, grz_message(GRZ_ERROR_TILE));
    }
    ((grz_tile *)self->base.memory)[value] = tile;
    return true;
}

static bool read_table(tilemap_object *self, PyObject *tiles) {
    PyObject *const table = PyDict_New();
    bool good = table && (PyObject_HasAttrString(tiles, "keys")
                              ? PyDict_Update(table, tiles) == 0
                              : wrong_type("tiles", "a dict by the cells' values", tiles));
    PyObject *key;
    PyObject *tile;
    for (Py_ssize_t at = 0; good && PyDict_Next(table, &at, &key, &tile);) {
        good = read_tile(self, key, tile);
    }
    Py_XDECREF(table);
    return good;
}

PyObject *py_tilemap_new(PyTypeObject *type, tilemap_new_args *a) {
    tilemap_object *const self = new_object(type);
    if (!self) {
        return NULL;
    }
    self->map = (grz_tilemap){.cell_bytes = sizeof(uint32_t),
                              .tile_width = a->tile_size.x,
                              .tile_height = a->tile_size.y,
                              .origin = a->origin,
                              .open = a->open};
    self->base.held = PyList_New(0);
    return keep_if(self->base.held && (!a->tiles || read_table(self, a->tiles)) &&
                       read_rows(self, a->cells) && succeeded(grz_tilemap_check(&self->map)),
                   self);
}

static bool read_place(const grz_tilemap *map, PyObject *key, int32_t *column, int32_t *row) {
    if (!PyTuple_Check(key) || Py_SIZE(key) != 2) {
        return wrong_type("a cell's index", "(column, row)", key);
    }
    if (!read_int(PyTuple_GetItem(key, 0), "column", column) ||
        !read_int(PyTuple_GetItem(key, 1), "row", row)) {
        return false;
    }
    return (*column >= 0 && *column < map->columns && *row >= 0 && *row < map->rows) ||
           PyErr_Format(PyExc_IndexError, "%R is outside the map's %d x %d cells", key,
                        map->columns, map->rows);
}

PyObject *py_tilemap_getitem(PyObject *object, PyObject *key) {
    const grz_tilemap *const map = &((tilemap_object *)object)->map;
    int32_t column = 0;
    int32_t row = 0;
    if (!read_place(map, key, &column, &row)) {
        return NULL;
    }
    const size_t index = (size_t)row * (size_t)map->columns + (size_t)column;
    return PyLong_FromUnsignedLong(((const uint32_t *)map->cells)[index]);
}

int py_tilemap_setitem(PyObject *object, PyObject *key, PyObject *value) {
    tilemap_object *const self = (tilemap_object *)object;
    int32_t column = 0;
    int32_t row = 0;
    uint32_t number = 0; /* for `del` */
    const bool good = read_place(&self->map, key, &column, &row) &&
                      (!value || read_value(value, &number)) && put_cell(self, column, row, number);
    return good ? 0 : -1;
}

PyObject *py_tilemap_columns(tilemap_object *self) {
    return PyLong_FromLong(self->map.columns);
}

PyObject *py_tilemap_rows(tilemap_object *self) {
    return PyLong_FromLong(self->map.rows);
}

PyObject *py_tilemap_tile_size(tilemap_object *self) {
    return vec_result((grz_vec){self->map.tile_width, self->map.tile_height});
}

PyObject *py_tilemap_bounds(tilemap_object *self) {
    const grz_tilemap *const map = &self->map;
    return bounds_result((grz_rect){map->origin.x, map->origin.y, map->columns * map->tile_width,
                                    map->rows * map->tile_height});
}

PyObject *py_tilemap_at(tilemap_object *self, tilemap_at_args *a) {
    grz_cell cell;
    return succeeded(grz_tilemap_at(&self->map, a->x, a->y, &cell)) ? cell_item(&cell, NULL) : NULL;
}

PyObject *py_tilemap_overlap(tilemap_object *self, tilemap_overlap_args *a) {
    return PyBool_FromLong(grz_tilemap_overlap(&self->map, &a->shape));
}

PyObject *py_tilemap_cells(tilemap_object *self, tilemap_cells_args *a) {
    listing found;
    for (start_list(&found, sizeof(grz_cell), 0); list_is_short(&found);) {
        found.count = grz_tilemap_cells(&self->map, &a->shape, found.items, found.capacity);
    }
    return finish_list(&found, cell_item, NULL);
}

PyObject *py_tilemap_hits(tilemap_object *self, tilemap_hits_args *a) {
    batch_view view;
    listing found;
    PyObject *result = NULL;
    if (open_batch(&view, a->batch, TO_READ)) {
        for (start_list(&found, sizeof(grz_hit), view.batch.count); list_is_short(&found);) {
            found.count =
                grz_tilemap_hits(&self->map, &view.batch, &a->options, found.items, found.capacity);
        }
        result = finish_list(&found, index_item, NULL);
    }
    close_batch(&view);
    return result;
}

static PyObject *tile_impact(grz_status status, grz_impact *impact, const grz_cell *cell) {
    if (status != GRZ_OK || !impact->hit) {
        return none_if(succeeded(status));
    }
    impact->index = -1;
    PyObject *const result = impact_item(impact, NULL);
    return result ? with_member(result, &impact_record, IMPACT_CELL, cell_item(cell, NULL)) : NULL;
}

PyObject *py_tilemap_sweep(tilemap_object *self, tilemap_sweep_args *a) {
    grz_impact impact;
    grz_cell cell;
    return tile_impact(
        grz_tilemap_sweep(&self->map, &a->mover, a->dx, a->dy, &a->options, &impact, &cell),
        &impact, &cell);
}

PyObject *py_tilemap_ray(tilemap_object *self, tilemap_ray_args *a) {
    grz_impact impact;
    grz_cell cell;
    return tile_impact(grz_tilemap_ray(&self->map, a->x, a->y, a->dx, a->dy, &impact, &cell),
                       &impact, &cell);
}
