#pragma once

// TOML, JSON and XML all become one kind of tree whose nodes know their line. So each parser
// library stays in one source file, Tiled's two encodings share a reader, and a value of the wrong
// type gets the same error everywhere.

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "formats/common/files.hpp"
#include "formats/common/wording.hpp"

namespace keyway::formats {

enum class NodeType : std::uint8_t {
  absent,  ///< Or null.
  boolean,
  integer,
  real,
  text,
  list,
  table,    ///< Also an XML element: its attributes and elements are its children.
  numbers,  ///< A JSON array of cells. It may be huge, so they are not nodes.
};

class Tree;

/// A view of one value, valid while its tree stays where it is. Accessors throw `InputError`.
class Node {
 public:
  explicit operator bool() const { return type() != NodeType::absent; }
  [[nodiscard]] NodeType type() const;
  [[nodiscard]] std::string_view key() const;
  [[nodiscard]] Position position() const;
  /// Where a TOML value's own text begins, after any quote.
  [[nodiscard]] Position text_position() const;
  [[nodiscard]] const Tree& tree() const { return *tree_; }

  /// The first child with this key; `key` must outlive the result. O(children).
  Node operator[](std::string_view key) const;

  class Iterator {
   public:
    Iterator(const Tree* tree, std::uint32_t index) : tree_(tree), index_(index) {}
    Node operator*() const { return {tree_, index_}; }
    Iterator& operator++();
    bool operator==(const Iterator&) const = default;

   private:
    const Tree* tree_;
    std::uint32_t index_;
  };
  [[nodiscard]] Iterator begin() const;
  [[nodiscard]] Iterator end() const;

  /// This node, which must be absent or of the `wanted` type.
  [[nodiscard]] Node as(NodeType wanted) const;
  /// This node, which must not be absent.
  [[nodiscard]] Node required() const;

  /// Any single value as text, or an element's own text; empty if absent.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] std::int64_t integer(std::int64_t least, std::int64_t most) const;
  [[nodiscard]] double number_or(double fallback) const;
  /// Only for a node of the type `numbers`.
  [[nodiscard]] std::span<const std::uint32_t> numbers() const;

  [[nodiscard]] InputError error(std::string cause) const;
  /// "`key` must be `wanted`".
  [[nodiscard]] InputError must_be(std::string_view wanted) const;

 private:
  friend class Tree;
  Node(const Tree* tree, std::uint32_t index) : tree_(tree), index_(index) {}

  const Tree* tree_;
  std::uint32_t index_;  ///< Of the parent, for a missing child.
  bool missing_ = false;
  std::string_view missing_key_{};
};

class Tree {
 public:
  explicit Tree(const Source& source) : path_(source.path), file_(source.name) {}

  [[nodiscard]] Node root() const { return {this, 0}; }
  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] const std::string& file() const { return file_; }

  void add(NodeType type, std::string_view key, Position position, std::string_view text);
  /// Of the value that was added last.
  void set_text_position(Position position) { text_positions_[entries_.size() - 1] = position; }
  void add_numbers(std::string_view key, Position position, std::vector<std::uint32_t> numbers);
  /// What is added from now until `close` goes inside. Throws past the nesting limit.
  void open(NodeType type, std::string_view key, Position position, std::string_view text = {});
  void close();

 private:
  friend class Node;
  struct Entry {
    std::uint32_t key_at;  ///< In `strings_`; the text follows the key.
    std::uint32_t key_size;
    std::uint32_t text_size;  ///< For `numbers`, an index into `numbers_`.
    std::uint32_t end;        ///< The entry after the last descendant.
    Position position;
    NodeType type;
  };
  struct Parent {
    std::uint32_t index;
    int depth;
  };

  std::filesystem::path path_;
  std::string file_;
  std::vector<Entry> entries_;
  std::string strings_;
  std::vector<std::vector<std::uint32_t>> numbers_;
  std::vector<Parent> parents_;
  std::map<std::size_t, Position> text_positions_;
};

/// Turns offsets into positions, in time linear in the text while the offsets grow.
class PositionFinder {
 public:
  explicit PositionFinder(std::string_view text) : text_(text) {}
  Position at(std::size_t offset);

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
  Position position_{1, 1};
};

/// The cause of an error for what lies more than the limit deep.
std::string too_deep();

Tree parse_toml(const Source& source);
Tree parse_json(const Source& source);
/// The root is the document's element.
Tree parse_xml(const Source& source);

}  // namespace keyway::formats
