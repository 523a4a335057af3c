#include "render/picture/picture.hpp"

#include <png.h>

#include <array>
#include <cctype>
#include <charconv>
#include <stdexcept>
#include <vector>

#include "render/report/report.hpp"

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

std::string base64(std::string_view bytes) {
  constexpr std::string_view digits =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  const auto byte = [&](std::size_t at) {
    return at < bytes.size() ? static_cast<std::uint8_t>(bytes[at]) : 0;
  };
  for (std::size_t bit = 0; bit < bytes.size() * 8; bit += 6) {
    text[bit / 6] = digits[(byte(bit / 8) << 8 | byte(bit / 8 + 1)) >> (10 - bit % 8) & 63];
  }
  return text;
}

std::array<std::uint8_t, 3> rgb_bytes(std::string_view colour) {
  std::uint32_t rgb = 0;
  std::from_chars(colour.data() + 1, colour.data() + colour.size(), rgb, 16);
  return {static_cast<std::uint8_t>(rgb >> 16), static_cast<std::uint8_t>(rgb >> 8),
          static_cast<std::uint8_t>(rgb)};
}

std::string indexed_png(int width, std::string_view pixels, std::span<const std::string> palette) {
  std::vector<std::array<std::uint8_t, 3>> colours;
  for (const std::string& colour : palette) colours.push_back(rgb_bytes(colour));
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = static_cast<png_uint_32>(width);
  image.height = static_cast<png_uint_32>(pixels.size() / image.width);
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<png_uint_32>(colours.size());
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string file(size, '\0');
  if (!png_image_write_to_memory(&image, file.data(), &size, 0, pixels.data(), 0, colours.data())) {
    throw std::runtime_error(image.message);
  }
  file.resize(size);
  return file;
}

std::string markup_text(std::string_view text) {
  constexpr std::string_view reserved = "&<>\"";
  constexpr std::array<std::string_view, 4> entities{"&amp;", "&lt;", "&gt;", "&quot;"};
  std::string markup;
  for (const char& byte : safe_text(text)) {
    const std::size_t index = reserved.find(byte);
    markup += index == std::string_view::npos ? std::string_view(&byte, 1) : entities[index];
  }
  return markup;
}

}  // namespace keyway::render
