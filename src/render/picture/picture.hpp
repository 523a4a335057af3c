#pragma once

#include <cstdint>
#include <optional>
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

}  // namespace keyway::render
