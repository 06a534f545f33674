# The layout is fixed, because the program finds its files from its own place.
include(CMakePackageConfigHelpers)
set(package_dir lib/cmake/Galley)

install(TARGETS galley EXPORT GalleyTargets RUNTIME DESTINATION bin)
install(DIRECTORY "${GALLEY_SHARE_DIR}/" DESTINATION share/galley)
install(TARGETS galley_http LIBRARY DESTINATION lib/galley)
install(DIRECTORY "${GALLEY_LIB_DIR}/" DESTINATION lib/galley
        PATTERN prelude EXCLUDE PATTERN http.so EXCLUDE)
# A precompiled header fits one place and one machine, so it is made anew, and no package has it.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  install(CODE "
    if(\"\$ENV{DESTDIR}\" STREQUAL \"\" AND NOT CMAKE_INSTALL_PREFIX MATCHES /_CPack_Packages/)
      set(COMPILER \"${CMAKE_CXX_COMPILER}\")
      set(PREFIX \"\${CMAKE_INSTALL_PREFIX}\")
      include(\"${PROJECT_SOURCE_DIR}/cmake/precompile-prelude.cmake\")
      file(GLOB_RECURSE made \"\${preludes}/*\")
      list(APPEND CMAKE_INSTALL_MANIFEST_FILES \${made})
    endif()")
endif()
install(FILES docs/galley.1 DESTINATION share/man/man1)
install(FILES README.md DESTINATION share/doc/galley)
install(FILES LICENSE DESTINATION share/doc/galley RENAME copyright)
# Only the pages: docs/ is also a book, whose settings work only in a checkout.
install(DIRECTORY docs DESTINATION share/doc/galley PATTERN "*.1" EXCLUDE
        PATTERN book.toml EXCLUDE PATTERN .galley EXCLUDE PATTERN _book EXCLUDE)

write_basic_package_version_file(GalleyConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(EXPORT GalleyTargets NAMESPACE Galley:: DESTINATION ${package_dir})
install(FILES cmake/GalleyConfig.cmake cmake/GalleyAddBook.cmake cmake/GalleyChapterTests.cmake
              cmake/note-command.sh "${PROJECT_BINARY_DIR}/GalleyConfigVersion.cmake"
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME galley)
set(CPACK_PACKAGE_CONTACT "The Galley maintainers")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Galley runs the C++ snippets of Markdown chapters, draws charts and tables
from their results, and fails if a number in the prose differs.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "g++, doctest-dev, gnuplot-nox | gnuplot, libjs-katex, fonts-katex, node-prismjs, nodejs")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "graphviz, doxygen, doxygen-awesome-css, git, mold, pkgconf")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS
    "chromium, qpdf, fonts-noto-cjk, clang, lld, wasi-libc, libc++-dev-wasm32, libclang-rt-dev-wasm32")
include(CPack)
