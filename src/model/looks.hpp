#pragma once

// How things look in the terminal, the SVG and the replay page. A role's own look is in its row of
// roles.hpp, and the others are here.

#include <algorithm>
#include <array>
#include <cstddef>
#include <span>
#include <string_view>
#include <utility>

#include "keyway/geometry.hpp"

namespace keyway {
namespace colours {

inline constexpr std::string_view ink = "#1d2433";
inline constexpr std::string_view faint_ink = "#667085";
inline constexpr std::string_view paper = "#ffffff";
inline constexpr std::string_view backdrop = "#eef0f4";
inline constexpr std::string_view newest_wave = "#ffd23f";
inline constexpr std::string_view wall = "#8d96a8";
inline constexpr std::string_view rock = "#3a4256";
/// Where cells are mere pixels, the ground is paler so that the route shows.
inline constexpr std::string_view distant_wall = "#bcc2ce";
inline constexpr std::string_view distant_rock = "#9199aa";
inline constexpr std::string_view unreached = "#ece3e1";
inline constexpr std::string_view hatch = "#c39a8c";
inline constexpr std::string_view costly = "#8a5a1e";
inline constexpr std::string_view cheap = "#2a9d8f";
inline constexpr std::string_view block = "#d9a35b";
inline constexpr std::string_view block_edge = "#6b4517";
inline constexpr std::string_view route = "#1f4fc4";
inline constexpr std::string_view route_ahead = "#7fa9ee";
inline constexpr std::string_view link = "#7b3fb3";
inline constexpr std::string_view good = "#00785a";
inline constexpr std::string_view error = "#c8400a";
inline constexpr std::string_view warning = "#946200";
/// Several walkers take these in turn.
inline constexpr std::array<std::string_view, 4> walkers{route, "#00785a", "#a8327f", "#7a5c00"};
/// Floor, by round: the first is plain, and later rounds cycle through the rest.
inline constexpr std::array<std::string_view, 11> tints{"#fcfaf5", "#fdedbf", "#d3e9f8", "#f6dbe9",
                                                        "#d5eedb", "#e2ddf6", "#fcdcc4", "#c2ebe8",
                                                        "#e9f0b8", "#c8d4f6", "#e7d9c3"};

/// An index in `tints`, for a round counted from 1.
constexpr std::size_t tint_of(int round) {
  return round <= 1 ? 0 : 1 + static_cast<std::size_t>(round - 2) % (tints.size() - 1);
}

constexpr std::string_view of_walker(int walker) {
  return walkers[static_cast<std::size_t>(walker) % walkers.size()];
}

}  // namespace colours

/// In a `GlyphLayer`, stands for the colour of whatever is being drawn.
inline constexpr std::string_view own_colour = "currentColor";

/// An SVG path in a cell that runs from -50 to 50. One that has a direction points north.
struct GlyphLayer {
  std::string_view path{};
  std::string_view fill = "none";
  std::string_view stroke = "none";
  int stroke_width = 0;
};

/// A shape for both pictures. The SVG draws it itself; the page gets it as data.
struct Glyph {
  std::array<GlyphLayer, 3> layers{};  ///< Those not used have no path.
  int label_size = 0;                  ///< Of the letter that ties it to a kind or a flag.
  Point label_at{};

  [[nodiscard]] constexpr std::span<const GlyphLayer> used_layers() const {
    return {layers.begin(), std::ranges::find(layers, "", &GlyphLayer::path)};
  }
};

/// Colours are among a terminal's 256.
struct TerminalLook {
  static constexpr int floor_paper = 234;

  std::string_view text{};  ///< One character; or four, for north, east, south and west.
  int ink = 252;
  int paper = floor_paper;

  /// With the one character for that direction, if it has four.
  [[nodiscard]] constexpr TerminalLook facing(Direction direction) const {
    const std::size_t bytes = text.size() / 4;  // A set of arrows comes from one block of Unicode.
    if (text.size() <= 4) return *this;
    return {text.substr(bytes * static_cast<std::size_t>(direction), bytes), ink, paper};
  }
};

struct Look {
  std::string_view name{};
  TerminalLook terminal{};
  std::string_view colour = colours::ink;  ///< All that shows of it from afar.
  Glyph glyph{};
};

namespace looks {

using colours::ink;
using colours::paper;

inline constexpr std::string_view square = "M-50-50h100v100h-100z";
inline constexpr std::string_view disc = "M-40 0a40 40 0 1 0 80 0a40 40 0 1 0-80 0z";
inline constexpr std::string_view small_disc = "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0z";
inline constexpr std::string_view spiral = "M0 2a6 6 0 0 1 12 0a13 13 0 0 1-26 0a20 22 0 0 1 36-14";
inline constexpr GlyphLayer hatching{"M-50-25L-25-50M-50 25L25-50M-25 50L50-25M25 50L50 25", "none",
                                     colours::hatch, 5};
inline constexpr GlyphLayer diamond{"M0-40L40 0 0 40-40 0z", own_colour, ink, 4};
inline constexpr GlyphLayer lever_base{"M-36 44V30a36 32 0 0 1 72 0v14z", own_colour, ink, 4};
inline constexpr GlyphLayer plate_rim{"M-45-45h90v90h-90z", own_colour, ink, 3};
inline constexpr GlyphLayer gate_posts{"M-48-48h14v96h-14zM34-48h14v96h-14z", own_colour, ink, 4};

// clang-format off
inline constexpr Look tint{"", {}, colours::tints[0], {{{{square, own_colour}}}}};
inline constexpr Look broken_wall{"broken wall", {"%", 16, 180}, "#e4d9c8",
    {{{{square, own_colour},
       {"M-50-50h38l-9 15-13 3-3 14-13 5zM50-50v36l-14-6-2-14-17-4-3-12z"
        "M50 50h-37l8-14 14-2 3-15 12-5zM-50 50v-35l13 5 4 14 15 3 5 13z",
        colours::wall, colours::rock, 3}}}}};
inline constexpr Look unreached{"out of reach", {"░", 131, 52}, colours::unreached,
    {{{{square, own_colour}, hatching}}}};
/// Over ground that must still show.
inline constexpr Look unreached_lines{"out of reach", {}, colours::hatch, {{{hatching}}}};

inline constexpr Look button{"button", {}, ink,
    {{{{disc, paper, ink, 4}, {small_disc, own_colour, ink, 3}}}, 44}};
inline constexpr Look hammer{"gives breaks", {}, ink,
    {{{{"M-38 28L6-16 16-6-28 38z", own_colour, ink, 4},
       {"M-14-24L6-42 42-6 24 14z", "#5b6478", ink, 4}}}}};
inline constexpr Look forced_link{"forced link", {"§", 16, 147}, colours::link,
    {{{{disc, own_colour, own_colour, 6}, {spiral, "none", paper, 6}}}}};

inline constexpr Look numbered_start{"start", {}, ink,
    {{{{disc, own_colour, paper, 5}}}, 54}};
inline constexpr Look goal{"goal", {"◎", 16, 231}, ink,
    {{{{disc, "none", paper, 16}, {disc, "none", ink, 7},
       {"M0-50v22M0 50v-22M-50 0h22M50 0h-22", "none", ink, 7}}}}};

inline constexpr Look route{"route", {}, colours::route,
    {{{{"M-48 0H20", "none", own_colour, 16}, {"M8-26L52 0 8 26z", own_colour}}}}};
inline constexpr Look fatal_step{"fatal step", {"!", 231, 160}, colours::error, route.glyph};
inline constexpr Look push{"a block's way", {}, colours::block_edge, route.glyph};
inline constexpr Look leap{"by a jump or a link", {}, colours::route,
    {{{{"M-46 22L-34 2M-24-8L-4-18M8-18L24-10", "none", own_colour, 10},
       {"M44-18L50 24 12 6z", own_colour}}}}};

inline constexpr Look nothing{};
inline constexpr Look trail{"where a figure goes", {"∙", 175}, "#a8327f",
    {{{{"M-48 0h16M-16 0H0M16 0h16", "none", own_colour, 12}}}}};

// For the cells and figures of a game's own rules.
inline constexpr Look token{"", {"", 187}, "#efe6c8",
    {{{{"M-36-36h72v72h-72z", own_colour, colours::wall, 3}}}, 50}};
inline constexpr Look ladder{"", {"H", 179}, colours::block,
    {{{{"M-26-50v100M26-50v100M-26-33h52M-26 0h52M-26 33h52", "none", colours::costly, 8}}}}};
inline constexpr Look rope{"", {"-", 179}, colours::block,
    {{{{"M-50-30h100", "none", colours::costly, 8}}}}};
inline constexpr Look shelf{"", {"‾", 179}, colours::block,
    {{{{"M-50-48h100v20h-100z", own_colour, colours::block_edge, 4}}}}};
inline constexpr Look water{"", {"≈", 117, 18}, "#7db8e8",
    {{{{square, own_colour}, {"M-40-16q20-18 40 0t40 0M-40 20q20-18 40 0t40 0", "none", paper, 6}}}}};
inline constexpr Look ball{"", {"●", 214}, "#e69f00", {{{{small_disc, own_colour, ink, 4}}}}};
inline constexpr Look monster{"", {"Ω", 205}, "#a8327f",
    {{{{"M-34 38V-4a34 34 0 0 1 68 0V38L17 24 0 38-17 24z", own_colour, ink, 4},
       {"M-24-14L-5-5-8 5-21 3zM24-14L5-5 8 5 21 3z", paper}}}}};
inline constexpr Look remains{"", {"†", 245}, colours::distant_wall,
    {{{{"M-22-22L22 22M22-22L-22 22", "none", colours::wall, 9}}}}};

/// By the words that suggest them.
inline constexpr auto own_looks = std::to_array<std::pair<std::string_view, const Look*>>({
    {"ladder vine", &ladder}, {"rope", &rope},
    {"shelf platform ledge bridge", &shelf}, {"water", &water},
    {"ball", &ball}, {"monster guard enemy goblin", &monster}, {"beaten dead", &remains},
    {"dug broken", &broken_wall}});

// clang-format on

}  // namespace looks
}  // namespace keyway
