#include "keyway/error.hpp"

#include <utility>

#include "base/concat.hpp"
#include "keyway/doubt.hpp"

namespace keyway {
namespace {

std::string located(const std::string& file, int line, int column, const std::string& cause) {
  std::string place = file;
  if (line > 0) place += detail::concat(file.empty() ? "" : ":", line);
  if (line > 0 && column > 0) place += detail::concat(':', column);
  return place.empty() ? cause : detail::concat(place, ": ", cause);
}

}  // namespace

InputError::InputError(std::string cause) : InputError({}, 0, 0, std::move(cause)) {}

InputError::InputError(std::string file, int line, int column, std::string cause)
    : std::runtime_error(located(file, line, column, cause)),
      file_(std::move(file)),
      line_(line),
      column_(column),
      cause_(std::move(cause)) {}

std::string Doubt::message() const {
  return InputError(file, line, column, cause + "; " + remedy).what();
}

}  // namespace keyway
