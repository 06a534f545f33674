#include "galley/base/source_text.hpp"

#include <iconv.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "galley/base/text.hpp"

namespace galley {
namespace {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";
/// Longer lines are not quoted: each of their diagnostics would carry a copy.
constexpr std::size_t longest_quoted_line = 16384;

/// Nothing if `bytes` are not valid in the encoding `from`.
std::optional<std::string> convert_encoding(std::string bytes, const char* from, const char* to) {
  // Between UTF-8 and UTF-16, no character grows to more than twice its size.
  std::string converted(2 * bytes.size(), '\0');
  char* input = bytes.data();
  char* output = converted.data();
  std::size_t input_left = bytes.size();
  std::size_t output_left = converted.size();
  iconv_t converter = iconv_open(to, from);
  if (converter == reinterpret_cast<iconv_t>(-1)) {
    throw Fatal("bad-encoding", "this system's iconv cannot convert UTF-16", {"save as UTF-8"});
  }
  iconv(converter, &input, &input_left, &output, &output_left);
  iconv_close(converter);
  converted.resize(converted.size() - output_left);
  return input_left == 0 ? std::optional(std::move(converted)) : std::nullopt;
}

/// As iconv names it, if the bytes start with a byte order mark of UTF-16; else null.
const char* utf16_encoding_of(std::string_view bytes) {
  if (bytes.starts_with("\xFF\xFE")) return "UTF-16LE";
  return bytes.starts_with("\xFE\xFF") ? "UTF-16BE" : nullptr;
}

/// `before` is the text up to the fault.
Diagnostic encoding_error(std::string path, std::string_view before, std::string message) {
  const int line = 1 + static_cast<int>(std::ranges::count(before, '\n'));
  const int column = 1 + static_cast<int>(count_characters(before.substr(before.rfind('\n') + 1)));
  return error_at({std::move(path), line, column}, "bad-encoding", std::move(message),
                  {"save it as UTF-8, not as GBK, Latin-1 or the like"});
}

/// The size of the line end at `offset`: 2 for CRLF, else 1.
std::size_t saved_size_at(std::string_view saved, std::size_t offset) {
  return saved.substr(offset, 2) == "\r\n" ? 2 : 1;
}

/// The line end in use at `offset`: the next one, else the first of the file.
std::string_view line_end_near(std::string_view saved, std::size_t offset) {
  std::size_t at = saved.find_first_of("\r\n", offset);
  if (at == std::string_view::npos) at = saved.find_first_of("\r\n");
  return at == std::string_view::npos ? "\n" : saved.substr(at, saved_size_at(saved, at));
}

}  // namespace

std::variant<SourceText, Diagnostic> SourceText::decode(std::string path, std::string bytes) {
  SourceText source;
  std::string saved = bytes;
  if (const char* utf16 = utf16_encoding_of(bytes)) {
    auto decoded = convert_encoding(bytes, utf16, "UTF-8");
    if (!decoded) return encoding_error(path, "", "the file's UTF-16 encoding is damaged");
    saved = std::move(*decoded);
  }
  if (const auto zero = saved.find('\0'); zero != std::string::npos) {
    return encoding_error(path, std::string_view(saved).substr(0, zero),
                          "the file holds a NUL byte: it is binary, or its encoding is UTF-32, or "
                          "UTF-16 without a byte order mark");
  }
  if (const auto bad = find_invalid_utf8(saved)) {
    return encoding_error(path, std::string_view(saved).substr(0, *bad),
                          "the file's encoding is not UTF-8");
  }

  source.text_.reserve(saved.size());
  for (std::size_t at = saved.starts_with(utf8_mark) ? utf8_mark.size() : 0; at < saved.size();) {
    if (saved[at] == '\r' || saved[at] == '\n') {
      at += saved_size_at(saved, at);
      source.text_ += '\n';
      source.line_starts_.push_back(source.text_.size());
    } else {
      const std::size_t start = at;
      while (at < saved.size() && saved[at] != '\r' && saved[at] != '\n') ++at;
      source.text_.append(saved, start, at - start);
    }
  }
  source.path_ = std::move(path);
  source.saved_bytes_ = std::move(bytes);
  return source;
}

std::variant<SourceText, Diagnostic> SourceText::decode_code(std::string path, std::string bytes) {
  std::string readable = bytes;
  for (std::size_t at = 0; utf16_encoding_of(bytes) == nullptr;) {
    const auto bad = find_invalid_utf8(std::string_view(readable).substr(at));
    if (!bad) break;
    readable[at += *bad] = '?';
  }
  auto decoded = decode(std::move(path), std::move(readable));
  if (auto* source = std::get_if<SourceText>(&decoded)) source->saved_bytes_ = std::move(bytes);
  return decoded;
}

std::string_view SourceText::slice(Span span) const {
  return std::string_view(text_).substr(std::min(span.begin, text_.size()), span.size());
}

int SourceText::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

Span SourceText::line_span(int line) const {
  const auto next = static_cast<std::size_t>(std::clamp(line, 1, line_count()));
  return {line_starts_[next - 1],
          next < line_starts_.size() ? line_starts_[next] - 1 : text_.size()};
}

Location SourceText::locate(Span span) const {
  const int line = line_of(span.begin);
  const Span whole = line_span(line);
  const std::size_t begin = std::min(span.begin, whole.end);
  const std::size_t end = std::clamp(span.end, begin, whole.end);
  return {.file = path_,
          .line = line,
          .column = 1 + static_cast<int>(count_characters(slice({whole.begin, begin}))),
          .length = static_cast<int>(count_characters(slice({begin, end}))),
          .line_text = whole.size() <= longest_quoted_line ? std::string(slice(whole)) : ""};
}

std::string SourceText::saved_bytes_with(std::vector<Edit> edits) const {
  const char* utf16 = utf16_encoding_of(saved_bytes_);
  const std::string saved =
      utf16 == nullptr ? saved_bytes_ : convert_encoding(saved_bytes_, utf16, "UTF-8").value();
  std::ranges::stable_sort(
      edits, [](const Edit& a, const Edit& b) { return a.span.begin < b.span.begin; });

  // `in_text` and `in_saved` walk the two forms of the file in step.
  std::size_t in_text = 0;
  std::size_t in_saved = saved.starts_with(utf8_mark) ? utf8_mark.size() : 0;
  const auto advance_to = [&](std::size_t offset) {
    for (; in_text < offset; ++in_text) in_saved += saved_size_at(saved, in_saved);
    return in_saved;
  };
  std::string edited;
  std::size_t copied = 0;
  for (const Edit& edit : edits) {
    const std::size_t begin = advance_to(edit.span.begin);
    edited.append(saved, copied, begin - copied);
    edited += replace_all(edit.replacement, "\n", line_end_near(saved, begin));
    copied = advance_to(edit.span.end);
  }
  edited.append(saved, copied);
  return utf16 == nullptr ? edited : convert_encoding(edited, "UTF-8", utf16).value();
}

void Excerpt::append(std::string_view piece, Span origin) {
  const Span here{text_.size(), text_.size() + piece.size()};
  text_ += piece;
  if (!pieces_.empty() && piece.size() == origin.size()) {
    Piece& last = pieces_.back();
    if (last.here.size() == last.origin.size() && last.origin.end == origin.begin) {
      last.here.end = here.end;
      last.origin.end = origin.end;
      return;
    }
  }
  pieces_.push_back({here, origin});
}

void Excerpt::append(const Excerpt& more) {
  for (const Piece& piece : more.pieces_)
    append(std::string_view(more.text_).substr(piece.here.begin, piece.here.size()), piece.origin);
}

void Excerpt::append(const Excerpt& more, Span part) {
  auto piece = std::ranges::partition_point(
      more.pieces_, [&](const Piece& each) { return each.here.end <= part.begin; });
  for (; piece != more.pieces_.end() && piece->here.begin < part.end; ++piece) {
    const std::size_t from = std::max(part.begin, piece->here.begin);
    const std::size_t to = std::min(part.end, piece->here.end);
    if (from < to)
      append(std::string_view(more.text_).substr(from, to - from), more.origin(from, to));
  }
}

Span Excerpt::origin(std::size_t begin, std::size_t end) const {
  if (pieces_.empty()) return {};
  const auto origin_of_byte = [this](std::size_t offset) -> Span {
    const auto piece = std::ranges::partition_point(
        pieces_, [&](const Piece& each) { return each.here.end <= offset; });
    if (piece == pieces_.end()) return {pieces_.back().origin.end, pieces_.back().origin.end};
    if (piece->here.size() != piece->origin.size()) return piece->origin;
    const std::size_t at = piece->origin.begin + (offset - piece->here.begin);
    return {at, at + 1};
  };
  const std::size_t first = origin_of_byte(begin).begin;
  return {first, end > begin ? std::max(first, origin_of_byte(end - 1).end) : first};
}

Excerpt Excerpt::slice(std::size_t begin, std::size_t end) const {
  end = std::min(end, text_.size());
  if (begin >= end) return {"", origin(begin, begin)};
  Excerpt part;
  part.append(*this, {begin, end});
  return part;
}

}  // namespace galley
