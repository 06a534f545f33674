#include "galley/source/fences/snippets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <cstdint>
#include "galley/base/text.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/source/fences/chunks.hpp"
#include "galley/source/fences/inclusions.hpp"
#include "galley/source/fences/quotation.hpp"

namespace galley {
namespace {

using SnippetKind = Snippet::Kind;

SnippetKind kind_of(const FenceWords& words, std::string_view code) {
  if (words.has("ignore")) return SnippetKind::ignored;
  if (words.has("write") || words.has("fragment")) return SnippetKind::chunk;
  if (words.has("file") && words.has("run")) return SnippetKind::program_file;
  if (words.has("file") || words.has("symbol")) return SnippetKind::quotation;
  if (words.has("lab")) return SnippetKind::lab;
  if (words.has("defs")) return SnippetKind::definitions;
  return defines_main(code) ? SnippetKind::program : SnippetKind::statements;
}

Snippet snippet_from(const FencedBlock& fence, const FenceWords& words) {
  Snippet snippet;
  snippet.fence = fence.opening;
  snippet.included = fence.included;
  snippet.code = with_plain_cpp_spaces(fence.body);
  snippet.kind = kind_of(words, snippet.code.text());
  snippet.id = words.value("id");
  snippet.marks = words.values("mark");
  snippet.hidden = words.has("hide") || fence.in_comment;
  snippet.continues = words.has("continue") && !words.has("ignore");
  snippet.resets = words.has("reset");
  snippet.norun = words.has("norun");
  snippet.is_volatile = words.has("volatile");
  snippet.recorded = words.has("recorded");
  snippet.says_run = words.has("run");
  snippet.fails = words.values("fails");
  if (words.has("throws")) snippet.throws = words.value("throws");
  snippet.inputs = words.values("inputs");
  snippet.quotation.symbol = words.value("symbol");
  return snippet;
}

bool read_timeout(ParseState& state, const FenceWords& words, Snippet& snippet) {
  const FenceWord* word = words.find("timeout");
  if (word == nullptr) return true;
  std::string_view text = word->value.text();
  if (text.ends_with('s')) text.remove_suffix(1);
  snippet.timeout = parse_number<double>(text);
  if (snippet.timeout > 0.0 && std::isfinite(*snippet.timeout)) return true;
  state.error(word->span, "fence-syntax", "`timeout` is a number of seconds above zero");
  return false;
}

bool read_program_file(ParseState& state, const FenceWords& words, SourceText source,
                       Snippet& snippet) {
  const auto written = find_written_file(state, words);
  // A file with a gap may yet get its `main`, and the gap is reported.
  const bool has_main = written != nullptr ? written->has_main || !written->is_whole
                                           : outline_of(source.text()).identifiers.contains("main");
  if (!has_main) {
    state.error(words.find("run")->span, "fence-conflict",
                fmt::format("{} has no `main`, so it cannot be run", source.path()));
  } else if (written == nullptr) {
    snippet.code = whole_lines(source, {0, source.text().size()});
    snippet.included = std::make_shared<const SourceText>(std::move(source));
  }
  return has_main;
}

bool read_quoted_source(ParseState& state, const FencedBlock& fence, const FenceWords& words,
                        Snippet& snippet) {
  if (snippet.kind != SnippetKind::quotation && snippet.kind != SnippetKind::program_file)
    return true;
  if (!require_empty(state, fence, words.has("file") ? "file" : "symbol")) return false;
  if (!words.has("file")) return true;
  auto source = read_file_word(state, words);
  auto quotation = source ? read_quotation(state, words, *source) : std::nullopt;
  if (!quotation) return false;
  snippet.quotation = std::move(*quotation);
  return snippet.kind == SnippetKind::quotation ||
         read_program_file(state, words, std::move(*source), snippet);
}

bool check_place(ParseState& state, const FencedBlock& fence, const Snippet& snippet) {
  const bool is_shown = snippet.kind == SnippetKind::quotation || snippet.kind == SnippetKind::lab;
  if (fence.in_comment && is_shown) {
    state.error(fence.opening, "galley-comment",
                "this is meant to be shown, but the comment hides it",
                {"move this fence out of the comment"});
    return false;
  }
  const bool alone = snippet.kind == SnippetKind::program && !snippet.continues;
  if (alone ||
      is_among(snippet.kind,
               std::array{SnippetKind::ignored, SnippetKind::chunk, SnippetKind::program_file}) ||
      !defines_main(snippet.code.text()))
    return true;
  state.error(fence.opening, "fence-conflict", "a snippet with its own `main` is a whole program",
              {"remove `defs`, `continue` or `lab`, or else `main`"});
  return false;
}

/// Why a snippet never starts; empty if it does, or may.
std::string_view why_not_run(const Snippet& snippet) {
  if (snippet.kind == SnippetKind::ignored) return "is ignored";
  if (snippet.kind == SnippetKind::quotation) return "only quotes source";
  if (snippet.kind == SnippetKind::chunk) return "only adds to the program";
  if (!snippet.fails.empty()) return "does not compile";
  return snippet.norun ? "is not run" : "";
}

bool check_chain(ParseState& state, const FenceWords& words) {
  const Span span = words.find("continue")->span;
  for (auto before = state.snippets.rbegin(); before != state.snippets.rend(); ++before) {
    const int line = state.page.source.line_of(before->fence.begin);
    if (before->resets) {
      state.error(span, "bad-continue",
                  fmt::format("a chain cannot go on past the `defs reset` at line {}", line));
      return false;
    }
    if (before->kind == SnippetKind::invalid) return false;
    if (is_among(before->kind,
                 std::array{SnippetKind::definitions, SnippetKind::quotation, SnippetKind::lab,
                            SnippetKind::chunk, SnippetKind::input, SnippetKind::program_file}))
      continue;
    const std::string_view reason = before->kind == SnippetKind::program ? "is a whole program"
                                    : before->throws                     ? "throws"
                                                                         : why_not_run(*before);
    if (reason.empty()) return true;
    state.error(span, "bad-continue",
                fmt::format("this cannot continue the snippet at line {}, which {}", line, reason),
                {"remove `continue`, or move this right after the snippet that it continues"});
    return false;
  }
  state.error(span, "bad-continue", "there is no statement snippet before this one to continue",
              {"remove `continue`; what a `defs` snippet defines is seen without it"});
  return false;
}

void check_marks(ParseState& state, const FenceWords& words, const Snippet& snippet) {
  if (words.has("symbol")) return;
  const std::string& code =
      words.has("file") && !words.has("ignore") ? snippet.quotation.code : snippet.code.text();
  for (const FenceWord& word : words.words) {
    if (word.name != "mark" || contains(code, word.value.text())) continue;
    state.error(word.span, "unmatched-mark",
                fmt::format("no line of the code holds `{}`", word.value.text()));
  }
}

std::optional<Node> place_original(ParseState& state, const FencedBlock& fence,
                                   const FenceWords& words) {
  state.last_placement = ParseState::faulty_snippet;
  if (!fence.closed || !words.faults.empty()) return std::nullopt;
  const FenceWord* from = words.find("from");
  if (from == nullptr) {
    state.error(
        fence.opening, "code-in-translation", "a translation has no code of its own",
        {"give the original's snippet an `id=`, and place it here with an empty `cpp from=ID`"});
    return std::nullopt;
  }
  require_empty(state, fence, "from");
  std::vector<std::string> ids;
  for (std::size_t index = 0; index < state.snippets.size(); ++index) {
    const std::string& id = state.snippets[index].id;
    if (id == from->value.text()) return place_snippet(state, fence, index);
    if (!id.empty() && !state.at_fault_limit()) ids.push_back(id);
  }
  state.error(
      from->span, "unknown-original",
      fmt::format("{} has no snippet `{}`", state.original->source.path(), from->value.text()),
      suggestion(from->value.text(), ids));
  return std::nullopt;
}

/// Why a snippet has no output; empty if it can have some.
std::string_view why_no_output(const Snippet& snippet) {
  if (snippet.kind == SnippetKind::invalid) return {};
  if (!snippet.invocation.download.empty()) return "sends its output to a file";
  if (snippet.kind != SnippetKind::definitions || !why_not_run(snippet).empty())
    return why_not_run(snippet);
  const auto makes_test = [](auto& word) { return contains_any(word, {"TEST_CASE", "SCENARIO"}); };
  const Outline outline = outline_of(snippet.code.text());
  return std::ranges::any_of(outline.identifiers, makes_test) ? "" : "only defines things";
}

}  // namespace

std::optional<Node> read_snippet(ParseState& state, const FencedBlock& fence,
                                 const FenceWords& words) {
  if (state.original != nullptr) return place_original(state, fence, words);
  Snippet snippet = snippet_from(fence, words);
  snippet.source = shared_source(state);
  const bool valid = fence.closed && words.faults.empty() && read_timeout(state, words, snippet) &&
                     read_invocation(state, words, snippet.is_program(), snippet) &&
                     read_quoted_source(state, fence, words, snippet) &&
                     check_place(state, fence, snippet) &&
                     (!snippet.continues || check_chain(state, words));
  if (valid) check_marks(state, words, snippet);
  if (state.growth != nullptr) place_in_program(state, words, valid, snippet);
  if (!valid) snippet.kind = SnippetKind::invalid;
  state.snippets.push_back(std::move(snippet));
  return place_snippet(state, fence, state.snippets.size() - 1);
}

std::optional<Node> read_pinned_output(ParseState& state, const FencedBlock& written,
                                       const FenceWords& words) {
  const FencedBlock fence = with_named_file(state, written, words);
  if (!fence.closed || state.last_placement == ParseState::faulty_snippet) return std::nullopt;
  const auto refuse = [&](const std::string& cause) {
    state.error(fence.opening, "output-not-run", "nothing checks this output: " + cause,
                {"to show text that is not checked, use a `text` fence"});
    return std::nullopt;
  };
  if (!state.last_placement) return refuse("no snippet comes before it in this section");
  Placement& placement = state.page.placements[*state.last_placement];
  const Snippet& snippet = state.snippets[placement.snippet];
  const std::string which =
      fmt::format("the snippet at line {} ", state.page.source.line_of(placement.fence.begin));
  if (!why_no_output(snippet).empty()) {
    return refuse(which + std::string(why_no_output(snippet)) +
                  (snippet.chunk ? "; `cpp file=PATH run` runs one" : ""));
  }
  if (snippet.included && fence.included && snippet.included->path() == fence.included->path())
    return refuse(which + "is that very file");
  // A fence of its own wins over the file beside an included one.
  if (placement.pinned && placement.pinned->fence != placement.fence)
    return refuse(which + "already has an `output` fence");
  placement.pinned = {fence.opening,  fence.body,          fence.body_lines, fence.prefix,
                      fence.included, fence.has_own_lines, words.has("file")};
  if (!snippet.hidden || fence.in_comment) return std::nullopt;
  return Node{node::CodeBlock{"output", fence.body.text()}, fence.whole, {}};
}

void skip_fence(ParseState& state, const FencedBlock& fence, const FenceWords& words) {
  if (words.language != "cpp") return;
  read_snippet(state, fence, {words.language, {{"ignore"}}});
  state.last_placement = ParseState::faulty_snippet;
}

std::shared_ptr<const SourceText> shared_source(const ParseState& state) {
  return state.snippets.empty() ? std::make_shared<const SourceText>(state.page.source)
                                : state.snippets.back().source;
}

Node place_snippet(ParseState& state, const FencedBlock& fence, std::size_t snippet) {
  state.last_placement = state.page.placements.size();
  state.page.placements.push_back({snippet, fence.opening, std::nullopt});
  return {node::SnippetSlot{*state.last_placement}, fence.whole, {}};
}

bool require_empty(ParseState& state, const FencedBlock& fence, std::string_view word) {
  if (trim(fence.body.text()).empty()) return true;
  state.error(
      fence.opening, "fence-not-empty",
      fmt::format("a fence with `{}=` has no body of its own, so this code would be lost", word),
      {word == "from" ? "remove the code" : fmt::format("remove either the code or `{}=`", word)});
  return false;
}

bool read_invocation(ParseState& state, const FenceWords& words, bool is_program,
                     Snippet& snippet) {
  const auto refuse = [&](std::string code, const char* word, std::string message) {
    state.error(words.find(word)->span, std::move(code), std::move(message));
    return false;
  };
  Invocation& invocation = snippet.invocation;
  if (words.has("args")) invocation.arguments = words.value("args");
  // An open quote, or a backslash at the end, swallows a word that is put after it.
  if (words.has("args") && split_shell_words(invocation.arguments + " end").back() != "end")
    return refuse("fence-syntax", "args", "`args` has a quote that is not closed, or ends in `\\`");
  if (words.has("stdout")) invocation.download = words.value("stdout");
  if (words.has("stdout") && !is_download_name(invocation.download))
    return refuse("fence-syntax", "stdout",
                  "`stdout` is the name of a file, with no folder and no dot at its start");
  if (!words.has("exit")) return true;
  if (!is_program)
    return refuse("fence-conflict", "exit", "`exit` is for a program with its own `main`");
  const auto status = parse_number<std::uint8_t>(words.value("exit"));
  if (!status) return refuse("fence-syntax", "exit", "`exit` is a whole number from 0 to 255");
  invocation.exit_status = *status;
  return true;
}

}  // namespace galley
