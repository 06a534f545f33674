#include "galley/run/compile_faults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "galley/base/text.hpp"
#include "galley/cpp/lexer.hpp"

namespace galley {
namespace {

using Kind = Snippet::Kind;

constexpr std::size_t max_errors_in_snippet = 5;

std::string first_quoted(std::string_view text) {
  const std::size_t open = text.find('\'');
  if (open == text.npos) return "";
  return std::string(text.substr(open + 1, text.find('\'', open + 1) - open - 1));
}

std::optional<std::string> undeclared_name(const std::string& message) {
  if (!contains_any(message, {"not declared", "not been declared", "undeclared identifier",
                              "unknown type name", "does not name a type", "no template named"})) {
    return std::nullopt;
  }
  return first_quoted(message);
}

bool needs_namespace_scope(std::string_view message, std::string_view line) {
  line = trim(line);
  return contains_any(message,
                      {"function-definition is not allowed", "function definition is not allowed",
                       "cannot appear at block scope", "definition is not allowed here",
                       "can only be defined in", "can only be declared in"}) ||
         line.starts_with("template") || line.starts_with("TEST_CASE");
}

/// After a syntax error, further errors are mostly its consequences.
bool derails(const BuildFault& fault) {
  return fault.text.starts_with("expected ") || needs_namespace_scope(fault.text, "") ||
         contains_any(fault.text, {"unterminated", "missing terminating", "extraneous closing"});
}

std::optional<std::string> hint_for_name(const ChapterCode& code, std::size_t user,
                                         const std::string& name) {
  const Snippet& snippet = code.snippet(user);
  for (std::size_t index = user; index-- > 0;) {
    const Kind kind = code.snippet(index).kind;
    if (!code.outline(index).declared.contains(name) || !code.snippet(index).fails.empty())
      continue;
    const std::string where =
        fmt::format("`{}` is declared in the snippet at {}", name, code.describe({index}));
    if (kind == Kind::definitions && snippet.kind == Kind::program) {
      return where + ", but a snippet with its own `main` is built alone, without `defs`";
    }
    if (kind == Kind::definitions) {
      for (std::size_t later = index + 1; later <= user; ++later) {
        if (code.snippet(later).resets) return where + ", which `defs reset` has since forgotten";
      }
      return std::nullopt;
    }
    if (kind == Kind::ignored) return where + ", which `ignore` keeps from being compiled";
    if (kind != Kind::statements) continue;
    if (snippet.kind != Kind::statements) return where + "; move it to a `cpp defs` snippet";
    return where + "; write `cpp continue` to go on with its variables, or move it to `cpp defs`";
  }
  for (std::size_t index = user + 1; index < code.chapter().snippets.size(); ++index) {
    if (code.snippet(index).kind == Kind::definitions &&
        code.outline(index).declared.contains(name)) {
      return fmt::format("`{}` is declared at {}; only later snippets see `defs`", name,
                         code.describe({index}));
    }
  }
  return std::nullopt;
}

std::optional<std::string> hint_for(const ChapterCode& code, const SnippetPlace& place,
                                    const std::string& message) {
  const Kind kind = code.snippet(place.snippet).kind;
  const std::vector<std::string_view> lines = split_lines(code.snippet(place.snippet).code.text());
  const auto number = static_cast<std::size_t>(place.line);
  const std::string_view line =
      number >= 1 && number <= lines.size() ? trim(lines[number - 1]) : "";
  if (kind != Kind::definitions && kind != Kind::program && needs_namespace_scope(message, line)) {
    return "this snippet is the body of a function; put functions, templates, namespaces and "
           "TEST_CASEs in a `cpp defs` snippet";
  }
  const bool is_statement = starts_with_any(line, {"book::", "CHECK", "std::cout", "for ", "if "});
  if (kind == Kind::definitions && is_statement &&
      contains_any(message, {"expected ", "not name a type", "no type named",
                             "type specifier is required"})) {
    return "`defs` holds only declarations; put statements in a plain `cpp` snippet";
  }
  const auto name = undeclared_name(message);
  return name ? hint_for_name(code, place.snippet, *name) : std::nullopt;
}

/// The place in a snippet that an error leads back to.
struct Blame {
  enum class Route { direct, through_call, through_include };

  SnippetPlace place;
  Route route = Route::direct;
  std::string header;  ///< If the place is an include.
};

std::optional<Blame> find_blame(const ChapterCode& code, const Preamble& preamble,
                                const std::vector<std::size_t>& subjects,
                                const CompilerError& error) {
  std::optional<Blame> blame;
  const auto consider = [&](const CodePlace& step, Blame::Route route) {
    const auto place = code.find(step, preamble);
    if (!place) return;
    const bool is_better = blame && route != Blame::Route::through_include &&
                           !is_among(blame->place.snippet, subjects) &&
                           is_among(place->snippet, subjects);
    if (blame && !is_better) return;
    blame = {*place, route};
    const auto index = static_cast<std::size_t>(step.line - 1);
    if (step.file == Preamble::file_name && index < preamble.lines.size()) {
      blame->header = preamble.lines[index].header;
    }
  };
  consider(error.place, Blame::Route::direct);
  for (const CodePlace& step : error.causes) consider(step, Blame::Route::through_call);
  for (const CodePlace& step : error.included_from) consider(step, Blame::Route::through_include);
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

BuildFault compile_fault(const ChapterCode& code, const Preamble& preamble,
                         const std::vector<std::size_t>& subjects, const CompilerError& error) {
  const std::optional<Blame> blame = find_blame(code, preamble, subjects, error);
  BuildFault fault{error_at(code.locate(blame ? blame->place : SnippetPlace{subjects.back()}),
                            "compile-error", in_authors_terms(code, blame, error.text)),
                   error.text};
  if (blame) {
    fault.snippet = blame->place.snippet;
    fault.header = blame->header;
  }
  const std::string& file = error.place.file;
  if (file.starts_with(resource("book").string()))
    return fault;  // Their static_asserts need no note.

  std::vector<std::string>& notes = fault.diagnostic.notes;
  const auto inner = code.find(error.place, preamble);
  const bool is_in_books_header = !inner && !file.empty() && !file.starts_with('/');
  if (is_in_books_header && (!blame || blame->route == Blame::Route::through_include)) {
    fault.diagnostic.location = locate_in_file(code.root(), error.place);
    if (blame) notes.push_back("included from " + code.describe(blame->place));
  } else if (inner && blame->route != Blame::Route::direct) {
    notes.push_back("the error is at " + code.describe(*inner));
  } else if (!inner && !file.empty()) {
    notes.push_back(fmt::format("the error is at {}:{}",
                                is_in_books_header ? file : fs::path(file).filename().string(),
                                error.place.line));
  }
  if (const auto hint = blame ? hint_for(code, blame->place, error.text) : std::nullopt) {
    notes.push_back(*hint);
  } else {
    for (const std::string& note : error.notes) notes.push_back(code.with_real_places(note));
  }
  return fault;
}

/// "sim::Clock::advance(double)" gives "advance".
std::string last_word_of_symbol(const std::string& message) {
  const std::size_t colon = message.find(": ");
  std::string symbol = colon == message.npos ? first_quoted(message) : message.substr(colon + 2);
  symbol.resize(std::min(symbol.size(), symbol.find_first_of("(<[")));
  return symbol.substr(symbol.find_last_of(": ") + 1);
}

BuildFault link_fault(const ChapterCode& code, const std::vector<std::size_t>& subjects,
                      const std::string& message) {
  BuildFault fault{error_at(code.locate({subjects.back()}), "link-error", message), message};
  const std::string word = last_word_of_symbol(message);
  const auto user = std::find_if(subjects.rbegin(), subjects.rend(), [&](std::size_t index) {
    return code.outline(index).identifiers.contains(word);
  });
  if (user != subjects.rend()) {
    fault.snippet = *user;
    // The last use, since the first may be the declaration.
    for (const CppToken& token : tokenize(code.snippet(*user).code.text())) {
      if (token.text == word) fault.diagnostic.location = code.locate({*user, token.line});
    }
  }
  if (message.starts_with("undefined")) {
    fault.diagnostic.notes.emplace_back(
        "define it, or name what does in `sources`, `link` or `packages` under [cpp] in book.toml");
  }
  return fault;
}

}  // namespace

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
    const auto name = undeclared_name(fault.text);
    const bool is_new_name = !name || seen.insert(*name).second;
    if (seen.insert(fmt::format("{}:{}", where.file, where.line)).second && is_new_name) {
      kept.push_back(fault.diagnostic);
    }
    if (derails(fault) || kept.size() == max_errors_in_snippet) break;
  }
  return kept;
}

bool follows_from(const Omissions& omitted, const ChapterCode& code, const BuildFault& fault) {
  const auto name = undeclared_name(fault.text);
  const bool lacks_something = name || contains_any(fault.text, {"not a member", "no member named",
                                                                 "incomplete", "undefined "});
  if (!omitted.headers.empty() && lacks_something) return true;
  const std::string word = name.value_or(last_word_of_symbol(fault.text));
  const auto defines_it = [&](std::size_t index) {
    return code.outline(index).identifiers.contains(word);
  };
  return lacks_something && !word.empty() &&
         (std::ranges::any_of(omitted.definitions, defines_it) ||
          std::ranges::any_of(omitted.snippets, defines_it));
}

CaseResult refusal(const std::vector<std::size_t>& parts, const std::vector<BuildFault>& faults) {
  const auto blamed = faults.front().snippet;
  return result_without_run({blamed && is_among(*blamed, parts) ? *blamed : parts.back()},
                            SnippetResult::Status::failed, worth_reporting(faults));
}

CaseResult judge_expected_failure(const ChapterCode& code, const std::vector<std::size_t>& parts,
                                  const std::vector<BuildFault>& faults) {
  using Status = SnippetResult::Status;
  const std::size_t subject = parts.back();
  const std::size_t blamed = faults.empty() ? subject : faults[0].snippet.value_or(subject);
  if (blamed != subject && is_among(blamed, parts)) {
    return result_without_run({subject}, Status::not_run);  // What it continues is at fault.
  }
  std::vector<std::string> wanted;
  for (const std::string& text : code.snippet(subject).fails) {
    wanted.push_back("\"" + text + "\"");
    for (const BuildFault& fault : faults) {
      if (!contains(fault.text, with_plain_quotes(text))) continue;
      CaseResult result = result_without_run({subject}, Status::compiled);
      result.results[0].expected_failure = fault.diagnostic.message;
      return result;
    }
  }
  const std::string expected = "the snippet should fail with " + join(wanted, " or ");
  Diagnostic error =
      error_at(code.locate({subject}), "fails-compiles", expected + ", but it compiles and links");
  if (!faults.empty()) {
    error.code = "fails-mismatch";
    error.message = expected + ", but it fails for another reason";
  }
  for (const Diagnostic& actual : worth_reporting(faults)) {
    error.notes.push_back(
        fmt::format("{}:{}: {}", actual.location.file, actual.location.line, actual.message));
    append(error.notes, actual.notes);
  }
  return result_without_run({subject}, Status::failed, {error});
}

}  // namespace galley
