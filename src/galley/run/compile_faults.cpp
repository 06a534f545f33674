#include "galley/run/compile_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "galley/base/text.hpp"
#include "galley/cpp/lexer.hpp"
#include "galley/run/error_wording.hpp"

namespace galley {
namespace {

constexpr std::size_t max_errors_in_snippet = 5;

/// The place in a snippet that an error leads back to.
struct Blame {
  SnippetPlace place;
  bool is_through_include = false;
  std::string header;  ///< If the place is an include.
};

std::optional<Blame> find_blame(const ChapterCode& code, const Preamble& preamble,
                                const std::vector<std::size_t>& subjects,
                                const CompilerError& error) {
  std::optional<Blame> blame;
  const auto consider = [&](const CodePlace& step, bool is_through_include) {
    const auto place = code.find(step, preamble);
    if (!place) return;
    const bool is_better = blame && !is_through_include &&
                           !is_among(blame->place.snippet, subjects) &&
                           is_among(place->snippet, subjects);
    if (blame && !is_better) return;
    blame = {*place, is_through_include};
    const auto index = static_cast<std::size_t>(step.line - 1);
    if (step.file == Preamble::file_name && index < preamble.lines.size()) {
      blame->header = preamble.lines[index].header;
    }
  };
  for (const CodePlace& step : error.trail()) consider(step, false);
  for (const CodePlace& step : error.included_from) consider(step, true);
  return blame;
}

/// Leaves out the names of generated code.
std::string in_authors_terms(const ChapterCode& code, const std::optional<Blame>& blame,
                             const std::string& message) {
  const std::string text = code.with_real_places(message);
  if (!blame || code.outline(blame->place.snippet).identifiers.contains("static_assert"))
    return text;
  return replace_all(text, "before 'static_assert'", "at the end of the snippet");
}

/// The listing's line that an error is in, unless a snippet's line is nearer to it.
std::optional<Location> listing_at_fault(const ChapterCode& code, const CompilerError& error) {
  std::vector<CodePlace> steps = error.trail();
  // An error in the book's own header is put there.
  if (error.place.file.starts_with('/')) append(steps, error.included_from);
  for (const CodePlace& step : steps) {
    if (code.find(step)) break;
    if (auto location = code.find_written(step)) return location;
  }
  return std::nullopt;
}

BuildFault compile_fault(const ChapterCode& code, const Preamble& preamble,
                         const std::vector<std::size_t>& subjects, const CompilerError& error) {
  const std::optional<Blame> blame = find_blame(code, preamble, subjects, error);
  BuildFault fault{error_at(code.locate(blame ? blame->place : SnippetPlace{subjects.back()}),
                            "compile-error", in_authors_terms(code, blame, error.text)),
                   error};
  if (blame) {
    fault.snippet = blame->place.snippet;
    fault.line = blame->place.line;
    fault.header = blame->header;
  }
  // GCC places an error in a macro of the flags on the command line, and its use among the causes.
  const bool is_in_flags = error.place.file.empty() || error.place.file.starts_with('<');
  const CodePlace& origin = is_in_flags && !error.causes.empty() ? error.causes[0] : error.place;
  const std::string& file = origin.file;
  if (file.starts_with(resource("book").string()))
    return fault;  // Their static_asserts need no note.

  std::vector<std::string>& notes = fault.diagnostic.notes;
  const auto inner = code.find(origin, preamble);
  const bool is_in_books_header = !inner && !file.empty() && !file.starts_with('/');
  if (const auto listing = listing_at_fault(code, error)) {
    fault.diagnostic.location = *listing;
    if (!code.find_written(origin))
      notes.push_back(
          fmt::format("the error is at {}:{}", fs::path(file).filename().string(), origin.line));
    const std::size_t user = fault.snippet.value_or(subjects.back());
    if (code.snippet(user).kind != Snippet::Kind::chunk)
      notes.push_back("as the program stands for the snippet at " +
                      code.describe({user, fault.line}));
  } else if (is_in_books_header && (!blame || blame->is_through_include)) {
    fault.diagnostic.location = locate_in_file(code.root(), origin);
    if (blame) notes.push_back("included from " + code.describe(blame->place));
  } else if (inner &&
             (inner->snippet != blame->place.snippet || inner->line != blame->place.line)) {
    notes.push_back("the error is at " + code.describe(*inner));
  } else if (!inner && !file.empty()) {
    notes.push_back(fmt::format("the error is at {}:{}",
                                is_in_books_header ? file : fs::path(file).filename().string(),
                                origin.line));
  }
  for (const std::string& note : error.notes) notes.push_back(code.with_real_places(note));
  return fault;
}

/// "sim::Clock::advance(double)" gives "advance".
std::string last_word_of_symbol(const std::string& message) {
  const std::size_t colon = message.find(": ");
  std::string symbol = colon == message.npos ? first_quoted(message) : message.substr(colon + 2);
  symbol.resize(std::min(symbol.size(), symbol.find_first_of("(<[")));
  return symbol.substr(symbol.find_last_of(": ") + 1);
}

/// The line that is latest in the book, of those in the written files that have the word.
std::optional<Location> last_listing_with(const ChapterCode& code, const Snippet& subject,
                                          const std::string& word, bool must_declare) {
  const auto& tree =
      subject.kind == Snippet::Kind::chunk ? code.chapter().written : subject.written;
  if (tree == nullptr) return std::nullopt;
  std::optional<Location> last;
  std::size_t last_chunk = 0;
  for (const auto& [path, file] : *tree) {
    for (const CppToken& token : tokenize(file->text)) {
      if (token.text != word) continue;
      const std::size_t chunk = file->lines[static_cast<std::size_t>(token.line) - 1].chunk;
      if (chunk < last_chunk ||
          (must_declare && !code.chapter().program->chunks[chunk].names.contains(word)))
        continue;
      last_chunk = chunk;
      last = code.find_written({file->name, token.line});
    }
  }
  return last;
}

BuildFault link_fault(const ChapterCode& code, const std::vector<std::size_t>& subjects,
                      const std::string& message) {
  BuildFault fault{
      error_at(code.locate({subjects.back()}), "link-error", code.with_real_places(message)),
      {message}};
  const std::string word = last_word_of_symbol(message);
  const auto user = std::find_if(subjects.rbegin(), subjects.rend(), [&](std::size_t index) {
    return code.outline(index).identifiers.contains(word);
  });
  if (user != subjects.rend()) {
    fault.snippet = *user;
    // The last use, since the first may be the declaration.
    for (const CppToken& token : tokenize(code.snippet(*user).code.text())) {
      if (token.text == word) fault.line = token.line;
    }
    fault.diagnostic.location = code.locate({*user, fault.line});
  }
  const Snippet& subject = code.snippet(subjects.back());
  const bool is_duplicate = !message.starts_with("undefined");
  if (user == subjects.rend() || subject.kind == Snippet::Kind::chunk || is_duplicate) {
    auto listing = last_listing_with(code, subject, word, is_duplicate);
    if (!listing) listing = last_listing_with(code, subject, word, false);
    if (listing) fault.diagnostic.location = *listing;
    if (listing && is_duplicate)
      fault.diagnostic.notes.emplace_back(
          "define it in one source, or else mark it `inline` in its header");
  }
  if (message.starts_with("undefined")) {
    fault.diagnostic.notes.emplace_back(
        code.config().lone_file
            ? "define it, or name what does with --source, --link or --package"
            : "define it, or name what does in `sources`, `link` or `packages` under [cpp] in book.toml");
  }
  return fault;
}

/// Whether a definition is used depends on which cases share its unit.
bool says_unused_definition(std::string_view warning) {
  return contains_any(warning, {"-Wunused-function", "-Wunused-variable", "-Wunused-const-variable",
                                "-Wunused-but-set-global", "-Wunused-member-function",
                                "-Wunused-template", "-Wunneeded-"});
}

}  // namespace

Diagnostics warnings_in_listings(const ChapterCode& code, std::string_view messages,
                                 bool finished) {
  Diagnostics warnings;
  for (const CompilerError& warning : parse_compiler_warnings(messages)) {
    const auto place = code.find_written(warning.place);
    if (place && (finished || !contains_any(warning.text, {"-Wunused-", "-Wunneeded-"})))
      warnings.push_back(
          warning_at(*place, "compiler-warning", code.with_real_places(warning.text)));
  }
  return warnings;
}

Diagnostics build_warnings(const ChapterCode& code, const std::vector<std::size_t>& subjects,
                           const Built& built) {
  if (!built.ok() || subjects.empty()) return {};
  Diagnostics warnings = warnings_in_listings(code, built.product.messages, false);
  for (const CompilerError& warning : parse_compiler_warnings(built.product.messages)) {
    if (warning.place.file.starts_with(resource("book").string()) ||
        listing_at_fault(code, warning))
      continue;
    BuildFault fault = compile_fault(code, {}, subjects, warning);
    if (!fault.snippet || !is_among(*fault.snippet, subjects)) continue;
    const auto is_generated = [&](const CodePlace& step) {
      const auto place = code.find(step);
      return place && (place->borrower || place->comment || place->line == 0);
    };
    if (is_generated(warning.place) || std::ranges::any_of(warning.causes, is_generated)) continue;
    const Snippet& snippet = code.snippet(*fault.snippet);
    const bool is_in_generated_code = fault.line > std::ranges::count(snippet.code.text(), '\n');
    if (is_in_generated_code ||
        (code.example(*fault.snippet).has_elision && contains(warning.text, "-Wreturn-type")))
      continue;
    const bool is_a_neighbours = std::ranges::any_of(warning.causes, [&](const CodePlace& cause) {
      const auto place = code.find(cause);
      return place && !is_among(place->snippet, subjects);
    });
    if (snippet.kind == Snippet::Kind::definitions &&
        (is_a_neighbours || says_unused_definition(warning.text)))
      continue;
    for (std::string& note : fault.diagnostic.notes)
      note = replace_all(note, "the error is at", "the warning is at");
    warnings.push_back(warning_at(fault.diagnostic.location, "compiler-warning",
                                  fault.diagnostic.message, fault.diagnostic.notes));
  }
  return warnings;
}

std::vector<BuildFault> build_faults(const ChapterCode& code, const Preamble& preamble,
                                     const std::vector<std::size_t>& subjects, const Built& built) {
  std::vector<BuildFault> faults;
  if (built.stage == Built::Stage::compiling) {
    for (const CompilerError& error : parse_compiler_errors(built.product.messages)) {
      faults.push_back(compile_fault(code, preamble, subjects, error));
    }
  } else if (built.stage == Built::Stage::linking) {
    for (const std::string& message : parse_linker_errors(built.product.messages)) {
      faults.push_back(link_fault(code, subjects, message));
    }
  }
  return faults;
}

Diagnostics worth_reporting(const std::vector<BuildFault>& faults) {
  Diagnostics kept;
  std::set<std::string> seen;  // Lines, and undeclared names.
  for (const BuildFault& fault : faults) {
    const Location& where = fault.diagnostic.location;
    const auto name = undeclared_name(fault.error.text);
    const bool is_new_name = !name || seen.insert(*name).second;
    if (seen.insert(describe_location(where)).second && is_new_name) {
      kept.push_back(fault.diagnostic);
    }
    if (is_syntax_error(fault.error.text) || kept.size() == max_errors_in_snippet) break;
  }
  return kept;
}

bool follows_from(const Omissions& omitted, const ChapterCode& code, const BuildFault& fault) {
  const auto name = undeclared_name(fault.error.text);
  const bool lacks_something = missing_name(fault.error.text) ||
                               contains_any(fault.error.text, {"incomplete", "undefined "});
  if (!omitted.headers.empty() && lacks_something) return true;
  const std::string word = name.value_or(last_word_of_symbol(fault.error.text));
  const auto defines_it = [&](std::size_t index) {
    return code.outline(index).identifiers.contains(word);
  };
  return lacks_something && !word.empty() &&
         (std::ranges::any_of(omitted.definitions, defines_it) ||
          std::ranges::any_of(omitted.snippets, defines_it));
}

CompilerError open_brace_error(const ChapterCode& code, std::size_t snippet) {
  const std::string_view before = std::string_view(code.snippet(snippet).code.text())
                                      .substr(0, code.outline(snippet).open_braces.back());
  const auto line = static_cast<int>(std::ranges::count(before, '\n')) + 1;
  const auto column = static_cast<int>(before.size() - (before.rfind('\n') + 1)) + 1;
  return {"expected '}' to match this '{'", {code.name(snippet), line, column}};
}

CaseResult refusal(const std::vector<std::size_t>& parts, const std::vector<BuildFault>& faults) {
  const auto blamed = faults.front().snippet;
  return result_without_run({blamed && is_among(*blamed, parts) ? *blamed : parts.back()},
                            SnippetResult::Status::failed, worth_reporting(faults));
}

}  // namespace galley
