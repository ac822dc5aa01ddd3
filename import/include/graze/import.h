/* Sprites and levels from the files that a project already has. Link graze::import.
 *
 * A format is told by its content, never by its extension. Paths are UTF-8, on Windows too. */
#ifndef GRAZE_IMPORT_H
#define GRAZE_IMPORT_H

#include <graze/level.h>
#include <graze/sprite.h>

enum { GRZ_REPORT_SIZE = 2048 };

/* What a loader has to say. Each message names the file, the place in it and the cause. */
typedef struct grz_report {
    char error[GRZ_REPORT_SIZE];    /* "" after success */
    char warnings[GRZ_REPORT_SIZE]; /* one on each line: what was passed over, and what to mend */
    int32_t warning_count;
    GRZ_RESERVED;
} grz_report;

/* Files from somewhere other than the disk. Zeroed, everything is read from the disk. */
typedef struct grz_source {
    const void *data; /* the main file's bytes; its path then only names it */
    size_t size;
    /* Gives the bytes of a file that another refers to, or false if there is none. They must stay
     * valid until the next call. With `data` and no `read`, the disk is never touched. */
    bool (*read)(void *user, const char *path, const void **data, size_t *size);
    void *user;
    GRZ_RESERVED;
} grz_source;

/* What is left at zero here is taken from the hitbox file, if that states it. */
typedef struct grz_sprite_options {
    grz_source source;
    uint8_t min_alpha; /* solid from this alpha up; 0 means 128 */
    grz_clear_rule clear;
    uint32_t key;                      /* 0xRRGGBB, for GRZ_CLEAR_BY_KEY */
    uint8_t clear_index;               /* for GRZ_CLEAR_BY_INDEX */
    int32_t frame_width, frame_height; /* cut an image into frames of this size */
    int32_t margin, spacing;           /* around and between those frames */
    bool ignore_hitbox_file;           /* do not look for NAME.hitbox.json */
    GRZ_RESERVED_LESS(sizeof(void *));
    /* The layers or groups of an Aseprite file on which hitboxes are painted, hidden or not: their
     * names, with commas between. They are left out of the art. */
    const char *hitbox_layers;
} grz_sprite_options;

/* Which layers collide, and what their cells mean. Each is a list with commas between: cell
 * values, ranges (3-7), value names, classes, property names, layer names, or the characters of a
 * text map. Names ignore case. A list that is NULL takes what the file itself calls solid (or
 * collision), one_way, slope or trigger. */
typedef struct grz_level_options {
    grz_source source;
    const char *layers; /* by name; NULL means all */
    const char *solid;  /* if NULL, the rules in docs/files.md decide */
    const char *one_way;
    const char *slope; /* "5:0:8" also gives the thickness at the left and at the right */
    const char *trigger;
    double tile_width, tile_height; /* for CSV and text, which do not say; 0 means 16 */
    bool open;                      /* the outside of the map is empty, not solid */
    GRZ_RESERVED_LESS(sizeof(bool) + sizeof(void *));
    bool shapes_only;    /* solid tiles are those with collision shapes, and those in `solid` */
    const char *project; /* the path of a Tiled project, whose classes have default properties */
} grz_level_options;

typedef enum grz_file_kind { GRZ_FILE_IMAGE, GRZ_FILE_SPRITE, GRZ_FILE_MAP } grz_file_kind;

/* Tells which loader a file needs: grz_sprite_load for an image or a sprite. */
GRZ_API grz_status grz_file_identify(grz_file_kind *out, const char *path, const grz_source *source,
                                     grz_report *report);

/* Loads a PNG image or sheet, an Aseprite file, or the JSON of Aseprite or TexturePacker. A
 * NAME.hitbox.json beside it overrides its hitboxes. `options` and `report` may be NULL. */
GRZ_API grz_status grz_sprite_load(const grz_sprite **out, const char *path,
                                   const grz_sprite_options *options, grz_report *report);

/* Frees a loaded sprite, with its masks and hitboxes. NULL is allowed. */
GRZ_API void grz_sprite_free(const grz_sprite *sprite);

/* Writes a sprite's hitboxes, their properties and its pivots to the NAME.hitbox.json beside the
 * sprite file at `path`. A reader sees the old file or the new one, never a part. No save replaces
 * a read-only file. */
GRZ_API grz_status grz_sprite_save_hitboxes(const grz_sprite *sprite, const char *path,
                                            grz_report *report);

/* Loads a Tiled map or world, an LDtk project, a CSV file or a text map. */
GRZ_API grz_status grz_levels_load(const grz_levels **out, const char *path,
                                   const grz_level_options *options, grz_report *report);

/* Frees loaded levels. NULL is allowed. */
GRZ_API void grz_levels_free(const grz_levels *levels);

/* Writes packed RGBA pixels as a PNG. A reader sees the old file or the new one, never a part. */
GRZ_API grz_status grz_png_save(const char *path, const uint8_t *rgba, int32_t width,
                                int32_t height, grz_report *report);

/* Writes any bytes in the same way. */
GRZ_API grz_status grz_file_save(const char *path, const void *data, size_t size,
                                 grz_report *report);

#endif
