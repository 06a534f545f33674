#include "galley/check/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/cpp/outline.hpp"
#include "galley/source/markdown/parse_state.hpp"

namespace galley {
namespace {

using namespace scanning;

/// A destination, taken apart and decoded.
struct Address {
  std::string path;
  std::string id;
  std::string query;
};

Address split_address(std::string_view destination) {
  const std::size_t hash = destination.find('#');
  const std::size_t question = destination.find('?');
  const auto until_other = [&](std::size_t at, std::size_t other) {
    return at == nowhere ? "" : destination.substr(at + 1, other > at ? other - at - 1 : nowhere);
  };
  return {decode_url(destination.substr(0, std::min(hash, question))),
          decode_url(until_other(hash, question)), std::string(until_other(question, hash))};
}

bool has_scheme(std::string_view destination) {
  const std::size_t colon = destination.find_first_of(":/#?");
  return destination.starts_with("//") ||
         (byte_at(destination, colon) == ':' && is_ascii_letter(destination.front()) &&
          destination.substr(0, colon).find_first_of(" %") == nowhere);
}

enum class LinkUse { link, image, html };

void note_uses(const Node& node, std::vector<LinkUse>& uses) {
  if (const auto* image = node.as<node::Image>()) uses[image->index] = LinkUse::image;
  if (const auto* html = node.as<node::Html>()) {
    for (const node::HtmlLink& link : html->links) uses[link.index] = LinkUse::html;
  }
  for (const Node& child : node.children) note_uses(child, uses);
}

/// Whether the chapter's code could make a download of this name. Only a run can tell if it does.
bool may_offer(const Chapter& chapter, const fs::path& name) {
  if (name.has_parent_path()) return false;
  const bool is_data = name == "values.json" || name.extension() == ".csv";
  return std::ranges::any_of(chapter.snippets, [&](const Snippet& snippet) {
    return is_data || outline_of(snippet.code.text()).identifiers.contains("output");
  });
}

/// Why a link leads nowhere.
struct Fault {
  std::string message;
  std::vector<std::string> notes;
};

class Resolver {
 public:
  explicit Resolver(Book& book) : book_(book) {
    for (std::size_t index = 0; index < book.chapters.size(); ++index) {
      const Chapter& chapter = book.chapters[index];
      const fs::path folder = fs::path(chapter.original().source.path()).parent_path();
      chapter_at_.emplace((folder / fs::path(chapter.key).filename()).generic_string() + ".html",
                          index);
      for (const Page& page : chapter.pages) {
        chapter_at_.emplace(page.source.path(), index);
        Anchors& anchors = anchors_[&page];
        for (const Anchor& anchor : page.anchors) anchors.emplace(anchor.id, &anchor);
        for (const Anchor& anchor : page.anchors) {
          if (!anchor.original_id.empty()) anchors.emplace(anchor.original_id, &anchor);
        }
      }
    }
  }

  void resolve(std::size_t chapter, Page& page) {
    Diagnostics faults;
    ParseState state{book_, nullptr, book_.chapters[chapter].snippets, page, faults};
    std::vector<LinkUse> uses(page.links.size(), LinkUse::link);
    note_uses(page.root, uses);
    for (std::size_t i = 0; i < page.links.size(); ++i) {
      Link& link = page.links[i];
      if (has_scheme(link.destination)) continue;
      hints_left_ = !state.at_fault_limit();
      if (const std::string_view written = trim(link.destination);
          written.starts_with('=') || written.starts_with("＝")) {
        link.kind = Link::Kind::broken;
        report_claim_like(state, link);
      } else if (const auto fault = follow(link, uses[i], chapter, page)) {
        // HTML may point at what another tool puts beside the site.
        link.kind = uses[i] == LinkUse::html ? Link::Kind::external : Link::Kind::broken;
        if (uses[i] == LinkUse::html)
          state.warn(link.span, "broken-link", fault->message, fault->notes);
        else
          state.error(link.span, "broken-link", fault->message, fault->notes);
      }
    }
    if (book_.chapters[chapter].checked) append(book_.diagnostics, std::move(faults));
  }

 private:
  using Anchors = std::map<std::string_view, const Anchor*>;

  /// The look-alike search has seen those whose `=` stands in the link itself.
  static void report_claim_like(ParseState& state, const Link& link) {
    const std::string_view written = state.page.source.slice(link.span);
    if (written.ends_with(')') && (written.find('=') != nowhere || written.find("＝") != nowhere))
      return;
    state.error(link.span, "claim-malformed", "this looks like a claim, but cannot be checked",
                {"write `[TEXT](=EXPRESSION)`, with the expression in place"});
  }

  [[nodiscard]] const Page& page_of(std::size_t chapter, const Page& from) const {
    return book_.chapters[chapter].pages[book_.chapters[chapter].page_in(from.language)];
  }

  [[nodiscard]] const Anchor* find(const Page& page, const std::string& id) const {
    const Anchors& anchors = anchors_.at(&page);
    const auto found = anchors.find(id);
    return found == anchors.end() ? nullptr : found->second;
  }

  [[nodiscard]] std::vector<std::string> ids_like(const std::string& id, const Page& page) const {
    if (!hints_left_) return {};
    constexpr std::size_t most_compared = 500;
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < std::min(page.anchors.size(), most_compared); ++i)
      ids.push_back(page.anchors[i].id);
    return suggestion(id, ids);
  }

  std::optional<Fault> follow(Link& link, LinkUse use, std::size_t chapter, const Page& page) {
    const Address address = split_address(link.destination);
    if (link.destination.empty() || (use == LinkUse::image && address.path.empty())) {
      return Fault{"this link has no destination", {}};
    }
    if (address.path.empty()) return follow_id(link, address, chapter, page);
    const fs::path written(address.path);
    const fs::path path =
        (written.is_absolute() ? written.relative_path()
                               : fs::path(page.source.path()).parent_path() / written)
            .lexically_normal();
    const auto target = chapter_at_.find(path.generic_string());
    if (target != chapter_at_.end() && use != LinkUse::image)
      return point_at(link, address, target->second, page);
    auto fault = follow_file(link, address, path);
    if (!fault || use != LinkUse::link || !may_offer(book_.chapters[chapter], written))
      return fault;
    link.kind = Link::Kind::download;
    link.chapter = chapter;
    link.file = address.path;
    link.site_path = download_folder(book_.chapters[chapter]) + link.file;
    return std::nullopt;
  }

  std::optional<Fault> follow_id(Link& link, const Address& address, std::size_t own,
                                 const Page& page) {
    if (address.id.empty() || find(page, address.id) != nullptr)
      return point_at(link, address, own, page);
    std::vector<std::size_t> holders;
    for (std::size_t chapter = 0; chapter < book_.chapters.size(); ++chapter) {
      if (find(page_of(chapter, page), address.id) != nullptr) holders.push_back(chapter);
    }
    if (holders.size() == 1) return point_at(link, address, holders.front(), page);
    if (holders.empty() && address.id == "top") return point_at(link, {}, own, page);
    if (holders.empty()) {
      return Fault{fmt::format("nothing in the book has the id `{}`", address.id),
                   ids_like(address.id, page)};
    }
    const auto file_of = [&](std::size_t chapter) {
      return fs::path(book_.chapters[chapter].original().source.path())
          .lexically_relative(fs::path(page.source.path()).parent_path())
          .generic_string();
    };
    return Fault{fmt::format("both {} and {} have the id `{}`", file_of(holders[0]),
                             file_of(holders[1]), address.id),
                 {fmt::format("name the file too: `{}#{}`", encode_url_path(file_of(holders[0])),
                              address.id)}};
  }

  std::optional<Fault> point_at(Link& link, const Address& address, std::size_t chapter,
                                const Page& from) {
    const Page& page = page_of(chapter, from);
    const Anchor* anchor = find(page, address.id);
    if (anchor == nullptr && !address.id.empty()) {
      return Fault{fmt::format("{} has no id `{}`", page.source.path(), address.id),
                   ids_like(address.id, page)};
    }
    if (!address.query.empty() && (anchor == nullptr || anchor->kind != Anchor::Kind::lab)) {
      return Fault{"only a link to a lab can set controls with `?`", {}};
    }
    link.kind = Link::Kind::page;
    link.chapter = chapter;
    link.anchor = anchor == nullptr ? "" : anchor->id;
    link.query = address.query;
    return std::nullopt;
  }

  std::optional<Fault> follow_file(Link& link, const Address& address, const fs::path& path) {
    std::error_code ignored;
    const fs::file_status status = fs::status(book_.config.root / path, ignored);
    if (fs::is_regular_file(status)) {
      link.kind = Link::Kind::file;
      link.file = path.generic_string();
      link.site_path = site_path_of(link.file);
      return std::nullopt;
    }
    if (fs::is_directory(status)) {
      if (book_.config.lone_file) return std::nullopt;
      return Fault{fmt::format("{} is a folder, and the site can hold only files", address.path),
                   {}};
    }
    return Fault{fmt::format("there is no file {}", path.generic_string()), files_like(path)};
  }

  [[nodiscard]] std::vector<std::string> files_like(const fs::path& path) const {
    if (!hints_left_) return {};
    std::error_code unreadable;
    std::vector<std::string> names;
    for (const auto& entry :
         fs::directory_iterator(book_.config.root / path.parent_path(), unreadable)) {
      names.push_back(entry.path().filename().string());
    }
    std::sort(names.begin(), names.end());
    std::vector<std::string> notes = suggestion(path.filename().string(), names);
    if (notes.empty() && path.extension() != ".md") {
      notes = {"a path starts at this file's folder; a claim is written `[TEXT](=EXPRESSION)`"};
    }
    return notes;
  }

  /// A file beside the chapters stays beside their pages. Any other goes under files/.
  [[nodiscard]] std::string site_path_of(const std::string& file) const {
    constexpr std::string_view chapters = "chapters/";
    const bool lone = book_.config.lone_file;
    if (lone ? !file.starts_with("../") : file.starts_with(chapters)) {
      std::string beside = file.substr(lone ? 0 : chapters.size());
      const bool like_own =
          beside.ends_with(".html") || beside == "book.pdf" || beside.starts_with('.');
      if (!like_own && !is_reserved_in_site(beside, book_.config)) return beside;
    }
    std::string path = "files";
    for (const fs::path& part : fs::path(file))
      path += "/" + (part == ".." ? "_up" : part.string());
    return path;
  }

  Book& book_;
  std::map<std::string, std::size_t> chapter_at_;  ///< By path from the root.
  std::map<const Page*, Anchors> anchors_;
  bool hints_left_ = true;
};

}  // namespace

void resolve_links(Book& book) {
  Resolver resolver(book);
  for (std::size_t chapter = 0; chapter < book.chapters.size(); ++chapter) {
    for (Page& page : book.chapters[chapter].pages) resolver.resolve(chapter, page);
  }
}

bool is_reserved_in_site(std::string_view path, const Config& config) {
  const std::size_t slash = path.find('/');
  if (slash == nowhere) return false;
  const std::string folder(path.substr(0, slash));
  static const std::set<std::string> own_folders{"api",  "downloads", "files", "galley",
                                                 "labs", "markdown",  "style"};
  return own_folders.contains(folder) ||
         std::find(config.translations.begin(), config.translations.end(), folder) !=
             config.translations.end();
}

}  // namespace galley
