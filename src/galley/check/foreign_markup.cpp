#include "galley/check/foreign_markup.hpp"

#include <fmt/format.h>

#include <span>
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/check/patterns.hpp"
#include "galley/model/tree.hpp"

namespace galley {
namespace {

struct ForeignForm {
  Pattern pattern;
  std::string_view advice;
};

std::span<const ForeignForm> foreign_forms() {
  static const ForeignForm forms[]{
      {Pattern(R"(\\(?:paren|text|auto)?cite[pt]?\*?(?:\[[^\]]*\])*\{[^{}]*\})"), "write `[@KEY]`"},
      {Pattern(R"(\\index\{)"), "write `[TERM]{.index}`"},
      {Pattern(R"(\\label\{[^{}]*\})"), "only a formula takes that; elsewhere write `{#ID}`"},
      {Pattern(R"(\\begin\{(?:multline|eqnarray|subequations|flalign)\*?\})"),
       "use `align` or `gather`"},
      {Pattern(
           R"(\\begin\{(?:theorem|lemma|corollary|proposition|definition|example|remark|proof)\})"),
       "write `::: theorem` or the like, and `:::` at its end"},
      {Pattern(R"(\\(?:(?:sub)*section\*?|chapter|emph|textbf|textit|texttt|footnote)\{)"),
       "write it in Markdown"},
      {Pattern(R"(\{\.[Ii]ndex\b[^{}]*\})"), "an entry is `[TERM]{.index}`, with nothing more"},
      {Pattern(R"(\{-\}$|\{\.unnumbered\b[^{}]*\})"),
       "under `number_sections`, a heading may end in `{-}` or `{#ID .unnumbered}`"},
      {Pattern(R"(^(?:Table)?[:：].*\{#[^{}\s]+\}$)"),
       "a caption is a line `: Caption {#ID}`, straight after its table"}};
  return forms;
}

}  // namespace

Diagnostics find_foreign_markup(const Book& book, const Page& page, const Excerpt& passage) {
  const std::string& text = passage.text();
  Diagnostics diagnostics;
  if (!contains_any(text, {"\\", "@", "{"})) return diagnostics;
  const auto warn = [&](Span match, std::string code, std::string_view fault, std::string advice) {
    diagnostics.push_back(warning_at(
        page.source.locate(passage.origin(match.begin, match.end)), std::move(code),
        fmt::format("`{}` is shown as it is{}", part_of(text, match), fault), {std::move(advice)}));
  };
  static const Pattern reference(
      R"(\\(?:eq|auto|[cC]|page)?ref\{([^{}]*)\}|\B@((?i:fig|tbl|eq|sec|lst|thm|lem|cor|prp|def|exm|rem|exr)[-:][\w:-]*\w))");
  for (const Span match : reference.find_all(text)) {
    const std::string_view written = part_of(text, match);
    const std::string id(written.starts_with('@') ? written.substr(1) : reference.capture(written));
    warn(match, "unknown-reference", ", and refers to nothing",
         find_by(page.anchors, id, &Anchor::id) != nullptr
             ? fmt::format("write `[](#{})`", id)
             : "give its target an id, and write `[](#ID)`");
  }
  static const Pattern key(R"(\B@\w(?:[\w:./-]*\w)?)");
  for (const Span match : key.find_all(text)) {
    const std::string_view name = part_of(text, match).substr(1);
    if (book.find_work(name) != nullptr)
      warn(match, "foreign-markup", ", and cites nothing",
           fmt::format("write `[@{0}]` or `[@{0}, p. 3]`", name));
  }
  for (const ForeignForm& form : foreign_forms()) {
    for (const Span match : form.pattern.find_all(text))
      warn(match, "foreign-markup", "", std::string(form.advice));
  }
  return diagnostics;
}

Diagnostics find_struck_ties(const Page& page) {
  Diagnostics diagnostics;
  const std::string& source = page.source.text();
  for_each_of_kind<node::Strikethrough>(
      page.root, [&](const node::Strikethrough&, const Node& whole) {
        if (whole.children.empty()) return;
        const std::size_t mark = source.rfind('~', whole.children.front().span.begin);
        if (!is_ascii_letter(byte_at(source, mark - 1))) return;
        diagnostics.push_back(
            warning_at(page.source.locate({mark, mark + 1}), "foreign-markup",
                       "the text from this `~` to the next is struck out",
                       {"write `&nbsp;` for a space that does not break, or `~~` to strike out"}));
      });
  return diagnostics;
}

}  // namespace galley
