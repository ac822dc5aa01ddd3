/* The module, the life of its objects, and its errors. */
#include "binding.h"

#include <stdarg.h>

struct python_classes classes;

void *new_object(PyTypeObject *type) {
    return PyType_GenericAlloc(type, 0);
}

void owner_dealloc(PyObject *object) {
    PyTypeObject *const type = Py_TYPE(object);
    const bool collected = PyType_IS_GC(type);
    if (collected) {
        PyObject_GC_UnTrack(object);
    }
    PyMem_Free(((owner *)object)->memory);
    Py_XDECREF(((owner *)object)->held);
    (collected ? PyObject_GC_Del : PyObject_Free)(object);
    Py_DECREF((PyObject *)type);
}

int owner_traverse(PyObject *object, visitproc visit, void *arg) {
    Py_VISIT(Py_TYPE(object));
    Py_VISIT(((owner *)object)->held);
    return 0;
}

void *allocate_in(PyObject *list, size_t count, size_t size) {
    if (count > (size_t)PY_SSIZE_T_MAX / size - 1) {
        return PyErr_NoMemory();
    }
    PyObject *const block = PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)((count + 1) * size));
    const bool kept = block && PyList_Append(list, block) == 0;
    void *const memory = kept ? memset(PyByteArray_AsString(block), 0, count * size) : NULL;
    Py_XDECREF(block);
    return memory;
}

void *allocate_for(void *object, size_t bytes) {
    owner *const self = object;
    self->memory = PyMem_Malloc(bytes);
    return self->memory ? self->memory : PyErr_NoMemory();
}

static int32_t depth; /* of all threads together */

bool enter(void) {
    enum { MAX_DEPTH = 200 };
    return ++depth <= MAX_DEPTH ||
           PyErr_Format(PyExc_RecursionError, "over %d calls of graze2d are under way", MAX_DEPTH);
}

PyObject *leave(PyObject *result) {
    depth--;
    return result;
}

bool succeeded(int32_t status) {
    if (status < 0) {
        PyErr_SetString(status == GRZ_ERROR_MEMORY ? PyExc_MemoryError : classes.error,
                        grz_message(status));
    }
    return status >= 0;
}

bool refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    PyErr_FormatV(classes.error, format, arguments);
    va_end(arguments);
    return false;
}

bool wrong_type(const char *name, const char *wanted, PyObject *value) {
    /* Any other error came from the game's own code, and says more than this one. */
    if (!PyErr_Occurred() || PyErr_ExceptionMatches(PyExc_TypeError)) {
        PyErr_Clear();
        PyErr_Format(PyExc_TypeError, "%s must be %s, not %.60R", name, wanted, value);
    }
    return false;
}

PyObject *none_if(bool good) {
    return good ? Py_NewRef(Py_None) : NULL;
}

PyObject *keep_if(bool good, void *object) {
    if (!good) {
        Py_XDECREF((PyObject *)object);
    }
    return good ? object : NULL;
}

static bool import(PyObject **out, const char *module_name, const char *name) {
    PyObject *const module = PyImport_ImportModule(module_name);
    *out = module ? PyObject_GetAttrString(module, name) : NULL;
    Py_XDECREF(module);
    return *out;
}

static bool import_members(PyObject **out, const char *name) {
    PyObject *type;
    *out = import(&type, "graze2d._records", name) ? PySequence_Tuple(type) : NULL;
    Py_XDECREF(type);
    return *out;
}

static bool import_classes(void) {
    const char *const values = "graze2d._values";
    const char *const records = "graze2d._records";
    bool good =
        import(&classes.error, values, "Error") && import(&classes.vec, values, "Vec") &&
        import(&classes.bounds, values, "Bounds") && import(&classes.tile, values, "Tile") &&
        import(&classes.solid, values, "Solid") && import(&classes.hitbox, values, "Hitbox") &&
        import(&classes.side, records, "Side") && import(&classes.outcome, records, "Outcome") &&
        import_members(&classes.tile_kinds, "TileKind") &&
        import_members(&classes.event_kinds, "EventKind");
    for (record *const *kind = all_records; good && *kind; kind++) {
        good = import(&(*kind)->type, records, (*kind)->name);
    }
    return good;
}

static bool add_types(PyObject *module) {
    bool good = true;
    for (type_entry *entry = all_types; good && entry->type; entry++) {
        PyObject *const base = entry->base ? (PyObject *)*entry->base : NULL;
        *entry->type = (PyTypeObject *)PyType_FromSpecWithBases(&entry->spec, base);
        good = *entry->type && PyModule_AddType(module, *entry->type) == 0;
    }
    return good;
}

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "graze2d._native",
                                     .m_size = -1, .m_methods = all_functions};
    PyObject *const module = PyModule_Create(&definition);
    return keep_if(module && import_classes() && add_types(module) &&
                       PyModule_AddStringConstant(module, "__version__", GRZ_VERSION) == 0,
                   module);
}
