/* A sprite or a level, loaded with the options that all verbs share. */
#ifndef CLI_ASSET_H
#define CLI_ASSET_H

#include "verb.h"

#include <graze/import.h>

extern const option sprite_options[];
extern const option level_options[];

typedef struct asset {
    const char *path;
    grz_file_kind kind;
    const grz_sprite *sprite; /* after a good load, exactly one of these two is set */
    const grz_levels *levels;
    grz_report report;
} asset;

/* Prints the loader's error and warnings. Call asset_free whatever the outcome. */
exit_status asset_load(asset *out, const arguments *given, const char *path);
void asset_free(asset *loaded);

/* Loads a verb's one file, and hands it to `use`. */
exit_status with_asset(const arguments *given,
                       exit_status (*use)(const arguments *given, const asset *loaded));

/* Refuses an output that is the asset's file, or one that it refers to, such as an atlas's image.
 */
exit_status check_not_asset_file(const char *output, const arguments *given, const asset *loaded);

/* The first tag that holds a frame, or NULL. */
const grz_tag *tag_holding(const grz_sprite *sprite, int32_t frame);

/* The frames that --frames picks: all, if it is not given. */
typedef struct frame_range {
    int32_t first, last;
} frame_range;

exit_status given_frames(frame_range *out, const arguments *given, const asset *loaded);

#endif
