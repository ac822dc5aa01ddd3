graze_test(arena SOURCES arena.c LIBRARIES arena_game)
target_link_libraries(test_arena PRIVATE arena_game)
add_test(NAME arena_trace COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/trace.sh $<TARGET_FILE:arena>)
