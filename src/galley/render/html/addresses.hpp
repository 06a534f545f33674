#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "galley/render/edition.hpp"

namespace galley {

// Paths from the site's root.
std::string chapter_path(const Edition& edition, std::size_t chapter);
/// claims.html, or another name if a chapter has that one.
std::string claims_path(const Edition& edition);
/// The page with the code behind what a chapter publishes.
std::string code_page_path(const Edition& edition, std::size_t chapter);
std::string table_data_path(const Chapter& chapter, const std::string& table);
std::string figure_data_path(const Edition& edition, std::size_t chapter, const Figure& figure);

/// A page that follows the last chapter: the book's list of references, or its index.
struct BackPage {
  std::string id;
  std::string title;
  std::string path;
};
std::vector<BackPage> back_pages(const Edition& edition);

std::string claim_id(const Page& page, std::size_t claim);
/// An id of Galley's own, such as "note:1", lengthened if the author has given it too.
std::string generated_id(const Page& page, std::string id);
/// Of a place that refers to a footnote. Both count from 1.
std::string mention_id(const Page& page, int footnote, int mention);
/// Of a work in a list of references.
std::string cited_work_id(const std::string& key);
/// Of a line of a snippet on the code page, by its number in the author's file.
std::string code_line_id(const Snippet& snippet, int line);
/// Whether the origin is a line of the snippet's code, and not its fence.
bool is_in_code(const Snippet& snippet, const Origin& origin);
/// What a code page calls a claim: "02-bounce:7".
std::string claim_key(const Chapter& chapter, std::size_t claim);

/// How one HTML file refers to the rest of its edition. An empty address means: no link.
class Addresses {
 public:
  /// For the page of the site at `path`. Without one it is for print, where all chapters share one
  /// document and links cannot lead to other files.
  explicit Addresses(const Edition& edition, std::string path = {})
      : edition_(edition), path_(std::move(path)) {}

  [[nodiscard]] bool is_print() const { return path_.empty(); }
  /// What an id of this chapter is called in the document. The empty id is the chapter's top.
  [[nodiscard]] std::string id(std::size_t chapter, std::string_view name) const;
  [[nodiscard]] std::string place(std::size_t chapter, std::string_view name = {}) const;
  [[nodiscard]] std::string of(const BackPage& page) const;
  static constexpr std::string_view references_id = "references";
  static constexpr std::string_view index_id = "index";
  /// Where a work that this chapter cites is listed.
  [[nodiscard]] std::string cited_work(std::size_t chapter, const std::string& key) const;
  [[nodiscard]] std::string file(std::string_view path) const;
  [[nodiscard]] std::string of(const Link& link) const;
  /// Like `of`, but for an image, which print needs too.
  [[nodiscard]] std::string source_of(const Link& link) const;
  /// The line that published a value or column, on its chapter's code page.
  [[nodiscard]] std::string of(const ClaimSource& source) const;
  /// The same for a claim of this chapter, so that the page marks all that the claim reads.
  [[nodiscard]] std::string code_of(std::size_t chapter, std::size_t claim,
                                    const ClaimSource& source) const;

 private:
  const Edition& edition_;
  std::string path_;
};

}  // namespace galley
