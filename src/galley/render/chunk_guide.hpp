#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "galley/render/edition.hpp"

namespace galley {

/// Each listing has a copy of its file, so a longer one would make the site huge.
inline constexpr std::size_t max_whole_file_lines = 5000;

/// A line of a chunk, or one that it takes away.
struct ChunkLine {
  enum class Change { none, added, removed };

  std::size_t chunk = 0;
  std::size_t line = 0;  ///< From 0.
  Change change = Change::none;
};

/// Tells a reader where a chunk belongs in the program. All the chunks that it names for a link are
/// shown in the edition.
class ChunkGuide {
 public:
  ChunkGuide(const Edition& edition, std::size_t chapter, std::size_t chunk);

  [[nodiscard]] const Chunk& chunk() const { return program_.chunks[index_]; }
  [[nodiscard]] const Chunk& chunk(std::size_t index) const { return program_.chunks[index]; }
  [[nodiscard]] const std::string& anchor(std::size_t index) const;
  /// The path, or the fragment's name in angle brackets.
  [[nodiscard]] std::string label(std::size_t index) const;
  /// "Replace"; empty for a first listing.
  [[nodiscard]] std::string action() const;

  /// Those that hold it, or else will.
  [[nodiscard]] Texts files() const;
  /// The files that hold it, as they stand after it; without any too long for a page.
  [[nodiscard]] std::vector<WrittenFile> whole_files() const;
  /// Where a format keeps such a file, from the site's root.
  [[nodiscard]] std::string whole_file_path(const WrittenFile& file) const;

  /// The chunks with its slot, or else the first that will have it.
  [[nodiscard]] std::vector<std::size_t> users() const;
  /// Of the same file or fragment.
  [[nodiscard]] std::optional<std::size_t> earlier() const;
  [[nodiscard]] std::optional<std::size_t> later() const;
  /// Where the fragment of a slot starts, or else is first given.
  [[nodiscard]] std::optional<std::size_t> giver_of(const std::string& fragment) const;

  /// Its lines; for a `replace`, among those that it takes away.
  [[nodiscard]] std::vector<ChunkLine> lines() const;

 private:
  [[nodiscard]] bool is_shown(std::size_t index) const;
  [[nodiscard]] bool stands(std::size_t index) const;
  [[nodiscard]] std::vector<std::size_t> all_users(const std::string& fragment,
                                                   bool looks_ahead) const;
  [[nodiscard]] Texts files_above(bool looks_ahead) const;

  const Edition& edition_;
  const WrittenProgram& program_;
  std::size_t index_;
};

}  // namespace galley
