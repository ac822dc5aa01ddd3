#include "native.h"

grz_status grzl_world_create(grz_world **out, const grz_world_options *options) {
    return grz_world_create(out, options, grz_heap());
}
