// Takes the input as examples parted by form feeds, and goes as far as one can without a compiler.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "galley/base/text.hpp"
#include "galley/check/printed_match.hpp"
#include "galley/run/example_layout.hpp"
#include "galley/run/example_text.hpp"

namespace {

using namespace galley;

void require(bool holds) {
  if (!holds) std::abort();
}

void judge_comments(const Example& example, const std::string& code) {
  const Span all{0, code.size()};
  require(example.text.size() == code.size());
  const SeenValue list{
      SeenValue::Kind::list, {}, {{SeenValue::Kind::datum, 2.5}, {SeenValue::Kind::datum, "a"}}};
  for (const ResultComment& comment : example.comments) {
    require(all.contains(comment.span) && all.contains(comment.subject));
    require(!comment.is_readable || comment.kind == ResultComment::Kind::refused ||
            comment.piece + comment.may_lead < example.pieces.size());
    std::vector<ResultMatch> matches{
        match_value(comment.stated, list), match_value(comment.stated, list.items[0]),
        match_value(comment.stated, {SeenValue::Kind::datum, std::int64_t{7}})};
    if (comment.is_about_printing())
      matches.push_back(match_printed(comment, code, "1\n\n x\n", true));
    // A fix stays inside its comment.
    for (const ResultMatch& match : matches) {
      for (const Edit& edit : match.edits) require(comment.span.contains(edit.span));
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = repair_utf8({reinterpret_cast<const char*>(data), size});
  const Book book;
  Chapter chapter;
  for (const std::string_view code : split(text, '\f'))
    chapter.snippets.push_back({.code = {std::string(code) + "\n", {0, code.size() + 1}}});
  const ChapterCode code(book, chapter);
  const Lending lending(code);
  for (std::size_t index = 0; index < chapter.snippets.size(); ++index) {
    judge_comments(code.example(index), chapter.snippets[index].code.text());
    const Case subject{.parts = {index}};
    const Prospects prospects = prospects_of(code, lending, subject);
    if (!prospects.is_readable) continue;
    const ExampleReading reading = first_reading(code, subject, prospects, true);
    require(!ExampleText(code, subject, 0, reading).as_written().empty());
    require(!lay_out(code, subject, reading, lending, lending.borrow(subject)).text.empty());
  }
  return 0;
}
