#include "galley/render/reading.hpp"

#include <algorithm>
#include <map>

#include "galley/base/terminal.hpp"
#include "galley/base/text.hpp"

namespace galley {
void OutputQueue::add(const Placement& placement) {
  waiting_.push_back({placement.snippet, placement.pinned ? placement.pinned->fence.begin : 0});
}

std::vector<std::size_t> OutputQueue::take_before(std::size_t offset) {
  std::vector<std::size_t> due;
  std::erase_if(waiting_, [&](const Waiting& output) {
    if (output.offset > offset) return false;
    due.push_back(output.snippet);
    return true;
  });
  return due;
}

MachineNotes::MachineNotes(const Edition& edition, std::size_t chapter) {
  const Page& page = edition.page(chapter);
  std::multimap<std::size_t, std::pair<std::size_t, std::size_t>> by_offset;
  for (std::size_t i = 0; i < page.claims.size(); ++i) {
    for (const ClaimSource& each : edition.verdicts(chapter).claims.at(i).sources)
      by_offset.emplace(page.claims[i].span.begin,
                        std::pair(each.chapter, each.use.origin.snippet));
  }
  for (std::size_t i = 0; i < page.figures.size(); ++i) {
    for (const auto& each : edition.drawing(chapter, i).publishers)
      by_offset.emplace(page.figures[i].fence.begin, each);
  }
  Publishers named;
  for (const auto& [offset, publisher] : by_offset) {
    const auto [owner, snippet] = publisher;
    const auto& results = edition.checked.results.chapters.at(owner).snippets;
    if (snippet >= results.size() || results[snippet].recorded_on.empty()) continue;
    const bool is_listed =
        owner == chapter && !edition.book.chapters[owner].snippets[snippet].hidden;
    if (is_listed || !named.insert(publisher).second) continue;
    std::size_t next_block = page.source.text().size();
    for (const Node& block : page.root.children) {
      if (block.span.begin > offset) next_block = std::min(next_block, block.span.begin);
    }
    waiting_.emplace(next_block, edition.words("recorded", results[snippet].recorded_on));
  }
}

std::vector<std::string> MachineNotes::take_before(std::size_t offset) {
  std::vector<std::string> due;
  while (!waiting_.empty() && waiting_.begin()->first <= offset) {
    due.push_back(waiting_.extract(waiting_.begin()).value().second);
  }
  return due;
}

std::string relink_html(const Page& page, const node::Html& html,
                        const std::function<std::string(const Link&)>& address) {
  const std::string& written = html.html.text();
  std::string text;
  std::size_t done = 0;
  for (const node::HtmlLink& use : html.links) {
    const Link& link = page.links[use.index];
    if (link.kind == Link::Kind::external) continue;
    text.append(written, done, use.value.begin - done).append(escape_html(address(link)));
    done = use.value.end;
  }
  text.append(written, done);
  return text;
}

std::string printable(std::string_view output) {
  const std::string screen = as_on_screen(output);
  output = screen;
  std::string shown;
  for (std::size_t i = 0; i < output.size(); ++i) {
    if (const std::size_t size = escape_sequence_size(output.substr(i))) {
      i += size - 1;
    } else if (static_cast<unsigned char>(output[i]) >= ' ' || output[i] == '\n' ||
               output[i] == '\t') {
      shown += output[i];
    }
  }
  return shown;
}

bool is_safe_url(std::string_view url) {
  // Browsers pass over white space and control characters in a scheme.
  std::string scheme = ascii_lower(url.substr(0, url.find(':')));
  std::erase_if(scheme, [](char byte) { return static_cast<unsigned char>(byte) <= ' '; });
  return scheme != "javascript" && scheme != "vbscript";
}

}  // namespace galley
