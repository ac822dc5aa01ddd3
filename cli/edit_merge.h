/* Keeping what others save while a sprite is being edited. */
#ifndef CLI_EDIT_MERGE_H
#define CLI_EDIT_MERGE_H

#include "edit_session.h"

/* Loads the sprite again, and takes in what has changed on the disk, as one step. Where the session
 * changed the same hitbox or pivot, the session's stays. False if the sprite cannot be loaded. */
bool edit_catch_up(edit_session *edited, grz_report *report);

#endif
