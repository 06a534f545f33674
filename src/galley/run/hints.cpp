#include "galley/run/hints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "galley/base/text.hpp"
#include "galley/cpp/cpp_files.hpp"
#include "galley/run/error_wording.hpp"
#include "galley/run/lending.hpp"
#include "galley/toolchain/author_macros.hpp"

namespace galley {
namespace {

using Kind = Snippet::Kind;
using Hint = std::optional<std::string>;

/// For a name that `user` lacks, and that the earlier snippet `owner` declares.
Hint hint_for_earlier_name(const ChapterCode& code, std::size_t owner, std::size_t user,
                           const std::string& name, const Failures& failures) {
  const std::string where =
      fmt::format("`{}` is declared in the snippet at {}", name, code.describe({owner}));
  const Kind kind = code.snippet(owner).kind;
  if (kind == Kind::ignored) return where + ", which `ignore` keeps from being compiled";
  if (code.start_of_scope(user) > owner) {
    return where + (code.chapter().is_of_doc_comments ? ", but each doc comment stands alone"
                                                      : ", before a `defs reset`");
  }
  if (const auto failure = failures.find(owner); failure != failures.end()) {
    return where + (failure->second == Failure::to_build ? ", which does not compile"
                                                         : ", which fails when it runs");
  }
  if (code.is_readable(user)) {
    const Snippet& lender = code.snippet(owner);
    if (can_run_again(lender) && kind != Kind::lab) return std::nullopt;
    return where + ", which cannot be run again for a later snippet";
  }
  if (code.snippet(user).kind == Kind::program) {
    return where + ", but this program is built alone, without `defs`";
  }
  if (kind == Kind::definitions) return std::nullopt;
  return where + "; move it to a `cpp defs` snippet";
}

Hint hint_for_name(const ChapterCode& code, std::size_t user, const std::string& name,
                   const Failures& failures) {
  const auto declares = [&](std::size_t index) {
    return code.outline(index).declared.contains(name) && code.snippet(index).fails.empty() &&
           !is_among(code.snippet(index).kind, std::array{Kind::chunk, Kind::program_file});
  };
  for (std::size_t index = user; index-- > 0;) {
    if (declares(index)) return hint_for_earlier_name(code, index, user, name, failures);
  }
  for (std::size_t index = user + 1; index < code.chapter().snippets.size(); ++index) {
    if (code.snippet(index).kind == Kind::definitions && declares(index)) {
      return fmt::format("`{}` is declared at {}; only later snippets see `defs`", name,
                         code.describe({index}));
    }
  }
  return std::nullopt;
}

/// For code in the wrong kind of snippet. An open bracket gives the same errors, and gets no hint.
Hint hint_for_kind(const ChapterCode& code, const BuildFault& fault) {
  const Kind kind = code.snippet(*fault.snippet).kind;
  const Outline& outline = code.outline(*fault.snippet);
  if (!outline.balanced || code.snippet(*fault.snippet).is_program()) return std::nullopt;
  const std::string_view line = outline.statement_lines.contains(fault.line)
                                    ? trim(split_lines(code.snippet(*fault.snippet).code.text())
                                               .at(static_cast<std::size_t>(fault.line - 1)))
                                    : "";
  if (kind != Kind::definitions && !code.is_plain(*fault.snippet) &&
      (needs_namespace_scope(fault.error.text) ||
       starts_with_any(line, {"template ", "template<", "TEST_CASE"}))) {
    return "this snippet is the body of a function; put functions, templates, namespaces and "
           "TEST_CASEs in a `cpp defs` snippet";
  }
  const std::string missing = missing_name(fault.error.text).value_or("");
  if (kind == Kind::statements && contains(fault.error.text, "'book'") &&
      is_among(missing, {"slider", "choice", "button", "handle", "show", "plot", "animation"}))
    return fmt::format("`book::{}` is for labs; mark the fence `cpp lab id=NAME`", missing);
  if (kind == Kind::definitions &&
      starts_with_any(line, {"book::value", "BOOK_VALUES", "CHECK", "std::cout", "for ", "if "}) &&
      contains_any(fault.error.text,
                   {"expected ", "not name a type", "no type named", "a type specifier"})) {
    return "`defs` holds only declarations; put statements in a plain `cpp` snippet";
  }
  return std::nullopt;
}

/// For other people's examples, which often take more for granted than they show.
Hint hint_for_fragment(const ChapterCode& code, const BuildFault& fault) {
  const std::string& text = fault.error.text;
  if (contains(fault.diagnostic.location.line_text, "...") && is_syntax_error(text))
    return "`...` stands for left-out code only on a line of its own, where a statement could be";
  if (!code.config().lone_file) return std::nullopt;
  if (says_missing_file(text))
    return "if the header is part of the project, name its folder with -I";
  const bool is_in_own_header = !fault.snippet && !code.chapter().header.empty();
  if (is_in_own_header && !fault.error.place.file.empty())
    return "if " + code.chapter().header +
           " needs other headers first, include them in a --prelude";
  // The compiler's own guess at a misspelling says more.
  if (!undeclared_name(text) || !fault.error.notes.empty() || contains(text, "did you mean"))
    return std::nullopt;
  return "if examples may take this name for granted, declare it in a --prelude";
}

/// For code that misses a part of the program that the book writes.
Hint hint_for_written(const ChapterCode& code, const BuildFault& fault) {
  const WrittenProgram* const program = code.chapter().program.get();
  if (program == nullptr) return std::nullopt;
  const std::string_view line = trim(fault.diagnostic.location.line_text);
  if (line.starts_with("<<") && contains(line, ">>"))
    return "`<<NAME>>` stands for a fragment only alone on a line of a `write=` or `fragment=` listing";
  const auto name = undeclared_name(fault.error.text);
  if (code.find_written(fault.error.place)) {
    const bool is_galleys = name && is_among(*name, {"book", "CHECK", "REQUIRE", "BOOK_VALUES"});
    if (is_galleys) return "a written file builds without Galley; check and publish in a snippet";
    return std::nullopt;
  }
  const bool lacks_file = says_missing_file(fault.error.text);
  const std::string_view header = line.substr(std::min(line.find_first_of("\"<"), line.size()));
  for (const auto& [target, chunks] : program->givers) {
    const Chunk& first = program->chunks[chunks.front()];
    if (lacks_file && first.is_file && contains(header, fs::path(first.name).filename().native())) {
      return fmt::format("the book writes \"{}\" at {}; only later snippets see it, by that path",
                         first.name, describe_location(first.fence));
    }
  }
  const auto& tree = fault.snippet ? code.snippet(*fault.snippet).written : nullptr;
  if (!name || tree == nullptr) return std::nullopt;
  for (const auto& [path, file] : *tree) {
    const auto declares = [&](std::size_t chunk) {
      return program->chunks[chunk].names.contains(*name);
    };
    if (!is_source(path) && std::ranges::any_of(file->chunks, declares))
      return fmt::format("`{}` seems to be declared in {}, which the book writes", *name, path);
  }
  return std::nullopt;
}

Hint hint_for_flags(const ChapterCode& code, const Compiler& compiler, const BuildFault& fault) {
  for (const CodePlace& step : fault.error.trail()) {
    const auto place = code.find(step);
    const Location location = place ? code.locate(*place) : locate_in_file(code.root(), step);
    if (Hint note = macro_note(compiler, location)) return note;
  }
  const std::vector<std::string> forced = option_values(compiler.flags, "-include");
  if (fault.snippet || forced.empty() || fault.error.place.file.empty()) return std::nullopt;
  return "no snippet includes that file; the flags have -include " + join(forced, " and -include ");
}

}  // namespace

void add_hints(const ChapterCode& code, const Compiler& compiler, const Failures& failures,
               std::vector<BuildFault>& faults) {
  for (BuildFault& fault : faults) {
    if (fault.diagnostic.code != "compile-error") continue;
    Hint hint = compiler.macros.empty() && fault.snippet ? std::nullopt
                                                         : hint_for_flags(code, compiler, fault);
    const auto place = code.find(fault.error.place);
    const auto name = undeclared_name(fault.error.text);
    if (!hint) hint = hint_for_written(code, fault);
    if (!hint && fault.snippet && !code.find_written(fault.error.place))
      hint = hint_for_kind(code, fault);
    if (!hint && name && place) hint = hint_for_name(code, place->snippet, *name, failures);
    if (!hint) hint = hint_for_fragment(code, fault);
    if (!hint) continue;
    // The compiler's own notes know nothing of snippets, and would lead elsewhere.
    std::vector<std::string>& notes = fault.diagnostic.notes;
    notes.resize(notes.size() - std::min(notes.size(), fault.error.notes.size()));
    notes.push_back(*hint);
  }
}

bool could_continue(const ChapterCode& code, std::size_t earlier, std::size_t later) {
  const std::vector<Snippet>& snippets = code.chapter().snippets;
  if (earlier >= later || snippets[later].kind != Kind::statements || snippets[later].continues)
    return false;
  // Both chains whole: from where the earlier starts to where the later ends.
  std::size_t first = earlier;
  while (first > 0 && (snippets[first].continues || snippets[first].kind != Kind::statements))
    --first;
  std::set<std::string> declared;
  for (std::size_t index = first; index < snippets.size(); ++index) {
    const Snippet& each = snippets[index];
    if (!each.resets && index != earlier &&
        is_among(each.kind, std::array{Kind::definitions, Kind::quotation, Kind::lab, Kind::chunk,
                                       Kind::input, Kind::program_file}))
      continue;
    if (index > later && !each.continues) break;
    const bool ends_chain = !each.fails.empty() || each.throws || each.norun || each.recorded;
    const bool starts_chain = index != first && !each.continues;
    if (each.kind != Kind::statements || (index < later && (ends_chain || starts_chain)))
      return false;
    for (const std::string& name : code.outline(index).declared) {
      if (!declared.insert(name).second && index >= later) return false;
    }
  }
  return true;
}

}  // namespace galley
