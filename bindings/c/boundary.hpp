#pragma once

// What stands between C and C++: checked handles and arguments, and exceptions turned into codes.

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <span>
#include <stdexcept>
#include <string>

#include "app/app.hpp"
#include "keyway/keyway.h"

namespace keyway::c_api {

using app::SharedLevel;

struct Failure : std::runtime_error {
  Failure(keyway_code why, const std::string& message) : std::runtime_error(message), code(why) {}
  keyway_code code;
};

[[noreturn]] void refuse_argument(std::string_view name, std::string_view cause);

/// Keeps the message of the exception being handled, and returns its code.
keyway_code note_exception() noexcept;

/// The body of every exported function.
template <class Body>
keyway_code guarded(Body body) noexcept {
  try {
    body();
    return KEYWAY_OK;
  } catch (...) {
    return note_exception();
  }
}

/// What a handle stands for.
struct Object {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object() = default;

  std::mutex in_use;
};

/// A handle is a number that is never given twice, so a stale one is always found out.
void* register_object(std::shared_ptr<Object> object);
/// Null for a handle that is not live.
std::shared_ptr<Object> find_object(const void* handle);

template <class Value>
struct Boxed : Object {
  explicit Boxed(Value content) : value(std::move(content)) {}
  Value value;
};

/// The value behind a handle, kept alive even if the handle is freed meanwhile.
template <class Value>
class Borrowed {
 public:
  Borrowed(const void* handle, std::string_view name)
      : box_(std::dynamic_pointer_cast<Boxed<Value>>(find_object(handle))) {
    if (box_) return;
    const char* cause = handle == nullptr ? "` is null" : "` has been freed, or is of another sort";
    throw Failure(KEYWAY_ERROR_HANDLE,
                  detail::concat("the handle `", name, std::string_view(cause)));
  }

  /// For a value that changes, and so is for one thread at a time.
  Borrowed&& alone() && {
    lock_ = std::unique_lock(box_->in_use, std::try_to_lock);
    if (!lock_) throw Failure(KEYWAY_ERROR_BUSY, "another thread is using this handle");
    return std::move(*this);
  }
  /// For a value that threads may share, but which fills in a part of itself on demand.
  Borrowed&& in_turn() && {
    lock_ = std::unique_lock(box_->in_use);
    return std::move(*this);
  }

  Value& operator*() const { return box_->value; }
  Value* operator->() const { return &box_->value; }

 private:
  std::shared_ptr<Boxed<Value>> box_;
  std::unique_lock<std::mutex> lock_;
};

template <class Value>
Value& required(Value* pointer, std::string_view name) {
  if (pointer == nullptr) refuse_argument(name, "is null");
  return *pointer;
}

inline std::string text_of(const char* text, std::string_view name) {
  return &required(text, name);
}

inline std::optional<std::string> text_or_none(const char* text) {
  return text == nullptr ? std::nullopt : std::optional<std::string>(text);
}

template <class Value>
std::span<Value> list_of(Value* first, std::size_t count, std::string_view name) {
  return count == 0 ? std::span<Value>() : std::span(&required(first, name), count);
}

/// The body of a function that gives a new handle to what `make` returns.
template <class Handle, class Make>
keyway_code create(Handle** out, Make make) noexcept {
  return guarded([&] {
    required(out, "out") = nullptr;
    *out = static_cast<Handle*>(register_object(std::make_shared<Boxed<decltype(make())>>(make())));
  });
}

/// A struct that begins with its `size`, once that is seen to be right. When one gains a field,
/// its older sizes must be let through here, and the rest taken as zero or left unwritten.
template <class Struct>
Struct& sized(Struct* given, std::string_view name) {
  if (required(given, name).size != sizeof(Struct)) {
    refuse_argument(name,
                    "needs its `size` set to its sizeof, in a header no newer than the library");
  }
  return *given;
}

template <class Enum>
Enum enum_of(std::int64_t number, std::string_view name) {
  if (number < 0 || number > UINT8_MAX || name_of(static_cast<Enum>(number)).empty()) {
    refuse_argument(name, "is none of its constants");
  }
  return static_cast<Enum>(number);
}

/// The body of a function that fills in as much of a caller's array as it has room for.
template <class List, class Slot, class Convert>
void fill(const List& list, Slot* slots, std::size_t capacity, std::size_t* count,
          Convert convert) {
  const std::span<Slot> room = list_of(slots, capacity, "the array");
  required(count, "count") = list.size();
  for (std::size_t index = 0; index < std::min(capacity, list.size()); ++index)
    room[index] = convert(list[index]);
}

/// With the texts that have been asked for, which must last as long as it does.
struct KeptAnswer {
  app::Answer answer;
  std::map<std::string, std::string> texts{};

  template <class Make>
  const char* text(const std::string& name, Make make) {
    std::string& kept = texts[name];
    if (kept.empty()) kept = make();
    return kept.c_str();
  }
};

struct KeptGame {
  app::Game game;
  std::string saved{};
};

inline SharedLevel level_of(keyway_level* level) { return *Borrowed<SharedLevel>(level, "level"); }
inline Borrowed<KeptGame> play_of(keyway_state* state) {
  return Borrowed<KeptGame>(state, "state").alone();
}

inline Point point_of(keyway_point cell) { return {cell.x, cell.y}; }
inline keyway_point to_c(Point cell) { return {cell.x, cell.y}; }
inline keyway_rect to_c(Rect cells) { return {cells.x, cells.y, cells.width, cells.height}; }

inline std::vector<Point> points_of(const keyway_point* cells, std::size_t count,
                                    std::string_view name) {
  std::vector<Point> points;
  for (const keyway_point cell : list_of(cells, count, name)) points.push_back(point_of(cell));
  return points;
}

}  // namespace keyway::c_api
