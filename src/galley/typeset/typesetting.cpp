#include "galley/typeset/typesetting.hpp"

#include <algorithm>
#include <set>
#include <utility>
#include <vector>

#include "galley/base/scanning.hpp"
#include "galley/base/text.hpp"
#include "galley/model/index_terms.hpp"
#include "galley/model/tree.hpp"
#include "galley/typeset/equation_tex.hpp"
#include "galley/typeset/libraries.hpp"

namespace galley {
namespace {

using typeset::Job;

/// Prism's patterns take quadratic time on some long inputs, and nobody reads this much in colour.
constexpr std::size_t max_highlighted_bytes = 100'000;

/// The TeX with each claim replaced by `rewrite(its position in the formula, its text)`, and with
/// the other `edits`.
template <class Rewrite>
std::string rewrite_claims(const node::Math& math, const Rewrite& rewrite,
                           std::vector<Edit> edits = {}) {
  const std::string& tex = math.tex.text();
  for (std::size_t i = 0; i < math.claims.size(); ++i)
    edits.push_back(
        {math.claims[i].whole, rewrite(i, std::string(part_of(tex, math.claims[i].text)))});
  std::ranges::sort(edits, {},
                    [](const Edit& edit) { return std::pair(edit.span.begin, edit.span.end); });
  std::string result;
  std::size_t done = 0;
  for (const Edit& edit : edits) {
    if (edit.span.begin < done) continue;  // Inside a claim.
    result.append(tex, done, edit.span.begin - done).append(edit.replacement);
    done = edit.span.end;
  }
  return result.append(tex, done);
}

constexpr std::string_view claim_mark = "\\htmlData{claim=";

/// The TeX with each marked claim replaced by `rewrite(the character before it, all of it, its
/// text)`.
template <class Rewrite>
std::string rewrite_marks(const std::string& marked, const Rewrite& rewrite) {
  std::string tex;
  std::size_t done = 0;
  for (auto at = marked.find(claim_mark); at != nowhere; at = marked.find(claim_mark, done)) {
    const std::size_t open = marked.find('}', at) + 1;
    const std::size_t close = tex_group_end(marked, open);
    if (open <= at || close == nowhere) break;
    tex.append(marked, done, at - done);
    done = close + 1;
    tex += rewrite(code_point_before(marked, at).value, marked.substr(at, done - at),
                   marked.substr(open + 1, close - open - 1));
  }
  return tex.append(marked, done);
}

/// Claims are marked first, so that the marks go wherever a macro puts its arguments.
ExpandedTex marked_tex(const node::Math& math, const TexMacros& macros, bool linked = true) {
  const auto mark = [](std::size_t i, const std::string& text) {
    return std::string(claim_mark) + std::to_string(i) + "}{" + text + "}";
  };
  ExpandedTex expanded =
      expand_macros(rewrite_claims(math, mark, numbering_edits(math, linked)), macros);
  expanded.tex = without_own_numbers(math, expanded.tex);
  // KaTeX takes no bare mark for an exponent, as a body of `e^#1` would make it.
  expanded.tex = rewrite_marks(expanded.tex,
                               [](char32_t before, const std::string& whole, const std::string&) {
                                 return before == '^' || before == '_' ? "{" + whole + "}" : whole;
                               });
  return expanded;
}

/// Braces keep a claim's text whole as an exponent, and apart from a command before it.
std::string unmarked_claim(char32_t before, const std::string& text) {
  return before == '^' || before == '_' || is_letter(before) ? "{" + text + "}" : text;
}

/// It holds the expansion, so a changed macro changes the jobs of just the formulas that use it.
Job formula_job(const node::Math& math, std::string tex) {
  return {"katex", math.display ? "display" : "inline", std::move(tex)};
}

Job code_job(std::string_view code, std::string_view language) {
  return {"prism", ascii_lower(language), std::string(code)};
}

std::set<Job> formula_jobs(const Chapter& chapter, const TexMacros& macros) {
  std::set<Job> jobs;
  for (const Page& page : chapter.pages) {
    for_each_of_kind<node::Math>(page.root, [&](const node::Math& math, const Node&) {
      ExpandedTex expanded = marked_tex(math, macros);
      if (expanded.fault.empty()) jobs.insert(formula_job(math, std::move(expanded.tex)));
    });
  }
  return jobs;
}

std::set<Job> code_jobs(const Book& book, const Chapter& chapter, const Reference& reference) {
  std::set<Job> jobs;
  const auto add = [&](std::string_view code, std::string_view language) {
    if (language.empty() || code.size() > max_highlighted_bytes) return;
    jobs.insert(code_job(code, language));
  };
  for (const Snippet& snippet : chapter.snippets) {
    // Hidden code may be shown in a whole file, or behind a claim. So may the prelude.
    if (snippet.kind != Snippet::Kind::input) add(shown_code(snippet, reference), "cpp");
  }
  if (!chapter.snippets.empty() && !book.prelude.empty()) add(book.prelude, "cpp");
  for (const Page& page : chapter.pages) {
    for_each_of_kind<node::CodeBlock>(page.root, [&](const node::CodeBlock& block, const Node&) {
      add(block.code, block.language);
    });
  }
  return jobs;
}

/// Its text is empty if the edition has no index.
Job sorting_job(const Book& book, const std::string& language) {
  std::set<std::string> terms;
  for (const Chapter& chapter : book.chapters) {
    for_each_of_kind<node::IndexTerm>(chapter.pages[chapter.page_in(language)].root,
                                      [&](const node::IndexTerm&, const Node& term) {
                                        terms.insert(term_sort_text(term) + "\n");
                                      });
  }
  return {"sort", language, join(Texts(terms.begin(), terms.end()), "")};
}

/// The jobs of one chapter for one tool. They share a cache entry, so there are few files to read,
/// and a formula that moves or goes costs nothing.
struct Batch {
  Key key;
  std::set<Job> jobs;
};

std::vector<Batch> batches_of(const Book& book, const Reference& reference,
                              Highlighting highlighting, Cache& cache) {
  std::vector<Batch> batches;
  for (const Chapter& chapter : book.chapters) {
    const auto add = [&](std::set<Job> jobs, const fs::path& library) {
      Key key("typeset");
      for (const fs::path& script : {library, resource("typeset/typeset.cjs")}) {
        key.add(cache.file_digest(script).value_or(""));
      }
      batches.push_back({key.add(chapter.key), std::move(jobs)});
    };
    if (!chapter.checked) continue;
    if (auto jobs = formula_jobs(chapter, book.macros); !jobs.empty()) {
      add(std::move(jobs), katex_folder() / "katex.min.js");
    }
    if (highlighting == Highlighting::off) continue;
    if (auto jobs = code_jobs(book, chapter, reference); !jobs.empty()) {
      add(std::move(jobs), prism_folder() / "components/prism-core.min.js");
    }
  }
  for (const std::string& language : book.languages()) {
    Job job = sorting_job(book, language);
    if (job.text.empty() || book.config.is_hosted) continue;
    Key key("sort");
    key.add(cache.file_digest(resource("typeset/typeset.cjs")).value_or("")).add(language);
    batches.push_back({key, {std::move(job)}});
  }
  return batches;
}

/// KaTeX's message without its preamble and its underlined quotation of the input.
std::string plain_refusal(std::string_view message) {
  take_prefix(message, "KaTeX parse error: ");
  message = message.substr(
      0, std::min(message.find(" at position "), message.find(" at end of input: ")));
  return replace_all(message, "\n", " ");
}

}  // namespace

Typesetting::Typesetting(const Book& book, const Reference& reference, Highlighting highlighting,
                         BuildContext& context)
    : macros_(book.macros) {
  // A preview watches the files that the cache was asked about.
  if (!book.config.math.macros.empty())
    context.cache.file_digest(book.config.root / book.config.math.macros);
  std::vector<Batch> batches = batches_of(book, reference, highlighting, context.cache);
  std::erase_if(batches, [&](const Batch& batch) {
    std::vector<std::string> fields = unpack(context.cache.get(batch.key).value_or(""));
    std::size_t found = 0;
    for (std::size_t i = 0; i + 3 < fields.size(); i += 4) {
      Job job{std::move(fields[i]), std::move(fields[i + 1]), std::move(fields[i + 2])};
      found += batch.jobs.count(job);
      answers_.try_emplace(std::move(job), std::move(fields[i + 3]));
    }
    return found == batch.jobs.size();
  });

  std::vector<Job> missing;
  for (const Batch& batch : batches) {
    for (const Job& job : batch.jobs) {
      if (answers_.try_emplace(job).second) missing.push_back(job);
    }
  }
  if (!missing.empty()) {
    context.progress("typesetting");
    std::vector<std::string> answers = typeset::run_in_node(missing);
    for (std::size_t i = 0; i < missing.size(); ++i) answers_[missing[i]] = std::move(answers[i]);
  }

  for (const Batch& batch : batches) {
    std::string entry;
    for (const Job& job : batch.jobs) {
      const std::string& answer = answers_[job];
      if (!answer.starts_with(typeset::gave_up))
        entry += pack({job.tool, job.mode, job.text, answer});
    }
    context.cache.put(batch.key, entry);
  }
}

Typesetting::Formula Typesetting::formula(const node::Math& math) const {
  ExpandedTex expanded = marked_tex(math, macros_);
  if (!expanded.fault.empty()) return {.fault = std::move(expanded.fault)};
  const std::string& answer = answers_.at(formula_job(math, std::move(expanded.tex)));
  if (answer.starts_with(typeset::succeeded))
    return {.html = with_spoken_numbers(math, std::string_view(answer).substr(1))};
  return {.fault = plain_refusal(answer.substr(1)), .is_malformed = answer[0] == typeset::refused};
}

std::string Typesetting::expanded_tex(const node::Math& math) const {
  const std::string tex =
      rewrite_marks(marked_tex(math, macros_, false).tex,
                    [](char32_t before, const std::string&, const std::string& text) {
                      return unmarked_claim(before, text);
                    });
  std::string bare;  // Markdown joins its lines, so a comment would swallow all that follows.
  for (std::size_t at = 0; at < tex.size();) {
    const std::string_view token = tex_token_at(tex, at);
    bare += token.starts_with('%') ? " " : token;
    at += token.size();
  }
  return bare;
}

std::string Typesetting::code(std::string_view text, std::string_view language) const {
  const std::string answer = value_in(answers_, code_job(text, language));
  return answer.starts_with(typeset::succeeded) ? answer.substr(1) : escape_html(text);
}

std::map<std::string, Typesetting::TermOrder> Typesetting::term_order(
    const Book& book, const std::string& language) const {
  std::map<std::string, TermOrder> order;
  const Job job = sorting_job(book, language);
  if (job.text.empty()) return order;
  std::string_view answer = answers_.at(job);
  if (!answer.starts_with(typeset::succeeded))
    throw Fatal("tool-failed", "node could not sort the index: " + std::string(answer.substr(1)));
  for (const std::string_view line : split_lines(answer.substr(1))) {
    const std::size_t tab = line.find('\t');
    order.emplace(line.substr(tab + 1), TermOrder{order.size(), std::string(line.substr(0, tab))});
  }
  return order;
}

std::string plain_tex(const node::Math& math) {
  const std::string& tex = math.tex.text();
  return rewrite_claims(math, [&](std::size_t i, const std::string& text) {
    return unmarked_claim(code_point_before(tex, math.claims[i].whole.begin).value, text);
  });
}

}  // namespace galley
