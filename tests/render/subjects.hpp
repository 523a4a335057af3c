#pragma once

#include <gtest/gtest.h>

#include "app/app.hpp"
#include "keyway/keyway.hpp"
#include "render/report/report.hpp"

namespace keyway::render {

#define EXPECT_HAS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, part, text)

inline Subject subject_of(const Level& level, const Query& query = {}) {
  return {.loaded = {.level = level, .query = query, .file = "level.txt"}};
}

inline Report route_report(const Subject& subject) {
  return make_report(subject, Solver().route(subject.loaded.level, subject.loaded.query));
}

inline std::string result_json(const Subject& subject, const Route& route) {
  return app::Answer{{.level = std::make_shared<Subject>(subject)}, route}.json();
}

}  // namespace keyway::render
