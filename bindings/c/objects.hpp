#pragma once

// What the handles of results, states and tokens stand for.

#include <atomic>
#include <map>
#include <memory>
#include <string>

#include "common/game.hpp"
#include "keyway/keyway.h"

namespace keyway::c_api {

/// With the texts that have been asked for, which must last as long as it does.
struct KeptAnswer {
  bindings::Answer answer;
  std::string json{};
  std::map<std::size_t, std::string> messages{};
};

struct KeptGame {
  bindings::Game game;
  std::string saved{};
};

using Token = std::shared_ptr<std::atomic<bool>>;

/// The level's own query, changed as `given` says. `given` may be null. Its token is not read.
bindings::Asked asked_of(const bindings::SharedLevel& level, const keyway_query* given,
                         bindings::Question question = bindings::Question::route);

}  // namespace keyway::c_api
