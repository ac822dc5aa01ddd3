# Checks the scenario's hashes with nothing but CMake and a C compiler, such as MSVC.
cmake_minimum_required(VERSION 3.21)
project(graze_same LANGUAGES C)

add_subdirectory(../../.. graze)

file(GLOB parts CONFIGURE_DEPENDS ../parts/*.c)
add_executable(scenario ../main.c ../scenario.c ${parts})
target_link_libraries(scenario PRIVATE graze::graze)

file(STRINGS ../hashes.txt hashes)
file(STRINGS ../added_hashes.txt added_hashes)
list(APPEND hashes ${added_hashes})
list(JOIN hashes "[\r\n]+" printed)

enable_testing()
add_test(NAME same COMMAND scenario)
set_tests_properties(same PROPERTIES PASS_REGULAR_EXPRESSION "${printed}")
