#include "galley/check/value_match.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/value/claim_text.hpp"
#include "galley/value/format.hpp"

namespace galley {
namespace {

using MatchVerdict = ResultMatch::Verdict;
using StatedKind = StatedValue::Kind;
using SeenKind = SeenValue::Kind;

constexpr std::size_t longest_unordered_list = 200;

bool is_list(const SeenValue& seen) {
  return seen.kind == SeenKind::list || seen.kind == SeenKind::unordered_list;
}

std::string text_of(const SeenValue& seen) {
  if (seen.kind != SeenKind::character) return to_text(seen.scalar);
  return {static_cast<char>(
      to_double(seen.scalar).value_or(0) < 128 ? to_double(seen.scalar).value_or(0) : '?')};
}

std::string as_literal(std::string_view text, char quote) {
  std::string literal(1, quote);
  for (const char c : text) {
    const std::size_t named = std::string_view("\n\t\r\\").find(c);
    if (named != nowhere || c == quote) literal += '\\';
    literal += named == nowhere ? c : "ntr\\"[named];
  }
  return literal + quote;
}

/// Empty if a part of it cannot be written.
std::string written_form(const SeenValue& seen) {
  if (seen.kind == SeenKind::opaque || seen.kind == SeenKind::empty) return "";
  if (seen.kind == SeenKind::character) return as_literal(text_of(seen), '\'');
  if (seen.kind == SeenKind::datum && std::holds_alternative<std::string>(seen.scalar))
    return as_literal(text_of(seen), '"');
  if (!is_list(seen)) return text_of(seen);
  const Texts items = map_each(seen.items, written_form);
  return is_among("", items) ? "" : "{" + join(items, ", ") + "}";
}

ResultMatch holds_if(bool is_so) { return {is_so ? MatchVerdict::holds : MatchVerdict::unknown}; }

ResultMatch wrong_unless(bool is_so, const StatedValue& stated, const std::string& actual) {
  if (is_so || actual.empty()) return holds_if(is_so);
  return {MatchVerdict::wrong, actual, {{stated.span, actual}}};
}

/// For `0x1F` and `0b101`.
ResultMatch match_bits(const StatedValue& stated, std::string_view digits, int base,
                       const Scalar& value) {
  const auto* const number = std::get_if<std::int64_t>(&value);
  const auto* const large = std::get_if<std::uint64_t>(&value);
  std::uint64_t written = 0;
  const char* const end = std::from_chars(digits.begin(), digits.end(), written, base).ptr;
  if ((large == nullptr && (number == nullptr || *number < 0)) || stated.text[0] != '0') return {};
  const std::uint64_t actual = large != nullptr ? *large : static_cast<std::uint64_t>(*number);
  const auto width = end - digits.begin();
  const std::string text = base == 2 ? fmt::format("0b{:0{}b}", actual, width)
                           : stated.text == ascii_lower(stated.text)
                               ? fmt::format("0x{:0{}x}", actual, width)
                               : fmt::format("0x{:0{}X}", actual, width);
  return wrong_unless(written == actual, stated, text);
}

/// As a claim is judged.
ResultMatch match_number(const StatedValue& stated, const Scalar& value) {
  std::string text = ascii_lower(replace_all(stated.text, "'", ""));
  if (const std::size_t mark = text.find_first_of("xb"); mark != nowhere)
    return match_bits(stated, std::string_view(text).substr(mark + 1), text[mark] == 'x' ? 16 : 2,
                      value);
  const std::string suffix = stated.text.substr(stated.text.find_last_of("0123456789.") + 1);
  text.resize(text.size() - suffix.size());
  if (text.ends_with('.')) text.pop_back();
  const Published published{{{"value", value}}};
  const Evaluation evaluation = evaluate("value", Scope{&published});
  if (evaluation.error) return wrong_unless(false, stated, to_text(value));
  const Judgement judgement = judge(text, {}, evaluation.result);
  if (judgement.holds() || judgement.code != "claim-mismatch") return holds_if(judgement.holds());
  const std::string fix = replace_all(replace_all(judgement.fix.value_or(""), "−", "-"), ",", "");
  return wrong_unless(false, stated, (parse_number<double>(fix) ? fix : to_text(value)) + suffix);
}

ResultMatch match_stated_number(const StatedValue& stated, const SeenValue& seen) {
  if (const auto* truth = std::get_if<bool>(&seen.scalar))
    return stated.text == "0" || stated.text == "1"
               ? wrong_unless(*truth == (stated.text == "1"), stated, *truth ? "1" : "0")
               : ResultMatch{};
  if (seen.kind == SeenKind::character)
    return holds_if(stated.text == text_of(seen) || stated.text == to_text(seen.scalar));
  if (is_number(seen.scalar)) return match_number(stated, seen.scalar);
  const std::string text = text_of(seen);
  if (text == stated.text) return holds_if(true);
  if (const auto whole = parse_number<std::int64_t>(text)) return match_number(stated, *whole);
  const auto real = parse_number<double>(text);
  return real ? match_number(stated, *real) : ResultMatch{};
}

ResultMatch match_text(const StatedValue& stated, const SeenValue& seen) {
  const std::string text = text_of(seen);
  const std::string quoted = as_literal(stated.text, '"');
  if (seen.kind == SeenKind::streamed) {
    // How a class prints itself is its own affair, unless it prints a string.
    const bool is_string = text.size() > 1 && text.starts_with('"') && text.ends_with('"');
    return wrong_unless(text == stated.text || text == quoted, stated, is_string ? text : "");
  }
  if (seen.kind != SeenKind::character && !std::holds_alternative<std::string>(seen.scalar))
    return holds_if(text == stated.text ||
                    (stated.text.size() == 1 && text == std::to_string(stated.text[0])));
  const bool is_sure = !contains_any(stated.text, {"...", "…"}) && !contains(text, "\uFFFD") &&
                       (seen.kind != SeenKind::character || stated.text.size() == 1);
  return wrong_unless(text == stated.text, stated, is_sure ? written_form(seen) : "");
}

ResultMatch match_in_any_order(const StatedValue& stated, const SeenValue& seen) {
  if (stated.items.size() > longest_unordered_list) return {};
  std::vector<SeenValue> left = seen.items;
  bool is_sure = true;
  for (const StatedValue& item : stated.items) {
    const auto found = std::ranges::find_if(left, [&](const SeenValue& each) {
      const MatchVerdict verdict = match_value(item, each).verdict;
      is_sure = is_sure && verdict != MatchVerdict::unknown;
      return verdict == MatchVerdict::holds;
    });
    if (found == left.end()) return wrong_unless(false, stated, is_sure ? written_form(seen) : "");
    left.erase(found);
  }
  return holds_if(true);
}

ResultMatch match_list(const StatedValue& stated, const SeenValue& seen) {
  if (seen.kind == SeenKind::streamed)
    return holds_if(replace_all(text_of(seen), " ", "") == replace_all(stated.text, " ", ""));
  if (!is_list(seen)) return {};
  if (stated.items.size() != seen.items.size())
    return wrong_unless(false, stated, written_form(seen));
  if (seen.kind == SeenKind::unordered_list) return match_in_any_order(stated, seen);
  ResultMatch all{MatchVerdict::holds, written_form(seen)};
  for (std::size_t at = 0; at < seen.items.size(); ++at) {
    ResultMatch item = match_value(stated.items[at], seen.items[at]);
    all.verdict = std::max(all.verdict, item.verdict);
    append(all.edits, std::move(item.edits));
  }
  return all;
}

}  // namespace

ResultMatch match_value(const StatedValue& stated, const SeenValue& seen) {
  if (seen.kind == SeenKind::empty) {
    if (is_among(stated.text, {"nullopt", "std::nullopt", "empty", "none", "false", "{}"}))
      return holds_if(true);
    return stated.is_literal() ? ResultMatch{MatchVerdict::wrong, "empty"} : ResultMatch{};
  }
  if (stated.kind == StatedKind::list) return match_list(stated, seen);
  if (seen.kind == SeenKind::opaque || is_list(seen)) return {};
  const std::string text = text_of(seen);
  switch (stated.kind) {
    case StatedKind::number:
      return match_stated_number(stated, seen);
    case StatedKind::boolean:
      if (text == "true" || text == "false") return wrong_unless(text == stated.text, stated, text);
      return holds_if(text == (stated.text == "true" ? "1" : "0"));
    case StatedKind::character:
    case StatedKind::string:
      return match_text(stated, seen);
    default:
      return holds_if(text == stated.text);
  }
}

}  // namespace galley
