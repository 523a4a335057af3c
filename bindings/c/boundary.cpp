#include "c/boundary.hpp"

#include <array>
#include <bit>
#include <unordered_map>

#include "keyway/error.hpp"
#include "keyway/version.hpp"

namespace keyway::c_api {
namespace {

/// An array, so that it needs no memory when there is none, and no destructor in a host's thread.
thread_local std::array<char, 1024> last_error{};

struct Registry {
  std::mutex mutex;
  std::unordered_map<const void*, std::shared_ptr<Object>> objects;
  std::uintptr_t next = 0x4b570000;  ///< Far from the small numbers that a slip might pass.
};

/// Never destroyed: a host's finalizers may free handles while the process exits.
Registry& registry() {
  static Registry& only = *new Registry;
  return only;
}

keyway_code note(keyway_code code, std::string_view message) {
  std::size_t length = std::min(message.size(), last_error.size() - 1);
  const auto is_within_character = [&] { return (message[length] & 0xc0) == 0x80; };
  while (length > 0 && length < message.size() && is_within_character()) --length;
  last_error[message.copy(last_error.data(), length)] = '\0';
  return code;
}

}  // namespace

void refuse_argument(std::string_view name, std::string_view cause) {
  throw Failure(KEYWAY_ERROR_ARGUMENT, detail::concat('`', name, "` ", cause));
}

keyway_code note_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return note(failure.code, failure.what());
  } catch (const InputError& error) {
    return note(KEYWAY_ERROR_INPUT, error.what());
  } catch (const app::QueryError& error) {
    return note(KEYWAY_ERROR_QUERY, error.what());
  } catch (const std::bad_alloc&) {
    return note(KEYWAY_ERROR_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return note(KEYWAY_ERROR_INTERNAL, error.what());
  } catch (...) {
    return note(KEYWAY_ERROR_INTERNAL, "an unknown exception");
  }
}

void* register_object(std::shared_ptr<Object> object) {
  const std::lock_guard lock(registry().mutex);
  auto* const handle = std::bit_cast<void*>(registry().next++);
  registry().objects.emplace(handle, std::move(object));
  return handle;
}

std::shared_ptr<Object> find_object(const void* handle) {
  const std::lock_guard lock(registry().mutex);
  const auto entry = registry().objects.find(handle);
  return entry == registry().objects.end() ? nullptr : entry->second;
}

}  // namespace keyway::c_api

using namespace keyway::c_api;

const char* keyway_last_error() { return last_error.data(); }

int32_t keyway_version() {
  return KEYWAY_VERSION_MAJOR * 10000 + KEYWAY_VERSION_MINOR * 100 + KEYWAY_VERSION_PATCH;
}

keyway_code keyway_free(void* handle) {
  return guarded([&] {
    const std::shared_ptr<Object> destroyed_after_unlocking = find_object(handle);
    const std::lock_guard lock(registry().mutex);
    if (handle != nullptr && registry().objects.erase(handle) == 0) {
      throw Failure(KEYWAY_ERROR_HANDLE, "this handle has been freed already, or never was one");
    }
  });
}
