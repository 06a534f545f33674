# galley_add_book(<name> DIR <folder or file> [LINK <target>...] [OUT <folder>] [EXCLUDE_FROM_ALL])
#
# Adds a target <name> that builds the book against the targets, and a CTest test for each chapter.
#
# galley_add_examples(<name> FILES <file, folder or glob>... [LINK <target>...] [PRELUDE <file>]
#                     [BASELINE <file>] [DOXYFILE <file>] [SKIP <heading>...])
#
# Adds a CTest test <name> that checks the examples in the files against the targets.
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

# Writes LIBRARY.sources beside each of the project's libraries that these targets link, so that a
# recording can depend on the sources and not on the compiled file.
function(galley_list_sources)
  foreach(target IN LISTS ARGN)
    if(NOT TARGET "${target}")
      continue()
    endif()
    get_target_property(real "${target}" ALIASED_TARGET)
    if(real)
      set(target "${real}")
    endif()
    foreach(property GALLEY_LISTED IMPORTED TYPE SOURCES SOURCE_DIR LINK_LIBRARIES
                     INTERFACE_LINK_LIBRARIES)
      get_target_property(${property} "${target}" ${property})
    endforeach()
    if(GALLEY_LISTED OR IMPORTED)
      continue()
    endif()
    set_property(TARGET "${target}" PROPERTY GALLEY_LISTED ON)
    galley_list_sources(${LINK_LIBRARIES} ${INTERFACE_LINK_LIBRARIES})
    if(NOT TYPE MATCHES "STATIC_LIBRARY|SHARED_LIBRARY" OR SOURCES MATCHES "[$]<")
      continue()
    endif()
    set(lines "-I$<JOIN:${SOURCE_DIR};$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,\n-I>\n")
    list(FILTER SOURCES EXCLUDE REGEX "[.](h|hh|hpp|hxx)$")
    foreach(source IN LISTS SOURCES)
      cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}" NORMALIZE)
      string(APPEND lines "${source}\n")
    endforeach()
    file(GENERATE OUTPUT "$<TARGET_FILE:${target}>.sources" CONTENT "${lines}"
         CONDITION "$<COMPILE_LANGUAGE:CXX>")
  endforeach()
endfunction()

# Only CMake knows the flags and libraries that a set of targets comes to. So an empty program links
# the targets, and a launcher notes the commands that compile and link it. Sets `work`, `probe` and
# `settings` for the caller.
function(galley_note_settings name)
  set(work "${CMAKE_CURRENT_BINARY_DIR}/${name}-galley")
  set(probe ${name}_settings)
  set(settings "${work}/$<CONFIG>/settings.toml")
  set(launcher sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/note-command.sh"
               "${CMAKE_CXX_STANDARD_DEFAULT}")
  file(CONFIGURE OUTPUT "${work}/galley_probe.cpp" CONTENT "int main() {}\n")
  add_executable(${probe} "${work}/galley_probe.cpp")
  target_link_libraries(${probe} PRIVATE ${ARGN})
  cmake_language(EVAL CODE "cmake_language(DEFER DIRECTORY [==[${CMAKE_SOURCE_DIR}]==]
                                           CALL galley_list_sources ${probe})")
  set_target_properties(${probe} PROPERTIES
    CXX_COMPILER_LAUNCHER "${launcher};compile"
    CXX_LINKER_LAUNCHER "${launcher};link"
    RUNTIME_OUTPUT_DIRECTORY "${work}/$<CONFIG>"
    CXX_SCAN_FOR_MODULES OFF
    DISABLE_PRECOMPILE_HEADERS ON
    UNITY_BUILD OFF)
  if(NOT CMAKE_CXX_STANDARD)
    # From so low a floor, the command shows what standard the targets ask for.
    set_target_properties(${probe} PROPERTIES CXX_STANDARD 11)
  endif()
  foreach(result work probe settings)
    set(${result} "${${result}}" PARENT_SCOPE)
  endforeach()
endfunction()

function(galley_add_book)
  cmake_parse_arguments(PARSE_ARGV 0 book "EXCLUDE_FROM_ALL" "NAME;DIR;OUT" "LINK")
  foreach(positional NAME DIR)
    if(NOT DEFINED book_${positional})
      list(POP_FRONT book_UNPARSED_ARGUMENTS book_${positional})
    endif()
  endforeach()
  if(NOT DEFINED book_DIR OR book_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: galley_add_book(<name> DIR <folder> [LINK <target>...] "
                        "[OUT <folder>] [EXCLUDE_FROM_ALL])")
  endif()
  cmake_path(ABSOLUTE_PATH book_DIR NORMALIZE)
  if(NOT EXISTS "${book_DIR}")
    message(FATAL_ERROR "galley_add_book(${book_NAME}): ${book_DIR} does not exist")
  endif()
  if(NOT DEFINED book_OUT)
    set(book_OUT "${book_NAME}-site")
  endif()
  cmake_path(ABSOLUTE_PATH book_OUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  galley_note_settings(${book_NAME} ${book_LINK})
  if(NOT book_EXCLUDE_FROM_ALL)
    set(all ALL)
  endif()
  # Galley's cache knows what is out of date, so the target always runs.
  add_custom_target(${book_NAME} ${all} VERBATIM
    COMMAND Galley::galley build "${book_DIR}" --config "${settings}" --cache "${work}/cache"
            --out "${book_OUT}"
    COMMENT "Building the book ${book_NAME}")
  add_dependencies(${book_NAME} ${probe})

  # The chapters are listed when CTest runs, so a new one needs no new configuration.
  get_property(several_configurations GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(several_configurations)
    set(written "-$<CONFIG>")
    set(read "-\${CTEST_CONFIGURATION_TYPE}")
  else()
    set(written "")
    set(read "")
  endif()
  file(GENERATE OUTPUT "${work}/tests${written}.cmake" CONTENT "
set(galley [==[$<TARGET_FILE:Galley::galley>]==])
set(name [==[${book_NAME}]==])
set(book [==[${book_DIR}]==])
set(settings [==[${settings}]==])
set(cache [==[${work}/cache]==])
include([==[${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GalleyChapterTests.cmake]==])
")
  file(WRITE "${work}/all-tests.cmake" "include(\"${work}/tests${read}.cmake\")\n")
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${work}/all-tests.cmake")
endfunction()

function(galley_add_examples)
  cmake_parse_arguments(PARSE_ARGV 0 examples "" "NAME;PRELUDE;BASELINE;DOXYFILE" "FILES;LINK;SKIP")
  if(NOT DEFINED examples_NAME)
    list(POP_FRONT examples_UNPARSED_ARGUMENTS examples_NAME)
  endif()
  if(NOT DEFINED examples_NAME OR NOT DEFINED examples_FILES OR examples_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: galley_add_examples(<name> FILES <file>... [LINK <target>...] "
                        "[PRELUDE <file>] [BASELINE <file>] [DOXYFILE <file>] [SKIP <heading>...])")
  endif()
  set(arguments)
  foreach(entry IN LISTS examples_FILES)
    cmake_path(ABSOLUTE_PATH entry NORMALIZE OUTPUT_VARIABLE files)
    if(NOT EXISTS "${files}" AND entry MATCHES "[*][*]/")
      string(REPLACE "**/" "" pattern "${files}")
      file(GLOB_RECURSE files CONFIGURE_DEPENDS "${pattern}")
    elseif(NOT EXISTS "${files}")
      file(GLOB files CONFIGURE_DEPENDS "${files}")
    endif()
    if(NOT files)
      message(FATAL_ERROR "galley_add_examples(${examples_NAME}): no file matches ${entry}")
    endif()
    list(APPEND arguments ${files})
  endforeach()
  foreach(option PRELUDE BASELINE DOXYFILE SKIP)
    string(TOLOWER "--${option}" flag)
    foreach(value IN LISTS examples_${option})
      list(APPEND arguments "${flag}" "${value}")
    endforeach()
  endforeach()

  galley_note_settings(${examples_NAME} ${examples_LINK})
  list(APPEND arguments --config "${settings}" --cache "${work}/cache")
  # One test for all, since examples are compiled much faster together.
  add_test(NAME ${examples_NAME} COMMAND Galley::galley check ${arguments}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  if(DEFINED examples_BASELINE)
    add_custom_target(${examples_NAME}_update_baseline VERBATIM
      COMMAND Galley::galley check ${arguments} --update-baseline
      WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    add_dependencies(${examples_NAME}_update_baseline ${probe})
  endif()
endfunction()

cmake_policy(POP)
