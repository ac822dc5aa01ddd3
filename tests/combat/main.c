/* Lasers, sectors, swings, poses, frames and stamps, as one program for each kernel. */
#include "groups.h"

int main(void) {
    return run_laser_tests() + run_sector_tests() + run_swing_tests() + run_pose_tests() +
               run_frame_tests() + run_stamp_tests() !=
           0;
}
