#include "render/picture/picture.hpp"

#include <cctype>

namespace keyway::render {

std::string draw(const Subject& subject, const Report& report, std::string_view format) {
  return format == "svg" ? svg_picture(subject, report) : replay_page(subject, report);
}

std::string_view picture_format(std::string_view file) {
  std::string name(file);
  for (char& byte : name) byte = static_cast<char>(std::tolower(static_cast<unsigned char>(byte)));
  if (name.ends_with(".svg")) return "svg";
  return name.ends_with(".html") || name.ends_with(".htm") ? "html" : "";
}

}  // namespace keyway::render
