/* Each runs the tests of one file, and returns how many failed. */
#ifndef TESTS_COMBAT_GROUPS_H
#define TESTS_COMBAT_GROUPS_H

int run_laser_tests(void);
int run_sector_tests(void);
int run_swing_tests(void);
int run_pose_tests(void);
int run_frame_tests(void);
int run_stamp_tests(void);

#endif
