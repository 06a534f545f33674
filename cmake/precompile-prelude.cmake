# cmake -DCOMPILER=… -DPREFIX=… -P precompile-prelude.cmake
# Precompiles the preludes of the Galley at PREFIX for the default flags, which spares most books the
# largest part of their first build. src/galley/toolchain/prebuilt.cpp decides whether one fits.
file(REAL_PATH "${PREFIX}" prefix)
file(REAL_PATH "${COMPILER}" compiler)
set(preludes "${prefix}/lib/galley/prelude")
foreach(subfolder "/lab" "")
  set(folder "${preludes}${subfolder}")
  file(WRITE "${folder}/compiler.txt" "${compiler}")
  execute_process(COMMAND "${CMAKE_COMMAND}" -E env --unset=CPATH --unset=CPLUS_INCLUDE_PATH
                          "${COMPILER}" -O0 -std=c++20 -ffp-contract=off -x c++-header
                          "${prefix}/share/galley/book${subfolder}/prelude.hpp"
                          -MD -MF "${folder}/headers.d" -MT header -o "${folder}/galley-precompiled.gch"
                  RESULT_VARIABLE status ERROR_QUIET)
  # As where doctest is not in the compiler's own path. Each book then precompiles the prelude itself.
  if(NOT status EQUAL 0)
    file(REMOVE "${folder}/galley-precompiled.gch")
  endif()
endforeach()
