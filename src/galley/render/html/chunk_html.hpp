#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "galley/render/chunk_guide.hpp"
#include "galley/render/html/addresses.hpp"

namespace galley {

/// The parts of a chunk's listing, and the page of its whole file.
class ChunkHtml {
 public:
  ChunkHtml(const Edition& edition, const Addresses& addresses, const ChunkGuide& guide)
      : edition_(edition), addresses_(addresses), guide_(guide) {}

  /// Its file and fragment, and what it does to them.
  [[nodiscard]] std::string heading() const;
  std::string code(std::span<const std::string> marks);
  /// The links to other listings and to its whole file. Empty if there are none.
  [[nodiscard]] std::string footer() const;
  /// An <article> with the file as it stands after the chunk of this index.
  std::string whole_file(const WrittenFile& file, std::size_t index);
  /// The <pre> of a file, with the lines of one chunk marked.
  std::string file_code(const WrittenFile& file, std::optional<std::size_t> marked = {});

 private:
  [[nodiscard]] std::string address_of(std::size_t chunk) const;
  const std::string& coloured(std::size_t chunk, std::size_t line);

  const Edition& edition_;
  const Addresses& addresses_;
  const ChunkGuide& guide_;
  std::map<std::size_t, Texts> coloured_;  ///< The lines of each chunk.
};

/// From the site's root.
std::string whole_file_page(const Edition& edition, const ChunkGuide& guide,
                            const WrittenFile& file);

}  // namespace galley
