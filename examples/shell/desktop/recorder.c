#include "recorder.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "replay.h"

bool recorder_open(recorder *r, const char *path, const game_setup *setup) {
    *r = (recorder){.path = path};
    snprintf(r->temporary, sizeof r->temporary, "%s.%ld.tmp", path, (long)getpid());
    r->file = fopen(r->temporary, "wx");
    if (!r->file) {
        return complain("cannot write %s: %s", path, strerror(errno));
    }
    fprintf(r->file, REPLAY_GAME_LINE " %s\n", the_game.name);
    fputs(setup->attract ? "attract\n" : "", r->file);
    fputs(setup->hitboxes ? "hitboxes\n" : "", r->file);
    return true;
}

static void end_stretch(recorder *r) {
    if (r->ticks == 0) {
        return;
    }
    fprintf(r->file, "%ld ", (long)r->ticks);
    for (int32_t bit = 0; REPLAY_LETTERS[bit]; bit++) {
        if (r->buttons >> bit & 1) {
            fputc(REPLAY_LETTERS[bit], r->file);
        }
    }
    fputs(r->buttons ? "\n" : "-\n", r->file);
    r->ticks = 0;
}

void recorder_add(recorder *r, uint32_t buttons) {
    if (!r->file) {
        return;
    }
    if (buttons != r->buttons || r->ticks == REPLAY_MAX_STRETCH) {
        end_stretch(r);
    }
    r->buttons = buttons;
    r->ticks++;
}

bool recorder_close(recorder *r) {
    if (!r->file) {
        return true;
    }
    end_stretch(r);
    bool written = fflush(r->file) == 0 && !ferror(r->file) && fsync(fileno(r->file)) == 0;
    written = fclose(r->file) == 0 && written && rename(r->temporary, r->path) == 0;
    r->file = NULL;
    if (!written) {
        complain("cannot write %s: %s", r->path, strerror(errno));
        remove(r->temporary);
    }
    return written;
}
