#pragma once

#include <cstddef>

namespace galley {

inline constexpr std::size_t max_chapter_bytes = std::size_t{8} << 20;
/// Markdown and C++ files that one command searches for examples. Each may be as large as a
/// chapter.
inline constexpr std::size_t max_example_files = 20'000;
/// Of one paragraph, heading, cell or caption.
inline constexpr std::size_t max_paragraph_bytes = std::size_t{128} << 10;
/// Of lists, quotes and containers together; and, apart, of emphasis and links.
inline constexpr std::size_t max_nesting = 64;
/// A page is read once more for each fence that only a leniency allows.
inline constexpr std::size_t max_lines_read_again = 10'000'000;
inline constexpr std::size_t max_table_columns = 128;
/// Past this, a page is not text that anyone meant as a chapter.
inline constexpr std::size_t max_faults_per_page = 1000;

}  // namespace galley
