#include "galley/run/chapter_code.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "galley/base/cache.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/standard_headers.hpp"
#include "galley/run/shared_unit.hpp"
#include "galley/tangle/expansion.hpp"
#include "galley/tangle/growth.hpp"
#include "galley/tangle/includes.hpp"

namespace galley {
namespace {

constexpr std::string_view name_prefix = "snippet-";
constexpr std::size_t name_digits = 16;
constexpr std::size_t name_size = name_prefix.size() + name_digits;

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
    : chapter_(chapter),
      config_(book.config),
      root_(book.config.root),
      folder_(path_from_root(root_, chapter.folder)) {
  std::map<std::string, int> occurrences;
  std::string chain;
  IncludeResolver resolver(book.config);
  for (const Snippet& each : chapter.snippets) {
    has_lab_ = has_lab_ || each.kind == Snippet::Kind::lab;
    const bool is_code = each.kind != Snippet::Kind::input;
    outlines_.push_back(is_code ? outline_of(each.code.text()) : Outline{});
    std::set<std::string>& written = written_includes_.emplace_back();
    for (const std::string& include : each.written ? includes_of(outlines_.back()) : Texts{}) {
      if (!resolver.follow(*each.written, {include}, folder_).written.empty())
        written.insert(include);
    }
    Key key("snippet");
    key.add(each.continues ? chain : "").add(each.code.text());
    // The doc comments of several files may share a unit.
    if (chapter.is_of_doc_comments) key.add(chapter.key);
    key.add(std::to_string(occurrences[key.digest()]++));
    names_.push_back(std::string(name_prefix) + key.digest().substr(0, name_digits));
    indices_.emplace(names_.back(), names_.size() - 1);
    if (each.kind == Snippet::Kind::statements) chain = names_.back();
    examples_.push_back(each.kind == Snippet::Kind::ignored || !is_code
                            ? Example{}
                            : read_example(each.code.text(), &outlines_.back()));
  }
  for (const Piece& piece : read_example(book.prelude).pieces)
    prelude_names_.insert(piece.declares.begin(), piece.declares.end());
}

bool ChapterCode::is_plain(std::size_t index) const {
  const Snippet::Kind kind = snippet(index).kind;
  return (kind == Snippet::Kind::statements || kind == Snippet::Kind::program) &&
         !snippet(index).recorded;
}

bool ChapterCode::is_readable(std::size_t index) const {
  return is_plain(index) && example(index).is_readable;
}

bool ChapterCode::is_readable(const Case& subject) const {
  return std::ranges::all_of(subject.parts, [&](std::size_t part) { return is_readable(part); });
}

std::size_t ChapterCode::start_of_scope(std::size_t index) const {
  while (index > 0 && !snippet(index).resets) --index;
  return index;
}

std::string ChapterCode::name_of_copy(std::size_t index, std::size_t borrower) const {
  return fmt::format("{}.for.{}", names_[index], id(borrower));
}

std::string ChapterCode::name_of_probe(std::size_t index, std::size_t comment) const {
  return fmt::format("{}.probe.{}", names_[index], comment);
}

std::string ChapterCode::name_of_frame(std::size_t index) const { return names_[index] + ".frame"; }

std::string ChapterCode::id(std::size_t index) const {
  return names_[index].substr(name_prefix.size());
}

Preamble ChapterCode::preamble_of(const std::vector<std::size_t>& indices,
                                  const Omissions& omitted) const {
  return gather_preamble(chapter_.snippets, outlines_, omitted, indices);
}

SharedCode ChapterCode::shared_code(const Section& section, const Omissions& omitted,
                                    const std::vector<std::size_t>& also) const {
  std::vector<std::size_t> includers;
  Omissions left_out = omitted;
  for (std::size_t index = 0; index < outlines_.size(); ++index) {
    if (shares_includes(snippet(index)) || is_among(index, also)) includers.push_back(index);
    if (!written_includes_[index].empty() && !section.includers.contains(index))
      left_out.written[index] = written_includes_[index];
  }
  SharedCode result{preamble_of(includers, left_out), section.definitions, section.recorded,
                    section.written};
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

/// As far as that does not turn on its brackets.
bool ChapterCode::keeps_to_itself(const Case& subject) const {
  if (subject.goal == Case::Goal::fail || subject.shape != Case::Shape::statements) return false;
  return std::ranges::all_of(subject.parts, [&](std::size_t part) {
    const Outline& code = outlines_[part];
    return std::ranges::all_of(code.directives, is_hoisted) &&
           !code.identifiers.contains("_Pragma") && !code.identifiers.contains("__COUNTER__");
  });
}

bool ChapterCode::can_share_unit(const Case& subject) const {
  return keeps_to_itself(subject) && std::ranges::all_of(subject.parts, [&](std::size_t part) {
           return outlines_[part].balanced;
         });
}

bool ChapterCode::leaves_braces_open(const Case& subject) const {
  return keeps_to_itself(subject) && std::ranges::all_of(subject.parts, [&](std::size_t part) {
           return part == subject.parts.back() ? !outlines_[part].open_braces.empty()
                                               : outlines_[part].balanced;
         });
}

std::string ChapterCode::placed_code(std::size_t index) const {
  std::string code = snippet(index).code.text();
  for (const Directive& directive : outlines_[index].directives) {
    if (is_hoisted(directive)) blank_out(code, directive.span);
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

std::string ChapterCode::case_code(const Case& subject,
                                   const std::function<std::string(std::size_t)>& place) const {
  const auto code_of = [&](std::size_t part) {
    return place ? place(part) : placed_code(subject.parts[part]);
  };
  if (subject.shape != Case::Shape::statements) return code_of(subject.parts.size() - 1);
  const std::string id = this->id(subject.parts.back());
  std::string code =
      fmt::format("#line 1 \"{}\"\nstatic void galley_{}() {{ ", names_[subject.parts.front()], id);
  for (std::size_t part = 0; part < subject.parts.size(); ++part) {
    code += fmt::format("galley_enter({});\n", part) + code_of(part);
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
  return subject.shape == Case::Shape::program ? "main" : case_selector(subject);
}

std::string ChapterCode::case_selector(const Case& subject) const {
  return fmt::format("case-{}#0", id(subject.parts.back()));
}

CompileUnit ChapterCode::head(const SharedCode& shared_code,
                              const std::set<std::string>& headers) const {
  CompileUnit unit{.text = shared_code.preamble.text(),
                   .folder = folder_,
                   .title = chapter_.key,
                   .has_lab = has_lab_,
                   .written = shared_code.written};
  if (!shared_code.recorded) unit.text += live_assertions;
  unit.includes = include_lines(headers);
  // By its full path, since the book's own include folders may hold a book/lab.hpp too.
  if (has_lab_)
    unit.includes += fmt::format("#include \"{}\"\n", resource("book/lab.hpp").string());
  return unit;
}

std::string ChapterCode::body(const SharedCode& shared_code,
                              std::map<std::size_t, std::string> cases) const {
  for (const std::size_t index : shared_code.definitions)
    cases.try_emplace(index, definitions_code(index));
  std::string text;
  for (const auto& [index, code] : cases) text += code;
  return text;
}

CompileUnit ChapterCode::unit(const SharedCode& shared_code, const std::vector<const Case*>& cases,
                              bool closes_braces) const {
  std::map<std::size_t, std::string> codes;
  for (const Case* each : cases) {
    const auto place = [&](std::size_t part) {
      const std::size_t index = each->parts[part];
      return placed_code(index) +
             std::string(closes_braces ? outlines_[index].open_braces.size() : 0, '}');
    };
    const std::string boundary = cases.size() > 1 ? case_boundary(codes.size()) : "";
    codes[each->parts.back()] = boundary + case_code(*each, place);
  }
  CompileUnit result =
      head(shared_code,
           headers(shared_code, cases.empty() ? std::vector<std::size_t>{} : cases[0]->parts));
  result.text += body(shared_code, std::move(codes));
  result.optimised = shared_code.recorded;
  result.expected_to_fail = !cases.empty() && cases[0]->goal == Case::Goal::fail;
  return result;
}

CompileJob ChapterCode::program_job(std::size_t index) const {
  const fs::path file = snippet(index).included->path();
  CompileJob job = source_job(file);
  job.file.clear();
  job.text = fmt::format("#line 1 \"{}\"\n{}", names_[index], snippet(index).code.text());
  job.quote_folder = path_from_root(root_, file.parent_path());
  append(job.flags_before, {"-isystem", resource("")});
  return job;
}

CompileUnit ChapterCode::lab_unit(const SharedCode& seen, std::size_t lab,
                                  std::string_view signature,
                                  const std::map<std::size_t, std::vector<Span>>& cuts) const {
  std::string text;
  for (const std::size_t index : seen.definitions) {
    std::string code = placed_code(index);
    const std::size_t start = code.find('\n') + 1;
    for (const Span cut : value_in(cuts, index))
      blank_out(code, {start + cut.begin, start + cut.end});
    text += code;
  }
  text += fmt::format("{} {{\n{}}}\n", signature, placed_code(lab));
  const Outline kept = cuts.empty() ? Outline{} : outline_of(text);
  CompileUnit result = head(seen, cuts.empty() ? headers(seen, {lab}) : implied_headers({&kept}));
  result.text += text;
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
  const auto found = indices_.find(std::string_view(place.file).substr(0, name_size));
  if (found == indices_.end()) return std::nullopt;
  SnippetPlace result{found->second, place.line, place.column};
  std::string_view role = std::string_view(place.file).substr(name_size);
  if (take_prefix(role, ".for.")) {
    const auto borrower = indices_.find(std::string(name_prefix).append(role));
    if (borrower == indices_.end()) return std::nullopt;
    result.borrower = borrower->second;
  } else if (take_prefix(role, ".probe.")) {
    result.comment = parse_number<std::size_t>(role);
    result.column = 0;
  } else if (!role.empty()) {
    result.line = result.column = 0;
  }
  return result;
}

/// The one whose name starts the text, or null.
const WrittenFile* ChapterCode::written_file_at(std::string_view text) const {
  if (chapter_.program == nullptr || !text.starts_with(written_prefix)) return nullptr;
  const WrittenTree& versions = chapter_.program->versions;
  const auto found = versions.lower_bound(text.substr(0, written_prefix.size() + written_digits));
  return found != versions.end() && text.starts_with(found->first) ? found->second.get() : nullptr;
}

std::optional<Location> ChapterCode::find_written(const CodePlace& place) const {
  const WrittenFile* const file = written_file_at(place.file);
  if (file == nullptr) return std::nullopt;
  return locate_in_listing(*chapter_.program, *file, place.line, place.column);
}

std::vector<PlaceInText> ChapterCode::places_in(std::string_view text) const {
  std::vector<PlaceInText> all;
  const auto add = [&](std::size_t at, std::size_t end) {
    std::string_view rest = text.substr(end);
    const int line = take_prefix(rest, ":") ? take_number<int>(rest).value_or(0) : 0;
    const CodePlace named{std::string(text.substr(at, end - at)), line};
    const auto place = find(named);
    auto location = place ? locate(*place) : find_written(named);
    if (!location) return;
    if ((place ? place->line : line) == 0) location->line = 0;
    all.push_back({{at, line > 0 ? text.size() - rest.size() : end},
                   std::move(*location),
                   place ? std::optional(place->snippet) : std::nullopt});
  };
  for (std::size_t at = 0; (at = text.find(name_prefix, at)) != nowhere; ++at) {
    std::size_t end = std::min(at + name_size, text.size());
    if (starts_with_any(text.substr(end), {".for.", ".probe.", ".frame"})) {
      while (is_ascii_word(byte_at(text, end)) || byte_at(text, end) == '.') ++end;
    }
    add(at, end);
  }
  for (std::size_t at = 0; (at = text.find(written_prefix, at)) != nowhere; ++at) {
    if (const WrittenFile* const file = written_file_at(text.substr(at)))
      add(at, at + file->name.size());
  }
  std::ranges::sort(all, {}, [](const PlaceInText& each) { return each.span.begin; });
  return all;
}

std::string ChapterCode::with_written_paths(std::string text) const {
  std::string plain;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(written_prefix, at)) != nowhere; ++at) {
    if (written_file_at(std::string_view(text).substr(at)) == nullptr) continue;
    plain.append(text, done, at - done);
    done = at + written_prefix.size() + written_digits + 1;
  }
  return done == 0 ? std::move(text) : plain.append(text, done);
}

std::string ChapterCode::with_real_places(std::string_view text) const {
  std::string result;
  std::size_t done = 0;
  for (const auto& [span, location, owner] : places_in(text)) {
    result += text.substr(done, span.begin - done);
    result += location.line > 0 ? describe_location(location) : location.file;
    done = span.end;
  }
  result += text.substr(done);
  // The namespaces and functions that an example is put in.
  constexpr std::string_view own = "galley_";
  for (std::size_t at = 0; (at = result.find(own, at)) != nowhere;) {
    std::size_t end = at;
    while (is_ascii_word(byte_at(result, end))) ++end;
    const std::string word = result.substr(at + own.size(), end - at - own.size());
    const bool is_scope = indices_.contains(std::string(name_prefix) + word) || word == "body" ||
                          word.starts_with("level_");
    if (has_at(result, end, "(")) end = std::min(result.find(')', end), result.size() - 1) + 1;
    if (is_scope && has_at(result, end, "::")) {
      result.erase(at, end + 2 - at);
    } else {
      at = end;
    }
  }
  return result;
}

Location ChapterCode::locate(const SnippetPlace& place) const {
  const Snippet& owner = snippet(place.snippet);
  if (place.line < 1 || trim(owner.code.text()).empty()) return owner.location();
  // A line past the end is in the generated code that follows the snippet.
  return locate_in_code(owner.code_source(), owner.code, place.line, place.column);
}

Location ChapterCode::locate_origin(const Origin& origin) const {
  const Snippet& owner = snippet(origin.snippet);
  const SourceText& source =
      origin.file == owner.source->path() ? *owner.source : owner.code_source();
  Span line = source.line_span(origin.line);
  line.begin += std::min(line.size(), source.slice(line).find_first_not_of(" \t>"));
  return source.locate(line);
}

std::string ChapterCode::describe(const SnippetPlace& place) const {
  return describe_location(locate(place));
}

}  // namespace galley
