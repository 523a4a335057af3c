#pragma once

// A puzzle's arrangements, sorted into classes that the rest of the level cannot tell apart (the
// coarsest bisimulation). Two are in one class if they cover the same watched cells and, from each
// port and in each environment, can lead to the same things:
//
//   - the next port, with the class that the puzzle is then in;
//   - a place from which only certain ports can be come to, all of which might refuse the walker;
//   - a cell that the caller asks about.
//
// So a search may keep the class in place of the arrangement. It misses no softlock: a walker
// between ports who cannot win either can enter some port, and cannot win from there, or can enter
// none, which is the second case.

#include <functional>
#include <span>

#include "base/adjacency_lists.hpp"
#include "engines/general/components/puzzle_play.hpp"

namespace keyway::detail::general {

class Puzzle {
 public:
  using Place = PuzzlePlay::Place;

  /// What entering the puzzle can lead to.
  struct Result {
    enum class What : std::uint8_t { arrives, is_confined, sees };
    What what;
    Id index;  ///< A class, or a set of entrances.
    Id spot;

    // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 misreads it.
    friend auto operator<=>(const Result&, const Result&) = default;
  };
  /// A port that may refuse the walker, with the watched cells that might decide it.
  struct Entrance {
    Id port;
    Word covered;

    friend bool operator==(const Entrance&, const Entrance&) = default;
  };

  /// Meets every arrangement. `is_asked` picks the cells that `sees` tells of.
  Puzzle(PuzzleMap map, const std::function<bool(Point)>& is_asked, Budget& budget);

  [[nodiscard]] const PuzzleMap& map() const { return play_.map(); }
  /// The first arrangement is in class 0.
  [[nodiscard]] Id classes() const { return static_cast<Id>(examples_.size()); }
  [[nodiscard]] Word covered(Id of_class) const { return covered_[examples_[of_class]]; }
  [[nodiscard]] std::span<const Result> results(Id of_class, Id environment, Id port) const {
    return results_[departure(of_class, environment, port)];
  }
  /// The ports that the walker can go to and come back from, leaving the class as it is.
  [[nodiscard]] std::span<const Id> joined(Id of_class, Id environment, Id port) const {
    return joined_[departure(of_class, environment, port)];
  }
  /// The first port with the same results and joined ports, so that a search need take only one.
  [[nodiscard]] Id first_alike(Id of_class, Id environment, Id port) const {
    return first_alike_[departure(of_class, environment, port)];
  }
  /// A guess at how far the puzzle is from solved; high if it no longer can be.
  [[nodiscard]] Id effort(Id of_class) const { return efforts_[of_class]; }
  /// Adds the blocks and the filled pits of one arrangement of a class.
  void give_example(Id of_class, Vec<Point>& blocks, Vec<Point>& filled_pits);
  /// Those that an `is_confined` leaves.
  [[nodiscard]] std::span<const Entrance> entrances(const Result& confined) const {
    return confinements_[confined.index];
  }

  /// The places after each step of a shortest play from a port that has this result.
  Vec<Place> walk(Place port, Id environment, const Result& result);
  /// The arrivals that can follow a place between ports.
  Vec<Result> arrivals(Place from, Id environment);

 private:
  struct Graph;

  [[nodiscard]] Id departure(Id class_or_arrangement, Id environment, Id port) const {
    return (class_or_arrangement * map().environments() + environment) * map().ports + port;
  }
  [[nodiscard]] Id node(Place place, Id environment) const {
    return parts_[std::size_t{place.arrangement} * map().size() + place.spot] *
               map().environments() +
           environment;
  }
  [[nodiscard]] Result arrival(Place place) const {
    return {Result::What::arrives, class_of_[place.arrangement], place.spot};
  }
  void explore(Graph& graph);
  void number_parts(Graph& graph);
  void find_confinements(Graph& graph);
  void refine(Graph& graph);
  void tabulate(const Graph& graph);
  void find_ports_alike();
  void guess_efforts();
  Vec<Place> search(Place from, Id environment, const std::function<bool(Place)>& is_end);

  Budget& budget_;
  PuzzlePlay play_;
  /// For each arrangement and spot, a number that it shares with the plain floor connected to it.
  Vec<Id> parts_;
  Vec<Id> confinement_of_;  ///< By node, which is a part in an environment.
  Vec<Vec<Entrance>> confinements_;
  Vec<Word> covered_;
  Vec<Id> class_of_;
  Vec<Id> examples_;  ///< An arrangement of each class.
  AdjacencyLists<Result> results_;
  AdjacencyLists<Id> joined_;
  Vec<Id> first_alike_;
  Vec<Id> efforts_;
};

}  // namespace keyway::detail::general
