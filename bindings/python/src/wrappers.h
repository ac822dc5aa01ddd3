/* The macros that generated.c is written in: each makes a function in the form that Python calls.
 */
#ifndef GRAZE2D_WRAPPERS_H
#define GRAZE2D_WRAPPERS_H

#include "binding.h"

#include <math.h>

/* A type's slots hold functions as `void *`, which ISO C does not allow and POSIX does. */
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wpedantic"
#endif

#define ANY(function) ((PyCFunction)(void (*)(void))(function))
#define FAST (METH_FASTCALL | METH_KEYWORDS)

#define FIELD(container, label, member, ...)                                                       \
    { .name = #label, .offset = offsetof(container, member), .kind = __VA_ARGS__ }

#define SIGNATURE(id, label, required, positional, ...)                                            \
    static field id##_parameters[] = {__VA_ARGS__};                                                \
    static const signature id##_signature = {label, id##_parameters, required, positional,         \
                                             sizeof id##_parameters / sizeof(field)};

#define WRAPPER(id, call, ...)                                                                     \
    static PyObject *call_##id(PyObject *self, PyObject *const *args, Py_ssize_t count,            \
                               PyObject *names) {                                                  \
        id##_args a = {__VA_ARGS__};                                                               \
        (void)self;                                                                                \
        return leave(enter() && parse_call(&id##_signature, args, count, names, &a) ? (call)       \
                                                                                    : NULL);       \
    }

#define FUNCTION(id, ...) WRAPPER(id, py_##id(&a), __VA_ARGS__)
#define METHOD(id, ...) WRAPPER(id, py_##id((void *)self, &a), __VA_ARGS__)

#define CONSTRUCTOR(id, ...)                                                                       \
    static PyObject *call_##id(PyTypeObject *type, PyObject *args, PyObject *keywords) {           \
        id##_args a = {__VA_ARGS__};                                                               \
        return leave(enter() && parse_new(&id##_signature, args, keywords, &a) ? py_##id(type, &a) \
                                                                               : NULL);            \
    }

#define PLAIN(id)                                                                                  \
    static PyObject *call_##id(PyObject *self, PyObject *Py_UNUSED(nothing)) {                     \
        return leave(enter() ? py_##id((void *)self) : NULL);                                      \
    }

#define GETTER(id)                                                                                 \
    static PyObject *get_##id(PyObject *self, void *Py_UNUSED(closure)) {                          \
        return py_##id((void *)self);                                                              \
    }

#define SETTER(id)                                                                                 \
    static int set_##id(PyObject *self, PyObject *value, void *Py_UNUSED(closure)) {               \
        if (!value) {                                                                              \
            PyErr_SetString(PyExc_AttributeError, "this attribute cannot be deleted");             \
        }                                                                                          \
        return value && py_##id##_set((void *)self, value) ? 0 : -1;                               \
    }

#endif
