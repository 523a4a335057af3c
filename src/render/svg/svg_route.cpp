// A route that doubles back stays readable by keeping to one side, like traffic. Each straight run
// that shares its way with another takes the innermost lane that is free along all of it:
//
//     ╭──────◀──────
//     ╰──────▶──╮        A run that shares nothing keeps to the middle.
//               │
//
// The line also darkens from start to end. From afar, each edge is simply drawn once.

#include <algorithm>
#include <bit>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "base/points.hpp"
#include "render/picture/drawing.hpp"
#include "render/svg/svg.hpp"

namespace keyway::render::svg {
namespace {

constexpr std::size_t most_steps_in_lanes = 20'000;
constexpr std::size_t most_arcs_from_afar = 50;
constexpr int most_lanes = 5;
constexpr int shades = 12;

double length(Spot line) { return std::hypot(line.x, line.y); }
Spot unit(Spot line) { return line * (1 / length(line)); }
double cross(Spot a, Spot b) { return a.x * b.y - a.y * b.x; }
Spot right_of(Spot heading) { return {-heading.y, heading.x}; }

std::string arrowhead(Spot centre, Spot heading, double size) {
  const Spot back = centre - heading * (size * 0.8);
  const Spot wing = right_of(heading) * (size * 0.9);
  return join('M', centre + heading * size, 'L', back + wing, ' ', back - wing, 'z');
}

/// Sky blue at 0, navy at the last.
std::string shade_colour(int shade) {
  const auto mix = [&](int first, int last) {
    return first + (last - first) * shade / (shades - 1);
  };
  return join("rgb(", mix(48, 22), ',', mix(140, 24), ',', mix(240, 120), ')');
}

/// A straight stretch that one walker walks.
struct Run {
  Point from;
  Point move;
  int length;
  std::size_t first_step;
  int walker;
  bool follows;   ///< It begins where the run before it ended, with no leap between.
  int lane = -1;  ///< -1 is the middle.

  [[nodiscard]] Point after(int steps) const {
    return {from.x + steps * move.x, from.y + steps * move.y};
  }
  [[nodiscard]] Spot stride() const { return {1.0 * move.x, 1.0 * move.y}; }
  [[nodiscard]] Spot heading() const { return unit(stride()); }

  /// The same number for both ways between two neighbours; below four times the area.
  [[nodiscard]] std::size_t edge(Rect bounds, int step) const {
    const auto [low, high] = std::minmax({after(step), after(step + 1)});
    return 4 * detail::index_in(bounds, low) + (low.y == high.y ? 3 : high.x - low.x + 1);
  }
};

/// Walker by walker.
std::vector<Run> straight_runs(std::span<const Step> steps, int walkers) {
  std::vector<Run> runs;
  for (int walker = 0; walker < walkers; ++walker) {
    bool follows = false;
    for (std::size_t i = 0; i < steps.size(); ++i) {
      const Step& step = steps[i];
      if (step.walker != walker || step.from == step.to) continue;
      const Point move{step.to.x - step.from.x, step.to.y - step.from.y};
      if (!step.is_leap && (!follows || runs.back().move != move)) {
        runs.push_back({step.from, move, 0, i, walker, follows});
      }
      follows = !step.is_leap;
      if (follows) ++runs.back().length;
    }
  }
  return runs;
}

/// Returns how many lanes there are on a side.
int choose_lanes(Rect bounds, std::vector<Run>& runs) {
  struct Use {
    int passes = 0;
    std::array<unsigned, 2> taken{};  ///< For each way, a bit for each lane.
  };
  std::unordered_map<std::size_t, Use> edges;
  const auto along = [&](const Run& run, auto visit) {
    for (int step = 0; step < run.length; ++step) {
      Use& use = edges[run.edge(bounds, step)];
      visit(use.passes, use.taken[run.move > Point{} ? 1 : 0]);
    }
  };
  for (const Run& run : runs) along(run, [](int& passes, unsigned) { ++passes; });
  int lanes = 1;
  for (Run& run : runs) {
    bool shared = false;
    unsigned busy = 0;
    along(run, [&](int passes, unsigned taken) {
      shared |= passes > 1;
      busy |= taken;
    });
    if (!shared) continue;
    run.lane = std::min(std::countr_one(busy), most_lanes - 1);
    lanes = std::max(lanes, run.lane + 1);
    along(run, [&](int, unsigned& taken) { taken |= 1U << run.lane; });
  }
  return lanes;
}

/// 1 to keep right, -1 to keep left. A detour that branches off to the left crosses itself if it
/// keeps right. Its two turns at the junction count here; those inside it cancel out.
int choose_side(const std::vector<Run>& runs) {
  int right_turns = 0;
  for (std::size_t i = 1; i < runs.size(); ++i) {
    if (runs[i - 1].lane < 0 && runs[i].lane < 0) continue;
    right_turns += runs[i - 1].move.x * runs[i].move.y - runs[i - 1].move.y * runs[i].move.x;
  }
  return right_turns < 0 ? -1 : 1;
}

/// One walker's line darkens as it goes; several walkers have a colour each.
std::string in_lanes(std::vector<Run> runs, std::size_t steps, int walkers, const Frame& frame) {
  const double gap = frame.cell * std::min(0.3, 0.44 / choose_lanes(frame.bounds, runs));
  const double width = std::clamp(std::min(gap * 0.55, frame.cell * 0.1 + 0.6), 1.2, 4.0);
  const int side = choose_side(runs);
  const auto offset = [&](const Run& run) {
    return right_of(run.heading()) * (run.lane < 0 ? 0 : (run.lane + 0.5) * gap * side);
  };
  const int arrow_spacing = static_cast<int>(std::ceil(140 / frame.cell));

  std::array<std::string, shades> lines;
  std::array<std::string, shades> arrows;
  int next_arrow = 1;
  Spot pen;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    const std::size_t shade =
        walkers > 1 ? run.walker % shades : run.first_step * shades / (steps + 1);
    const Spot start = frame.centre(run.from) + offset(run);
    std::string& line = lines[shade];
    if (!run.follows || line.empty()) line += join('M', run.follows ? pen : start);

    const Spot end = frame.centre(run.after(run.length)) + offset(run);
    if (i + 1 == runs.size() || !runs[i + 1].follows) {
      line += join('L', end);
    } else if (const Run& next = runs[i + 1]; next.move == Point{-run.move.x, -run.move.y}) {
      pen = end - offset(run) + offset(next);
      const Spot bulge = run.heading() * (0.66 * length(pen - end));
      line += join('L', end, 'C', end + bulge, ' ', pen + bulge, ' ', pen);
    } else {
      const double to_crossing =
          cross(offset(next) - offset(run), next.heading()) / cross(run.heading(), next.heading());
      const Spot corner = end + run.heading() * to_crossing;
      const double radius = frame.cell * 0.25;
      pen = corner + next.heading() * radius;
      line += join('L', corner - run.heading() * radius, 'Q', corner, ' ', pen);
    }
    for (; next_arrow < run.length; next_arrow += arrow_spacing) {
      arrows[shade] += arrowhead(start + run.stride() * ((next_arrow + 0.5) * frame.cell),
                                 run.heading(), 1 + width * 1.25);
    }
    next_arrow -= run.length;
  }
  std::string svg;
  for (int shade = 0; shade < shades; ++shade) {
    if (lines[shade].empty()) continue;
    const std::string colour = walkers > 1 ? join(colours::of_walker(shade)) : shade_colour(shade);
    svg += join("<path class='route' fill='none' stroke='", colour, "' stroke-width='", width,
                "' d='", lines[shade], "'/>\n");
    if (!arrows[shade].empty()) {
      svg += join("<path fill='", colour, "' d='", arrows[shade], "'/>\n");
    }
  }
  return svg;
}

/// `leaps` are drawn as straight lines.
std::string from_afar(const std::vector<Run>& runs, std::span<const Step> leaps,
                      const Frame& frame) {
  std::vector<bool> drawn(4 * detail::area(frame.bounds));
  std::size_t edges = 0;
  std::string line;
  Point pen{frame.bounds.x, frame.bounds.y};
  const auto add = [&](Point from, Point to) {
    if (from != pen) line += join('m', from.x - pen.x, ' ', from.y - pen.y);
    pen = to;
    line += to.y == from.y   ? join('h', to.x - from.x)
            : to.x == from.x ? join('v', to.y - from.y)
                             : join('l', to.x - from.x, ' ', to.y - from.y);
  };
  for (const Run& run : runs) {
    const std::size_t edges_before = edges;
    for (int step = 0; step < run.length; ++step) {
      auto edge = drawn[run.edge(frame.bounds, step)];
      edges += edge ? 0 : 1;
      edge = true;
    }
    if (edges > edges_before) add(run.from, run.after(run.length));
  }
  for (const Step& leap : leaps) add(leap.from, leap.to);
  // A route that fills the map is drawn no wider than its corridors.
  const bool dense =
      edges > 12 * static_cast<std::size_t>(frame.bounds.width + frame.bounds.height);
  const double width = std::max(dense ? 1 / frame.cell : 2.5 / frame.cell, 0.5);
  return join(
      "<g fill='none' stroke-linecap='square' transform='scale(", frame.cell,
      ") translate(.5 .5)'>",
      dense ? "" : join("<use xlink:href='#route' stroke='#fff' stroke-width='", 2 * width, "'/>"),
      "<g stroke='", colours::route, "' stroke-width='", width,
      "'><path id='route' class='route' d='M0 0", line, "'/></g></g>\n");
}

std::string fatal_move(std::span<const Step> steps, const Frame& frame) {
  const double size = std::max(frame.cell, 20.0);
  std::string svg;
  for (const Step& step : steps) {
    if (step.is_leap) {
      svg += arc(frame.centre(step.from), frame.centre(step.to), frame.cell, colours::error);
    }
  }
  const auto walkers = steps.empty() ? 0 : steps.front().walker + 1;
  for (const Run& run : straight_runs(steps, walkers)) {
    const Spot to = frame.centre(run.after(run.length));
    const Spot from = to - run.stride() * std::max(size, run.length * frame.cell);
    svg += arrow(from, to - run.heading() * (size * 0.4), 0, size * 0.14, colours::error);
  }
  return svg;
}

}  // namespace

std::string arrow(Spot from, Spot to, double gap, double width, std::string_view colour) {
  const Spot heading = unit(to - from);
  const Spot head = to - heading * (gap + 1.6 * width);
  return join("<path fill='", colour, "' stroke='", colour, "' stroke-width='", width, "' d='M",
              from + heading * gap, 'L', head, arrowhead(head, heading, 1.1 * width), "'/>\n");
}

std::string arc(Spot from, Spot to, double cell, std::string_view colour, bool dashed) {
  if (length(to - from) == 0) return {};
  const Spot bend = (from + to) * 0.5 + right_of(to - from) * 0.18;
  const Spot heading = unit(to - bend);
  const Spot tip = to - heading * (cell * 0.45);
  const std::string curve = join(" d='M", from, 'Q', bend, ' ', tip, "'/>");
  // A pale edge keeps it visible over rock.
  return join("<path fill='none' stroke='#fff' stroke-opacity='.7' stroke-width='4'", curve,
              "<path fill='none' stroke='", colour, "' stroke-width='2'",
              dashed ? " stroke-dasharray='5 4'" : "", curve, "<path fill='", colour, "' d='",
              arrowhead(tip, heading, 5), "'/>\n");
}

std::string route(const Play& play, const Frame& frame) {
  const std::vector<Step> steps = steps_of(play);
  const auto walkers = static_cast<int>(starts_of(play).size());
  const std::size_t fatal =
      play.fatal ? std::max<std::int64_t>(play.steps_at(play.fatal_step) - 1, 0) : steps.size();
  std::vector<Step> leaps;
  for (const Step& step : std::span(steps).first(fatal)) {
    if (step.is_leap) leaps.push_back(step);
  }
  const bool lanes = frame.close() && steps.size() <= most_steps_in_lanes;
  const bool arcs = lanes || leaps.size() <= most_arcs_from_afar;
  std::vector<Run> runs = straight_runs(steps, walkers);
  std::string svg = lanes ? in_lanes(std::move(runs), steps.size(), walkers, frame)
                          : from_afar(runs, std::span(leaps).first(arcs ? 0 : leaps.size()), frame);
  for (const Step& leap : std::span(leaps).first(arcs ? leaps.size() : 0)) {
    svg += arc(frame.centre(leap.from), frame.centre(leap.to), frame.cell,
               colours::of_walker(leap.walker));
  }
  return svg + fatal_move(std::span(steps).subspan(fatal), frame);
}

}  // namespace keyway::render::svg
