#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "galley/base/source_text.hpp"

namespace galley {

/// A piece of the HTML that an author wrote. Spans are offsets into that HTML.
struct HtmlToken {
  enum class Kind { text, comment, start_tag, end_tag, declaration };
  struct Attribute {
    std::string name;  ///< In lower case.
    Span value;
  };

  Kind kind = Kind::text;
  Span span;
  std::string name = {};  ///< Of a tag, in lower case.
  std::vector<Attribute> attributes = {};
  bool in_code = false;  ///< After the start tag of a code element, up to and with its end tag.
};

/// The tag that starts at `offset`, if it is well formed by CommonMark's rules.
std::optional<HtmlToken> read_tag(std::string_view text, std::size_t offset);

/// Whether the text of this element is code, and so holds neither claims nor numbers to check.
bool is_code_element(std::string_view name);

/// Splits HTML into tokens as a browser would. It remembers an open code element from one call
/// to the next, since each tag of a paragraph is a node of its own.
class HtmlScanner {
 public:
  /// A tag or comment that is not closed runs to the end of `html`.
  std::vector<HtmlToken> scan(std::string_view html);
  [[nodiscard]] bool in_code() const { return !code_element_.empty(); }

 private:
  [[nodiscard]] HtmlToken token_at(std::string_view html, std::size_t at) const;

  std::string code_element_;
};

/// md4c's own reading of plain CommonMark.
std::string markdown_to_html(std::string_view markdown);

/// `text` with each `&name;` and `&#number;` resolved.
Excerpt decode_entities(const Excerpt& text);
std::string decode_entities(std::string_view text);

}  // namespace galley
