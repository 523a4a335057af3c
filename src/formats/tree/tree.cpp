#include "formats/tree/tree.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <new>
#include <utility>

#include "base/numbers.hpp"
#include "model/size_limits.hpp"
#include "model/text/text.hpp"

namespace keyway::formats {
namespace {

std::string_view describe(NodeType type) {
  constexpr std::array<std::string_view, 8> nouns{"",
                                                  "true or false",
                                                  "a whole number",
                                                  "a number",
                                                  "text in quotes",
                                                  "a list",
                                                  "a table of keys and values",
                                                  "a list of numbers"};
  return nouns[static_cast<std::size_t>(type)];
}

}  // namespace

NodeType Node::type() const { return missing_ ? NodeType::absent : tree_->entries_[index_].type; }

std::string_view Node::key() const {
  if (missing_) return missing_key_;
  const Tree::Entry& entry = tree_->entries_[index_];
  return std::string_view(tree_->strings_).substr(entry.key_at, entry.key_size);
}

Position Node::position() const { return tree_->entries_[index_].position; }

Position Node::text_position() const {
  const auto known = tree_->text_positions_.find(index_);
  return known == tree_->text_positions_.end() ? position() : known->second;
}

Node Node::operator[](std::string_view key) const {
  for (const Node child : as(NodeType::table)) {
    if (child.key() == key) return child;
  }
  Node missing(tree_, index_);
  missing.missing_ = true;
  missing.missing_key_ = key;
  return missing;
}

Node::Iterator& Node::Iterator::operator++() {
  index_ = tree_->entries_[index_].end;
  return *this;
}

Node::Iterator Node::begin() const { return missing_ ? end() : Iterator(tree_, index_ + 1); }
Node::Iterator Node::end() const { return {tree_, tree_->entries_[index_].end}; }

Node Node::as(NodeType wanted) const {
  if (*this && type() != wanted) throw must_be(describe(wanted));
  return *this;
}

Node Node::required() const {
  if (!*this) throw error(concat(key().empty() ? "a value" : ticked(key()), " is missing"));
  return *this;
}

std::string_view Node::text() const {
  if (missing_) return {};
  if (type() == NodeType::list || type() == NodeType::numbers) throw must_be("a single value");
  const Tree::Entry& entry = tree_->entries_[index_];
  return std::string_view(tree_->strings_).substr(entry.key_at + entry.key_size, entry.text_size);
}

std::int64_t Node::integer(std::int64_t least, std::int64_t most) const {
  const auto number = parse_number<std::int64_t>(detail::trim(required().text()));
  if (!number || *number < least || *number > most) {
    throw must_be(concat("a whole number from ", least, " to ", most));
  }
  return *number;
}

double Node::number_or(double fallback) const {
  if (!*this) return fallback;
  const auto number = parse_number<double>(detail::trim(text()));
  if (!number || !std::isfinite(*number)) throw must_be("a number");
  return *number;
}

std::span<const std::uint32_t> Node::numbers() const {
  return tree_->numbers_[tree_->entries_[index_].text_size];
}

InputError Node::error(std::string cause) const {
  return error_at(tree_->file(), position(), std::move(cause));
}

InputError Node::must_be(std::string_view wanted) const {
  const bool single = *this && type() < NodeType::list;
  const std::string found = type() == NodeType::text ? concat('"', printable(text()), '"')
                            : single                 ? printable(text())
                                                     : "";
  return error(concat(key().empty() ? "this value" : ticked(key()), " must be ", wanted,
                      single ? ", not " : "", found));
}

void Tree::add(NodeType type, std::string_view key, Position position, std::string_view text) {
  if (strings_.size() + key.size() + text.size() > std::numeric_limits<std::uint32_t>::max()) {
    throw std::bad_alloc();
  }
  entries_.push_back({.key_at = static_cast<std::uint32_t>(strings_.size()),
                      .key_size = static_cast<std::uint32_t>(key.size()),
                      .text_size = static_cast<std::uint32_t>(text.size()),
                      .end = static_cast<std::uint32_t>(entries_.size() + 1),
                      .position = position,
                      .type = type});
  strings_.append(key).append(text);
}

void Tree::add_numbers(std::string_view key, Position position,
                       std::vector<std::uint32_t> numbers) {
  add(NodeType::numbers, key, position, {});
  entries_.back().text_size = static_cast<std::uint32_t>(numbers_.size());
  numbers_.push_back(std::move(numbers));
}

void Tree::open(NodeType type, std::string_view key, Position position, std::string_view text) {
  // Tiled's groups are counted by its reader, so that JSON, which takes two levels for each, holds
  // as many as XML.
  int depth = 1;
  if (!parents_.empty()) {
    const bool grouping =
        key == "group" || key == "layers" || Node(this, parents_.back().index).key() == "layers";
    depth = parents_.back().depth + (grouping ? 0 : 1);
  }
  if (depth > detail::max_nesting || parents_.size() > 3 * std::size_t{detail::max_nesting}) {
    throw error_at(file_, position, too_deep());
  }
  parents_.push_back({static_cast<std::uint32_t>(entries_.size()), depth});
  add(type, key, position, text);
}

void Tree::close() {
  entries_[parents_.back().index].end = static_cast<std::uint32_t>(entries_.size());
  parents_.pop_back();
}

Position PositionFinder::at(std::size_t offset) {
  offset = std::min(offset, text_.size());
  if (offset < offset_) *this = PositionFinder(text_);
  for (; offset_ < offset; ++offset_) {
    const auto byte = static_cast<unsigned char>(text_[offset_]);
    if (byte == '\n') {
      position_ = {position_.line + 1, 1};
    } else if ((byte & 0xc0) != 0x80) {
      ++position_.column;
    }
  }
  return position_;
}

std::string too_deep() {
  return concat("this is nested past the limit of ", detail::max_nesting, " levels of nesting");
}

}  // namespace keyway::formats
