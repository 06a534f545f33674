#include "galley/lab/labs.hpp"

#include <fmt/format.h>

#include "galley/base/text.hpp"
#include "galley/check/lab_links.hpp"
#include "galley/lab/compare.hpp"
#include "galley/lab/programs.hpp"
#include "galley/lab/trial.hpp"
#include "galley/lab/view.hpp"

namespace galley {
namespace {

constexpr std::size_t most_bytes = std::size_t{200} << 10;
/// How long a reader waits for a lab that sets no `timeout`.
constexpr double page_seconds = 5;

struct SettingLink {
  std::string query;
  Location where;
};

struct LabJob {
  lab::Address address;
  std::vector<SettingLink> links;
};

using LinksByLab = std::map<std::pair<std::size_t, std::size_t>, std::vector<SettingLink>>;

/// The check stage has refused any link with a query that does not lead to a lab.
void gather_links(const Book& book, const Page& page, LinksByLab& links) {
  for (const Link& link : page.links) {
    if (link.kind != Link::Kind::page || link.query.empty()) continue;
    const std::vector<Snippet>& snippets = book.chapters[link.chapter].snippets;
    for (std::size_t i = 0; i < snippets.size(); ++i) {
      if (snippets[i].anchor != link.anchor) continue;
      links[{link.chapter, i}].push_back({link.query, page.source.locate(link.span)});
    }
  }
}

/// A lab whose own case failed has been reported. One in a chapter that is not being checked
/// matters only to the links that lead to it.
std::vector<LabJob> plan(const Book& book, const Results& results) {
  LinksByLab links;
  for (const Chapter& chapter : book.chapters) {
    if (!chapter.checked) continue;
    for (const Page& page : chapter.pages) gather_links(book, page, links);
  }
  std::vector<LabJob> jobs;
  for (std::size_t c = 0; c < book.chapters.size(); ++c) {
    const Chapter& chapter = book.chapters[c];
    for (std::size_t s = 0; s < chapter.snippets.size(); ++s) {
      if (chapter.snippets[s].kind != Snippet::Kind::lab) continue;
      if (!chapter.checked && !links.contains({c, s})) continue;
      if (chapter.runs && results.chapters[c].snippets[s].status != SnippetResult::Status::passed) {
        continue;
      }
      jobs.push_back({{c, s}, links[{c, s}]});
    }
  }
  return jobs;
}

/// Builds one lab from its programs, into a Labs of its own.
class LabBuilder {
 public:
  LabBuilder(const Book& book, const LabJob& job, const lab::Programs& programs, Cache& cache)
      : book_(book),
        job_(job),
        chapter_(book.chapters[job.address.chapter]),
        snippet_(chapter_.snippets[job.address.snippet]),
        cache_(cache),
        trial_{programs, chapter_.folder, snippet_.timeout.value_or(book.config.cpp.timeout),
               static_cast<std::size_t>(book.config.cpp.memory) << 20, snippet_.location()} {}

  Labs build(const fs::path& node, const Published& published) && {
    try {
      const lab::LabReport defaults = lab::run_still(trial_, {}, cache_);
      auto [packed, reasons] =
          lab::compare_runs(trial_, settings_to_try(defaults.controls), node, cache_);
      add_module(packed);
      embedding_.reasons = std::move(reasons);
      if (const auto difference =
              lab::difference_from_case(defaults, published, job_.address.snippet)) {
        throw error_at(
            trial_.where, "lab-mismatch", "at its defaults, " + *difference,
            {"the lab's own program has only the `defs` before it; look for a later one that changes a global, and for undefined behaviour"});
      }
      for (const std::string& language : book_.languages()) add_view(language, defaults);
    } catch (const Diagnostic& fault) {
      made_.diagnostics.push_back(fault);
    }
    return std::move(made_);
  }

 private:
  /// Also checks the links.
  std::vector<LabSettings> settings_to_try(const std::vector<LabControl>& controls) {
    std::vector<LabSettings> all = lab::end_settings(controls);
    for (const SettingLink& link : job_.links) {
      auto [settings, faults] = read_query(link.query, controls, link.where);
      if (faults.empty() && !is_among(settings, all)) all.push_back(std::move(settings));
      append(made_.diagnostics, std::move(faults));
      embedding_.queries.insert(link.query);
    }
    return all;
  }

  void add_module(const std::string& packed) {
    const std::string path = fmt::format("{}/{}.js", chapter_.key, snippet_.anchor);
    const std::string& script = made_.files["labs/" + path] =
        "document.currentScript.labModule = " + quote_json(packed) + ";\n";
    if (script.size() > most_bytes) {
      made_.diagnostics.push_back(warning_at(
          trial_.where, "lab-too-large",
          fmt::format("the lab weighs {} KiB, which is over {} KiB", (script.size() + 1023) >> 10,
                      most_bytes >> 10),
          {"look for large tables of data, and print with printf rather than with streams"}));
    }
    embedding_.id = snippet_.anchor;
    // The digest keeps a browser from pairing a new page with the module that it cached.
    embedding_.module = fmt::format("./{}?{}", encode_url_path(path), digest(script).substr(0, 8));
    embedding_.seconds = snippet_.timeout.value_or(page_seconds);
  }

  void add_view(const std::string& language, const lab::LabReport& defaults) {
    const Strings& strings = book_.strings_in(language);
    const auto report = strings.empty() ? defaults : lab::run_still(trial_, strings, cache_);
    if (chapter_.checked && chapter_.page_in(language) != 0) {
      made_.shown_words.push_back(
          {trial_.where, language, defaults.untranslated, report.untranslated});
    }
    made_.views[{job_.address.chapter, job_.address.snippet}][language] =
        lab::make_view(report, embedding_, language, strings);
  }

  const Book& book_;
  const LabJob& job_;
  const Chapter& chapter_;
  const Snippet& snippet_;
  Cache& cache_;
  lab::Trial trial_;
  lab::Embedding embedding_;
  Labs made_;
};

}  // namespace

Labs build_labs(const Book& book, const Results& results, BuildContext& context) {
  Labs labs;
  const std::vector<LabJob> jobs = plan(book, results);
  if (jobs.empty()) return labs;

  const lab::WebTools tools = lab::find_web_tools(context.cache);
  const std::vector<lab::Address> addresses = map_each(jobs, &LabJob::address);
  const auto programs = lab::build_programs(book, addresses, tools, context, labs.diagnostics);

  std::vector<Labs> built(jobs.size());
  parallel_for(jobs.size(), context.jobs, [&](std::size_t i) {
    if (!programs[i]) return;
    context.progress("trying a lab of " + book.chapters[addresses[i].chapter].key);
    built[i] = LabBuilder(book, jobs[i], *programs[i], context.cache)
                   .build(tools.node, results.chapters[addresses[i].chapter].published);
  });
  labs.files = lab::shared_files();
  for (Labs& one : built) {
    labs.views.merge(one.views);
    labs.files.merge(one.files);
    append(labs.shown_words, std::move(one.shown_words));
    append(labs.diagnostics, std::move(one.diagnostics));
  }
  return labs;
}

}  // namespace galley
