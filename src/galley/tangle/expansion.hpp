#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/model/limits.hpp"
#include "galley/model/written.hpp"

// A place in the book is the number of chunks that stand before it.

namespace galley {

/// The chunks that make up a file or fragment at a place; none if it is not yet given.
std::vector<std::size_t> chunks_of(const WrittenProgram& program, const Chunk::Target& target,
                                   std::size_t place);

/// The file at a place. It has no name yet.
WrittenFile expand(const WrittenProgram& program, const std::string& path, std::size_t place,
                   std::size_t max_bytes = max_written_bytes);

/// An error for each gap of the file. `occasion` completes "the file is needed …".
Diagnostics gap_faults(const WrittenProgram& program, const WrittenFile& file,
                       std::string_view occasion);

/// The listing's line for a line and byte column of the file, both from 1.
Location locate_in_listing(const WrittenProgram& program, const WrittenFile& file, int line,
                           int column);

}  // namespace galley
