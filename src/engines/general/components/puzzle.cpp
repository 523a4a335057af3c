#include "engines/general/components/puzzle.hpp"

#include <algorithm>
#include <utility>

#include "graph/search.hpp"

namespace keyway::detail::general {

/// The plays between ports. No edge enters a port's node: such a step is an arrival.
struct Puzzle::Graph {
  /// A result, and a node that has it at once.
  using Source = std::pair<Result, Id>;

  explicit Graph(Budget& its_budget)
      : budget(its_budget),
        departure_of(budget),
        arrivals(budget),
        predecessors(budget),
        fixed(budget),
        results(budget) {}

  [[nodiscard]] Id size() const { return static_cast<Id>(departure_of.size()); }

  /// Calls `visit(result, node)` for each node that can lead to each result, in the results' order.
  void spread(Vec<Source> sources, const auto& visit) const {
    budget.spend(sources.size());
    std::ranges::sort(sources);
    IdSet reached(size(), budget);
    for (auto source = sources.begin(); source != sources.end();) {
      const Result result = source->first;
      reached.clear();
      for (; source != sources.end() && source->first == result; ++source) {
        reached.insert(source->second);
      }
      flood(reached, budget, [&](Id node) {
        visit(result, node);
        for (const Id before : predecessors[node]) reached.insert(before);
      });
    }
  }

  Budget& budget;
  Vec<Id> departure_of;  ///< By node; `no_id` between ports.
  Vec<std::pair<Place, Id>> arrivals;
  AdjacencyLists<Id> predecessors;
  Vec<Source> fixed;               ///< Of the results that name no class.
  AdjacencyLists<Result> results;  ///< By an arrangement's departure.
};

Puzzle::Puzzle(PuzzleMap its_map, const std::function<bool(Point)>& is_asked, Budget& budget)
    : budget_(budget),
      play_(std::move(its_map), budget),
      parts_(budget),
      confinement_of_(budget),
      confinements_(budget),
      covered_(budget),
      class_of_(budget),
      examples_(budget),
      results_(budget),
      joined_(budget),
      first_alike_(budget),
      efforts_(budget) {
  Graph graph(budget);
  explore(graph);
  find_confinements(graph);
  for (Id spot = map().ports; spot < map().size(); ++spot) {
    if (!is_asked(map().spots[spot].at)) continue;
    for (Id arrangement = 0; arrangement < play_.arrangements(); ++arrangement) {
      budget.spend();
      play_.load(arrangement);
      for (Id environment = 0; play_.is_free(spot) && environment < map().environments();
           ++environment) {
        graph.fixed.push_back(
            {{Result::What::sees, 0, spot}, node({arrangement, spot}, environment)});
      }
    }
  }
  refine(graph);
  tabulate(graph);
  find_ports_alike();
  guess_efforts();
}

/// Adds the nodes of the arrangement that is loaded. A port has one even under a block. No play is
/// ever there, so what it leads to is free to choose, and stepping off keeps the classes few.
void Puzzle::number_parts(Graph& graph) {
  const auto arrangement = static_cast<Id>(covered_.size());
  covered_.push_back(play_.covered());
  parts_.resize(parts_.size() + map().size(), no_id);
  Id* parts = &parts_[parts_.size() - map().size()];
  const auto is_plain = [&](Id spot) {
    return spot != no_id && spot >= map().ports && play_.is_free(spot) &&
           !map().spots[spot].is_gate && map().spots[spot].presses == 0;
  };
  Vec<Id> stack(budget_);
  for (Id first = 0; first < map().size(); ++first) {
    const bool is_port = first < map().ports;
    if (parts[first] != no_id || !(is_port || play_.is_free(first))) continue;
    parts[first] = graph.size() / map().environments();
    for (Id environment = 0; environment < map().environments(); ++environment) {
      graph.departure_of.push_back(is_port ? departure(arrangement, environment, first) : no_id);
    }
    for (stack.assign(is_plain(first) ? 1 : 0, first); !stack.empty();) {
      const Id from = stack.back();
      stack.pop_back();
      for (const Id to : map().spots[from].next) {
        if (!is_plain(to) || parts[to] != no_id) continue;
        parts[to] = parts[first];
        stack.push_back(to);
      }
    }
  }
}

void Puzzle::explore(Graph& graph) {
  Vec<std::pair<Place, Id>> steps(budget_);
  for (Id arrangement = 0; arrangement < play_.arrangements(); ++arrangement) {
    budget_.spend(std::uint64_t{map().size()} * map().environments());
    play_.load(arrangement);
    number_parts(graph);
    const Id* parts = &parts_[parts_.size() - map().size()];
    for (Id from = 0; from < map().size(); ++from) {
      for (const Direction direction : directions) {
        const Id beside = map().spots[from].next[static_cast<std::size_t>(direction)];
        if (parts[from] == no_id || beside == no_id || parts[beside] == parts[from]) continue;
        for (Id environment = 0; environment < map().environments(); ++environment) {
          const std::optional<Place> to = play_.step(environment, from, direction);
          if (!to) continue;
          (to->spot < map().ports ? graph.arrivals : steps)
              .emplace_back(*to, node({arrangement, from}, environment));
        }
      }
    }
  }
  graph.predecessors.fill(graph.size(), [&](const auto& add) {
    for (const auto& step : steps) {
      add(node(step.first, step.second % map().environments()), step.second);
    }
  });
}

void Puzzle::find_confinements(Graph& graph) {
  // Entrance 0 stands for all the ports that never refuse.
  Vec<Entrance> entrances(1, Entrance{no_id, 0}, budget_);
  Vec<Graph::Source> sources(budget_);
  for (const auto& [place, from] : graph.arrivals) {
    budget_.spend(1 + entrances.size() / 8);
    const PuzzleMap::Spot& port = map().spots[place.spot];
    const Entrance entrance{port.may_refuse ? place.spot : no_id,
                            port.is_gate ? covered_[place.arrangement] : 0};
    const auto index = static_cast<Id>(std::ranges::find(entrances, entrance) - entrances.begin());
    if (index == entrances.size()) entrances.push_back(entrance);
    sources.push_back({{Result::What::arrives, index, 0}, from});
  }
  AdjacencyLists<Word>::Pairs pairs(budget_);
  graph.spread(std::move(sources), [&](Result one, Id at) { pairs.emplace_back(at, one.index); });
  const AdjacencyLists<Word> left(graph.size(), pairs, budget_);
  StateStore sets(budget_);
  confinement_of_ = filled(graph.size(), no_id, budget_);
  for (Id at = 0; at < graph.size(); ++at) {
    if (graph.departure_of[at] != no_id || (!left[at].empty() && left[at][0] == 0)) continue;
    const StateStore::Entry set = sets.intern(left[at]);
    if (set.is_new) {
      confinements_.emplace_back(budget_);
      for (const Word index : left[at]) confinements_.back().push_back(entrances[index]);
    }
    confinement_of_[at] = set.id;
    graph.fixed.push_back({{Result::What::is_confined, set.id, 0}, at});
  }
}

/// Splits the classes by their members' results, until that splits none.
void Puzzle::refine(Graph& graph) {
  const Id departures = map().environments() * map().ports;
  class_of_.assign(play_.arrangements(), 0);
  Vec<Word> signature(budget_);
  for (Id before = 0;; before = classes()) {
    Vec<Graph::Source> sources = graph.fixed;
    for (const auto& [place, from] : graph.arrivals) sources.emplace_back(arrival(place), from);
    AdjacencyLists<Result>::Pairs pairs(budget_);
    graph.spread(std::move(sources), [&](Result result, Id at) {
      if (graph.departure_of[at] != no_id) pairs.emplace_back(graph.departure_of[at], result);
    });
    graph.results = AdjacencyLists<Result>(play_.arrangements() * departures, pairs, budget_);

    StateStore signatures(budget_);
    examples_.clear();
    for (Id arrangement = 0; arrangement < play_.arrangements(); ++arrangement) {
      signature = {class_of_[arrangement], covered_[arrangement]};
      for (Id way_in = 0; way_in < departures; ++way_in) {
        const std::span<const Result> results = graph.results[arrangement * departures + way_in];
        signature.push_back(results.size());
        for (const Result result : results) {
          signature.push_back(Word{result.index} << 32 | Word{result.spot} << 2 |
                              static_cast<Word>(result.what));
        }
      }
      const StateStore::Entry entry = signatures.intern(signature);
      class_of_[arrangement] = entry.id;
      if (entry.is_new) examples_.push_back(arrangement);
    }
    // Classes are numbered by their first members, so the results' numbers then still hold.
    if (classes() == before) return;
  }
}

void Puzzle::tabulate(const Graph& graph) {
  const Id departures = map().environments() * map().ports;
  results_.fill(classes() * departures, [&](const auto& add) {
    for (Id list = 0; list < classes() * departures; ++list) {
      const Id same = examples_[list / departures] * departures + list % departures;
      for (const Result result : graph.results[same]) add(list, result);
    }
  });
  joined_.fill(classes() * departures, [&](const auto& add) {
    for (Id list = 0; list < classes() * departures; ++list) {
      const Id port = list % map().ports;
      const Result back{Result::What::arrives, list / departures, port};
      for (const Result there : results_[list]) {
        if (there.what == back.what && there.index == back.index &&
            std::ranges::binary_search(results_[list - port + there.spot], back)) {
          add(list, there.spot);
        }
      }
    }
  });
}

void Puzzle::find_ports_alike() {
  for (Id list = 0; list < classes() * map().environments() * map().ports; ++list) {
    budget_.spend(map().ports);
    const Id first = list - list % map().ports;
    Id alike = first;
    while (!std::ranges::equal(results_[alike], results_[list]) ||
           !std::ranges::equal(joined_[alike], joined_[list])) {
      ++alike;
    }
    first_alike_.push_back(alike - first);
  }
}

void Puzzle::guess_efforts() {
  efforts_.assign(classes(), no_id);
  for (Id arrangement = 0; arrangement < play_.arrangements(); ++arrangement) {
    play_.load(arrangement);
    Id& effort = efforts_[class_of_[arrangement]];
    effort = std::min(effort, play_.unfinished());
  }
  Vec<Id> best = efforts_;
  const Id departures = map().environments() * map().ports;
  for (bool improved = true; std::exchange(improved, false);) {
    for (Id list = 0; list < classes() * departures; ++list) {
      budget_.spend(1 + results_[list].size());
      for (const Result result : results_[list]) {
        if (result.what != Result::What::arrives || best[result.index] >= best[list / departures]) {
          continue;
        }
        best[list / departures] = best[result.index];
        improved = true;
      }
    }
  }
  constexpr Id beyond_mending = 1 << 14;
  for (Id one = 0; one < classes(); ++one) efforts_[one] += beyond_mending * best[one];
}

void Puzzle::give_example(Id of_class, Vec<Point>& blocks, Vec<Point>& filled_pits) {
  play_.load(examples_[of_class]);
  for (Id spot = 0; spot < map().size(); ++spot) {
    const PuzzleMap::Spot& one = map().spots[spot];
    if (play_.has_block(spot)) blocks.push_back(one.at);
    if (one.is_pit && (play_.is_free(spot) || play_.has_block(spot))) filled_pits.push_back(one.at);
  }
}

/// Breadth first, and never past a port. Returns the way to the first end, if there is one.
Vec<Puzzle::Place> Puzzle::search(Place from, Id environment,
                                  const std::function<bool(Place)>& is_end) {
  IdSet met(parts_.size(), budget_);
  Vec<std::pair<Place, std::size_t>> queue(1, {from, 0}, budget_);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    budget_.spend();
    const Place place = queue[next].first;
    if (next > 0 && is_end(place)) {
      Vec<Place> way(budget_);
      for (std::size_t back = next; back > 0; back = queue[back].second) {
        way.push_back(queue[back].first);
      }
      std::ranges::reverse(way);
      return way;
    }
    if (next > 0 && place.spot < map().ports) continue;
    play_.load(place.arrangement);
    for (const Direction direction : directions) {
      const std::optional<Place> to = play_.step(environment, place.spot, direction);
      if (to && met.insert(to->arrangement * map().size() + to->spot))
        queue.emplace_back(*to, next);
    }
  }
  return Vec<Place>(budget_);
}

Vec<Puzzle::Place> Puzzle::walk(Place port, Id environment, const Result& result) {
  return search(port, environment, [&](Place place) {
    if (place.spot < map().ports) return arrival(place) == result;
    return result.what == Result::What::is_confined &&
           confinement_of_[node(place, environment)] == result.index;
  });
}

Vec<Puzzle::Result> Puzzle::arrivals(Place from, Id environment) {
  Vec<Result> found(budget_);
  search(from, environment, [&](Place place) {
    if (place.spot < map().ports && std::ranges::count(found, arrival(place)) == 0) {
      found.push_back(arrival(place));
    }
    return false;
  });
  return found;
}

}  // namespace keyway::detail::general
