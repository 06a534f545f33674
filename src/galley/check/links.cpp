#include "galley/check/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "galley/base/files.hpp"
#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/check/page_check.hpp"
#include "galley/model/limits.hpp"
#include "galley/model/site_layout.hpp"
#include "galley/model/style_references.hpp"

namespace galley {
namespace {

/// A destination, taken apart and decoded.
struct Destination {
  std::string path;
  std::string id;
  std::string query;
};

Destination split_address(std::string_view destination) {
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

/// Why a link leads nowhere.
struct LinkFault {
  std::string message;
  std::vector<std::string> notes;
};

class LinkResolver {
 public:
  explicit LinkResolver(const Book& book) : book_(book) {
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

  Diagnostics resolve(const PageCheck& check, std::vector<Link>& links) {
    Diagnostics faults;
    std::vector<LinkUse> uses(links.size(), LinkUse::link);
    note_uses(check.page().root, uses);
    for (std::size_t i = 0; i < links.size(); ++i) {
      Link& link = links[i];
      if (link.kind == Link::Kind::broken || has_scheme(link.destination)) continue;
      auto fault = follow(link, uses[i], check);
      if (!fault && uses[i] == LinkUse::image && link.kind == Link::Kind::file &&
          is_among(ascii_lower(fs::path(link.file).extension().native()), {".ppm", ".pgm"})) {
        faults.push_back(warning_at(
            check.locate(link.span), "bad-picture", "browsers cannot show this file",
            {"Galley makes a PNG of a picture that is printed under `stdout=`, or written to book::output"}));
      }
      if (!fault && link.eqref != Link::Eqref::no) fault = require_equation(link, check.page());
      if (!fault) continue;
      const bool is_loose = link.eqref == Link::Eqref::loose;
      // HTML may point at what another tool puts beside the site.
      const bool tolerated = uses[i] == LinkUse::html;
      link.kind = tolerated ? Link::Kind::external : Link::Kind::broken;
      faults.push_back({check.locate(link.span),
                        tolerated || is_loose ? Severity::warning : Severity::error,
                        is_loose ? "unknown-reference" : "broken-link", std::move(fault->message),
                        std::move(fault->notes)});
      // Most of the links in a page for another generator are left to it, and not shown.
      if (faults.size() < max_faults_per_page || book_.config.leaves_markup_to_host()) continue;
      faults.push_back(error_at(check.locate(link.span), "too-many-faults",
                                "too many faults in this file; the rest are not shown"));
      break;
    }
    return faults;
  }

 private:
  using Anchors = std::map<std::string_view, const Anchor*>;

  [[nodiscard]] const Page& page_of(std::size_t chapter, const Page& from) const {
    return book_.chapters[chapter].pages[book_.chapters[chapter].page_in(from.language)];
  }

  [[nodiscard]] const Anchor* find(const Page& page, const std::string& id) const {
    return value_in(anchors_.at(&page), id);
  }

  static std::vector<std::string> ids_like(const std::string& id, const Page& page) {
    constexpr std::size_t most_compared = 500;
    std::vector<std::string> ids;
    for (std::size_t i = 0; i < std::min(page.anchors.size(), most_compared); ++i)
      ids.push_back(page.anchors[i].id);
    return suggestion(id, ids);
  }

  std::optional<LinkFault> follow(Link& link, LinkUse use, const PageCheck& check) {
    const Page& page = check.page();
    const Destination address = split_address(link.destination);
    if (link.destination.empty() || (use == LinkUse::image && address.path.empty())) {
      return LinkFault{"this link has no destination", {}};
    }
    if (address.path.empty()) return follow_id(link, address, check.chapter_index, page);
    const fs::path written(address.path);
    const fs::path path =
        (written.is_absolute() ? written.relative_path()
                               : fs::path(page.source.path()).parent_path() / written)
            .lexically_normal();
    const auto target = chapter_at_.find(path.generic_string());
    if (target != chapter_at_.end() && use != LinkUse::image)
      return point_at(link, address, target->second, page);
    // A file of the same name may be a picture from an earlier version of the code.
    if (use == LinkUse::image && check.computed().outputs.contains(address.path))
      return follow_download(link, value_in(check.computed().pictures, address.path, address.path),
                             check, {});
    auto fault = follow_file(link, address, path);
    return fault && !written.has_parent_path()
               ? follow_download(link, address.path, check, std::move(*fault))
               : fault;
  }

  [[nodiscard]] std::optional<LinkFault> require_equation(const Link& link,
                                                          const Page& from) const {
    const Anchor* anchor = find(page_of(link.chapter, from), link.anchor);
    if (anchor != nullptr && anchor->kind == Anchor::Kind::equation) return std::nullopt;
    return LinkFault{fmt::format("`{}` is not an equation", link.destination.substr(1)),
                     {fmt::format("in prose, write `[]({})`", link.destination)}};
  }

  /// `no_file` is why the name is no file beside the chapter.
  static std::optional<LinkFault> follow_download(Link& link, const std::string& name,
                                                  const PageCheck& check, LinkFault no_file) {
    const std::vector<std::string> names = download_names(check.computed());
    const bool may_have_been_made =
        check.failure_reported(check.chapter_index) && !name.ends_with(".md");
    if (!is_among(name, names) && !may_have_been_made) {
      if (!names.empty()) no_file.notes.push_back("its downloads are " + join(names, ", "));
      return no_file;
    }
    link.kind = Link::Kind::download;
    link.chapter = check.chapter_index;
    link.file = name;
    return std::nullopt;
  }

  std::optional<LinkFault> follow_id(Link& link, const Destination& address, std::size_t own,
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
      return LinkFault{fmt::format("nothing in the book has the id `{}`", address.id),
                       ids_like(address.id, page)};
    }
    const auto file_of = [&](std::size_t chapter) {
      return fs::path(book_.chapters[chapter].original().source.path())
          .lexically_relative(fs::path(page.source.path()).parent_path())
          .generic_string();
    };
    return LinkFault{fmt::format("both {} and {} have the id `{}`", file_of(holders[0]),
                                 file_of(holders[1]), address.id),
                     {fmt::format("name the file too: `{}#{}`",
                                  encode_url_path(file_of(holders[0])), address.id)}};
  }

  std::optional<LinkFault> point_at(Link& link, const Destination& address, std::size_t chapter,
                                    const Page& from) {
    const Page& page = page_of(chapter, from);
    const Anchor* anchor = find(page, address.id);
    if (anchor == nullptr && !address.id.empty()) {
      return LinkFault{fmt::format("{} has no id `{}`", page.source.path(), address.id),
                       ids_like(address.id, page)};
    }
    if (!address.query.empty() && (anchor == nullptr || anchor->kind != Anchor::Kind::lab)) {
      return LinkFault{"only a link to a lab can set controls with `?`", {}};
    }
    link.kind = Link::Kind::page;
    link.chapter = chapter;
    link.anchor = anchor == nullptr ? "" : anchor->id;
    link.query = address.query;
    return std::nullopt;
  }

  std::optional<LinkFault> follow_file(Link& link, const Destination& address,
                                       const fs::path& path) {
    if (is_file(book_.config.root / path)) {
      link.kind = Link::Kind::file;
      link.file = path.generic_string();
      return std::nullopt;
    }
    if (is_folder(book_.config.root / path)) {
      if (book_.config.lone_file) return std::nullopt;
      return LinkFault{
          fmt::format("{} is a folder, and the site can hold only files", address.path), {}};
    }
    return LinkFault{fmt::format("there is no file {}", path.generic_string()), files_like(path)};
  }

  [[nodiscard]] std::vector<std::string> files_like(const fs::path& path) const {
    auto names = map_each(entries_of(book_.config.root / path.parent_path()),
                          [](const fs::path& file) { return file.filename().string(); });
    std::ranges::sort(names);
    std::vector<std::string> notes = suggestion(path.filename().string(), names);
    if (notes.empty() && path.extension() != ".md") {
      notes = {"a path starts at this file's folder; a claim is written `[TEXT](=EXPRESSION)`"};
    }
    return notes;
  }

  const Book& book_;
  std::map<std::string, std::size_t> chapter_at_;  ///< By path from the root.
  std::map<const Page*, Anchors> anchors_;
};

void refuse_reserved_pages(const Book& book) {
  Diagnostics faults;
  for (const Chapter& chapter : book.chapters) {
    if (chapter.listed_at.file.empty() || !is_reserved_in_site(chapter.key, book.config)) continue;
    faults.push_back(error_at(
        chapter.listed_at, "reserved-name",
        fmt::format("the page {}.html would stand among the site's own files", chapter.key),
        {fmt::format("rename {}, or its folder", chapter.original().source.path())}));
  }
  if (!faults.empty()) throw Fatal(std::move(faults));
}

/// Only warnings, since a style sheet often names more formats of a font than it needs.
Diagnostics missing_style_files(const Config& config) {
  Diagnostics faults;
  for (const StyleReference& named : style_references(config)) {
    if (named.leaves_styles || is_file(config.root / named.file)) continue;
    faults.push_back(
        warning_at(named.location, "broken-link",
                   "there is no file " + named.file.lexically_normal().generic_string(),
                   {"a path starts at this style sheet's folder"}));
  }
  return faults;
}

}  // namespace

Diagnostics check_links(Book& book, const Results& results) {
  refuse_reserved_pages(book);
  LinkResolver resolver(book);
  Diagnostics faults = missing_style_files(book.config);
  for (const PageCheck& check : pages_to_check(book, results)) {
    Page& page = book.chapters[check.chapter_index].pages[check.page_index];
    append(faults, resolver.resolve(check, page.links));
  }
  return faults;
}

}  // namespace galley
