# What snippets see, and the runtimes that they are linked with.
galley_add_resources(book . *.hpp *.cpp)

# The runtimes take seconds to compile, so they also ship prebuilt. They are linked into the
# programs of a book, so they are compiled without the flags that Galley itself is built with.
file(GLOB_RECURSE runtime_files CONFIGURE_DEPENDS *.hpp *.cpp)
file(GLOB runner_headers CONFIGURE_DEPENDS runner/*.hpp backend.hpp)
set(prebuilt "")

# Makes lib/galley/<output> from `source`, with the command that follows.
macro(galley_prebuild output source depends)
  get_filename_component(folder "${GALLEY_LIB_DIR}/${output}" DIRECTORY)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(OUTPUT "${GALLEY_LIB_DIR}/${output}" DEPENDS ${source} ${depends} VERBATIM
                     COMMAND ${ARGN} "${CMAKE_CURRENT_SOURCE_DIR}/${source}"
                             -o "${GALLEY_LIB_DIR}/${output}"
                     COMMENT "Prebuilding ${output}")
  list(APPEND prebuilt "${GALLEY_LIB_DIR}/${output}")
endmacro()

get_target_property(doctest_folders doctest::doctest INTERFACE_INCLUDE_DIRECTORIES)
list(REMOVE_ITEM doctest_folders ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES})
list(TRANSFORM doctest_folders PREPEND -isystem)
set(native "${CMAKE_CXX_COMPILER}" -fPIC -ffp-contract=off -Wall -Wextra ${doctest_folders})

galley_prebuild(runner/abi.txt runner/abi.hpp "" ${native} -std=c++17 -E -P -x c++)
list(PREPEND native ${CMAKE_CXX_COMPILER_LAUNCHER})
foreach(name example frames hooks main publish report)
  galley_prebuild(runner/${name}.o runner/${name}.cpp "${runner_headers}" ${native} -std=c++17 -O1 -c)
endforeach()
galley_prebuild(runner/lab.o lab.cpp "${runtime_files}" ${native} -std=c++20 -O0 -c)
galley_prebuild(runner/runtime.o lab/runtime.cpp "${runtime_files}" ${native} -std=c++20 -O0 -c)

# Where there is no WebAssembly toolchain yet, each book with a lab compiles this runtime itself.
find_program(GALLEY_WASM_CXX clang++)
foreach(target wasm32-wasi wasm32-wasip1)
  set(web "${GALLEY_WASM_CXX}" --target=${target} -std=c++20 -ffp-contract=off -w)
  execute_process(COMMAND ${web} -E -include vector -x c++ /dev/null
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  if(status EQUAL 0)
    galley_prebuild(${target}/abi.txt runner/abi.hpp "" ${web} -E -P -x c++)
    galley_prebuild(${target}/runtime.o lab/runtime.cpp "${runtime_files}" ${web} -Os -c)
    break()
  endif()
endforeach()

# Clang precompiles several times faster, so only GCC's header is worth keeping.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(script "${PROJECT_SOURCE_DIR}/cmake/precompile-prelude.cmake")
  add_custom_command(OUTPUT "${GALLEY_LIB_DIR}/prelude/compiler.txt" VERBATIM
                     DEPENDS ${runtime_files} "${script}" galley_resources_book
                     COMMAND "${CMAKE_COMMAND}" "-DCOMPILER=${CMAKE_CXX_COMPILER}"
                             "-DPREFIX=${PROJECT_BINARY_DIR}" -P "${script}"
                     COMMENT "Precompiling the preludes")
  list(APPEND prebuilt "${GALLEY_LIB_DIR}/prelude/compiler.txt")
endif()

add_custom_target(galley_runtimes DEPENDS ${prebuilt})
add_dependencies(galley_resources galley_runtimes)
