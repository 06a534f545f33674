#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "galley/base/diagnostic.hpp"

namespace galley {

/// The bytes [begin, end) of a text: a SourceText's text(), unless another is named.
struct Span {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::size_t size() const { return end - begin; }
  [[nodiscard]] bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  bool operator==(const Span&) const = default;
};

struct Edit {
  Span span;
  std::string replacement;
};

/// A file that a person wrote. Its text is UTF-8 with LF line ends and no byte order mark,
/// however it was saved; the saved form is kept so that edits can be written back in it.
class SourceText {
 public:
  SourceText() = default;

  /// Reads UTF-8, or UTF-16 with a byte order mark. Any other encoding gives a diagnostic.
  static std::variant<SourceText, Diagnostic> decode(std::string path, std::string bytes);
  /// For C++, where a compiler takes any bytes in a comment. Each bad one reads as `?`.
  static std::variant<SourceText, Diagnostic> decode_code(std::string path, std::string bytes);

  [[nodiscard]] const std::string& path() const { return path_; }
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const std::string& saved_bytes() const { return saved_bytes_; }
  [[nodiscard]] std::string_view slice(Span span) const;

  [[nodiscard]] int line_count() const { return static_cast<int>(line_starts_.size()); }
  [[nodiscard]] int line_of(std::size_t offset) const;
  /// Without its line end. Lines count from 1.
  [[nodiscard]] Span line_span(int line) const;
  [[nodiscard]] Location locate(Span span) const;

  /// The file as saved, with these edits, which must not overlap, and no other byte changed.
  [[nodiscard]] std::string saved_bytes_with(std::vector<Edit> edits) const;

 private:
  std::string path_;
  std::string text_;
  std::string saved_bytes_;
  std::vector<std::size_t> line_starts_{0};
};

/// Text gathered from a SourceText that remembers where each byte stood: a fence's body without
/// the "> " of the quote around it, or a TOML string with its escapes resolved.
class Excerpt {
 public:
  Excerpt() = default;
  Excerpt(std::string_view piece, Span origin) { append(piece, origin); }

  /// Adds `piece`, which stood at `origin`. Where their sizes differ, as for an escape or an
  /// entity, each byte of the piece maps to the whole origin.
  void append(std::string_view piece, Span origin);
  void append(const Excerpt& more);
  /// Adds the bytes `part` of the text of `more`.
  void append(const Excerpt& more, Span part);

  [[nodiscard]] const std::string& text() const { return text_; }
  /// Where the bytes [begin, end) of text() stood.
  [[nodiscard]] Span origin(std::size_t begin, std::size_t end) const;
  [[nodiscard]] Span origin() const { return origin(0, text_.size()); }
  [[nodiscard]] Excerpt slice(std::size_t begin, std::size_t end) const;

 private:
  struct Piece {
    Span here;
    Span origin;
  };

  std::string text_;
  std::vector<Piece> pieces_;
};

}  // namespace galley
