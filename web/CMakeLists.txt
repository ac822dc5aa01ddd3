# The target web_page leaves a static site in the build's folder web. Its WebAssembly is compiled
# from the sources of this build's own targets, so a new game or a new file needs no line here.
set(GRAZE_WASM_COMPILER clang CACHE STRING "The clang that compiles the web page's WebAssembly")
set(GRAZE_WEB_PYTHON /usr/bin/python3 CACHE STRING "A Python with markdown-it-py, Pygments and Jinja2")
set(parts ${CMAKE_CURRENT_BINARY_DIR})

set(compile ${GRAZE_WASM_COMPILER} --target=wasm32 -std=c99 -O2 -ffreestanding -nostdlib
  -msimd128 -mbulk-memory -mnontrapping-fptoint -ffp-contract=off -fvisibility=hidden)
# With the stack first in memory, an overflow traps and overwrites nothing. clang runs wasm-opt if it
# finds one, which fails without the list of features that --strip-all would remove.
set(link -Wl,--no-entry,--export-dynamic,--strip-debug,--stack-first,-z,stack-size=1048576)

add_custom_command(OUTPUT graze.o
  COMMAND ${PROJECT_SOURCE_DIR}/scripts/amalgamate ${parts}
  COMMAND ${compile} -c graze.c -o graze.o
  DEPENDS graze VERBATIM)

# Adds to the list `into` the sources of a target and of the libraries that it links, but the core.
function(gather_sources into target)
  get_target_property(folder ${target} SOURCE_DIR)
  get_target_property(files ${target} SOURCES)
  foreach(file ${files})
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY ${folder})
    list(APPEND ${into} ${file})
  endforeach()
  get_target_property(libraries ${target} LINK_LIBRARIES)
  foreach(library ${libraries})
    if(TARGET ${library} AND NOT library MATCHES "^graze(::graze)?$")
      gather_sources(${into} ${library})
    endif()
  endforeach()
  list(REMOVE_DUPLICATES ${into})
  set(${into} ${${into}} PARENT_SCOPE)
endfunction()

# Compiles a target's sources, and any further files, into NAME.wasm. The target's own objects are
# out of date whenever a header is, so they stand in for the list of headers.
function(web_module name target)
  set(sources "")
  gather_sources(sources ${target})
  add_custom_command(OUTPUT ${name}.wasm
    COMMAND ${compile} ${link} "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>"
            ${sources} ${ARGN} graze.o -o ${name}.wasm
    DEPENDS ${sources} ${ARGN} ${parts}/graze.o ${target} $<TARGET_OBJECTS:${target}>
    COMMAND_EXPAND_LISTS VERBATIM)
  set(outputs ${outputs} ${parts}/${name}.wasm PARENT_SCOPE)
endfunction()

add_library(web_playground OBJECT wasm/playground.c)
target_link_libraries(web_playground PRIVATE graze::graze)
web_module(playground web_playground)

get_directory_property(games DIRECTORY ${PROJECT_SOURCE_DIR}/examples DEFINITION games)
foreach(game ${games})
  add_executable(web_${game}_rules level_rules.c)
  target_link_libraries(web_${game}_rules PRIVATE ${game}_game shell_desktop)
  set_target_properties(web_${game}_rules PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${parts})

  set(sources "")
  gather_sources(sources ${game}_game)
  set(folder ${PROJECT_SOURCE_DIR}/examples/${game}/assets)
  file(GLOB_RECURSE assets CONFIGURE_DEPENDS ${folder}/*)
  add_custom_command(OUTPUT ${game}_assets.c
    COMMAND ${GRAZE_WEB_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/bake.py $<TARGET_FILE:graze_cli>
            $<TARGET_FILE:web_${game}_rules> ${folder} ${game}_assets.c ${sources}
    DEPENDS bake.py graze_cli web_${game}_rules ${assets} VERBATIM)

  add_library(web_${game} OBJECT wasm/player.c)
  target_include_directories(web_${game} PRIVATE wasm)
  target_link_libraries(web_${game} PRIVATE ${game}_game)
  web_module(${game} web_${game} ${parts}/${game}_assets.c)

  add_custom_command(OUTPUT ${game}.png
    COMMAND ${game} --headless --frames 900 --screenshot ${game}.png > ${game}.summary
    DEPENDS ${game} ${assets} VERBATIM)
  list(APPEND outputs ${parts}/${game}.png)
endforeach()

# The manual may link to any file of the project, so this last step always runs.
add_custom_target(web_page
  COMMAND ${GRAZE_WEB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/site/make_site.py
          ${PROJECT_SOURCE_DIR} ${parts} ${PROJECT_BINARY_DIR}/web ${games}
  DEPENDS ${outputs} VERBATIM)
