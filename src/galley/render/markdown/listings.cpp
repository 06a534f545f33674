#include "galley/render/markdown/listings.hpp"

#include <algorithm>
#include <map>

#include "galley/base/text.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/render/chunk_guide.hpp"
#include "galley/render/markdown/gfm.hpp"
#include "galley/render/markdown/inline_writer.hpp"
#include "galley/render/reading.hpp"

namespace galley::markdown {
namespace {

std::string as_diff(const ChunkGuide& guide) {
  std::map<std::size_t, std::vector<std::string_view>> lines_by_chunk;
  std::string diff;
  for (const ChunkLine& line : guide.lines()) {
    auto& lines = lines_by_chunk[line.chunk];
    if (lines.empty()) lines = split_lines(guide.chunk(line.chunk).code.text());
    diff += line.change == ChunkLine::Change::added     ? '+'
            : line.change == ChunkLine::Change::removed ? '-'
                                                        : ' ';
    diff.append(lines[line.line]).push_back('\n');
  }
  return diff;
}

}  // namespace

std::string ListingWriter::link_to_file(const std::string& text, const std::string& path,
                                        std::string content) {
  add_file(files_, path, std::move(content));
  return "[" + escape(text) + "]" +
         destination(relative_link(chapter_file(edition_, index_), path));
}

void ListingWriter::add_text(Texts& out, const ShownText& shown) {
  if (!trim(shown.text).empty()) out.push_back(fenced(shown.text, "text"));
  if (shown.path.empty()) return;
  out.push_back(italic(shown.note) + " · " +
                link_to_file(edition_.words("whole-text"), shown.path, shown.whole));
}

Texts ListingWriter::chunk(std::size_t index) {
  const ChunkGuide guide(edition_, index_, index);
  const InterfaceWords& words = edition_.words;
  const auto link = [&](const std::string& text, std::size_t target) {
    const std::size_t chapter = guide.chunk(target).chapter;
    const std::string file = chapter == index_ ? ""
                                               : relative_link(chapter_file(edition_, index_),
                                                               chapter_file(edition_, chapter));
    return "[" + escape(text) + "]" + destination(file + "#" + guide.anchor(target));
  };
  const auto list = [&](Texts& to, const char* word, const std::vector<std::size_t>& targets) {
    const Texts links =
        map_each(targets, [&](std::size_t each) { return link(guide.label(each), each); });
    if (!links.empty()) to.push_back(escape(words(word)) + " " + join(links, ", "));
  };

  Texts heading = map_each(guide.files(), code_span);
  if (!guide.chunk().is_file) heading.push_back(escape(guide.label(index)));
  if (!guide.action().empty()) heading.push_back("**" + escape(guide.action()) + "**");
  Texts out{anchor(guide.anchor(index)), join(heading, " · "),
            fenced(guide.chunk().code.text(), "cpp")};
  if (guide.chunk().action == Chunk::Action::replace) {
    append(out, {"<details>\n<summary>" + escape_html(words("chunk-changes")) + "</summary>",
                 fenced(as_diff(guide), "diff"), "</details>"});
  }

  // A fence cannot hold links, so those of its slots follow it.
  std::vector<std::size_t> givers;
  for (const Chunk::Slot& slot : guide.chunk().slots) {
    if (const auto giver = guide.giver_of(slot.name)) add_once(givers, *giver);
  }
  Texts links;
  list(links, "chunk-uses", givers);
  list(links, "chunk-used", guide.users());
  if (const auto earlier = guide.earlier()) links.push_back(link(words("chunk-earlier"), *earlier));
  if (const auto later = guide.later()) links.push_back(link(words("chunk-later"), *later));
  for (const WrittenFile& file : guide.whole_files())
    links.push_back(link_to_file(words("whole-file"), guide.whole_file_path(file), file.text));
  if (!links.empty()) out.push_back("<sub>" + join(links, " · ") + "</sub>");
  return out;
}

Texts ListingWriter::listing(std::size_t snippet) {
  const Snippet& code = chapter_.snippets[snippet];
  if (code.chunk) return chunk(*code.chunk);
  const bool is_input = code.kind == Snippet::Kind::input;
  Texts notes;
  if (is_input) notes.push_back(italic(edition_.words("input")));
  if (const std::string file = edition_.quoted_file(code); !file.empty())
    notes.push_back(code_span(file));
  append(notes, map_each(edition_.remarks(index_, snippet), italic));
  Texts out;
  if (!notes.empty()) out.push_back(join(notes, " · "));
  if (is_input) {
    add_text(out, shown_input(edition_, index_, snippet));
  } else {
    out.push_back(fenced(shown_code(code, edition_.checked.reference), "cpp"));
  }
  return out;
}

Texts ListingWriter::result(std::size_t snippet) {
  Texts out;
  add_text(out, shown_standard_output(edition_, index_, snippet));
  if (chapter_.snippets[snippet].subject && !out.empty())
    out.insert(out.begin(), italic(edition_.words("output")));
  const ShownText errors = shown_standard_error(edition_, index_, snippet);
  if (!trim(errors.text).empty()) out.push_back(italic(edition_.words("standard-error")));
  add_text(out, errors);
  const SnippetResult& result = edition_.checked.results.chapters[index_].snippets[snippet];
  add_text(out, {printable(trim_right(result.expected_failure))});
  return out;
}

Texts ListingWriter::program() {
  const auto is_chunk = [](const Snippet& snippet) { return snippet.chunk.has_value(); };
  if (chapter_.written == nullptr || std::ranges::none_of(chapter_.snippets, is_chunk)) return {};
  const std::string name(program_download);
  return {link_to_file(edition_.words("program-so-far"), download_folder(chapter_) + name,
                       edition_.checked.results.chapters[index_].outputs.at(name))};
}

}  // namespace galley::markdown
