/* Measures the stack that a call takes. */
#ifndef TESTS_STACK_H
#define TESTS_STACK_H

#include <graze/graze.h>

typedef struct stack_use {
    const char *name;
    size_t bytes;
} stack_use;

stack_use *stack_enter(stack_use *use);
void stack_leave(stack_use *const *entered);

#define MEASURED(function, ...)                                                                    \
    __extension__({                                                                                \
        static stack_use use = {#function, 0};                                                     \
        __attribute__((cleanup(stack_leave))) stack_use *const entered = stack_enter(&use);        \
        (function)(__VA_ARGS__);                                                                   \
    })

#endif
