#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "render/report/report.hpp"

namespace keyway::render {

/// "svg" or "html", by the end of a file's name in either case; else empty.
std::string_view picture_format(std::string_view file);

/// In one of those two formats.
std::string draw(const Subject& subject, const Report& report, std::string_view format);

std::string svg_picture(const Subject& subject, const Report& report);

/// One HTML file that needs no network.
std::string replay_page(const Subject& subject, const Report& report);

/// All that the page's scripts draw, as the JSON that assets/data.d.ts describes.
std::string page_data(const Subject& subject, const Report& report);

// Binary data inside a picture's text.

std::string base64(std::string_view bytes);

/// Of a colour written `#rrggbb`.
std::array<std::uint8_t, 3> rgb_bytes(std::string_view colour);

/// A PNG file. `pixels` holds an index in `palette` for each, row by row.
std::string indexed_png(int width, std::string_view pixels, std::span<const std::string> palette);

}  // namespace keyway::render
