cmake_minimum_required(VERSION 3.25)
project(Galley VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Literate documentation for C++ that checks every quoted number")

option(GALLEY_TESTS "Build Galley's tests" OFF)
option(GALLEY_WERROR "Treat compiler warnings as errors" OFF)
option(GALLEY_SANITIZE "Build Galley under ASan and UBSan, and its fuzzers (needs clang)" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  # Galley mostly waits for other tools, so -O2 would cost a first build more than it ever saves.
  set(CMAKE_CXX_FLAGS_RELEASE "-O1" CACHE STRING "Flags of a release build" FORCE)
endif()
# One unit for each stage compiles the standard headers and templates once, not once for each file.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                    -ffp-contract=off $<$<BOOL:${GALLEY_WERROR}>:-Werror>)
if(CMAKE_UNITY_BUILD)
  # In one unit, a file sees the private names of the files before it.
  add_compile_options(-Wno-shadow "$<$<CXX_COMPILER_ID:GNU>:-Wshadow=local;-Wno-subobject-linkage>")
  # Such a unit needs this much memory anyway, so collecting garbage earlier only takes time.
  add_compile_options("$<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=600000>")
endif()

include(cmake/Dependencies.cmake)
include(cmake/Resources.cmake)

add_subdirectory(src/book)

# The runtime above goes into users' programs, so it is never sanitized.
if(GALLEY_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all
                      -gline-tables-only)
  add_link_options(-fsanitize=address,undefined)
endif()
add_subdirectory(src/galley)

include(cmake/GalleyAddBook.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
endif()

if(GALLEY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
