#include "galley/run/chapter_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "galley/base/cache.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/standard_headers.hpp"

namespace galley {
namespace {

constexpr std::string_view name_prefix = "snippet-";
constexpr std::size_t name_digits = 16;

/// Comes after the chapter's includes, which see NDEBUG as the author set it, so that the layout of
/// their types agrees with the library's. <cassert> defines `assert` anew each time that it is
/// read.
constexpr std::string_view live_assertions = R"(#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <cassert>
#pragma pop_macro("NDEBUG")
#ifdef static_assert
#undef static_assert
#endif
)";

}  // namespace

ChapterCode::ChapterCode(const Book& book, const Chapter& chapter)
    : chapter_(chapter), root_(book.config.root), folder_(path_from_root(root_, chapter.folder)) {
  std::map<std::string, int> occurrences;
  std::string chain;
  for (const Snippet& each : chapter.snippets) {
    has_lab_ = has_lab_ || each.kind == Snippet::Kind::lab;
    outlines_.push_back(outline_of(each.code.text()));
    Key key("snippet");
    key.add(each.continues ? chain : "").add(each.code.text());
    key.add(std::to_string(occurrences[key.digest()]++));
    names_.push_back(std::string(name_prefix) + key.digest().substr(0, name_digits));
    if (each.kind == Snippet::Kind::statements) chain = names_.back();
  }
}

SharedCode ChapterCode::shared_code(const Section& section, const Omissions& omitted,
                                    const std::vector<std::size_t>& also) const {
  SharedCode result{gather_preamble(chapter_.snippets, outlines_, omitted, also),
                    section.definitions, section.recorded};
  std::erase_if(result.definitions, [&](std::size_t index) {
    return omitted.snippets.contains(index) || omitted.definitions.contains(index);
  });
  return result;
}

std::set<std::string> ChapterCode::headers(const SharedCode& shared_code,
                                           const std::vector<std::size_t>& parts) const {
  std::vector<std::size_t> all = shared_code.definitions;
  append(all, parts);
  auto implied = implied_headers(map_each(all, [&](auto index) { return &outlines_[index]; }));
  for (const Preamble::Line& line : shared_code.preamble.lines) {
    if (!line.is_conditional) implied.erase(line.header);
  }
  return implied;
}

bool ChapterCode::can_share_unit(const Case& subject) const {
  if (subject.goal == Case::Goal::fail || subject.shape != Case::Shape::statements) return false;
  return std::ranges::all_of(subject.parts, [&](std::size_t part) {
    const Outline& code = outlines_[part];
    return code.balanced && std::ranges::all_of(code.directives, is_hoisted) &&
           !code.identifiers.contains("_Pragma") && !code.identifiers.contains("__COUNTER__");
  });
}

std::string ChapterCode::placed_code(std::size_t index) const {
  std::string code = snippet(index).code.text();
  for (const Directive& directive : outlines_[index].directives) {
    if (!is_hoisted(directive)) continue;
    for (std::size_t i = directive.span.begin; i < directive.span.end; ++i) {
      if (code[i] != '\n') code[i] = ' ';
    }
  }
  // An open comment would end in a later snippet, and take all that lies between with it.
  // A snippet with `fails` is built apart, and waits for the compiler's own words.
  if (const auto& open = outlines_[index].unclosed; open && snippet(index).fails.empty()) {
    code.resize(open->span.begin);
    code += fmt::format("\n#line {}\n#error unterminated {}\n", open->line,
                        open->kind == CppToken::Kind::literal ? "raw string" : "comment");
  }
  // The empty line takes up a backslash at the end of the last one.
  return fmt::format("#line 1 \"{}\"\n{}\n", names_[index], code);
}

std::string ChapterCode::definitions_code(std::size_t index) const {
  std::string code = placed_code(index);
  const std::size_t start = code.find('\n') + 1;
  std::set<std::size_t, std::greater<>> test_ends;
  for (const TestBody& test : outlines_[index].tests) test_ends.insert(start + test.end);
  for (const std::size_t end : test_ends) code.insert(end, "static_assert(true); galley_finish();");
  // Keeps a missing semicolon from being blamed on the next snippet.
  return outlines_[index].balanced ? code + "static_assert(true);\n" : code;
}

std::string ChapterCode::case_code(const Case& subject) const {
  if (subject.shape != Case::Shape::statements) return placed_code(subject.parts.back());
  const std::string id = names_[subject.parts.back()].substr(name_prefix.size());
  std::string code =
      fmt::format("#line 1 \"{}\"\nstatic void galley_{}() {{ ", names_[subject.parts.front()], id);
  for (std::size_t part = 0; part < subject.parts.size(); ++part) {
    code += fmt::format("galley_enter({});\n", part) + placed_code(subject.parts[part]);
    // A keyword, so that a last line without its semicolon cannot run on into the call.
    code += "static_assert(true); ";
  }
  return code + fmt::format(
                    "galley_finish(); }} "
                    "[[maybe_unused]] static const int galley_added_{0} = "
                    "galley_add_case(galley_{0}, \"case-{0}\");\n",
                    id);
}

std::string ChapterCode::selector(const Case& subject) const {
  if (subject.shape == Case::Shape::program) return "main";
  return fmt::format("case-{}#0", names_[subject.parts.back()].substr(name_prefix.size()));
}

CompileUnit ChapterCode::head(const SharedCode& shared_code,
                              const std::vector<std::size_t>& parts) const {
  CompileUnit unit{.text = shared_code.preamble.text(),
                   .folder = folder_,
                   .title = chapter_.key,
                   .has_lab = has_lab_};
  if (!shared_code.recorded) unit.text += live_assertions;
  for (const std::string& header : headers(shared_code, parts)) {
    unit.includes += fmt::format("#if __has_include({0})\n#include {0}\n#endif\n", header);
  }
  // By its full path, since the book's own include folders may hold a book/lab.hpp too.
  if (has_lab_)
    unit.includes += fmt::format("#include \"{}\"\n", resource("book/lab.hpp").string());
  return unit;
}

CompileUnit ChapterCode::unit(const SharedCode& shared_code,
                              const std::vector<const Case*>& cases) const {
  std::map<std::size_t, std::string> pieces;
  for (const std::size_t index : shared_code.definitions) pieces[index] = definitions_code(index);
  for (const Case* each : cases) pieces[each->parts.back()] = case_code(*each);
  CompileUnit result =
      head(shared_code, cases.empty() ? std::vector<std::size_t>{} : cases[0]->parts);
  for (const auto& [index, piece] : pieces) result.text += piece;
  result.optimised = shared_code.recorded;
  result.expected_to_fail = !cases.empty() && cases[0]->goal == Case::Goal::fail;
  return result;
}

CompileUnit ChapterCode::lab_unit(std::size_t lab, std::string_view signature) const {
  Section visible;
  for (std::size_t index = 0; index < lab; ++index) {
    if (snippet(index).kind != Snippet::Kind::definitions) continue;
    if (snippet(index).resets) visible.definitions.clear();
    if (snippet(index).fails.empty()) visible.definitions.push_back(index);
  }
  const SharedCode base = shared_code(visible);
  CompileUnit result = head(base, {lab});
  for (const std::size_t index : base.definitions) result.text += placed_code(index);
  result.text += fmt::format("{} {{\n{}}}\n", signature, placed_code(lab));
  return result;
}

std::optional<SnippetPlace> ChapterCode::find(const CodePlace& place,
                                              const Preamble& preamble) const {
  if (place.file == Preamble::file_name && !preamble.lines.empty()) {
    const int last = static_cast<int>(preamble.lines.size());
    const auto& line =
        preamble.lines[static_cast<std::size_t>(std::clamp(place.line, 1, last) - 1)];
    return SnippetPlace{line.snippet, line.line};
  }
  const auto found = std::ranges::find(names_, place.file);
  if (found == names_.end()) return std::nullopt;
  return SnippetPlace{static_cast<std::size_t>(found - names_.begin()), place.line, place.column};
}

std::vector<PlaceInText> ChapterCode::places_in(std::string_view text) const {
  std::vector<PlaceInText> all;
  for (std::size_t at = text.find(name_prefix); at != text.npos;
       at = text.find(name_prefix, at + 1)) {
    std::size_t end = std::min(at + name_prefix.size() + name_digits, text.size());
    const auto place = find({std::string(text.substr(at, end - at))});
    if (!place) continue;
    std::string_view rest = text.substr(end);
    const int line = take_prefix(rest, ":") ? take_number<int>(rest).value_or(0) : 0;
    if (line > 0) end = text.size() - rest.size();
    all.push_back({{at, end}, {place->snippet, line}});
  }
  return all;
}

std::string ChapterCode::with_real_places(std::string_view text) const {
  std::string result;
  std::size_t done = 0;
  for (const auto& [span, place] : places_in(text)) {
    result += text.substr(done, span.begin - done);
    result += place.line > 0 ? describe(place) : snippet(place.snippet).source->path();
    done = span.end;
  }
  return result.append(text.substr(done));
}

Location ChapterCode::locate(const SnippetPlace& place) const {
  const SourceText& source = *snippet(place.snippet).source;
  const Excerpt& code = snippet(place.snippet).code;
  const std::vector<std::string_view> lines = split_lines(trim_right(code.text()));
  if (place.line < 1 || lines.empty()) return snippet(place.snippet).location();

  // A line past the end is in the generated code that follows the snippet.
  const auto number = static_cast<std::size_t>(place.line);
  const std::string_view line = lines[std::min(number, lines.size()) - 1];
  const auto start = static_cast<std::size_t>(line.data() - code.text().data());
  const auto column = static_cast<std::size_t>(place.column);
  if (number <= lines.size() && column >= 1 && column <= line.size()) {
    const std::size_t at = start + column - 1;
    return source.locate(code.origin(at, at + code_point_at(code.text(), at).size));
  }
  const auto words = origin_of_line(code, std::min(place.line, static_cast<int>(lines.size())));
  return source.locate(words.value_or(code.origin(start, start + 1)));
}

std::string ChapterCode::describe(const SnippetPlace& place) const {
  const Location location = locate(place);
  return fmt::format("{}:{}", location.file, location.line);
}

}  // namespace galley
