#include "galley/render/site/claim_places.hpp"

#include <map>

#include "galley/model/tree.hpp"

namespace galley {

Texts claim_places(const Page& page, const ChapterHtml& html) {
  std::map<std::size_t, const Figure*> figures_by_end;
  for_each_of_kind<node::FigureSlot>(page.root,
                                     [&](const node::FigureSlot& slot, const Node& item) {
                                       figures_by_end[item.span.end] = &page.figures[slot.index];
                                     });
  Texts places;
  for (std::size_t i = 0; i < page.claims.size(); ++i) {
    const std::size_t offset = page.claims[i].span.begin;
    const auto next = figures_by_end.upper_bound(offset);
    const bool is_drawn = next != figures_by_end.end() && next->second->fence.begin <= offset;
    places.push_back(html.marked_claims.contains(i) ? claim_id(page, i)
                     : is_drawn                     ? next->second->id
                                                    : "");
  }
  return places;
}

}  // namespace galley
