add_library(snes_exam STATIC roms/exam.c questions.c)
target_link_libraries(snes_exam PUBLIC graze_snes test_support)
graze_test(snes_library SOURCES library.c LIBRARIES snes_exam)

# The sanitizers cannot see into a ROM.
if(GRAZE_SANITIZE)
  return()
endif()
if(NOT TARGET snes_emulator)
  message(FATAL_ERROR "The SNES tests need libretro.h. On Debian: apt-get install retroarch-dev")
endif()

# Only cc65 builds these. Listing them gives clang-tidy and editors their flags.
set(snes ${PROJECT_SOURCE_DIR}/snes)
file(GLOB_RECURSE console_sources CONFIGURE_DEPENDS ${snes}/console/*.c ${snes}/roms/*.c roms/*.c)
add_library(snes_console_sources OBJECT EXCLUDE_FROM_ALL ${console_sources})
target_link_libraries(snes_console_sources PRIVATE graze_snes)

# The same for the files that kits.sh builds.
add_library(snes_kit_sources OBJECT EXCLUDE_FROM_ALL ${snes}/include/snes/graze.c kits/game.c)
target_include_directories(snes_kit_sources PRIVATE kits/opensnes ${snes}/include/snes)
add_test(NAME snes_kits COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/kits.sh ${CMAKE_C_COMPILER})

set(roms ${PROJECT_BINARY_DIR}/roms)
add_test(NAME snes_roms COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/build-roms.sh ${roms})
set_tests_properties(snes_roms PROPERTIES FIXTURES_SETUP snes_roms FAIL_REGULAR_EXPRESSION Warning)

function(emulator_test name)
  graze_test(snes_${name} SOURCES ${name}.c LIBRARIES snes_emulator ${ARGN})
  target_compile_definitions(snes_${name}_objects PRIVATE ROM_DIR="${roms}")
  set_tests_properties(snes_${name} PROPERTIES FIXTURES_REQUIRED snes_roms)
endfunction()

emulator_test(builds snes_exam)
emulator_test(bullets)
emulator_test(cartridge)
emulator_test(demo arena_game)
target_link_libraries(test_snes_demo PRIVATE arena_game)

add_test(NAME snes_commands COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/commands.sh
  $<TARGET_FILE:snes_screenshot> ${roms})
set_tests_properties(snes_commands PROPERTIES FIXTURES_REQUIRED snes_roms)
set_target_properties(snes_screenshot PROPERTIES EXCLUDE_FROM_ALL OFF)

# Release 1's ROM is tested from here, because it needs cc65 and the emulator.
set(release1 ${PROJECT_SOURCE_DIR}/tests/release1/rom)
target_sources(snes_console_sources PRIVATE ${release1}/game.c ${release1}/own_names.c)
add_executable(test_release1_rom ${release1}/play.c)
target_link_libraries(test_release1_rom PRIVATE snes_emulator)
set_target_properties(test_release1_rom PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_test(NAME release1_rom COMMAND ${release1}/test.sh $<TARGET_FILE:test_release1_rom>)
