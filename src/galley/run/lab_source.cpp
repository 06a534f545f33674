// The source of a lab's own programs, whole or cut down to what the lab needs.

#include <algorithm>
#include <array>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/run/chapter_code.hpp"
#include "galley/run/compile_faults.hpp"
#include "galley/run/plan.hpp"
#include "galley/run/run.hpp"
#include "galley/run/written_plan.hpp"

namespace galley {
namespace {

SharedCode code_seen_by_lab(const ChapterCode& code, std::size_t lab, const LabCuts& cuts) {
  const std::vector<Section> sections = plan_chapter(code).sections;
  const auto section = std::ranges::find_if(sections, [&](const Section& each) {
    return std::ranges::any_of(each.cases,
                               [&](const Case& own) { return own.parts.front() == lab; });
  });
  SharedCode seen =
      code.shared_code(section != sections.end() ? *section : Section{}, {.headers = cuts.headers});
  std::erase_if(seen.definitions, [&](std::size_t index) { return index > lab; });
  return seen;
}

/// In doubt it may be: what declares no plain name, such as an operator, is used without one.
bool may_be_needed(const Piece& piece, const std::set<std::string>& words) {
  using enum Piece::Kind;
  if (piece.kind == test) return false;
  if (!is_among(piece.kind, std::array{variable, constant, alias, type, function, global}))
    return true;
  const auto is_named = [&](const std::string& name) {
    const std::string last = name.substr(name.rfind(':') + 1);
    return words.contains(last) || last.starts_with("operator");
  };
  if (!piece.owner.empty() && piece.declares.empty()) return is_named(piece.owner);
  return piece.declares.empty() || std::ranges::any_of(piece.declares, is_named);
}

/// By snippet.
std::map<std::size_t, std::vector<Span>> spans_to_cut(const ChapterCode& code,
                                                      const SharedCode& seen, std::size_t lab,
                                                      const LabCuts& cuts) {
  std::vector<std::pair<std::size_t, std::size_t>> unreached;
  std::set<std::string> words(code.outline(lab).identifiers.begin(),
                              code.outline(lab).identifiers.end());
  // The language and its library call these unasked.
  words.insert({"begin", "end", "get", "swap", "std"});
  for (const std::size_t index : seen.definitions) {
    for (std::size_t i = 0; i < code.example(index).pieces.size(); ++i)
      unreached.emplace_back(index, i);
  }
  const auto reach = [&](const auto& address) {
    const Piece& piece = code.example(address.first).pieces[address.second];
    if (cuts.pieces.contains(address) || (cuts.unnamed && !may_be_needed(piece, words)))
      return false;
    words.insert(piece.words.begin(), piece.words.end());
    // A macro's body names things too.
    if (piece.kind == Piece::Kind::directive) {
      const std::string_view text = part_of(code.example(address.first).text, piece.span);
      const Outline body = outline_of(replace_all(text, "#", " "));
      words.insert(body.identifiers.begin(), body.identifiers.end());
    }
    return true;
  };
  while (std::erase_if(unreached, reach) > 0) {
  }
  std::map<std::size_t, std::vector<Span>> spans;
  for (const auto& [index, piece] : unreached)
    spans[index].push_back(code.example(index).pieces[piece].span);
  return spans;
}

std::vector<BuildFault> faults_of_lab(const ChapterCode& code, const SharedCode& seen,
                                      std::size_t lab, const std::string& messages) {
  return build_faults(code, seen.preamble, {lab},
                      {Built::Stage::compiling, {.messages = messages}});
}

bool cut_pieces_on_line(const Example& example, std::size_t snippet, int line, LabCuts& cuts) {
  bool grew = false;
  for (std::size_t i = 0; i < example.pieces.size(); ++i) {
    const Piece& piece = example.pieces[i];
    if (piece.kind == Piece::Kind::directive) continue;
    if (is_on_line(example.text, piece.span, line))
      grew = cuts.pieces.emplace(snippet, i).second || grew;
  }
  return grew;
}

}  // namespace

CompileUnit lab_source(const Book& book, const Chapter& chapter, std::size_t lab,
                       std::string_view signature, const LabCuts& cuts) {
  const ChapterCode code(book, chapter);
  const SharedCode seen = code_seen_by_lab(code, lab, cuts);
  return code.lab_unit(seen, lab, signature, spans_to_cut(code, seen, lab, cuts));
}

Diagnostics lab_source_faults(const Book& book, const Chapter& chapter, std::size_t lab,
                              const std::string& messages, const LabCuts& cuts) {
  const ChapterCode code(book, chapter);
  return worth_reporting(faults_of_lab(code, code_seen_by_lab(code, lab, cuts), lab, messages));
}

bool cut_what_failed(const Book& book, const Chapter& chapter, std::size_t lab,
                     const std::string& messages, LabCuts& cuts) {
  const ChapterCode code(book, chapter);
  const SharedCode seen = code_seen_by_lab(code, lab, cuts);
  const std::vector<BuildFault> faults = faults_of_lab(code, seen, lab, messages);
  // After a header that fails, the other errors mean little.
  const bool of_headers =
      std::ranges::any_of(faults, [](const auto& fault) { return !fault.header.empty(); });
  const Texts own_headers = includes_of(code.outline(lab));
  const std::size_t before = cuts.causes.size();
  for (const BuildFault& fault : faults) {
    const bool is_cut = of_headers
                            ? !fault.header.empty() && !is_among(fault.header, own_headers) &&
                                  cuts.headers.insert(fault.header).second
                            : fault.snippet && is_among(*fault.snippet, seen.definitions) &&
                                  cut_pieces_on_line(code.example(*fault.snippet), *fault.snippet,
                                                     fault.line, cuts);
    if (!is_cut) continue;
    const Location& where = fault.diagnostic.location;
    cuts.causes.push_back(describe_location(where) + ": " + fault.diagnostic.message);
  }
  return cuts.causes.size() > before;
}

}  // namespace galley
