# These reach into the core's private structs, to break them and to count their work.
if(GRAZE_DEBUG)
  foreach(name validators world_work)
    graze_test(${name} SOURCES ${name}.c)
    target_include_directories(${name}_objects PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_definitions(${name}_objects PRIVATE GRZ_DEBUG _XOPEN_SOURCE=700)
  endforeach()
endif()
