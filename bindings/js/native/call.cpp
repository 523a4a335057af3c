// The module's exports. No exception leaves them: a failure is a reply with the field `fault`.

#include <array>
#include <utility>

#include "keyway/error.hpp"
#include "operations.hpp"

namespace keyway::js {
namespace {

constexpr auto operations = std::to_array<std::pair<std::string_view, decltype(&ask)>>({
    {"open", open_levels},
    {"edited", edit_level},
    {"release", release_level},
    {"ask", ask},
    {"play", play},
    {"judge", judge_input},
    {"problems", list_problems},
    {"drawAnswers", draw_answers},
    {"drawPlay", draw_play},
    {"hint", find_hint},
    {"pick", pick_files},
    {"filesRead", list_files_read},
    {"inspect", inspect_file},
    {"starterRules", start_rules},
    {"mend", mend_text},
    {"things", list_things},
});

std::string fault(std::string_view kind, const InputError& error, std::string_view missing = {}) {
  JsonWriter json;
  json.object([&] {
    json.key("fault").object([&] {
      json.field("kind", kind).field("message", error.what()).field("file", error.file());
      json.field("line", error.line()).field("column", error.column());
      // Optional files, such as rules, are asked for in vain too, but no message names those.
      const bool is_named = !missing.empty() &&
                            error.cause().find("there is no") != std::string::npos &&
                            std::string_view(error.what()).find(missing) != std::string_view::npos;
      if (is_named) json.field("missing", missing);
    });
  });
  return json.take();
}

std::string respond(std::string_view text, std::string_view bytes) {
  std::optional<Request> request;
  try {
    request.emplace(text, bytes);
    JsonWriter json;
    for (const auto& operation : operations) {
      if (operation.first != request->text("operation")) continue;
      json.object([&] { operation.second(*request, json); });
    }
    return json.take();
  } catch (const InputError& error) {
    return fault("input", error, request ? request->missing() : "");
  } catch (const bindings::QueryError& error) {
    return fault("query", InputError(error.what()));
  } catch (const std::bad_alloc&) {
    return fault("memory", InputError("out of memory"));
  } catch (const std::exception& error) {
    return fault("internal", InputError(error.what()));
  }
}

std::string reply;

}  // namespace
}  // namespace keyway::js

/// `input` holds the request's JSON and then its files. The reply is good until the next call.
extern "C" const char* keyway_call(const char* input, std::size_t json_size, std::size_t size) {
  std::string().swap(keyway::js::reply);
  keyway::js::reply =
      keyway::js::respond({input, json_size}, {input + json_size, size - json_size});
  return keyway::js::reply.data();
}

extern "C" std::size_t keyway_reply_size() { return keyway::js::reply.size(); }
