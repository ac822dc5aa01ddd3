set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(frozen ${here}/frozen)
set(baked_sources ${frozen}/baked/sprites.c ${frozen}/baked/cave.c ${frozen}/baked/room.c)

# release1_objects(NAME HEADERS file...)
# Objects link to no library, so they see no headers of Graze but those in the folder HEADERS.
function(release1_objects name headers)
  add_library(release1_${name}_objects OBJECT ${ARGN})
  target_include_directories(release1_${name}_objects PRIVATE ${here})
  # As system headers, the frozen ones are safe from warnings that did not exist in their day.
  target_include_directories(release1_${name}_objects SYSTEM PRIVATE ${headers} ${frozen}/baked)
  target_compile_definitions(release1_${name}_objects PRIVATE FROZEN="${frozen}")
endfunction()

# release1_program(NAME library...)
function(release1_program name)
  add_executable(test_release1_${name})
  target_link_libraries(test_release1_${name} PRIVATE ${ARGN})
  set_target_properties(test_release1_${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

# release1_test(NAME ANSWERS PROGRAM [ARGUMENT])
function(release1_test name answers program)
  add_test(NAME release1_${name} COMMAND sh ${here}/prints.sh ${here}/answers/${answers}.txt
    $<TARGET_FILE:test_release1_${program}> ${ARGN})
endfunction()

function(release1_on_every_kernel name answers)
  foreach(suffix "" ${other_kernels})
    release1_program(${name}${suffix} release1_${name}_objects graze${suffix})
    release1_test(${name}${suffix} ${answers} ${name}${suffix})
  endforeach()
endfunction()

add_test(NAME release1_frozen COMMAND sh ${here}/frozen.sh)

release1_objects(calls ${frozen}/include
  calls/main.c calls/shapes.c calls/batches.c calls/tiles.c calls/world.c)
release1_objects(snapshot ${frozen}/include snapshot.c print.c)
release1_objects(baked ${frozen}/include baked.c print.c ${baked_sources})
release1_objects(baked_today ${PROJECT_SOURCE_DIR}/include baked.c print.c ${baked_sources})
release1_on_every_kernel(calls calls)
release1_on_every_kernel(snapshot snapshot)
release1_on_every_kernel(baked assets)
release1_on_every_kernel(baked_today assets)

if(NOT whole_project)
  return()
endif()

release1_objects(loaded ${frozen}/include loaded.c print.c)
release1_program(loaded release1_loaded_objects graze::import)
release1_test(loaded assets loaded ${frozen}/files/ship.png)
release1_test(loaded_saved assets loaded ${frozen}/files/saved.png)
release1_test(loaded_saved_today assets loaded copy.png)

release1_objects(snes ${PROJECT_SOURCE_DIR}/snes/include snes.c ${frozen}/baked/cartridge.c)
release1_program(snes release1_snes_objects graze_snes)
release1_test(snes snes snes)

foreach(game shmup platformer breakout arena)
  add_test(NAME release1_${game} COMMAND sh ${here}/replay.sh ${game} $<TARGET_FILE:${game}>)
endforeach()
