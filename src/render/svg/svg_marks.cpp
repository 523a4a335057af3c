#include <algorithm>

#include "model/text/text.hpp"
#include "render/report/escape.hpp"
#include "render/svg/svg.hpp"

namespace keyway::render::svg {
namespace {

constexpr std::string_view centred_bold = " text-anchor='middle' font-weight='700'";

std::string definition(const Sprite& sprite, SpriteId id) {
  const auto paint = [&](std::string_view colour) {
    return colour == own_colour ? sprite.colour : colour;
  };
  std::string svg = join("<g id='s", id, "'><g");
  if (sprite.quarter_turns > 0) svg += join(" transform='rotate(", 90 * sprite.quarter_turns, ")'");
  svg += sprite.opacity < 1 ? join(" opacity='", sprite.opacity, "'>") : ">";
  for (const GlyphLayer& layer : sprite.glyph->used_layers()) {
    svg += join("<path d='", layer.path, "' fill='", paint(layer.fill), '\'');
    if (layer.stroke_width > 0) {
      svg += join(" stroke='", paint(layer.stroke), "' stroke-width='", layer.stroke_width, '\'');
    }
    svg += "/>";
  }
  svg += "</g>";
  for (const Caption& caption : sprite.captions) {
    svg +=
        text({1.0 * caption.at.x, 1.0 * caption.at.y}, caption.text, caption.size,
             join(centred_bold, " fill='", caption.colour, caption.halo ? "' class='halo'" : "'"));
  }
  return svg + "</g>\n";
}

std::string badge(Spot centre, const std::string& label, int rounding, std::string_view inside,
                  std::string_view outside) {
  const double width = std::max(16.0, 6 + 1.1 * text_width(label, 10));
  return join("<rect x='", centre.x - width / 2, "' y='", centre.y - 8, "' width='", width,
              "' height='16' rx='", rounding, "' fill='", inside, "' stroke='", outside, "'/>",
              text(centre, label, 10, join(centred_bold, " fill='", outside, '\'')));
}

}  // namespace

std::string text(Spot at, std::string_view words, double size, std::string_view attributes) {
  return join("<text x='", at.x, "' y='", at.y + 0.35 * size, "' font-size='", size, '\'',
              attributes, '>', markup_text(words), "</text>\n");
}

double text_width(std::string_view words, double size) {
  constexpr char32_t first_wide = 0x2e80;
  constexpr std::string_view narrow = " ,.:;`'()ijlrtf";
  const std::string shown = safe_text(words);
  double ems = 0;
  for (std::string_view rest = shown; !rest.empty();) {
    const detail::Character character = detail::first_character(rest);
    const bool capital = character.code >= 'A' && character.code <= 'Z';
    ems += character.code >= first_wide                     ? 1
           : narrow.find(rest[0]) != std::string_view::npos ? 0.36
           : capital                                        ? 0.74
                                                            : 0.65;
    rest.remove_prefix(character.bytes);
  }
  return ems * size;
}

std::string sprite(SpriteId id, Spot centre, double size) {
  return join("<use xlink:href='#s", id, "' transform='translate(", centre, ") scale(", size / 100,
              ")'/>\n");
}

std::string definitions(const SpriteSheet& sprites) {
  std::string svg = "<defs>\n";
  for (SpriteId id = 0; id < sprites.all().size(); ++id) svg += definition(sprites[id], id);
  return svg + "</defs>\n";
}

std::string event_badge(Spot centre, std::size_t number) {
  return badge(centre, join(number), 8, colours::ink, colours::paper);
}

std::string note_badge(Spot centre, const Report& report, std::size_t note, bool hollow) {
  const std::string_view colour = tone_colour(report.notes[note].tone);
  return badge(centre, note_tag(report, note), 2, hollow ? colours::paper : colour,
               hollow ? colour : colours::paper);
}

}  // namespace keyway::render::svg
