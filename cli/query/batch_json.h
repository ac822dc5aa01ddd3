/* A batch in a query: an object of columns. */
#ifndef CLI_QUERY_BATCH_JSON_H
#define CLI_QUERY_BATCH_JSON_H

#include "query.h"

/* Reads a batch, which borrows `extras`. Its arrays last as long as the query. */
bool query_batch(query *q, const json_t *object, grz_batch *out, grz_batch_extras *extras);

/* Whether a value is a whole number that fits 32 bits with no sign. */
bool is_bits(const json_t *value);

/* These two are for a batch that query_batch has read. */
bool batch_is_moving(const grz_batch *batch);
grz_vec batch_item_move(const grz_batch *batch, int32_t index);

#endif
